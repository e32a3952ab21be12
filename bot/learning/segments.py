"""The index of one segment of entries, and the folder of files that caches those indexes."""

import contextlib
import logging
from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path

import numpy as np
import safetensors.numpy

from bot.learning import documents
from bot.learning.preparing import Field, Passage, Preparer
from bot.settings import Settings
from bot.storage import entry_queries
from bot.storage.database import Database, Unavailable
from bot.storage.entry_queries import SegmentState
from embeddings.files import Arrays, prefixed, read_arrays, under, write_arrays
from embeddings.postings import Postings
from embeddings.quantized import QuantizedIndex, vector_arrays

log = logging.getLogger(__name__)
QUICK_TO_BUILD = 500
_RENEWED_AT_ONCE = 64


def segment_arrays(entries: Iterable[Arrays]) -> Arrays:
    """Return the index of one or more entries, given their features."""
    rows = list(entries)
    vectors = np.stack([row["vectors"] for row in rows], axis=1)
    arrays = {
        **{name: np.stack([row[name] for row in rows], axis=1) for name in ("names", "facts")},
        **{name: np.concatenate([row[name] for row in rows]) for name in ("links", "link_weights")},
        "link_counts": np.array([len(row["links"]) for row in rows]),
    }
    for passage, codes in zip(Passage, vectors, strict=True):
        arrays |= prefixed(f"{passage}_vectors", vector_arrays(codes))
    for field in Field:
        postings = Postings.build([(row[f"{field}.terms"], row[f"{field}.counts"]) for row in rows])
        arrays |= prefixed(field, postings.arrays())
    return arrays


class Segment:
    """Never changes once built, so threads can share it. It holds hashes and vectors, and no text."""

    def __init__(self, arrays: Arrays) -> None:
        self.names, self.facts = arrays["names"], arrays["facts"]
        self.links, self.link_weights, self.link_counts = arrays["links"], arrays["link_weights"], arrays["link_counts"]
        self.vectors = {passage: QuantizedIndex(under(f"{passage}_vectors", arrays)) for passage in Passage}
        self.postings = {field: Postings(**under(field, arrays)) for field in Field}


def index_folder(settings: Settings) -> Path:
    """Return the folder of the learned entries' index files."""
    return settings.data_dir / "index"


def remove_outdated_files(folder: Path, states: Collection[SegmentState]) -> None:
    """Delete the index files of segments that have changed or gone, and with them what was erased."""
    stamps = {state.stamp for state in states}
    for path in folder.glob("*.npz*"):
        if path.name.partition("-")[0] not in stamps:
            with contextlib.suppress(OSError):
                path.unlink()


class SegmentFiles:
    """A file is named by its segment's stamp and its recipe, so a stale or foreign one is never opened."""

    def __init__(self, folder: Path, database: Database, preparer: Preparer) -> None:
        self.folder = folder
        self._database = database
        self._preparer = preparer

    def is_slow_to_load(self, state: SegmentState) -> bool:
        """Return whether a segment is large and has no file yet."""
        return state.size > QUICK_TO_BUILD and not self._path(state).exists()

    def _path(self, state: SegmentState) -> Path:
        return self.folder / f"{state.stamp}-{self._preparer.recipe}.npz"

    def load(self, state: SegmentState) -> Segment | None:
        """Return a segment's index from its file, or else from the database. None if it has just been emptied."""
        path = self._path(state)
        if arrays := read_arrays(path):
            # A damaged directory hides arrays without failing a checksum.
            with contextlib.suppress(KeyError, TypeError):
                return Segment(arrays)
        if not (features := self._features(state.id)):
            return None
        arrays = segment_arrays(map(safetensors.numpy.load, features))
        write_arrays(path, arrays)
        return Segment(arrays)

    def _features(self, segment: int) -> list[bytes]:
        recipe = self._preparer.recipe
        features, outdated = self._database.run(
            lambda session: (
                entry_queries.current_features(session, segment, recipe),
                entry_queries.outdated(session, segment, recipe),
            ),
            writes=False,
        )
        if outdated:
            log.warning("Encoding %d learned entries again, since the model or the release changed.", len(outdated))
        for start in range(0, len(outdated), _RENEWED_AT_ONCE):
            batch = outdated[start : start + _RENEWED_AT_ONCE]
            renewed = {row: self._preparer.prepare(documents.from_json(document)) for row, document in batch}
            features += [entry.features for entry in renewed.values()]
            with contextlib.suppress(Unavailable):
                self._database.run(partial(entry_queries.renew, renewed=renewed))
        return features
