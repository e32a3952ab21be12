"""One reminder of an unanswered question, and then the case is closed as stale."""

from dataclasses import replace

from bot.casework import updates
from bot.casework.runtime import Runtime
from bot.clock import DAY
from bot.conversation.case import Case, Status
from bot.conversation.case_events import Closed
from bot.conversation.events import digest
from bot.conversation.replies import Reply
from bot.dialogue import wording
from bot.storage import cases, outbox
from bot.storage.tables import CaseRow
from bot.storage.transaction import Transaction

PATIENCE_DAYS = 3
"""Of silence before the reminder, and again before the case is closed."""
_BATCH = 50


def follow_up(runtime: Runtime, transaction: Transaction) -> bool:
    """Reminds or closes one batch of waiting cases. Returns whether there is more."""
    due = cases.find(transaction.session, CaseRow.waiting_since <= transaction.now - PATIENCE_DAYS * DAY, limit=_BATCH)
    for case in due:
        channel = runtime.channel(transaction.session, case.place)
        if channel.mode != "help" or case.place.is_direct or case.opening.is_private or case.handling.is_bot_silent:
            # Nobody asked to be pinged here, and without a reminder the case stays open until it expires.
            transaction.session.get_one(CaseRow, case.id).waiting_since = None
        elif case.reply.reminded_at is None:
            _remind(transaction, case)
        else:
            closed = updates.apply(runtime, transaction, case, Closed(Status.STALE))
            # Closing it must not restart the retention period.
            cases.save(transaction.session, replace(closed, updated_at=case.updated_at))
    return len(due) == _BATCH


def _remind(transaction: Transaction, case: Case) -> None:
    reply = Reply(wording.plain("conversation.reminder", case.language, days=PATIENCE_DAYS), mention=case.author)
    key = digest("reminder", case.id, case.opened_at)
    outbox.put(transaction, key, case.place, reply, case.author, reply_to=case.opening.message_id, case_id=case.id)
    cases.save(transaction.session, replace(case, reply=replace(case.reply, reminded_at=transaction.now)))
