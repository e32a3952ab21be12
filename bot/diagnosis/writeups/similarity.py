"""Similarity: which writeups a report resembles. It nominates and orders, and never proves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.diagnosis.writeups.index import WriteupIndex
from embeddings.encoder import Vectors
from embeddings.lexical import nearest_by_words

_WORD_NEIGHBOURS = 60
_VECTOR_NEIGHBOURS = 200
_RANK_DAMPING = 4


@dataclass(frozen=True)
class Similarity:
    scores: Mapping[str, float]
    """By id, best first. 1 is first by both words and meaning. Ranks are fused, so it means the same for any model."""

    def of(self, writeup_id: str) -> float:
        """Return a writeup's score, or 0 if it is not among the nearest."""
        return self.scores.get(writeup_id, 0.0)


def similar(
    indexes: Sequence[WriteupIndex], words: str, vector: Vectors | None, wanted: Callable[[str], bool]
) -> Similarity:
    """Rank the wanted writeups by words and, if there is a vector, by meaning."""
    rankings = [list(nearest_by_words([index.lexical for index in indexes], words, _WORD_NEIGHBOURS))]
    if vector is not None:
        rankings.append(_merged([index.dense.nearest(vector, _VECTOR_NEIGHBOURS) for index in indexes]))
    scores: dict[str, float] = {}
    for ranking in rankings:
        for rank, writeup_id in enumerate(filter(wanted, ranking)):
            scores[writeup_id] = scores.get(writeup_id, 0.0) + _RANK_DAMPING / (_RANK_DAMPING + rank) / 2
    return Similarity(dict(sorted(scores.items(), key=lambda item: -item[1])))


def _merged(results: Sequence[Mapping[str, float]]) -> list[str]:
    scores = {writeup_id: score for result in results for writeup_id, score in result.items()}
    return sorted(scores, key=lambda writeup_id: -scores[writeup_id])
