"""Nearest ids by shared words, with BM25."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from embeddings.postings import Bm25, Postings, bag_of, best_rows

_TOKEN = re.compile(r"[a-z_][a-z0-9_]*(?:\.[a-z0-9_]+)*|\d+(?:\.\d+)*|[\u4e00-\u9fff]+")
_SEPARATOR = re.compile(r"[._]+")


def tokenize(text: str) -> list[str]:
    """Dotted names count whole and in parts. Chinese, which has no spaces, counts in overlapping pairs."""
    tokens = []
    for token in _TOKEN.findall(text.lower()):
        if not token.isascii():
            tokens += [token[index : index + 2] for index in range(max(1, len(token) - 1))]
            continue
        tokens.append(token)
        if not token[0].isdigit() and ("." in token or "_" in token):
            tokens += filter(None, _SEPARATOR.split(token))
    return tokens


def index_words(documents: Iterable[str]) -> Postings:
    """Return the inverted index of one or more documents."""
    return Postings.build([bag_of(tokenize(text)) for text in documents])


class LexicalIndex(NamedTuple):
    ids: Sequence[str]
    postings: Postings


@lru_cache(maxsize=32)
def _joined(*parts: Postings) -> Bm25:
    return Bm25(parts)


def nearest_by_words(indexes: Sequence[LexicalIndex], query: str, limit: int) -> dict[str, float]:
    """Return the best scores by id, best first, as if all the documents were in one index."""
    scores = _joined(*(index.postings for index in indexes)).search(bag_of(tokenize(query))[0]).scores
    ids = [id_ for index in indexes for id_ in index.ids] if len(indexes) > 1 else indexes[0].ids
    best: dict[str, float] = {}
    for row in best_rows(scores, limit).tolist():
        best.setdefault(ids[row], float(scores[row]))
    return best


def highest_score(indexes: Sequence[LexicalIndex], query: str) -> float:
    """Return the score that a document would approach if it held every word of the query many times."""
    return float(_joined(*(index.postings for index in indexes)).search(bag_of(tokenize(query))[0]).weights.sum())
