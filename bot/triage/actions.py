"""What a moderator can do to a case. Each action is logged, and returns the case as it then stands."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import delete, select

from bot.casework import environment_requests
from bot.conversation import case_events as events
from bot.conversation.case import CLOSED, NO_MESSAGE, Case, Part, Role, Status
from bot.conversation.events import Place, digest
from bot.conversation.masking import mask_moderators_text
from bot.conversation.problems import NotFound, Rejected
from bot.conversation.replies import Reply
from bot.dialogue.status import with_bot_silent
from bot.locales import say
from bot.markup import code, shorten
from bot.replies.answer import Answer, Section
from bot.storage import cases, communities, outbox, votes
from bot.storage.tables import ChannelRow, CorrectionRow
from bot.triage import casefile
from bot.triage.access import Moderation, TwoStepAction
from bot.triage.claims import claim as claim  # public under this module
from knowledge.phrases import squash
from knowledge.writeup import Writeup

MAX_ANSWER = 3000
_NEAR_MISS_CHARACTERS = 2000


def _writeup(moderation: Moderation, writeup_id: str) -> Writeup:
    if writeup := moderation.diagnoser.writeups.get(writeup_id):
        return writeup
    raise NotFound("triage.no_such_writeup", name=shorten(writeup_id, 60))


def reachable_case(moderation: Moderation, case_id: int) -> Case:
    """Loads an open case, set so that the bot tries again to post its reply. Raises Rejected if it is closed."""
    case = moderation.case(case_id)
    if case.is_closed:
        raise Rejected("triage.is_closed")
    return replace(case, opening=replace(case.opening, is_private=False), reply=replace(case.reply, undelivered=""))


def send_writeup(moderation: Moderation, case_id: int, writeup_id: str) -> Case:
    """Answers the case with a writeup."""
    case, writeup = reachable_case(moderation, case_id), _writeup(moderation, writeup_id)
    moderation.log("send_writeup", case.id, writeup.id)
    return moderation.apply(case, events.WriteupChosen(writeup, moderation.moderator.name))


def answer(moderation: Moderation, case_id: int, text: str, nonce: str = "") -> Case:
    """Posts the moderator's own Markdown, which is how they answer someone on the other platform.

    The same text with the same `nonce` is posted once, so a form that is submitted twice sends one reply.
    """
    case, text = reachable_case(moderation, case_id), mask_moderators_text(text).strip()
    if not 0 < len(text) <= MAX_ANSWER:
        raise Rejected("triage.answer_length", limit=MAX_ANSWER)
    key = digest("answer", case.id, case.opened_at, moderation.moderator.key, text, nonce or secrets.token_hex())
    if outbox.person_of(moderation.transaction, key):
        return case
    intro = say("triage.answer_from", case.language, name=code(moderation.moderator.name, 40))
    reply = Reply(Answer("", (Section("", intro), Section("", text))), mention=case.author)
    outbox.put(
        moderation.transaction, key, case.place, reply, case.author, reply_to=case.opening.message_id, case_id=case.id
    )
    moderation.log("answer", case.id)
    part = Part(NO_MESSAGE + key, moderation.moderator.person, moderation.now, text, Role.MODERATOR)
    return moderation.apply(case, events.Said(part))


def request_environment(moderation: Moderation, case_id: int) -> Case:
    """Asks the author for their environment."""
    case = reachable_case(moderation, case_id)
    subject = case.diagnosis.environment.get("project") or case.framework
    framework = moderation.diagnoser.frameworks.get(subject or "")
    name = moderation.moderator.name
    environment_requests.request(
        moderation.transaction, case.place, case.author, name, framework, case.opening.message_id, case.language, case
    )
    moderation.log("request_environment", case.id)
    return moderation.apply(case, events.VersionsRequested())


def close(moderation: Moderation, case_id: int, outcome: Status, original: int | None = None) -> Case:
    """Closes the case. `original` is the case that a duplicate repeats."""
    case, note = moderation.case(case_id), ""
    if outcome not in CLOSED or original == case_id:
        raise Rejected("triage.bad_outcome")
    if outcome is Status.DUPLICATE and original is not None:
        url = moderation.runtime.link(moderation.case(original))
        note = say("triage.duplicate_of", case.language, number=original)
        note = f"[{note}]({url})" if url else note
    moderation.log("close", case.id, f"{outcome} {original or ''}".strip())
    return moderation.apply(case, events.Closed(outcome, note, is_by_other=True))


def reopen(moderation: Moderation, case_id: int) -> Case:
    """Opens a closed case again."""
    moderation.log("reopen", moderation.case(case_id).id)
    return moderation.apply(moderation.case(case_id), events.Reopened())


def retract(moderation: Moderation, case_id: int, stamp: str = "") -> Case:
    """Withdraws an answer, and keeps the report as a near miss that its writeup no longer matches here.

    `stamp` names one of the case's offers. Without it, the latest is meant.
    """
    case = moderation.case(case_id)
    named = [offer for offer in case.offers if offer.stamp == stamp] if stamp else case.offers[-1:]
    offer = next((offer for offer in named if not offer.is_retracted), None)
    if not named:
        raise Rejected("triage.answer_replaced" if stamp else "triage.nothing_to_retract")
    if offer is None:
        raise Rejected("triage.retracted_already")
    if writeup := moderation.diagnoser.writeups.get(offer.answer_ids[0]):
        person = communities.person_key(case.place.platform, case.author.id)
        text = _near_miss(moderation, case, writeup)
        moderation.session.add(
            CorrectionRow(community=moderation.community, writeup=writeup.id, person=person, text=text)
        )
        communities.new_edition(moderation.session, moderation.community)
    for answer_id in offer.answer_ids:
        votes.vote(moderation.session, moderation.community, answer_id, moderation.moderator.key, False)
    moderation.log("retract", case.id, offer.answer_ids[0])
    return moderation.apply(case, events.Retracted(offer.stamp))


def _near_miss(moderation: Moderation, case: Case, writeup: Writeup) -> str:
    """The error line, so that others with it are spared too, unless that would disown the writeup's own examples."""
    letters = squash(case.diagnosis.error)
    if letters and not any(letters in squash(example) for example in writeup.examples):
        return case.diagnosis.error
    text = moderation.diagnoser.reader.read(case.text).text
    start = max(0, text.find(case.diagnosis.error[:80]) - _NEAR_MISS_CHARACTERS // 2)
    return text[start : start + _NEAR_MISS_CHARACTERS]


def _review(moderation: Moderation, case_id: int, stamp: str, is_approved: bool) -> Case:
    case = moderation.case(case_id)
    if case.reply.held is None or stamp != case.stamp:
        raise Rejected("triage.draft_changed")
    moderation.log("approve" if is_approved else "discard", case.id)
    return moderation.apply(case, events.Reviewed(is_approved))


def approve(moderation: Moderation, case_id: int, stamp: str) -> Case:
    """Sends the held reply. `stamp` is the case's when it was read, so that nobody approves unseen words."""
    return _review(moderation, case_id, stamp, True)


def discard(moderation: Moderation, case_id: int, stamp: str) -> Case:
    """Drops the held reply. `stamp` is as for `approve`."""
    return _review(moderation, case_id, stamp, False)


def is_muted(moderation: Moderation, case: Case) -> bool:
    """Whether the bot keeps silent on the case."""
    return (
        moderation.runtime.channel(moderation.session, case.place).is_muted
        if case.place.thread
        else case.handling.is_bot_silent
    )


def mute_case(moderation: Moderation, case_id: int, muted: bool = True) -> Case:
    """Silences the bot in the case's thread, or outside a thread, on this case."""
    case = moderation.case(case_id)
    if case.place.thread:
        mute_thread(moderation, case.place, muted)
        return case
    moderation.log("mute" if muted else "unmute", case.id)
    case = with_bot_silent(case, muted)
    cases.save(moderation.session, case)
    return case


def mute_thread(moderation: Moderation, place: Place, muted: bool) -> None:
    """Silences the bot in a thread, or lets it speak again."""
    session = moderation.session
    session.execute(delete(ChannelRow).where(ChannelRow.place == place))
    if muted:
        session.add(ChannelRow(place=place, mode="off"))
    moderation.log("mute" if muted else "unmute", detail=place.key)


def mute_writeup(moderation: Moderation, writeup_id: str, muted: bool = True) -> None:
    """Stops offering a writeup in this community, or offers it again."""
    session, writeup = moderation.session, _writeup(moderation, writeup_id)
    same = (CorrectionRow.community == moderation.community, CorrectionRow.writeup == writeup.id)
    for row in session.scalars(select(CorrectionRow).where(*same, CorrectionRow.text.is_(None))).all():
        session.delete(row)
    if muted:
        session.add(CorrectionRow(community=moderation.community, writeup=writeup.id))
    communities.new_edition(session, moderation.community)
    moderation.log("mute_writeup" if muted else "unmute_writeup", detail=writeup.id)


@TwoStepAction
def escalate(moderation: Moderation, case_id: int) -> Callable[[Moderation], str]:
    """Returns a bug report to file upstream. The bot files nothing itself."""
    report = casefile.bug_report(moderation, case_id)

    def commit(writing: Moderation) -> str:
        writing.log("escalate", case_id)
        return report

    return commit
