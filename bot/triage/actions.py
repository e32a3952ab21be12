"""What a moderator can do to a case. Each action is logged, and returns the case as it then stands."""

from dataclasses import replace

from sqlalchemy import delete, select

from bot.conversation import effects, environments, moves
from bot.conversation.case import CLOSED, NO_MESSAGE, Case, Part, Role, Status
from bot.conversation.events import Place, digest
from bot.conversation.incoming import Masker
from bot.conversation.problems import NotFound, Rejected
from bot.conversation.replies import Reply
from bot.delivery import outbox
from bot.locales import say
from bot.markup import code, shorten
from bot.replies.answer import Answer, Section
from bot.storage import cases, communities
from bot.storage.tables import ChannelRow, CorrectionRow
from bot.triage import casefile
from bot.triage.access import Desk
from knowledge.phrases import squash
from knowledge.writeup import Writeup

MAX_ANSWER = 3000
_NEAR_MISS_CHARACTERS = 2000


def _writeup(desk: Desk, writeup_id: str) -> Writeup:
    if writeup := desk.knowledge.diagnoser.writeups.get(writeup_id):
        return writeup
    raise NotFound("triage.no_such_writeup", name=shorten(writeup_id, 60))


def _reachable(desk: Desk, case_id: int) -> Case:
    case = desk.case(case_id)
    if case.closed:
        raise Rejected("triage.is_closed")
    return replace(case, is_private=False, undelivered="")


def claim(desk: Desk, case_id: int) -> Case:
    """Claiming your own case releases it."""
    case = desk.case(case_id)
    case = replace(case, owner="" if case.owner == desk.moderator.name else desk.moderator.name)
    desk.log("claim" if case.owner else "release", case.id)
    cases.save(desk.work.session, case)
    return case


def send_writeup(desk: Desk, case_id: int, writeup_id: str) -> Case:
    case, writeup = _reachable(desk, case_id), _writeup(desk, writeup_id)
    desk.log("send_writeup", case.id, writeup.id)
    return effects.apply(desk.work, case, moves.Chosen(writeup))


def answer(desk: Desk, case_id: int, text: str) -> Case:
    """Posts the moderator's own Markdown, which is how they answer someone on the other platform."""
    work, case, text = desk.work, _reachable(desk, case_id), Masker().text(text).strip()
    if not 0 < len(text) <= MAX_ANSWER:
        raise Rejected("triage.answer_length", limit=MAX_ANSWER)
    key = digest("answer", case.id, case.opened_at, desk.moderator.key, text)
    intro = say("triage.answer_from", case.language, name=code(desk.moderator.name, 40))
    reply = Reply(Answer("", (Section("", intro), Section("", text))), mention=case.author)
    outbox.put(work, key, case.place, reply, case.author, reply_to=case.message_id, case_id=case.id)
    desk.log("answer", case.id)
    part = Part(NO_MESSAGE + key, desk.moderator.person, work.now, text, Role.MODERATOR)
    return effects.apply(work, case, moves.Said(part))


def request_environment(desk: Desk, case_id: int) -> Case:
    case = _reachable(desk, case_id)
    framework = desk.knowledge.diagnoser.frameworks.get(case.framework or "")
    name = desk.moderator.name
    environments.request(desk.work, case.place, case.author, name, framework, case.message_id, case.language)
    desk.log("request_environment", case.id)
    return case


def close(desk: Desk, case_id: int, outcome: Status, original: int | None = None) -> Case:
    """`original` is the case that a duplicate repeats."""
    case, note = desk.case(case_id), ""
    if outcome not in CLOSED or original == case_id:
        raise Rejected("triage.bad_outcome")
    if outcome is Status.DUPLICATE and original is not None:
        url = desk.work.link(desk.case(original))
        note = say("triage.duplicate_of", case.language, number=original)
        note = f"[{note}]({url})" if url else note
    desk.log("close", case.id, f"{outcome} {original or ''}".strip())
    return effects.apply(desk.work, case, moves.Closed(outcome, note))


