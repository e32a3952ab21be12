"""The one type in which every source nominates an answer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto
from typing import Literal

from bot.diagnosis.quotation import Quotation
from knowledge.writeup import Advice, Writeup

COMPUTED_WEIGHT = 20
"""The weight of a fact table's answer. Among computed causes that are equally sure, the heaviest is stated."""
ASKED_FOR = "asked_for"
"""The score that marks a taught how-to which was found by its example questions."""
TAUGHT_FILE = "taught"
"""The `file` of a community's lesson."""


class Basis(Enum):
    """What a candidate rests on."""

    RULE = auto()  # a writeup's phrases and conditions
    ERROR = auto()  # computed from the error, as by a fact table
    VERSIONS = auto()  # computed from the environment alone, so it may not explain the error
    SIMILARITY = auto()


class Strength(IntEnum):
    NONE = 0
    HINT = 1
    PENDING = 2  # proved if an unknown fact turns out right
    TOLD = 3  # described in the user's words
    PROVED = 4


class Location(IntEnum):
    """Where in the report the evidence stands, from least to most relevant."""

    ASIDE = 0  # a warning, a wrapper or the user's words, while a real error is left unexplained
    OUTPUT = 1
    ERROR = 2
    ROOT = 3


@dataclass(frozen=True)
class Change:
    """An event in a package's history that explains the error."""

    package: str
    kind: Literal["added", "removed", "fixed"]
    release: str
    """The first release with the change."""


@dataclass(frozen=True)
class Candidate:
    content: Advice | Quotation
    basis: Basis = Basis.SIMILARITY
    strength: Strength = Strength.NONE
    location: Location = Location.ASIDE
    weight: int = 0
    """How specific the evidence is, roughly in characters matched."""
    evidence: tuple[str, ...] = ()
    """Lines of the report."""
    values: Mapping[str, str] = field(default_factory=dict)
    """The user's own values for the card's placeholders."""
    missing: tuple[str, ...] = ()
    """Unknown facts that would settle it."""
    reason: str = "similar only: none of its evidence is in the report"
    ruled_out: bool = False
    scores: Mapping[str, float] = field(default_factory=dict)
    """The source's raw measurements, by name. A quotation has `confidence`, its chance of helping."""
    replaces: frozenset[str] = frozenset()
    """The ids of candidates that it makes needless. "guide" stands for every guide."""
    changes: tuple[Change, ...] = ()

    @property
    def id(self) -> str:
        return self.content.id

    @property
    def kind(self) -> str:
        return self.content.kind

    @property
    def is_taught(self) -> bool:
        """Whether it is a community's lesson."""
        return isinstance(self.content, Writeup) and self.content.file == TAUGHT_FILE

    @property
    def advice(self) -> Advice:
        """The content of a candidate that is not a quotation."""
        if not isinstance(self.content, Advice):
            raise TypeError(f"{self.id} is a quotation")
        return self.content

    def lost(self, reason: str) -> "Candidate":
        """Return it ruled out."""
        return replace(self, ruled_out=True, reason=reason)

    def weakened(self, reason: str) -> "Candidate":
        """Return it as a hint at most."""
        return replace(self, strength=min(self.strength, Strength.HINT), reason=f"{self.reason}, but {reason}")


def live(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Return those that are not ruled out."""
    return [candidate for candidate in candidates if not candidate.ruled_out]
