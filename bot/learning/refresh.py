"""Refreshes the remote sources on a schedule, each by one replica at a time."""

import asyncio
import logging
import threading
import time
from functools import partial

from sqlalchemy import or_, update
from sqlalchemy.orm import Session

from bot.errors import UserError
from bot.learning.learner import Learner, Tally
from bot.learning.remote import REMOTE_KINDS, learn_remote
from bot.settings import Settings
from bot.storage import sources
from bot.storage.learned_tables import SourceRow
from bot.storage.sources import Source
from knowledge.skipped import Skipped
from knowledge.threads.remote.paging import Page

log = logging.getLogger(__name__)
_CHECK_SECONDS = 60


class _Stopping(Exception):
    """The bot is shutting down. The source's cursor keeps what was read."""


class Refresher:
    def __init__(self, settings: Settings, learner: Learner) -> None:
        self._settings = settings
        self._learner = learner
        self._stop = threading.Event()

    async def run(self) -> None:
        """Refresh whatever is due, until cancelled."""
        try:
            while True:
                try:
                    await asyncio.to_thread(self.refresh_due)
                except UserError as error:
                    log.warning("Cannot look for sources to refresh. %s", error)
                await asyncio.sleep(_CHECK_SECONDS)
        finally:
            self._stop.set()

    def refresh_due(self) -> None:
        """Refresh each remote source whose time has come, unless another replica claims it first."""
        database = self._learner.database
        for source in database.run(sources.listed, writes=False):
            is_due = source.kind in REMOTE_KINDS and (source.refresh_after or 0) <= time.time()
            if is_due and not self._stop.is_set() and database.run(partial(self._claim, source=source.id)):
                self._refresh(source)

    def _claim(self, session: Session, source: int) -> bool:
        now = time.time()
        is_due = or_(SourceRow.refresh_after.is_(None), SourceRow.refresh_after <= now)
        claim = update(SourceRow).where(SourceRow.id == source, is_due).returning(SourceRow.id)
        return session.scalar(claim.values(refresh_after=now + self._settings.refresh_hours * 3600)) is not None

    def _refresh(self, source: Source) -> None:
        try:
            tally = learn_remote(source, self._settings, self._learner, self._wait, self._on_page)
            log.info("Refreshed %s: %d new threads, %d changed.", source.name, tally.added, tally.updated)
        except _Stopping:
            self._set(source, refresh_after=None)
        except UserError as error:
            log.warning("Cannot refresh %s. %s", source.name, error)
        except Exception as error:
            log.exception("Refreshing %s failed.", source.name)
            self._set(source, error=f"It failed with {type(error).__name__}; see the log.")

    def _set(self, source: Source, **values: object) -> None:
        change = update(SourceRow).where(SourceRow.id == source.id).values(values)
        self._learner.database.run(lambda session: session.execute(change))

    def _wait(self, seconds: float, why: str) -> None:
        if self._stop.wait(seconds):
            raise _Stopping

    def _on_page(self, page: Page, tally: Tally) -> None:
        for item in page.items:
            if isinstance(item, Skipped) and item.is_error:
                log.warning("Skipped %s: %s. %s", item.where, item.reason, item.detail)
        if self._stop.is_set():
            raise _Stopping
