"""Does the readings that the console asked for or that are due, each on one replica at a time."""

import asyncio
import logging
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import or_, update
from sqlalchemy.orm import Session

from bot.clock import DAY, HOUR, MINUTE
from bot.learning import uploads
from bot.learning.jobs import Job
from bot.learning.learner import Learner
from bot.learning.remote import REMOTE_KINDS
from bot.learning.uploads import Upload
from bot.settings import Settings
from bot.storage import source_jobs, sources
from bot.storage.database import Unavailable
from bot.storage.learned_tables import SourceJobRow, SourceRow
from bot.storage.sources import Source

log = logging.getLogger(__name__)
MAX_ATTEMPTS = 3
_POLL_SECONDS = 1
_RENEW_SECONDS = 2
_STOP_SECONDS = 10


class Refresher:
    def __init__(self, settings: Settings, learner: Learner) -> None:
        self._settings = settings
        self._learner = learner
        self._database = learner.database

    async def run(self) -> None:
        """Work until cancelled. Of two readings at a time, one is kept free of moderators' sources."""
        async with asyncio.TaskGroup() as group:
            group.create_task(_repeat(self.queue_due, MINUTE))
            group.create_task(_repeat(self.read_waiting, _POLL_SECONDS))
            group.create_task(_repeat(partial(self.read_waiting, operator_only=True), _POLL_SECONDS))

    async def queue_due(self) -> None:
        """Queue the remote sources whose time has come, and delete abandoned uploads."""
        if self._settings.refresh_hours:
            await self._database.write(self._queue_due)
        jobs = await self._database.read(source_jobs.listed)
        needed = {job.upload for job in jobs.values() if job.finished_at is None}
        await asyncio.to_thread(uploads.delete_abandoned, self._settings, needed)

    async def read_waiting(self, *, operator_only: bool = False) -> None:
        """Do the waiting jobs, one after another."""
        while found := await self._database.read(partial(self._next, operator_only=operator_only)):
            row, source = found
            if lease := await self._database.write(partial(source_jobs.claim, job=row, now=time.time())):
                await self._do(row, source, lease)

    def _queue_due(self, session: Session) -> None:
        now = time.time()
        is_due = or_(SourceRow.refresh_after.is_(None), SourceRow.refresh_after <= now)
        due = update(SourceRow).where(SourceRow.kind.in_(REMOTE_KINDS), is_due).returning(SourceRow.id)
        for source in session.scalars(due.values(refresh_after=now + self._settings.refresh_hours * HOUR)).all():
            source_jobs.request(session, source, now)

    def _next(self, session: Session, operator_only: bool) -> tuple[SourceJobRow, Source] | None:
        now = time.time()
        for row in source_jobs.waiting(session, now):
            # An upload is on one replica's disk. After a day any other takes the job, and reports the files as lost.
            is_elsewhere = row.upload and not Upload(self._settings, row.upload).folder.exists()
            if is_elsewhere and now - max(row.requested_at, row.leased_until) < DAY:
                continue
            source = sources.get(session, row.source)
            if source and not (operator_only and source.is_moderators):
                return row, source
        return None

    async def _do(self, row: SourceJobRow, source: Source, lease: str) -> None:
        upload = Upload(self._settings, row.upload) if row.upload else None
        job = Job(self._settings, self._learner, source, upload)
        if row.attempts >= MAX_ATTEMPTS:
            job.has_ended, job.error = True, f"The bot or its database stopped {MAX_ATTEMPTS} times while reading it."
        else:
            await self._run_leased(job, lease)
        if job.has_ended:
            finish = partial(source_jobs.finish, lease=lease, progress=job.progress.to_json(), error=job.error)
            if await self._database.write(partial(finish, now=time.time())) and upload:
                await asyncio.to_thread(upload.delete)

    async def _run_leased(self, job: Job, lease: str) -> None:
        # A daemon, so that a fetch from git, which cannot be interrupted, does not hold up a shutdown.
        thread = threading.Thread(target=job.run, name="learning", daemon=True)
        thread.start()
        try:
            while thread.is_alive():
                await asyncio.to_thread(thread.join, _RENEW_SECONDS)
                renew = partial(source_jobs.renew, lease=lease, progress=job.progress.to_json(), now=time.time())
                with suppress(Unavailable):
                    if not await self._database.write(renew):
                        job.stop.set()
        except asyncio.CancelledError:
            job.stop.set()
            await asyncio.to_thread(thread.join, _STOP_SECONDS)
            with suppress(Unavailable):
                await self._database.write(partial(source_jobs.release, lease=lease))
            raise


async def _repeat(work: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        try:
            await work()
        except Unavailable as error:
            log.warning("Cannot look for sources to read. %s", error)
            await asyncio.sleep(source_jobs.LEASE_SECONDS)
        except Exception:
            log.exception("Looking for sources to read failed.")
            await asyncio.sleep(source_jobs.LEASE_SECONDS)
        await asyncio.sleep(seconds)
