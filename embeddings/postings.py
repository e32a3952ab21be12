"""An inverted index in plain arrays, and BM25 over several of them as if they were one."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from embeddings.files import Arrays

Terms = NDArray[np.uint32]
"""Distinct words as sorted hashes, so that an index needs no vocabulary."""
Bag = tuple[Terms, NDArray[np.uint8]]
"""A document's terms, and how often it holds each."""
Scores = NDArray[np.float32]
_K1, _B = 1.5, 0.75


def bag_of(words: Iterable[str]) -> Bag:
    """Return the terms of a document that is made of these words."""
    counts = Counter(map(zlib.crc32, map(str.encode, words)))
    terms = sorted(counts)
    return np.array(terms, dtype=np.uint32), np.array([min(counts[term], 255) for term in terms], dtype=np.uint8)


def spans(starts: NDArray[Any], lengths: NDArray[Any]) -> NDArray[np.int64]:
    """Return the positions inside some stretches of an array, one stretch after another."""
    ends = np.cumsum(lengths, dtype=np.int64)
    positions: NDArray[np.int64] = np.repeat(starts - (ends - lengths), lengths)
    return positions + np.arange(len(positions))


@dataclass(frozen=True, eq=False)
class Postings:
    """For `terms[i]`, the documents that hold it are `rows[starts[i]:starts[i + 1]]`."""

    terms: Terms
    starts: NDArray[np.int64]
    rows: NDArray[Any]
    counts: NDArray[np.uint8]
    lengths: NDArray[np.float32]

    @classmethod
    def build(cls, bags: Sequence[Bag]) -> "Postings":
        """Return the index of one or more documents."""
        terms = np.concatenate([terms for terms, _ in bags])
        counts = np.concatenate([counts for _, counts in bags])
        rows = np.repeat(np.arange(len(bags), dtype=np.min_scalar_type(len(bags))), [len(bag[0]) for bag in bags])
        order = np.argsort(terms, kind="stable")
        distinct, starts = np.unique(terms[order], return_index=True)
        lengths = np.bincount(rows, counts, len(bags)).astype(np.float32)
        return cls(distinct, np.append(starts, len(terms)), rows[order], counts[order], lengths)

    def arrays(self) -> Arrays:
        """Return the arguments that make this index again."""
        return vars(self)

    def locate(self, terms: Terms) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Return where each term's documents start, and how many they are."""
        starts = self.starts[self.terms.searchsorted(terms)]
        return starts, self.starts[self.terms.searchsorted(terms, "right")] - starts


@dataclass(frozen=True)
class WordMatches:
    scores: Scores
    """By document, through all the parts in their order."""
    weights: Scores
    """How much each of the query's terms counts, by its rarity and its boost."""
    frequencies: NDArray[np.int64]
    """How many documents hold each of the query's terms."""


class Bm25:
    """Counts documents and their lengths over all its parts, so a score does not depend on the part that it is in."""

    def __init__(self, parts: Sequence[Postings], k1: float = _K1) -> None:
        """With `k1` of 0, a document scores the whole weight of each term that it holds."""
        self._parts = parts
        self.size = sum(len(part.lengths) for part in parts)
        lengths = np.concatenate([part.lengths for part in parts])
        usual = lengths.sum() / max(np.count_nonzero(lengths), 1) or 1
        self._saturations = [(k1 * (1 - _B + _B * part.lengths / usual)).astype(np.float32) for part in parts]

    def search(self, terms: Terms, boosts: NDArray[Any] | None = None, budget: int | None = None) -> WordMatches:
        """Score every document. With a budget of postings to read, the commonest terms are left out to meet it."""
        located = [part.locate(terms) for part in self._parts]
        frequencies = np.sum([found for _, found in located], axis=0)
        weights = np.log1p((self.size - frequencies + 0.5) / (frequencies + 0.5)).astype(np.float32)
        if boosts is not None:
            weights *= boosts
        used = np.ones(len(terms), dtype=bool)
        if budget is not None and frequencies.sum() > budget:
            order = np.argsort(frequencies, kind="stable")
            used[order[1:]] = np.cumsum(frequencies[order])[1:] <= budget
        scores = []
        for part, saturation, (starts, found) in zip(self._parts, self._saturations, located, strict=True):
            found = found * used
            positions = spans(starts, found)
            rows, counts = part.rows[positions].astype(np.intp), part.counts[positions].astype(np.float32)
            gains = np.repeat(weights, found) * counts / (counts + saturation[rows])
            scores.append(np.bincount(rows, gains, len(saturation)))
        return WordMatches(np.concatenate(scores, dtype=np.float32), weights, frequencies)

    def own_scores(self) -> Scores:
        """Return the score that each document would get from a query of all its own terms."""
        return self.search(np.unique(np.concatenate([part.terms for part in self._parts]))).scores


def best_rows(scores: NDArray[Any], limit: int) -> NDArray[np.intp]:
    """Return the rows of the highest positive scores, best first."""
    # Of the maxima of many stretches, the limit-th is a floor for the best, and far cheaper to find than they are.
    stretches = 4 * limit
    floor = 0.0
    if len(scores) > 8 * stretches:
        maxima = scores[: len(scores) // stretches * stretches].reshape(stretches, -1).max(axis=1)
        floor = np.partition(maxima, -limit)[-limit]
    rows = np.flatnonzero(scores >= floor if floor > 0 else scores > 0)
    if len(rows) > limit:
        rows = rows[np.argpartition(-scores[rows], limit)[:limit]]
    return rows[np.lexsort((rows, -scores[rows]))]
