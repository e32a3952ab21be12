"""Closes the cases of threads that people have tagged as done, or locked, by hand."""

import asyncio
import secrets
from dataclasses import replace

from sqlalchemy import select

from bot.casework.runtime import Runtime
from bot.conversation.case import Case, Status
from bot.conversation.case_events import Closed
from bot.conversation.events import Place
from bot.conversation.platform import Gone, KnowsOutcome, Refused, TryLater
from bot.conversation.replies import Tag
from bot.dialogue.transitions import record
from bot.storage import cases, inbox
from bot.storage.tables import OutboxRow
from bot.storage.transaction import Transaction

_LOOK_UP_SECONDS = 10


async def outcome_of(runtime: Runtime, place: Place) -> Tag | None:
    """How the thread was ended, if it was. Raises TryLater if its platform cannot say now."""
    platform = runtime.platforms.get(place.platform)
    if place.thread and platform is None:
        raise TryLater(f"{place.platform} is not connected")
    if not (place.thread and isinstance(platform, KnowsOutcome)):
        return None
    try:
        async with asyncio.timeout(_LOOK_UP_SECONDS):
            return await platform.outcome(place)
    except TimeoutError:
        raise TryLater(f"{place.platform} did not answer") from None
    except Gone:
        return Tag.CLOSED
    except Refused:
        return None


def end_thread(runtime: Runtime, transaction: Transaction, thread: Place, outcome: Tag) -> None:
    """Closes the case that the thread was started for, unless the tag is the bot's own."""
    own_tag = select(OutboxRow.id).where(OutboxRow.place == thread, OutboxRow.tag == outcome)
    case = cases.of_thread(transaction.session, thread)
    if case and not case.is_closed and transaction.session.scalars(own_tag).first() is None:
        close_quietly(runtime, transaction, case, outcome)


def close_quietly(runtime: Runtime, transaction: Transaction, case: Case, outcome: Tag) -> None:
    """Sends nothing, which would open the thread again. Nor is it a vote, since the tag does not say what helped."""
    status = Status.SOLVED if outcome is Tag.SOLVED and case.status is not Status.QUIET else Status.STALE
    closed, _ = record(case, Closed(status), transaction.now)
    cases.save(transaction.session, replace(closed, updated_at=case.updated_at))
    if status is Status.SOLVED and runtime.channel(transaction.session, case.place).learns:
        inbox.add(transaction, secrets.token_hex(12), case.place, case.author.id, inbox.LearnCase(case.id))
