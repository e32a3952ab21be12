"""Whether the database can be read and written, and is whole."""

import asyncio
import sqlite3
import time

from sqlalchemy import text

from bot.storage.database import Damaged, Database, Unavailable

_WAIT_SECONDS = 1
_REST_FACTOR = 100
"""A scan reads the whole file, so the next comes only after this many times its duration."""


class Health:
    """The checks behind /healthz."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._scanning: asyncio.Task[None] | None = None
        self._next_scan = 0.0
        self._opened_inode = self._inode()

    async def check(self) -> None:
        """Raises Unavailable. A scan that takes long goes on, and counts for a later check."""
        database = self._database
        if self._inode() != self._opened_inode:  # open connections would go on, and their writes be lost
            raise Damaged("The database's file was deleted or replaced. Restore a backup, and restart.")
        await database.read(lambda session: session.execute(text("SELECT version_num FROM alembic_version")).all())
        if database.is_sqlite and time.monotonic() >= self._next_scan:
            if self._scanning is None or self._scanning.done():
                self._scanning = asyncio.create_task(asyncio.to_thread(self._scan))
            await asyncio.wait([self._scanning], timeout=_WAIT_SECONDS)
        if database.damage:
            raise Damaged(database.damage)
        if database.has_failed_write:
            await self._try_writing()

    def _inode(self) -> int | None:
        try:
            return self._database.file.stat().st_ino if self._database.is_sqlite else None
        except FileNotFoundError:
            return None

    async def _try_writing(self) -> None:
        # Each changes nothing, but has to reach the disk.
        is_sqlite = self._database.is_sqlite
        probe = "PRAGMA user_version = 0" if is_sqlite else "UPDATE alembic_version SET version_num = version_num"
        try:
            async with asyncio.timeout(_WAIT_SECONDS):
                await self._database.write(lambda session: session.execute(text(probe)), is_urgent=True)
        except TimeoutError:
            raise Unavailable("The database is unavailable: writes are held up.") from None
        self._database.has_failed_write = False

    def _scan(self) -> None:
        started = time.monotonic()
        try:
            # A new connection, since one in use answers from its cache.
            with self._database.sqlite_connection(_WAIT_SECONDS) as connection:
                (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.OperationalError:
            return  # busy or out of reach, which the other checks report
        except sqlite3.DatabaseError as error:
            verdict = str(error)
        if verdict != "ok":
            self._database.damage = f"The database is damaged: {' '.join(verdict.split())}. Restore a backup."
        self._next_scan = time.monotonic() + _REST_FACTOR * (time.monotonic() - started)
