"""One reading of a source in the background, whatever its kind."""

import logging
import threading
import time
from dataclasses import asdict, dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from bot.clock import HOUR
from bot.errors import UserError
from bot.learning import local
from bot.learning.learner import Learner, Tally
from bot.learning.remote import REMOTE_KINDS, learn_remote
from bot.learning.repositories import learn_repository, stored_options
from bot.learning.uploads import Upload
from bot.reading.redaction import redact
from bot.settings import Settings
from bot.storage import histories
from bot.storage.database import Unavailable
from bot.storage.sources import Source
from knowledge.skipped import Skipped, SkippedLog
from knowledge.text import printable
from knowledge.threads.remote.paging import Page

log = logging.getLogger(__name__)
MODERATOR_ENTRIES = 100_000
MODERATOR_HOURS = 6
_NOTES_KEPT = 60
_NOTE_CHARACTERS = 500


class _Stopped(Exception):
    """The bot is shutting down, or the source was removed. What was stored is kept."""


@dataclass
class JobProgress:
    """How far a reading is, and at its end, what it found."""

    share: float | None = None
    tally: Tally = field(default_factory=Tally)
    paused_until: float = 0
    pause_reason: str = ""
    skipped: int = 0
    """Records that could not be read."""
    notes: list[str] = field(default_factory=list)
    """What was left out and why, in English."""

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "JobProgress":
        """Return the progress that a job's row holds."""
        return cls(**{**stored, "tally": Tally(**stored.get("tally", {}))})

    def to_json(self) -> dict[str, Any]:
        """Return it as a job's row holds it."""
        return asdict(self)


class Job:
    """`run` blocks. Other threads may read `progress` and set `stop`."""

    def __init__(self, settings: Settings, learner: Learner, source: Source, upload: Upload | None) -> None:
        self.progress, self.stop = JobProgress(), threading.Event()
        self.error = ""
        self.has_ended = False
        """False after a run that was interrupted, and has to be done again."""
        self._settings, self._learner, self._source, self._upload = settings, learner, source, upload
        self._skipped = SkippedLog()
        self._started_at = time.monotonic()

    def run(self) -> None:
        """Read the source. A failure is left in `error`."""
        name = self._source.name
        try:
            self._read()
            tally = self.progress.tally
            log.info("Refreshed %s: %d new, %d changed.", name, tally.added, tally.updated)
        except (_Stopped, Unavailable):
            return
        except UserError as error:
            self.error = self._fit_to_show(str(error))
            log.warning("Cannot read %s. %s", name, self.error)
        except Exception as error:
            log.exception("Reading %s failed.", name)
            self.error = f"It failed with {type(error).__name__}; see the log."
        self.progress.skipped = self._skipped.errors
        notes = [*self.progress.notes, *self._skipped.lines()][:_NOTES_KEPT]
        self.progress.notes = [self._fit_to_show(note) for note in notes]
        self.has_ended = True

    def _read(self) -> None:
        source = self._source
        if source.kind in REMOTE_KINDS:
            learn_remote(source, self._settings, self._learner, self._wait, self._on_page)
        elif source.kind == histories.KIND:
            self._read_repository()
        else:
            self._read_files()

    def _read_files(self) -> None:
        kind, options = self._source.kind, self._source.options
        if self._upload is None:
            path = Path(self._source.name)
            local.check_path(path)
        elif self._upload.received.is_dir():
            path = self._upload.open(kind, options.get("folder", ""))
        else:
            raise UserError("The uploaded files are no longer on the server. Upload them again.")
        documents = local.read_documents(kind, path, options, self._skipped, self._on_share)
        first = next(documents, None)
        if first is None:
            raise UserError(local.nothing_found(kind, self._source.name))
        run = self._learner.start(self._source.id)
        local.learn_whole(run, chain([first], documents), options, self._skipped, self._on_tally)

    def _read_repository(self) -> None:
        source = self._source
        for options in stored_options(source.options):
            report = learn_repository(
                self._settings,
                self._learner.database,
                source.name,
                options,
                source.community,
                lambda done, total: self._on_share(done / total),
                source=source.id,
            )
            self.progress.tally.added += report.build.new_releases
            self.progress.tally.unchanged += len(report.build.releases) - report.build.new_releases
            self.progress.notes += report.warnings

    def _on_share(self, share: float) -> None:
        self.progress.share = min(share, 1)
        self._check()

    def _on_tally(self, tally: Tally) -> None:
        self.progress.tally = tally
        self._check()

    def _on_page(self, page: Page, tally: Tally) -> None:
        for item in page.items:
            if isinstance(item, Skipped):
                self._skipped.note(item)
        self.progress.share = page.share and min(page.share, 1)
        self._on_tally(tally)

    def _wait(self, seconds: float, why: str) -> None:
        if why:
            self.progress.paused_until, self.progress.pause_reason = time.time() + seconds, why
        self.stop.wait(seconds)
        self._check()

    def _check(self) -> None:
        if self.stop.is_set():
            raise _Stopped
        if not self._source.is_moderators:
            return
        added = self.progress.tally.added
        if added and self._source.entries + added > MODERATOR_ENTRIES:
            raise UserError(f"A moderator's source is read up to {MODERATOR_ENTRIES:,} entries. Ask the operator.")
        if time.monotonic() - self._started_at > MODERATOR_HOURS * HOUR:
            raise UserError(f"A moderator's source is read for {MODERATOR_HOURS} hours at a time.")

    def _fit_to_show(self, text: str) -> str:
        text = self._upload.without_path(text) if self._upload else text
        return printable(redact(text).text)[:_NOTE_CHARACTERS]
