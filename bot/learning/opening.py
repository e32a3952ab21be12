"""Opens what has been learned for a command that only reads. SQLAlchemy is slow to import, so it comes in late."""

import logging
import os
import sqlite3
from contextlib import closing
from typing import TYPE_CHECKING

from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.startup import open_diagnoser
from bot.errors import UserError
from bot.settings import Settings

if TYPE_CHECKING:
    from bot.learning.learned import Learned

log = logging.getLogger(__name__)


def open_with_learned(settings: Settings) -> tuple[Diagnoser, "Learned | None"]:
    """Return a diagnoser with what is learned, if anything is. The database is neither made nor migrated."""
    diagnoser = open_diagnoser(settings)
    try:
        if settings.database_url is None and not _file_has_sources(settings):
            return diagnoser, None
        from sqlalchemy import inspect

        from bot.learning.startup import with_learned
        from bot.storage.database import Database

        database = Database(settings, migrates=False)
        if database.run(lambda session: inspect(session.connection()).has_table("sources"), writes=False):
            return with_learned(diagnoser, settings, database)
    except (UserError, sqlite3.Error) as error:
        log.warning("Answering without anything learned, since the database cannot be read: %s", error)
    return diagnoser, None


def _file_has_sources(settings: Settings) -> bool:
    path = settings.database_file.absolute()
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in a folder that may not be read)
        return False
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        has_table = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'sources'").fetchone()
        return bool(has_table and connection.execute("SELECT 1 FROM sources LIMIT 1").fetchone())
