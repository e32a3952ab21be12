"""The model of a writeup. docs/writeups.md describes the file format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from knowledge.conditions import Condition
from knowledge.rules import Rule

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = ("en", "zh")
Kind = Literal["cause", "guide", "how-to"]
Confirmation = Literal["reproduced", "maintainer", "docs", "reporter", "inferred"]
ANY_FRAMEWORK = "any"


@dataclass(frozen=True)
class Fix:
    text: str
    label: str = ""
    when: tuple[Condition, ...] = ()

    @property
    def is_for_a_situation(self) -> bool:
        return any(condition.field == "situation" for condition in self.when)


@dataclass(frozen=True)
class Card:
    """What one language says. The texts are Markdown."""

    title: str
    cause: str
    fixes: tuple[Fix, ...]
    affects: str = ""
    check: str = ""
    line: int = field(default=1, compare=False)


@dataclass(frozen=True)
class Proof:
    framework: str
    verified_on: str
    fails: str
    fixed: str


@dataclass(frozen=True, eq=False)
class Advice:
    """What a reply can present: a writeup, or an answer computed for one report."""

    id: str
    kind: Kind
    cards: Mapping[Language, Card]
    confirmed: Confirmation
    frameworks: tuple[str, ...] = (ANY_FRAMEWORK,)
    sources: tuple[str, ...] = ()
    beats: tuple[str, ...] = ()
    refines: tuple[str, ...] = ()
    last_resort: bool = False
    harmless: bool = False

    @property
    def is_for_any_framework(self) -> bool:
        return ANY_FRAMEWORK in self.frameworks

    def card(self, language: Language) -> Card:
        """Return the card in that language, or the only one there is."""
        return self.cards.get(language) or next(iter(self.cards.values()))


@dataclass(frozen=True, eq=False)
class Writeup(Advice):
    """Advice that someone wrote, with the rules that say when it applies."""

    messages: tuple[Rule, ...] = ()
    told: tuple[Rule, ...] = ()
    hints: tuple[Rule, ...] = ()
    excludes: tuple[Rule, ...] = ()
    symptoms: tuple[str, ...] = ()
    applies: tuple[Condition, ...] = ()
    ask: Mapping[Language, str] = field(default_factory=dict)
    fixed_in: str | None = None
    examples: tuple[str, ...] = ()
    near_misses: tuple[str, ...] = ()
    proof: Proof | None = None
    draft: bool = False
    file: str = ""
    lines: Mapping[tuple[str | int, ...], int] = field(default_factory=dict, repr=False)
    """Where each field starts in the file, such as ("examples", 0), for lint."""
