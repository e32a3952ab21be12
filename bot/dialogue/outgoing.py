"""Which messages to send, edit or retire, and which tag to set, after a case has changed."""

from dataclasses import dataclass, replace

from bot.conversation import case_events as events
from bot.conversation.case import NO_MESSAGE, Case
from bot.conversation.events import Place, digest
from bot.conversation.meanings import EXPLAINING, Action
from bot.conversation.replies import Reply, Tag
from bot.diagnosis.result import Verdict
from bot.dialogue import presentation, wording
from bot.dialogue.belonging import continues
from bot.dialogue.context import DialogueContext
from bot.dialogue.remarks import remark_for
from bot.dialogue.transitions import is_follow_up

SPLIT_SECONDS = 2
"""How long a reply waits for the rest of a split message."""
_FROM_A_MODERATOR = (events.LessonPublished, events.WriteupChosen, events.QuotationChosen)


@dataclass(frozen=True)
class Send:
    """A new message, or an edit of the one that has this key."""

    key: str
    reply: Reply
    reply_to: str | None = None
    delay: float = 0
    place: Place | None = None
    """Where it goes, if not to the case's own place."""


@dataclass(frozen=True)
class Retire:
    """Takes the buttons off a message that a newer one replaces."""

    key: str


Outgoing = Send | Retire | Tag


def changes(before: Case, case: Case, event: events.CaseEvent, context: DialogueContext) -> tuple[Case, list[Outgoing]]:
    """Returns the case with the key of its reply, and what brings the chat up to date with it."""
    outgoing: list[Outgoing] = []
    if not case.opening.is_private and (reply := presentation.reply_for(case, context)):
        key, outgoing = _reply_changes(before, case, event, reply)
        case = replace(case, reply=replace(case.reply, outbox_key=key))
        case, remarks = _remark_changes(before, case, event, context)
        outgoing += remarks
    if case.opening.is_post and (tag := presentation.tag_for(case)) and tag != presentation.tag_for(before):
        outgoing.append(tag)
    return case, outgoing


def _reply_changes(before: Case, case: Case, event: events.CaseEvent, reply: Reply) -> tuple[str, list[Outgoing]]:
    key, reply_to = case.reply.outbox_key, case.opening.message_id
    outgoing: list[Outgoing] = []
    if key and _deserves_new_message(before, case, event):
        outgoing.append(Retire(key))
        if isinstance(event, events.LessonPublished) and event.is_correction:
            reply = replace(reply, answer=wording.as_correction(reply.answer, case.language))
            if event.writeup_id in before.diagnosis.leading:  # nobody should follow the old text
                outgoing = [Send(key, Reply(wording.plain("teaching.corrected_below", case.language)))]
        said = _follow_up(before, event)
        key, reply_to = None, (said and said.place == case.place and _message_id(said)) or reply_to
    key = key or digest("reply", case.place.key, case.id, case.opened_at, case.reply.outbox_key)
    if isinstance(event, _FROM_A_MODERATOR) and case.reply.shown != before.reply.shown:
        reply = replace(reply, mention=case.author)
    is_split = isinstance(event, events.Said) and event.part.may_continue
    return key, [*outgoing, Send(key, reply, reply_to, SPLIT_SECONDS if is_split else 0)]


def _deserves_new_message(before: Case, case: Case, event: events.CaseEvent) -> bool:
    """An edit notifies nobody and overwrites what was tried. In a private chat it also happens out of sight."""
    if isinstance(event, events.DiagnosisRequested):
        return case.place.is_direct or bool(before.reply.undelivered)
    if case.reply.shown == before.reply.shown:
        return False
    if isinstance(event, _FROM_A_MODERATOR) or case.feedback.failed_fixes > before.feedback.failed_fixes:
        return True
    if isinstance(event, events.Reviewed):
        return case.feedback.failed_fixes > 0
    if not _follow_up(before, event):
        return False
    was_stated = before.has_fix and before.diagnosis.verdict is Verdict.KNOWN
    return case.place.is_direct or (was_stated and case.diagnosis.leading != before.diagnosis.leading)


def _remark_changes(
    before: Case, case: Case, event: events.CaseEvent, context: DialogueContext
) -> tuple[Case, list[Outgoing]]:
    """Answers a follow-up that leaves the reply as it was, and takes the buttons off a remark that is outdated."""
    said, is_same_text = _follow_up(before, event), case.reply.shown == before.reply.shown
    has_question = said is not None and said.action in (*EXPLAINING, Action.CALL_HUMAN)
    remark = remark_for(before, case, said, context) if said and (is_same_text or has_question) else None
    if not remark and is_same_text and case.status is before.status:
        return case, []
    outgoing: list[Outgoing] = [Retire(case.reply.remark_key)] if case.reply.remark_key else []
    key = None
    if said and remark:
        key = digest("remark", case.place.key, case.id, said.part.id)
        outgoing.append(Send(key, remark.reply, _message_id(said), place=said.place))
    remark_key = key if remark and remark.reply.buttons else None
    reply = replace(case.reply, remark_key=remark_key, asks_outcome=bool(remark and remark.asks_outcome))
    return replace(case, reply=reply), outgoing


def _follow_up(before: Case, event: events.CaseEvent) -> events.Said | None:
    """The author's further message in the event, unless it is a piece of one that the platform split."""
    said = event.said if isinstance(event, events.Answered) else event
    if not (isinstance(said, events.Said) and is_follow_up(before, said)):
        return None
    return None if continues(before, said.part) else said


def _message_id(said: events.Said) -> str | None:
    return None if said.part.id.startswith(NO_MESSAGE) else said.part.id