def reopen(desk: Desk, case_id: int) -> Case:
    desk.log("reopen", desk.case(case_id).id)
    return effects.apply(desk.work, desk.case(case_id), moves.Reopened())


def retract(desk: Desk, case_id: int) -> Case:
    """Withdraws the answer, and keeps the report as a near miss that its writeup no longer matches here."""
    case = desk.case(case_id)
    if not (case.offered and case.shown) or case.held:
        raise Rejected("triage.nothing_to_retract")
    if writeup := desk.knowledge.diagnoser.writeups.get(case.offered[0]):
        person = communities.person_key(case.place.platform, case.author.id)
        text = _near_miss(desk, case, writeup)
        desk.work.session.add(CorrectionRow(community=desk.community, writeup=writeup.id, person=person, text=text))
        communities.new_edition(desk.work.session, desk.community)
    desk.log("retract", case.id, case.offered[0])
    return effects.apply(desk.work, case, moves.Withdrawn())


def _near_miss(desk: Desk, case: Case, writeup: Writeup) -> str:
    """The error line, so that others with it are spared too, unless that would disown the writeup's own examples."""
    letters = squash(case.error)
    if letters and not any(letters in squash(example) for example in writeup.examples):
        return case.error
    text = desk.knowledge.diagnoser.reader.read(case.text).text
    start = max(0, text.find(case.error[:80]) - _NEAR_MISS_CHARACTERS // 2)
    return text[start : start + _NEAR_MISS_CHARACTERS]


def _review(desk: Desk, case_id: int, stamp: str, is_approved: bool) -> Case:
    case = desk.case(case_id)
    if case.held is None or stamp != case.stamp:
        raise Rejected("triage.draft_changed")
    desk.log("approve" if is_approved else "discard", case.id)
    return effects.apply(desk.work, case, moves.Reviewed(is_approved))


def approve(desk: Desk, case_id: int, stamp: str) -> Case:
    """`stamp` is the case's when the held reply was read, so that nobody approves words they have not seen."""
    return _review(desk, case_id, stamp, True)


def discard(desk: Desk, case_id: int, stamp: str) -> Case:
    return _review(desk, case_id, stamp, False)


def is_muted(desk: Desk, case: Case) -> bool:
    return desk.work.channel(case.place).is_muted if case.place.thread else case.stepped_back


def mute_case(desk: Desk, case_id: int, muted: bool = True) -> Case:
    """Silences the bot in the case's thread, or outside a thread, on this case."""
    case = desk.case(case_id)
    if case.place.thread:
        mute_thread(desk, case.place, muted)
        return case
    desk.log("mute" if muted else "unmute", case.id)
    case = replace(case, stepped_back=muted)
    cases.save(desk.work.session, case)
    return case


def mute_thread(desk: Desk, place: Place, muted: bool) -> None:
    session = desk.work.session
    session.execute(delete(ChannelRow).where(ChannelRow.place == place))
    if muted:
        session.add(ChannelRow(place=place, mode="off"))
    desk.log("mute" if muted else "unmute", detail=place.key)


def mute_writeup(desk: Desk, writeup_id: str, muted: bool = True) -> None:
    session, writeup = desk.work.session, _writeup(desk, writeup_id)
    same = (CorrectionRow.community == desk.community, CorrectionRow.writeup == writeup.id)
    for row in session.scalars(select(CorrectionRow).where(*same, CorrectionRow.text.is_(None))).all():
        session.delete(row)
    if muted:
        session.add(CorrectionRow(community=desk.community, writeup=writeup.id))
    communities.new_edition(session, desk.community)
    desk.log("mute_writeup" if muted else "unmute_writeup", detail=writeup.id)


def escalate(desk: Desk, case_id: int) -> str:
    """Returns a bug report to file upstream. The bot files nothing itself."""
    report = casefile.bug_report(desk, case_id)
    desk.log("escalate", case_id)
    return report
