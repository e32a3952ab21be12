"""The changes of status that follow from the bot's reply. Events set the others, in transitions.py."""

from dataclasses import replace

from bot.conversation.case import NO_MESSAGE, Case, Role, Status
from bot.diagnosis.result import Verdict


def with_reply_status(case: Case) -> Case:
    """Sets the status that the bot's reply calls for, unless the case is closed or waits for a moderator."""
    if case.is_closed or case.status is Status.WANTS_HUMAN:
        return case
    return replace(case, status=_reply_status(case))


def _reply_status(case: Case) -> Status:
    verdict, offered = case.diagnosis.verdict, case.diagnosis.offered
    if case.reply.held:
        return Status.HELD
    if case.feedback.failed_fixes and not case.diagnosis.leading:
        return Status.FIX_FAILED
    if case.is_with_moderator:
        return case.status
    if verdict is Verdict.CHAT:
        return Status.QUIET
    if case.reply.shown is None or case.reply.undelivered:
        return Status.UNANSWERED
    if case.questions.asked:
        return Status.WAITING
    if case.diagnosis.leads_with_quotations or (offered and verdict is Verdict.GUIDE):
        return Status.GUIDED
    return Status.ANSWERED if offered and verdict is Verdict.KNOWN else Status.UNANSWERED


def with_delivery(case: Case, refusal: str) -> Case:
    """Records why the platform refused the reply, or with no `refusal`, that it was delivered."""
    return with_reply_status(replace(case, reply=replace(case.reply, undelivered=refusal)))


def with_moderator_heard(case: Case, key: str, is_heard: bool) -> Case:
    """A case counts as answered by a moderator only while their latest message, which has this key, is not refused."""
    last = next((part for part in reversed(case.parts) if part.role is not Role.MEMBER), None)
    is_typed = last is not None and last.id == NO_MESSAGE + key
    is_chosen = bool(case.diagnosis.chosen_by) and key == case.reply.outbox_key
    if not (is_typed or is_chosen) or case.status not in (Status.HELPED, Status.UNANSWERED):
        return case
    return replace(case, status=Status.HELPED if is_heard else Status.UNANSWERED)


def with_bot_silent(case: Case, is_silent: bool) -> Case:
    """Mutes or unmutes the bot on this case."""
    return with_reply_status(replace(case, handling=replace(case.handling, is_bot_silent=is_silent)))
