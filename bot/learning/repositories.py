"""Learns a repository's release history into the database."""

import hashlib
import secrets
import shutil
import tempfile
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy.orm import Session

from bot.errors import UserError
from bot.learning.histories import HistoryFiles
from bot.settings import Settings
from bot.storage import histories, sources
from bot.storage.database import Database
from bot.storage.history_tables import HistoryRow
from knowledge.history import git
from knowledge.history.history import History
from knowledge.history.release import HistoryError
from knowledge.history.repository import RepositoryOptions, RepositoryReport, read_repository

MAX_HISTORY_BYTES = 512 * 1024 * 1024
_PART_BYTES = 4 * 1024 * 1024


def source_name(location: str) -> str:
    """Return the name under which a repository is listed."""
    return git.without_credentials(location).rstrip("/") if git.is_url(location) else str(Path(location).resolve())


def stored_options(stored: Mapping[str, Any]) -> list[RepositoryOptions]:
    """Return the options of each distribution that a source's repository was read for."""
    return [
        RepositoryOptions(name, tuple(reading["packages"]), reading["url"], reading["oldest"])
        for name, reading in stored.get("readings", {}).items()
    ] or [RepositoryOptions()]


def with_reading(stored: Mapping[str, Any], options: RepositoryOptions) -> dict[str, Any]:
    """Return a source's options with those of one more distribution, so that it can be read again."""
    reading = {"packages": list(options.packages), "url": options.url, "oldest": options.oldest}
    return {**stored, "readings": {**stored.get("readings", {}), options.name: reading}}


def learn_repository(
    settings: Settings,
    database: Database,
    location: str,
    options: RepositoryOptions,
    community: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    *,
    source: int | None = None,
) -> RepositoryReport:
    """Read a folder or a git URL. The bot keeps answering from the earlier reading until this one is whole.

    Without the id of its `source`, the repository is registered once it has been read.
    """
    name = source_name(location)
    files = HistoryFiles(settings, database)

    def register(session: Session) -> int:
        if source is not None:
            if sources.get(session, source) is None:
                raise HistoryError("The repository was forgotten while it was being read.")
            return source
        row = sources.register(session, histories.KIND, name, community)
        row.options = with_reading(row.options, options)
        return row.id

    def find_earlier(package: str) -> History | None:
        for stored in files.listed():
            if (stored.source_name, stored.community, stored.package) == (name, community, package):
                path = files.fetch(stored.stamp)
                return History(path) if path else None
        return None

    try:
        files.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=files.folder, prefix=".reading-") as scratch:
            folder, output = Path(location), Path(scratch) / "output"
            if git.is_url(location):
                folder = _clone_folder(settings, name)
                git.clone(location, folder, name)
            report = read_repository(folder, output, options, find_earlier, progress)
            _store(database, register, output)
        files.refresh()
    except HistoryError as error:
        remove_files(settings, database, name)
        raise UserError(str(error)) from None
    except OSError as error:
        raise UserError(f"Cannot learn {name}: {error}.") from None
    return report


def remove_files(settings: Settings, database: Database, name: str) -> None:
    """Delete what a forgotten repository left on disk."""
    if all(stored.source_name != name for stored, _ in HistoryFiles(settings, database).refresh()):
        shutil.rmtree(_clone_folder(settings, name), ignore_errors=True)


def _clone_folder(settings: Settings, name: str) -> Path:
    """Return where the clone of a URL is kept, so that learning again fetches only what is new."""
    return settings.data_dir / "clones" / hashlib.sha256(name.encode()).hexdigest()[:16]


def _store(database: Database, register: Callable[[Session], int], output: Path) -> None:
    if output.stat().st_size > MAX_HISTORY_BYTES:
        raise UserError(f"The history is over {MAX_HISTORY_BYTES >> 20} MB. Leave old releases out with --since.")
    history = History(output)
    about = {
        "roots": history.package.roots,
        "url": history.package.url,
        "requires": history.dependencies(),
        "optional": history.dependencies(optional=True),
    }
    history.store.close()
    row = HistoryRow(
        source=database.run(register),
        package=history.package.name,
        stamp=secrets.token_hex(12),
        learned_at=time.time(),
        releases=history.released.bit_count(),
        about=about,
    )
    parts = 0
    with output.open("rb") as file:
        while data := file.read(_PART_BYTES):
            database.run(partial(histories.add_part, history=row, number=parts, data=data))
            parts += 1
    database.run(partial(histories.publish, history=row, parts=parts))
