"""The labelled candidates that the scorer is fitted to: from solved threads, and from the writeups' own texts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np

from bot.context import Context
from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.result import Match
from bot.diagnosis.search_terms import search_terms
from bot.diagnosis.writeups.index import WriteupIndex
from bot.settings import Settings
from embeddings.cache import cached_vectors
from embeddings.encoder import Encoder, Vectors
from knowledge.text import CHINESE
from knowledge.writeup import Writeup
from tools.solved_threads import SolvedThread

THREAD = "thread"
_STACK = 'Traceback (most recent call last):\n  File "main.py", line 4, in <module>\n    run()\n'


@dataclass(frozen=True)
class Sample:
    source: str
    """THREAD, or the kind of a writeup's text."""
    report: str
    """The thread's id, or the text."""
    answer: str
    features: Mapping[str, float]
    grade: float | None
    """1 is right and 0 is wrong. None has no label yet."""


class _Remembered:
    """An encoder that knows some vectors already."""

    def __init__(self, encoder: Encoder, vectors: Mapping[str, Vectors]) -> None:
        self.name = encoder.name
        self._encoder = encoder
        self._vectors = vectors

    def encode(self, texts: Sequence[str]) -> Vectors:
        if all(text in self._vectors for text in texts):
            return np.stack([self._vectors[text] for text in texts])
        return self._encoder.encode(texts)


def thread_samples(diagnoser: Diagnoser, threads: Sequence[SolvedThread]) -> Iterator[Sample]:
    """Yield every candidate of every thread."""
    for thread in threads:
        for match in _candidates(diagnoser, thread.text):
            grade = thread.grades.get(match.id)
            # A guide that lacks the real fix only pads the thread, however near it comes.
            is_padding = match.advice.kind == "guide" and grade is not None and grade < 1
            yield Sample(THREAD, thread.id, match.id, _features(match), 0.0 if is_padding else grade)


def writeup_samples(diagnoser: Diagnoser, settings: Settings) -> Iterator[Sample]:
    """Ask an index that lacks them for each writeup's first example and symptoms, and for its near misses.

    A symptom is asked again with its writeup left out, which is how a problem with no writeup looks.
    """
    writeups = list(diagnoser.writeups.values())
    texts = [text for writeup in writeups for text in (*writeup.examples, *writeup.near_misses, *_asked(writeup))]
    queries = [search_terms(diagnoser.reader.read(text)).meaning for text in texts]
    folder = settings.cache / "training"
    vectors = dict(zip(queries, cached_vectors(queries, diagnoser.encoder, folder), strict=True))
    index = WriteupIndex(map(_without_asked, writeups), diagnoser.encoder, settings.cache / "vectors")
    blind = Diagnoser(index, _Remembered(diagnoser.encoder, vectors), diagnoser.frameworks, diagnoser.reader)
    for writeup in writeups:
        for source, asked, rejected in (
            ("example", writeup.examples[:1], frozenset[str]()),
            ("symptom", _asked(writeup), frozenset[str]()),
            ("symptom", _asked(writeup), frozenset({writeup.id})),
        ):
            for text in asked:
                for match in _candidates(blind, text, rejected):
                    # A computed answer or a catch-all may be right as well as the writeup.
                    is_general = not isinstance(match.advice, Writeup) or (match.advice.last_resort and match.evidence)
                    if match.id == writeup.id or not is_general or "outranked" in match.scores:
                        yield Sample(source, text, match.id, _features(match), float(match.id == writeup.id))
        for text in writeup.near_misses:
            for match in _candidates(blind, text):
                if match.id == writeup.id:
                    yield Sample("example", text, match.id, _features(match), 0.0)


def buried_samples(diagnoser: Diagnoser, threads: Sequence[SolvedThread]) -> Iterator[Sample]:
    """Put each example that is only a warning or a line of output above an error that has nothing to do with it."""
    roots = (diagnoser.reader.read(thread.text).root for thread in threads if not any(thread.grades.values()))
    errors = cycle([root.text for root in roots if root and not root.is_wrapper])
    for writeup in diagnoser.writeups.values():
        if writeup.messages and not diagnoser.reader.read(writeup.examples[0]).has_real_error:
            text = f"{writeup.examples[0]}\n{_STACK}{next(errors)}"
            for match in _candidates(diagnoser, text):
                if match.id == writeup.id:
                    yield Sample("buried", text, match.id, _features(match), 0.0)


def _asked(writeup: Writeup) -> list[str]:
    """The first symptom in each language. One often translates the other, so they leave the index together."""
    by_language = {bool(CHINESE.search(text)): text for text in reversed(writeup.symptoms)}
    return list(by_language.values())


def _without_asked(writeup: Writeup) -> Writeup:
    symptoms = tuple(text for text in writeup.symptoms if text not in _asked(writeup))
    return replace(writeup, symptoms=symptoms, examples=writeup.examples[1:3])


def _candidates(diagnoser: Diagnoser, text: str, rejected: frozenset[str] = frozenset()) -> list[Match]:
    diagnosis = diagnoser.diagnose(text, Context(addressed=True, rejected=rejected))
    return [match for match in (*diagnosis.matches, *diagnosis.losers) if match.counted]


def _features(match: Match) -> dict[str, float]:
    return {name: value for name, value in match.scores.items() if name in match.counted}
