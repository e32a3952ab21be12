"""Learns a source's threads or sections in short transactions, doing work only for those that changed."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TypeVar

from propcache import cached_property
from sqlalchemy import update
from sqlalchemy.orm import Session

from bot.diagnosis.startup import open_configured_encoder
from bot.learning import documents
from bot.learning.documents import Document
from bot.learning.preparing import QUOTATION_JSON, Preparer
from bot.learning.segments import SegmentFiles, index_folder, remove_outdated_files
from bot.reading.reader import Reader
from bot.settings import Settings
from bot.storage import entries, entry_queries
from bot.storage.database import Database
from bot.storage.learned_tables import SourceRow
from embeddings.encoder import Encoder
from knowledge.frameworks import load_frameworks

T = TypeVar("T")
BATCH = 100


@dataclass
class Tally:
    """What a run has done so far."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    dropped: int = 0
    repeated: int = 0
    """Records with the address of an earlier one, which they replaced."""
    unanswered: int = 0
    """Added or updated threads that hold no answer."""

    @property
    def read(self) -> int:
        """The records with an address of their own."""
        return self.added + self.updated + self.unchanged


class Learner:
    def __init__(self, settings: Settings, database: Database, encoder: Encoder | None = None) -> None:
        self.database = database
        self._settings = settings
        self._encoder = encoder

    @cached_property
    def preparer(self) -> Preparer:
        """Opens the model on first use."""
        reader = Reader(load_frameworks(self._settings.framework_dirs))
        return Preparer(reader, self._encoder or open_configured_encoder(self._settings))

    def start(self, source: int) -> "LearningRun":
        """Begin one reading of a registered source."""
        return LearningRun(self, source)

    def write_index(self) -> None:
        """Bring the index files up to date, so that the next start has nothing to build."""
        folder = index_folder(self._settings)
        states = self.database.run(entry_queries.segments, writes=False)
        remove_outdated_files(folder, states)
        for state in states:
            if not any(folder.glob(f"{state.stamp}-*.npz")):
                SegmentFiles(folder, self.database, self.preparer).load(state)


class LearningRun:
    """Each batch is committed by itself, so a run that is interrupted loses one batch at most."""

    def __init__(self, learner: Learner, source: int) -> None:
        self.tally = Tally()
        self._learner = learner
        self._database = learner.database
        self._source = source
        self._seen: set[str] = set()

    def add(self, items: Iterable[Document], progress: Callable[[Tally], None] | None = None) -> None:
        """Learn the threads or sections that are new or have changed."""
        for batch in _batches(items):
            by_key = {documents.key_of(document): document for document in batch}
            fresh = by_key.keys() - self._seen
            stored = self._database.run(partial(entries.digests, source=self._source, keys=list(by_key)), writes=False)
            changed = {key: item for key, item in by_key.items() if stored.get(key) != documents.digest_of(item)}
            prepared = [self._learner.preparer.prepare(document) for document in changed.values()]
            if prepared:
                self._database.run(partial(entries.store, source=self._source, batch=prepared))
            self._seen |= fresh
            self.tally.repeated += len(batch) - len(fresh)
            self.tally.unchanged += len(fresh - changed.keys())
            self.tally.added += len(fresh - stored.keys())
            self.tally.updated += len(fresh & changed.keys() & stored.keys())
            self.tally.unanswered += sum(
                QUOTATION_JSON.validate_json(entry.quotation).is_unanswered for entry in prepared
            )
            if progress:
                progress(self.tally)

    def remove(self, urls: Iterable[str]) -> None:
        """Drop threads that the source says are gone."""
        self._drop(map(documents.thread_key, urls))

    def drop_unseen(self) -> None:
        """Drop what the source held before and this run has not met. Only for a source that was read to its end."""
        self._drop(self._database.run(partial(entries.keys_of, source=self._source), writes=False) - self._seen)

    def finish(self) -> Tally:
        """Note that the source is up to date, and write the index files."""

        def mark(session: Session) -> None:
            session.execute(
                update(SourceRow).where(SourceRow.id == self._source).values(refreshed_at=time.time(), error="")
            )

        self._database.run(mark)
        self._learner.write_index()
        return self.tally

    def _drop(self, keys: Iterable[str]) -> None:
        for batch in _batches(keys):
            self.tally.dropped += self._database.run(partial(entries.remove, source=self._source, keys=batch))


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch
