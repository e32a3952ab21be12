"""The segments that may answer in one place, joined so that their entries can be compared."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.diagnosis.quotation import EntryKind
from bot.learning.addresses import hashed
from bot.learning.preparing import Field, Passage
from bot.learning.segments import Segment
from embeddings.postings import Bm25, spans
from embeddings.quantized import VectorSearch
from embeddings.whitening import Whitening

Values = NDArray[np.floating[Any]]
Rows = NDArray[np.intp]
DAY = 86_400
_LINK_DAYS = 365
_SAMPLE = 2000
_DUPLICATES_FOLLOWED = 3
_NO_ADDRESS = hashed("")


class Links:
    """Where each thread points. A target is an address's place among all the linked addresses."""

    def __init__(self, threads: Sequence[Segment]) -> None:
        addresses = np.concatenate([np.zeros(0, np.uint64), *(segment.links for segment in threads)])
        self._addresses, self._targets = np.unique(addresses, return_inverse=True)
        self._weights = np.concatenate([np.zeros(0), *(segment.link_weights for segment in threads)])
        self._counts = np.concatenate([np.zeros(0, np.int64), *(segment.link_counts for segment in threads)])
        self._starts = np.cumsum(self._counts) - self._counts
        self.size = len(self._addresses) + 1
        """The last target stands for every address that was never linked."""
        opened_at = np.concatenate([np.zeros(0), *(segment.facts[0] for segment in threads)])
        freshness = np.exp((opened_at - opened_at.max(initial=0)) / DAY / _LINK_DAYS)
        self.totals = self.sums(np.arange(len(opened_at)), np.ones(len(opened_at)))
        self.recent = self.sums(np.arange(len(opened_at)), freshness)

    def targets(self, addresses: NDArray[np.uint64]) -> Rows:
        """Return the target of each address."""
        places = self._addresses.searchsorted(addresses)
        return np.where(np.append(self._addresses, np.uint64(0))[places] == addresses, places, self.size - 1)

    def sums(self, rows: Rows, values: Values) -> Values:
        """Return by target the sum of the values of those of these threads that link to it."""
        positions = spans(self._starts[rows], self._counts[rows])
        shares = self._weights[positions] * np.repeat(values, self._counts[rows])
        return np.bincount(self._targets[positions], shares, self.size).astype(np.float64)

    def highest(self, rows: Rows, values: Values) -> Values:
        """Return by target the highest value of those of these threads that link to it, or 0."""
        highest = np.zeros(self.size)
        targets = self._targets[spans(self._starts[rows], self._counts[rows])]
        np.maximum.at(highest, targets, np.repeat(values, self._counts[rows]))
        return highest


class Collection:
    """Threads or sections, numbered in rows through all their segments."""

    def __init__(self, segments: Sequence[Segment], links: Links) -> None:
        names = np.concatenate([segment.names for segment in segments], axis=1)
        self.numbers, self.addresses, self.pages, self.folders, self.originals = names
        facts = np.concatenate([segment.facts for segment in segments], axis=1)
        self.opened_at, self.people, self.is_answered, self.is_confirmed, self.is_chinese, self.asks = facts
        self.newest = float(self.opened_at.max())
        self.targets = links.targets(names[1:4])
        """Those of each entry itself, its page and its folder."""
        self.linked_rows = np.flatnonzero((self.targets < links.size - 1).any(axis=0))
        postings = {field: [segment.postings[field] for segment in segments] for field in Field}
        # In an error line it matters only which words are there.
        self.words: dict[Field, Bm25] = {
            field: Bm25(parts, k1=0) if field is Field.ERROR_WORDS else Bm25(parts) for field, parts in postings.items()
        }
        self.title_scores = self.words[Field.TITLE].own_scores()
        self.vectors = {passage: VectorSearch([part.vectors[passage] for part in segments]) for passage in Passage}
        self.whitening = Whitening(np.concatenate([self.vectors[passage].sample(_SAMPLE) for passage in Passage]))

    def original_of(self, row: int) -> int:
        """Return the row of the thread that this one repeats, if that is learned, and else its own."""
        for _ in range(_DUPLICATES_FOLLOWED):
            if self.originals[row] == _NO_ADDRESS or not len(
                found := np.flatnonzero(self.pages == self.originals[row])
            ):
                break
            row = int(found[0])
        return row


class Corpus:
    def __init__(self, segments: Sequence[tuple[str, Segment]]) -> None:
        by_kind = {kind: [segment for its_kind, segment in segments if its_kind == kind] for kind in EntryKind}
        self.links = Links(by_kind[EntryKind.THREAD])
        self.collections = {kind: Collection(parts, self.links) for kind, parts in by_kind.items() if parts}
