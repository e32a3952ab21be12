"""One problem or how-to, as found in imported material."""

from dataclasses import dataclass


class UnreadableMaterial(ValueError):
    """Its message says what is wrong with the file."""


@dataclass(frozen=True)
class Entry:
    title: str
    answer: str
    """Markdown."""
    question: str = ""
    """The report itself, where the material keeps it apart from the answer."""
    source: str = ""


@dataclass(frozen=True)
class Material:
    entries: tuple[Entry, ...]
    left_out: tuple[str, ...] = ()
    """The titles of what is no entry: introductions, credits, and questions with no answer."""
