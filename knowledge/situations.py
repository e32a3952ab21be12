"""The tables of situations and of remedies, by which a card's fix is fitted to one report."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from knowledge.files import DATA, read_yaml

_SIZE_SITUATIONS = ("sizes-near", "sizes-over-limit", "sizes-in-batch", "sizes-of-channels", "sizes-far")
_COMPUTED_SITUATIONS = (*_SIZE_SITUATIONS, "raised-in-library", "uses-library")
_COMPUTED_TERMS = ("library", "smaller", "larger")


@dataclass(frozen=True)
class Sign:
    """An expression that must, or must not, be found in one part of a report."""

    part: str
    pattern: re.Pattern[str]
    is_wanted: bool


@cache
def situations() -> Mapping[str, list[tuple[Sign, ...]]]:
    """Return each situation's entries. One entry whose signs all hold is enough."""
    table = read_yaml(DATA / "situations.yaml")
    return {name: [_signs(entry) for entry in entries] for name, entries in table.items()}


def _signs(entry: Mapping[str, str]) -> tuple[Sign, ...]:
    return tuple(
        Sign(key.removeprefix("not_"), re.compile(source, re.IGNORECASE | re.ASCII), not key.startswith("not_"))
        for key, source in entry.items()
    )


def situation_names() -> tuple[str, ...]:
    """Return the names that a `situation` condition may use."""
    return (*situations(), *_COMPUTED_SITUATIONS)


def term_names() -> frozenset[str]:
    """Return the placeholders that situations fill, which a card may use without a phrase that remembers them."""
    signs = (sign for entries in situations().values() for entry in entries for sign in entry)
    return frozenset({*_COMPUTED_TERMS, *(name for sign in signs for name in sign.pattern.groupindex)})


@cache
def remedies() -> tuple[re.Pattern[str], tuple[re.Pattern[str], ...]]:
    """Return the cue that something was tried, and the remedies."""
    table = read_yaml(DATA / "remedies.yaml")
    cue, *patterns = (re.compile(source, re.IGNORECASE | re.ASCII) for source in (table["cues"], *table["remedies"]))
    return cue, tuple(patterns)
