"""A stretch of text to replace."""

from collections.abc import Iterator
from typing import NamedTuple

MASK = "[redacted]"


class Cut(NamedTuple):
    start: int
    end: int
    replacement: str = MASK
    kind: str | None = None
    """The kind of credential. None for a personal detail."""


def offsets_of(text: str, word: str) -> Iterator[int]:
    """Yield where each occurrence of the word starts."""
    at = text.find(word)
    while at >= 0:
        yield at
        at = text.find(word, at + len(word))
