"""Serves the learned release histories: copies them from the database to files, and notices changes."""

import logging
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from bot.diagnosis.diagnoser import Projects
from bot.reading.reader import Reader
from bot.settings import Settings
from bot.storage import histories
from bot.storage.database import Database, Unavailable
from bot.storage.histories import StoredHistory
from knowledge.frameworks import Framework
from knowledge.history.catalog import Catalog, shipped_catalog
from knowledge.history.release import HistoryError, Package
from knowledge.history.store import SUFFIX, Store
from knowledge.projects import Declared, with_projects

log = logging.getLogger(__name__)
CHECK_SECONDS = 2.0


class HistoryFiles:
    """The files are a cache of the database, and may be deleted."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self.folder = settings.data_dir / "histories"
        self._database = database

    def listed(self) -> list[StoredHistory]:
        """Return the histories that the database holds."""
        return self._database.run(histories.listed, writes=False)

    def fetch(self, stamp: str) -> Path | None:
        """Return a history's file, or None if it was forgotten meanwhile."""
        path = self.folder / f"{stamp}{SUFFIX}"
        with suppress(HistoryError):
            Store(path).close()
            return path
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.folder, prefix=".copy-") as scratch:
            copy = Path(scratch) / path.name
            with copy.open("wb") as file:
                for number in count():
                    data = self._database.run(partial(histories.read_part, stamp=stamp, number=number), writes=False)
                    if data is None:
                        break
                    file.write(data)
            if all(stored.stamp != stamp for stored in self.listed()):
                return None
            return copy.replace(path)

    def refresh(self) -> list[tuple[StoredHistory, Path]]:
        """Return every stored history with its file, and delete the files of those that are gone."""
        present = set(self.folder.glob(f"*{SUFFIX}"))
        found = [(stored, path) for stored in self.listed() if (path := self.fetch(stored.stamp))]
        for path in present - {path for _, path in found}:
            # Windows refuses while the file is open.
            with suppress(OSError):
                path.unlink()
        return found


class LearnedHistories:
    """Gives each community the histories and projects that serve it."""

    def __init__(self, files: HistoryFiles, frameworks: Mapping[str, Framework]) -> None:
        self._files, self._frameworks = files, frameworks
        self._lock = threading.Lock()
        self._stored: list[tuple[StoredHistory, Path]] = []
        self._projects: dict[int | None, Projects] = {}
        self._checked_at = float("-inf")

    def projects(self, community: int | None) -> Projects | None:
        """Return what was learned for everyone and for this community, or None if that is nothing."""
        with self._lock:
            self._check()
            owner = community if any(stored.community == community for stored, _ in self._stored) else None
            serving = [entry for entry in self._stored if entry[0].community in (None, owner)]
            if serving and owner not in self._projects:
                try:
                    self._projects[owner] = self._build(serving)
                except HistoryError as error:
                    log.warning("Answering without the learned repositories. %s", error)
            return self._projects.get(owner)

    def _check(self) -> None:
        if time.monotonic() - self._checked_at < CHECK_SECONDS:
            return
        try:
            known = [stored for stored, path in self._stored if path.exists()]
            if self._files.listed() != known or len(known) < len(self._stored):
                self._stored, self._projects = self._files.refresh(), {}
        except (Unavailable, OSError) as error:
            log.warning("Cannot look for learned repositories. %s", error)
        self._checked_at = time.monotonic()

    def _build(self, serving: list[tuple[StoredHistory, Path]]) -> Projects:
        """Of two histories of one package, a community's own is used, and otherwise the later."""
        serving = sorted(serving, key=lambda entry: entry[0].community is not None)
        files, declared = {}, []
        for stored, path in {entry[0].package: entry for entry in serving}.values():
            roots, url, requires, optional = (stored.about[key] for key in ("roots", "url", "requires", "optional"))
            files[Package(stored.package, tuple(roots), url)] = path
            declared.append(
                Declared(stored.package, tuple(roots), tuple(requires), tuple(optional), url.split("/")[-1])
            )
        shipped = shipped_catalog()
        required = {name for package in declared for name in package.requires}
        libraries = [
            Declared(name, requires=tuple(history.dependencies()))
            for name in sorted(required)
            if (history := shipped.by_name(name))
        ]
        frameworks = with_projects(self._frameworks, declared, libraries)
        catalog = Catalog(files, shipped)
        # An open file stays readable when another process replaces it.
        catalog.learned_histories()
        return Projects(catalog, frameworks, Reader(frameworks))
