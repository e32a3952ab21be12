"""What is known about a user's machine, and how it is known."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum


class Origin(IntEnum):
    """A higher origin replaces a lower one."""

    DEFAULT = 0  # the channel's setting
    SAVED = 1  # the user's saved environment
    INFERRED = 2  # from a path, a library's name or a fact table
    STATED = 3  # written by the user or printed by a tool
    ANSWERED = 4  # given in answer to the bot's question


@dataclass(frozen=True)
class Fact:
    value: str
    origin: Origin
    source: str = ""
    """The words that it was read from."""


@dataclass(frozen=True)
class ReleaseRange:
    """The first and the last release of a package that fit a traceback's frames."""

    first: str
    last: str


@dataclass(frozen=True)
class Environment:
    facts: Mapping[str, Fact] = field(default_factory=dict)
    """By the names of the writeup conditions, plus `gpu` and others. Yes-or-no facts are "true" or "false"."""
    packages: Mapping[str, Fact] = field(default_factory=dict)
    """Versions by canonical distribution name."""
    frameworks: frozenset[str] = frozenset()
    """Every framework that the report involves; `facts["framework"]` is the main one."""
    releases: Mapping[str, ReleaseRange] = field(default_factory=dict)
    """What the frames imply, by distribution name."""

    def get(self, name: str) -> str | None:
        """Return the value of a fact, or a package's version when the name is `packages.<name>`."""
        fact = self.packages.get(name[9:]) if name.startswith("packages.") else self.facts.get(name)
        return fact.value if fact else None

    def values(self) -> dict[str, str]:
        """Return each fact's value by name, without the packages."""
        return {name: fact.value for name, fact in self.facts.items()}
