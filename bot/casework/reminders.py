"""One reminder of an unanswered question, and then the case is closed as stale."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sqlalchemy import ColumnElement

from bot.casework import threads, updates
from bot.casework.runtime import Runtime
from bot.clock import DAY
from bot.conversation.case import Case, Status
from bot.conversation.case_events import Closed
from bot.conversation.events import digest
from bot.conversation.platform import TryLater
from bot.conversation.replies import Reply, Tag
from bot.dialogue import wording
from bot.storage import cases, outbox
from bot.storage.tables import CaseRow
from bot.storage.transaction import Transaction

PATIENCE_DAYS = 3
"""Of silence before the reminder, and again before the case is closed."""
_BATCH = 50


async def follow_up(runtime: Runtime) -> None:
    """Reminds or closes the waiting cases. One whose platform cannot say how its thread stands is left for later."""
    after = 0
    while due := await runtime.read(partial(_due, which=CaseRow.id > after)):
        after = due[-1].id
        outcomes: dict[int, Tag | None] = {}
        for case in due:
            with suppress(TryLater):
                outcomes[case.id] = await threads.outcome_of(runtime, case.place)
        await runtime.write(partial(_follow_up_batch, runtime, outcomes))


def _due(transaction: Transaction, which: ColumnElement[bool]) -> list[Case]:
    is_due = CaseRow.waiting_since <= transaction.now - PATIENCE_DAYS * DAY
    return cases.find(transaction.session, is_due, which, limit=_BATCH, oldest=True)


def _follow_up_batch(runtime: Runtime, outcomes: Mapping[int, Tag | None], transaction: Transaction) -> None:
    for case in _due(transaction, CaseRow.id.in_(list(outcomes))):
        channel = runtime.channel(transaction.session, case.place)
        if outcome := outcomes[case.id]:
            threads.close_quietly(runtime, transaction, case, outcome)
        elif channel.mode != "help" or case.place.is_direct or case.opening.is_private or case.handling.is_bot_silent:
            # Nobody asked to be pinged here, and without a reminder the case stays open until it expires.
            transaction.session.get_one(CaseRow, case.id).waiting_since = None
        elif case.reply.reminded_at is None:
            _remind(transaction, case)
        else:
            closed = updates.apply(runtime, transaction, case, Closed(Status.STALE))
            # Closing it must not restart the retention period.
            cases.save(transaction.session, replace(closed, updated_at=case.updated_at))


def _remind(transaction: Transaction, case: Case) -> None:
    reply = Reply(wording.plain("conversation.reminder", case.language, days=PATIENCE_DAYS), mention=case.author)
    key = digest("reminder", case.id, case.opened_at)
    outbox.put(transaction, key, case.place, reply, case.author, reply_to=case.opening.message_id, case_id=case.id)
    cases.save(transaction.session, replace(case, reply=replace(case.reply, reminded_at=transaction.now)))
