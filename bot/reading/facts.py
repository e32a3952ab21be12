"""What is known about a user's machine, and how it is known."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from knowledge.conditions import EITHER

_OLDEST = "0.0.1"


class Origin(IntEnum):
    """A higher origin replaces a lower one."""

    DEFAULT = 0  # the channel's setting
    SAVED = 1  # the user's saved environment
    DATED = 2  # from a traceback's lines, held against a release history
    INFERRED = 3  # from a path, a library's name or a fact table
    STATED = 4  # written by the user or printed by a tool
    ANSWERED = 5  # given in answer to the bot's question


@dataclass(frozen=True)
class Fact:
    value: str
    origin: Origin
    source: str = ""
    """The words that it was read from."""


@dataclass(frozen=True)
class ReleaseRange:
    """The releases of a package that fit a traceback's frames."""

    versions: tuple[str, ...]
    """Oldest first."""
    fields: tuple[str, ...] = ()
    """The facts that mean this package's version, such as `packages.torch` and `framework_version`."""
    overruled: str = ""
    """The version that the report states, if the frames rule it out."""
    raised_at: str = ""
    """A link to the statement that raises the root error."""
    is_open: bool = False
    """The first is the oldest release that was read, so older ones may fit too."""

    @property
    def first(self) -> str:
        return self.versions[0]

    @property
    def last(self) -> str:
        return self.versions[-1]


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
        fact = self._fact(name)
        return fact.value if fact else None

    def stated(self, name: str) -> str | None:
        """Return a fact as the report or the user gives it, whatever the frames imply."""
        dated = self._dated(name)
        if dated and dated.overruled:
            return dated.overruled
        fact = self._fact(name)
        return None if fact and fact.origin is Origin.DATED else self.get(name)

    def for_conditions(self, name: str) -> str | None:
        """Return a fact or, for a version that only the frames show, every release that fits."""
        dated, fact = self._dated(name), self._fact(name)
        if dated and (not fact or fact.origin is Origin.DATED):
            return EITHER.join((_OLDEST, *dated.versions) if dated.is_open else dated.versions)
        return self.get(name)

    def _dated(self, name: str) -> ReleaseRange | None:
        return next((found for found in self.releases.values() if name in found.fields), None)

    def _fact(self, name: str) -> Fact | None:
        return self.packages.get(name[9:]) if name.startswith("packages.") else self.facts.get(name)

    def values(self) -> dict[str, str]:
        """Return each fact's value by name, without the packages."""
        return {name: fact.value for name, fact in self.facts.items()}
