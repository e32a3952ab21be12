"""The parts that live as long as the service, and the ways to run a transaction."""

import asyncio
import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from sqlalchemy.orm import Session

from bot.casework.diagnosers import Diagnosers
from bot.clock import Clock
from bot.conversation.case import Case
from bot.conversation.channel import Channel
from bot.conversation.events import Place
from bot.conversation.platform import Platform, TryLater
from bot.diagnosis.diagnoser import Diagnoser
from bot.followups.classifier import FollowUpClassifier
from bot.learning.startup import with_learned
from bot.metrics import Metrics
from bot.settings import Settings
from bot.storage import communities
from bot.storage.database import Database
from bot.storage.transaction import Conflict, Transaction

T = TypeVar("T")
Commit = Callable[[Transaction], T]
"""The writes that remain once everything slow is done."""
LONG_TEXT = 8000
"""Characters from which a diagnosis counts as slow."""
MAX_CONFLICTS = 5
_THREADS, _SLOW_THREADS = 5, 2


class Runtime:
    def __init__(
        self, settings: Settings, diagnoser: Diagnoser, clock: Clock, start_queued: Callable[[Transaction], None]
    ) -> None:
        self.settings = settings
        self.clock = clock
        self.database = Database(settings)
        diagnoser, self.learned = with_learned(diagnoser, settings, self.database)
        self.diagnosers = Diagnosers(diagnoser)
        self.followups = FollowUpClassifier(diagnoser.encoder)
        self.metrics = Metrics()
        self.platforms: dict[str, Platform] = {}
        self.address = settings.public_url
        """Where the web pages are served."""
        self._start_queued = start_queued
        # Diagnoses have threads of their own, so that a commit never waits for one. Slow ones get only some.
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="compute")
        self._slow_slots = asyncio.Semaphore(_SLOW_THREADS)

    async def read(self, work: Callable[[Transaction], T]) -> T:
        """Runs quick queries in a read-only transaction. Raises Unavailable."""
        return await self.database.read(lambda session: work(Transaction(session, self.clock())))

    async def compute(self, work: Callable[[Transaction], T], *, is_slow: bool = False) -> T:
        """Runs `work` in a read-only transaction, which locks nothing, so it may diagnose. Raises Unavailable."""
        run = partial(self.database.run, lambda session: work(Transaction(session, self.clock())), writes=False)
        async with self._slow_slots if is_slow else contextlib.nullcontext():
            return await asyncio.get_running_loop().run_in_executor(self._threads, run)

    async def write(self, commit: Commit[T], *, is_urgent: bool = False) -> T:
        """Runs `commit` in a write transaction, then starts the jobs and sends that it queued. Raises Unavailable."""

        def run(session: Session) -> tuple[Transaction, T]:
            transaction = Transaction(session, self.clock())
            return transaction, commit(transaction)

        transaction, result = await self.database.write(run, is_urgent=is_urgent)
        for callback in transaction.after_commit:
            callback()
        self._start_queued(transaction)
        return result

    async def compute_and_write(self, prepare: Callable[[Transaction], Commit[T]], *, is_slow: bool = False) -> T:
        """Computes, then writes what `prepare` returned. If a row changed in between, it starts again."""
        for _ in range(MAX_CONFLICTS):
            with contextlib.suppress(Conflict):
                return await self.write(await self.compute(prepare, is_slow=is_slow))
        raise TryLater("the case keeps changing", retry_after=1)

    def channel(self, session: Session, place: Place) -> Channel:
        """The settings that hold in the place."""
        return communities.channel_at(session, place, self.settings.default_mode)

    def link(self, case: Case) -> str | None:
        """An address that opens the case's first message, if its platform has one."""
        platform = self.platforms.get(case.place.platform)
        return platform.link(case.place, case.opening.message_id) if platform else None

    def close(self) -> None:
        """Releases the threads and the database's connections."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        self.database.close()
