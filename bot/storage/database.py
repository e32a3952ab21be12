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
_MIGRATION_LOCK = 0x74726163


class Unavailable(UserError):
    """The database is locked, full, read-only or out of reach. Nothing was written."""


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
                    return result
            except exc.DBAPIError as error:
                state = getattr(error.orig, "sqlstate", None)
                if state in _RACES and tries_left:
                    continue
                is_damaged = type(error.orig) is sqlite3.DatabaseError
                if isinstance(error, exc.OperationalError | exc.InterfaceError) or is_damaged or state == "25006":
                    reason = " ".join(str(error.orig).split()).rstrip(".")
                    raise Unavailable(f"The database is unavailable: {reason}.") from None
                raise
            except exc.TimeoutError:
                raise Unavailable("The database is unavailable: every connection is busy.") from None

    async def write(self, work: Callable[[Session], T]) -> T:
        """Runs a write transaction in a thread."""
        async with self._writers:
            return await asyncio.to_thread(self.run, work)

    async def read(self, work: Callable[[Session], T]) -> T:
        """Runs a read-only transaction in a thread."""
        return await asyncio.to_thread(self.run, work, writes=False)

    def close(self) -> None:
        """Closes the connections."""
        self.engine.dispose()


def _postgres_engine(url: URL) -> Engine:
    engine = create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args={"connect_timeout": 5})

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        connection.execute("SET lock_timeout = '10s'")  # or a frozen replica would hold up the others for good
        connection.commit()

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
