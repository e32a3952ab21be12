"""Ways for the bot's own database to fail, each for the length of a `with` block."""

import resource
import sqlite3
from contextlib import closing, contextmanager
from functools import partial

from sqlalchemy import create_engine, text


def outages_of(database, pid):
    if database.is_sqlite:
        return [partial(_locked, database.url), partial(_full_disk, pid)]
    return [
        partial(_altered, database.url, "ALLOW_CONNECTIONS false", "ALLOW_CONNECTIONS true"),
        # As hosted servers do when their disk is full.
        partial(_altered, database.url, "SET default_transaction_read_only = on", "RESET ALL"),
    ]


@contextmanager
def _locked(url):
    with closing(sqlite3.connect(url.database, isolation_level=None, timeout=60)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def _full_disk(pid):
    """A limit on that process alone. Permissions would not stop a file that is already open."""
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def _altered(url, change, undo):
    engine = create_engine(url.set(database="postgres"), isolation_level="AUTOCOMMIT")
    disconnect = text("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = :name")

    def alter(how):
        with engine.connect() as connection:
            connection.execute(text(f'ALTER DATABASE "{url.database}" {how}'))
            connection.execute(disconnect, {"name": url.database})

    alter(change)
    try:
        yield
    finally:
        alter(undo)
        engine.dispose()
