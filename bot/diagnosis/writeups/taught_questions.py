"""Finds the taught how-to that a question asks for in other words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from embeddings.encoder import Encoder, Vectors
from embeddings.lexical import tokenize
from knowledge.loader import is_shipped
from knowledge.writeup import Writeup

MAX_QUESTIONS = 12
_SENTENCES_READ = 4
_SENTENCE_CHARACTERS = 200
_SENTENCE = re.compile(r"(?:[^\n.!?。！？]|\.(?=\w))+")
_WORD = re.compile(r"[\u4e00-\u9fff]+|[a-z0-9][a-z0-9_'-]*")
# Any two questions that open alike resemble each other, so the words of asking are left out.
_ASKING_WORDS = frozenset(
    re.findall(
        r"\S+",
        "a an and any anyone are as at be can could did do does for from get has have hello here hey hi how i i'm in "
        "into is it its know my need of on one or our please possible should thanks that the them there these this to "
        "use using want was way we what what's where which who with would you your",
    )
)
_ASKING_CHINESE = re.compile(
    "请问|怎么样|怎么|怎样|如何|应该|可以|能不能|有没有|在哪里|哪里|我们|这个|一下|[我要想吗呢啊的把了]"
)
_LEAST_COSINE = 0.7
_LEAST_SCORE = 0.78
_USUAL_WORD_COSINE, _BEST_WORD_COSINE = 0.72, 0.8
_WORD_WEIGHT = 4


def topic_of(question: str) -> str:
    """Return the question without the words that any question has."""
    words = _WORD.findall(_ASKING_CHINESE.sub(" ", question[:_SENTENCE_CHARACTERS].lower().replace("’", "'")))
    return " ".join(word for word in words if word not in _ASKING_WORDS)


def example_questions(writeup: Writeup) -> list[str]:
    """Return the ways in which a how-to was taught to be asked."""
    return list(dict.fromkeys([*writeup.symptoms, *writeup.examples]))[:MAX_QUESTIONS]


class TaughtQuestions:
    """The example questions of a community's or an operator's how-tos. Shipped ones have rules instead."""

    def __init__(self, writeups: Iterable[Writeup], encoder: Encoder) -> None:
        own = [one for one in writeups if one.kind == "how-to" and not is_shipped(one)]
        topics = {one: list(filter(None, map(topic_of, example_questions(one)))) for one in own}
        self._topics = {writeup: texts for writeup, texts in topics.items() if texts}
        self._encoder = encoder

    def asked_in(self, prose: str) -> Iterator[tuple[Writeup, bool]]:
        """Yield each how-to that one of the first sentences asks for, and whether it does so in an example's words."""
        sentences = [prose, *_SENTENCE.findall(prose[:2000])[:_SENTENCES_READ]] if self._topics else []
        asked = list(dict.fromkeys(filter(None, map(topic_of, sentences))))
        for writeup, topics in self._topics.items():
            if any(set(topic.split()) == set(words.split()) for topic in topics for words in asked):
                yield writeup, True
            elif any(self._is_paraphrase(words, topics, writeup.near_misses) for words in asked):
                yield writeup, False

    def ask_the_same(self, first: str, second: str) -> bool:
        """Return whether a how-to taught from either question would answer the other."""
        one, other = topic_of(first), topic_of(second)
        return bool(one and other) and self._is_paraphrase(one, [other], ()) and self._is_paraphrase(other, [one], ())

    def _is_paraphrase(self, asked: str, topics: Sequence[str], near_misses: Sequence[str]) -> bool:
        if len(tokenize(asked)) < 2 or (score := self._score(topics, asked)) < _LEAST_SCORE:
            return False
        return all(self._score([topic], asked) < score for topic in filter(None, map(topic_of, near_misses)))

    def _score(self, topics: Sequence[str], asked: str) -> float:
        """Questions on one subject are all close, so each word of some example must also have its like in `asked`."""
        vector, examples = _vector(self._encoder, asked), self._vectors(topics)
        centre = examples.mean(axis=0)
        cosine = float(max((examples @ vector).max(), centre @ vector / np.linalg.norm(centre)))
        if cosine < _LEAST_COSINE:
            return 0
        words = self._vectors([asked, *tokenize(asked)])
        weakest = max(float((self._vectors(tokenize(topic)) @ words.T).max(axis=1).min()) for topic in topics)
        return cosine + _WORD_WEIGHT * (min(weakest, _BEST_WORD_COSINE) - _USUAL_WORD_COSINE)

    def _vectors(self, texts: Sequence[str]) -> Vectors:
        return np.stack([_vector(self._encoder, text) for text in texts])


@cached(LRUCache(4096), lock=Lock())
def _vector(encoder: Encoder, text: str) -> Vectors:
    vector: Vectors = encoder.encode([text])[0]
    return vector
