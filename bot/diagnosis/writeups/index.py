"""A set of writeups with its three indexes: signatures, BM25 and FAISS."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np

from bot.diagnosis.writeups.taught_questions import TaughtQuestions
from embeddings.cache import cached_indexes
from embeddings.dense import DenseIndex
from embeddings.encoder import Encoder
from embeddings.lexical import LexicalIndex, index_words
from embeddings.projection import Projection, towards_groups
from knowledge.loader import is_shipped
from knowledge.signatures import SignatureIndex
from knowledge.writeup import Writeup

_PASSAGE_CHARACTERS = 300


class WriteupIndex:
    def __init__(
        self,
        writeups: Iterable[Writeup],
        encoder: Encoder,
        folder: Path | None = None,
        projection: Projection | None = None,
    ) -> None:
        """With a folder, the BM25 index and the vectors are kept there between starts.

        Indexes that are searched together must share a projection. Without one, it is fitted to these writeups.
        """
        self.writeups = {writeup.id: writeup for writeup in writeups}
        self.has_own_writeups = not all(map(is_shipped, self.writeups.values()))
        self.signatures = SignatureIndex(self.writeups.values())
        self.questions = TaughtQuestions(self.writeups.values(), encoder)
        documents = list(map(_document, self.writeups.values()))
        passages = [(id_, text) for id_, writeup in self.writeups.items() for text in _passages(writeup)]
        texts = [text for _, text in passages]
        if folder:
            postings, vectors = cached_indexes(documents, texts, encoder, folder)
        else:
            postings, vectors = index_words(documents), encoder.encode(texts)
        self.lexical = LexicalIndex(list(self.writeups), postings)
        owners = [id_ for id_, _ in passages]
        groups = np.cumsum([False, *(before != after for before, after in pairwise(owners))])
        self.projection = projection or Projection.fit(vectors, groups)
        self.dense = DenseIndex(owners, towards_groups(self.projection.apply(vectors), groups))


def _document(writeup: Writeup) -> str:
    rules = (*writeup.messages, *writeup.told, *writeup.hints)
    phrases = [phrase.source for rule in rules for phrase in rule.phrases if phrase.rarity]
    cards = [text for card in writeup.cards.values() for text in (card.title, card.cause, card.affects)]
    return "\n".join([writeup.id, *cards, *writeup.symptoms, *dict.fromkeys(phrases)])


def _passages(writeup: Writeup) -> list[str]:
    """Short texts that a report of this problem would resemble. An error's own line ends an example."""
    titles = [card.title for card in writeup.cards.values()]
    examples = [example.strip()[-_PASSAGE_CHARACTERS:] for example in writeup.examples[:3]]
    return list(dict.fromkeys([*titles, *writeup.symptoms, *examples]))
