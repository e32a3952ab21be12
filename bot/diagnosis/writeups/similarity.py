"""Similarity: which writeups a report resembles, and how closely."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from propcache import cached_property

from bot.diagnosis.writeups.index import WriteupIndex
from embeddings.encoder import Vectors
from embeddings.lexical import nearest_by_words

_WORD_NEIGHBOURS = 60
_VECTOR_NEIGHBOURS = 300
_RUNNERS_UP = 12
_RANK_DAMPING = 4


@dataclass(frozen=True)
class Similarity:
    words: Mapping[str, float]
    """BM25 scores by id, best first."""
    meaning: Mapping[str, float]
    """Cosines by id, best first. Empty where the encoder was spared."""

    @cached_property
    def order(self) -> list[str]:
        """The ids, best first by both rankings together."""
        fused: dict[str, float] = {}
        for ranking in (self.meaning, self.words):
            for rank, writeup_id in enumerate(ranking):
                fused[writeup_id] = fused.get(writeup_id, 0.0) + 1 / (_RANK_DAMPING + rank)
        return sorted(fused, key=lambda writeup_id: -fused[writeup_id])

    def without(self, ids: Collection[str]) -> "Similarity":
        """Return it with these writeups left out."""
        return Similarity(
            *({id_: score for id_, score in scores.items() if id_ not in ids} for scores in (self.words, self.meaning))
        )


def similar(
    indexes: Sequence[WriteupIndex], words: str, vector: Vectors | None, wanted: Callable[[str], bool]
) -> Similarity:
    """Score the wanted writeups by words and, if there is a vector, by meaning."""
    by_words = nearest_by_words([index.lexical for index in indexes], words, _WORD_NEIGHBOURS)
    if vector is None:
        return Similarity({id_: by_words[id_] for id_ in islice(filter(wanted, by_words), _RUNNERS_UP)}, {})
    by_meaning: dict[str, float] = {}
    projected = indexes[0].projection.apply(vector)
    for index in indexes:
        by_meaning |= index.dense.nearest(projected, _VECTOR_NEIGHBOURS)
    return Similarity(_best_first(by_words, wanted), _best_first(by_meaning, wanted))


def _best_first(scores: Mapping[str, float], wanted: Callable[[str], bool]) -> dict[str, float]:
    return {id_: scores[id_] for id_ in sorted(filter(wanted, scores), key=lambda id_: -scores[id_])}
