"""Which messages to send, edit or retire, and which tag to set, after a case has changed."""

from dataclasses import dataclass, replace

from bot.conversation import case_events as events
from bot.conversation.case import Case, Role
from bot.conversation.events import digest
from bot.conversation.replies import Reply, Tag
from bot.dialogue import presentation, wording
from bot.dialogue.context import DialogueContext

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
    if case.opening.is_post and (tag := presentation.tag_for(case)) and tag != presentation.tag_for(before):
        outgoing.append(tag)
    return case, outgoing


def _reply_changes(before: Case, case: Case, event: events.CaseEvent, reply: Reply) -> tuple[str, list[Outgoing]]:
    key, is_same_text = case.reply.outbox_key, case.reply.shown == before.reply.shown
    outgoing: list[Outgoing] = []
    if key and _deserves_new_message(before, case, event):
        if isinstance(event, events.Said) and is_same_text and case.status is before.status:
            noted = Reply(wording.plain("conversation.no_change", case.language))
            return key, [Send(digest("noted", key, event.part.id), noted)]
        outgoing.append(Retire(key))
        key = None
    key = key or digest("reply", case.place.key, case.id, case.opened_at, case.reply.outbox_key)
    if isinstance(event, _FROM_A_MODERATOR) and not is_same_text:
        reply = replace(reply, mention=case.author)
    is_split = isinstance(event, events.Said) and event.part.may_continue
    return key, [*outgoing, Send(key, reply, case.opening.message_id, SPLIT_SECONDS if is_split else 0)]


def _deserves_new_message(before: Case, case: Case, event: events.CaseEvent) -> bool:
    """An edit notifies nobody, and in a private chat it happens out of sight, above what was just typed."""
    if isinstance(event, _FROM_A_MODERATOR):
        return case.reply.shown != before.reply.shown
    if isinstance(event, events.DiagnosisRequested):
        return case.place.is_direct or bool(before.reply.undelivered)
    if not (isinstance(event, events.Said) and case.place.is_direct and event.part.role is Role.AUTHOR):
        return False
    is_edit = any(part.id == event.part.id for part in before.parts)
    return not is_edit and not any(part.may_continue for part in before.own_parts[-1:])
