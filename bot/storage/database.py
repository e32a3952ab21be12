"""Connections, migrations and transactions."""

import asyncio
import contextlib
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url, text
from sqlalchemy.orm import Session

from bot.errors import UserError
from bot.settings import DATABASE_FILE, Settings

T = TypeVar("T")
FILE_NAME = DATABASE_FILE
BUSY_SECONDS = 2.0
_RACES = ("23505", "40001", "40P01")  # PostgreSQL: duplicate key, serialisation failure, deadlock
_CORRUPTION = ("XX001", "XX002")  # PostgreSQL: of data, of an index
_READ_ONLY = "25006"
_MIGRATION_LOCK = 0x74726163
IDLE_WRITE_SECONDS = 20
"""PostgreSQL ends a write that says nothing for this long, so that a replica that vanished keeps no locks."""
_CHECKPOINT_SECONDS = 0.2
_POSTGRES_DEFAULTS = {
    "connect_timeout": 5,
    "client_encoding": "utf8",  # in SQL_ASCII, psycopg would return bytes
    # Without these, a query to a server that vanished waits for hours.
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}


class Unavailable(UserError):
    """The database is locked, full, read-only or out of reach. Nothing was written."""


class Damaged(Unavailable):
    """The stored data is corrupt. Trying again will not help."""


def note_erasure(session: Session) -> None:
    """Has SQLite's log emptied after the commit, since it holds older copies of what was erased."""
    session.info["erases"] = True


def database_url(settings: Settings) -> URL:
    """The URL that the settings name, or that of the default SQLite file."""
    if settings.database_url is None:
        return URL.create("sqlite", database=str(settings.database_file))
    try:
        url = make_url(settings.database_url.get_secret_value())
    except (exc.ArgumentError, ValueError):
        raise UserError("database_url is not a URL such as postgresql://user:password@host/name.") from None
    if url.drivername in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() not in ("sqlite", "postgresql") or url.database in (None, "", ":memory:"):
        raise UserError("database_url must name an SQLite file or a PostgreSQL database.")
    return url


class Database:
    def __init__(self, settings: Settings, *, migrates: bool = True) -> None:
        self.url = database_url(settings)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.name = self.url.database if self.is_sqlite else str(self.url.set(query={}))
        """For messages. A password can also stand in a URL's query."""
        self.file = Path(self.url.database or "").absolute()
        """Only SQLite has one."""
        self.damage: str | None = None
        """Why the data is known to be corrupt. Only a restart clears it."""
        self.has_failed_write = False
        self._log_holds_erased = self.is_sqlite  # the last process may have died before it emptied the log
        try:
            self.engine = _sqlite_engine(self.url) if self.is_sqlite else _postgres_engine(self.url)
            self._writer = self.engine.execution_options(writes=True)
            if migrates:
                self._migrate()
        except ImportError:
            raise UserError("PostgreSQL needs the extra: pip install 'tracemedic[postgres]'.") from None
        except CommandError as error:
            raise UserError(f"The database was made by a newer release of tracemedic: {error}.") from None
        except (OSError, exc.DBAPIError) as error:
            raise Unavailable(f"Cannot open the database {self.name}: {getattr(error, 'orig', error)}") from None
        # Writers wait here and not in threads, which SQLite would only make sleep.
        self._writers = asyncio.Semaphore(1 if self.is_sqlite else 4)
        # An urgent write skips this first queue, where a burst waits.
        self._ordinary_writers = asyncio.Semaphore(1 if self.is_sqlite else 4)

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
        with self._writer.begin() as connection:
            if not self.is_sqlite:
                connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
            config.attributes["connection"] = connection
            command.upgrade(config, "head")

    def run(self, work: Callable[[Session], T], *, writes: bool = True) -> T:
        """Does all of the work or none. It is run again if it lost a race, so it must change only the database."""
        tries_left = 5
        while True:
            tries_left -= 1
            try:
                engine = self._writer if writes else self.engine
                with Session(engine, expire_on_commit=False, info={"writes": writes}) as session:
                    result = work(session)
                    if writes:
                        session.commit()
                if session.info.get("erases") and self.is_sqlite:
                    self._log_holds_erased = True
                    self.empty_log()
                return result
            except exc.DBAPIError as error:
                state = getattr(error.orig, "sqlstate", None)
                if state in _RACES and tries_left:
                    continue
                reason = " ".join(str(error.orig).split()).rstrip(".")
                if type(error.orig) is sqlite3.DatabaseError or state in _CORRUPTION:
                    self.damage = f"The database is damaged: {reason}. Restore a backup."
                    raise Damaged(self.damage) from None
                is_passing = isinstance(error, exc.OperationalError | exc.InterfaceError) or state == _READ_ONLY
                if is_passing or error.connection_invalidated:
                    self.has_failed_write |= writes
                    raise Unavailable(f"The database is unavailable: {reason}.") from None
                raise
            except exc.TimeoutError:
                raise Unavailable("The database is unavailable: every connection is busy.") from None

    def sqlite_connection(self, timeout: float) -> contextlib.AbstractContextManager[sqlite3.Connection]:
        """A connection outside the pool. It never creates the file."""
        return contextlib.closing(sqlite3.connect(f"{self.file.as_uri()}?mode=rw", timeout=timeout, uri=True))

    def empty_log(self) -> None:
        """Empties SQLite's log if it holds erased text. While a reader needs it, that is left to the next call."""
        if not self._log_holds_erased:
            return
        self._log_holds_erased = False
        try:
            # Its own connection, for the short wait: writers are held up meanwhile.
            with self.sqlite_connection(_CHECKPOINT_SECONDS) as connection:
                is_left = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.Error:
            is_left = True
        if is_left:
            self._log_holds_erased = True

    async def write(self, work: Callable[[Session], T], *, is_urgent: bool = False) -> T:
        """Runs a write transaction in a thread."""
        async with contextlib.nullcontext() if is_urgent else self._ordinary_writers, self._writers:
            return await asyncio.to_thread(self.run, work)

    async def read(self, work: Callable[[Session], T]) -> T:
        """Runs a read-only transaction in a thread."""
        return await asyncio.to_thread(self.run, work, writes=False)

    def close(self) -> None:
        """Closes the connections."""
        self.engine.dispose()


def _postgres_engine(url: URL) -> Engine:
    options = {name: value for name, value in _POSTGRES_DEFAULTS.items() if name not in url.query}
    engine = create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=options)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        connection.execute("SET lock_timeout = '10s'")  # or a frozen replica would hold up the others for good
        connection.commit()

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        if connection.get_execution_options().get("writes"):  # a read locks no row, and may diagnose for long
            connection.exec_driver_sql(f"SET LOCAL idle_in_transaction_session_timeout = '{IDLE_WRITE_SECONDS}s'")

    return engine


def _sqlite_engine(url: URL) -> Engine:
    path = Path(url.database or "")
    path.parent.mkdir(parents=True, exist_ok=True)
    with contextlib.suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": BUSY_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        connection.isolation_level = None  # the driver would begin transactions too late
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")

    return engine
