"""Rules: phrases and conditions that must all hold."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import re2
from propcache import cached_property

from knowledge.conditions import Condition, parse_conditions
from knowledge.files import DATA, read_yaml
from knowledge.phrases import Hit, Text, Wording, parse_phrase

_GROUP = re.compile(r"(?:^|(?<=[(|]))@([a-z-]+)(?=$|[|)])")


@dataclass(frozen=True, eq=False)
class Phrase:
    source: str
    wordings: tuple[Wording, ...] = field(repr=False)

    @cached_property
    def rarity(self) -> int:
        """A rough guide to how seldom it occurs by chance."""
        return 0 if _GROUP.search(self.source) else min(len(anchor.encode()) for anchor in self.anchors)

    @cached_property
    def anchors(self) -> frozenset[str]:
        """A text that holds none of these cannot match."""
        return frozenset(max(wording.parts, key=len) for wording in self.wordings)

    def find(self, text: Text) -> Hit | None:
        """Return the hit of its longest wording that is in the text."""
        if self not in text.hits:
            squashed = text.squashed
            hits = [hit for wording in self.wordings if wording.parts[0] in squashed and (hit := wording.find(text))]
            text.hits[self] = max(hits, key=lambda hit: hit.weight) if hits else None
        return text.hits[self]


@dataclass(frozen=True, eq=False)
class Pattern:
    source: str
    compiled: Any = field(repr=False)

    def find(self, text: Text) -> Hit | None:
        """Return a hit, with no position, if the expression matches."""
        return Hit(0, 0, 8) if self.compiled.search(text.flat.encode(errors="replace")) else None


@dataclass(frozen=True, eq=False)
class Rule:
    phrases: tuple[Phrase, ...] = ()
    patterns: tuple[Pattern, ...] = ()
    absent: tuple[Phrase | Pattern, ...] = ()
    conditions: tuple[Condition, ...] = ()

    def find(self, text: Text) -> list[Hit] | None:
        """Return a hit for each phrase and pattern, or None. The caller checks the conditions."""
        hits = []
        terms: tuple[Phrase | Pattern, ...] = (*self.phrases, *self.patterns)
        for term in terms:
            if not (hit := term.find(text)):
                return None
            hits.append(hit)
        return None if any(term.find(text) for term in self.absent) else hits

    def __str__(self) -> str:
        terms = [repr(phrase.source) for phrase in self.phrases] + [pattern.source for pattern in self.patterns]
        return " + ".join(terms + [f"not {term.source!r}" for term in self.absent] + list(map(str, self.conditions)))


def parse_rule(raw: object, needs_phrase: bool = True) -> Rule:
    """Parse a rule as YAML gives it. Raises ValueError, saying what is wrong."""
    terms: list[Phrase | Pattern] = []
    absent: list[Phrase | Pattern] = []
    conditions: list[Condition] = []
    for term in raw if isinstance(raw, list) else [raw]:
        if isinstance(term, Mapping):
            negated = term.get("not", [])
            absent += map(_term, negated if isinstance(negated, list) else [negated])
            conditions += parse_conditions({name: value for name, value in term.items() if name != "not"})
        else:
            terms.append(_term(term))
    phrases = tuple(term for term in terms if isinstance(term, Phrase))
    if not (terms or conditions or absent) or (needs_phrase and not phrases):
        raise ValueError("a rule needs at least one plain phrase")
    return Rule(phrases, tuple(t for t in terms if isinstance(t, Pattern)), tuple(absent), tuple(conditions))


def _term(raw: object) -> Phrase | Pattern:
    if not isinstance(raw, str):
        raise ValueError(f"{raw!r} is not a phrase; put it in quotes")
    if len(raw) > 2 and raw.startswith("/") and raw.endswith("/"):
        options = re2.Options()
        options.case_sensitive = False
        options.log_errors = False
        try:
            return Pattern(raw, re2.compile(raw[1:-1].encode(), options))
        except re2.error as error:
            raise ValueError(f"{raw} is not a valid RE2 expression: {error}") from None
    return _phrase(raw)


@lru_cache(maxsize=4096)
def _phrase(source: str) -> Phrase:
    """Writeups repeat phrases, such as a framework's names, and one object is then looked for once."""
    spelled = _GROUP.sub(lambda name: f"({'|'.join(_words(name[1]))})", source)
    return Phrase(source, parse_phrase(spelled))


def _words(group: str) -> list[str]:
    if group not in _vocabulary():
        raise ValueError(f"@{group} is not in the vocabulary, which has @{', @'.join(_vocabulary())}")
    return _vocabulary()[group]


@cache
def _vocabulary() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = read_yaml(DATA / "vocabulary.yaml")
    return groups
