"""Compares the versions that a writeup names with the releases in which its missing name came or went."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from packaging.version import Version

from knowledge.api_history import ApiHistory, history_of, public_path
from knowledge.conditions import Condition
from knowledge.frameworks import Framework
from knowledge.history.catalog import Catalog
from knowledge.writeup import Card, Writeup

_MISSING = (
    re.compile(r"module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'"),
    re.compile(r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'"),
    re.compile(r"No module named '(?P<module>[\w.]+)\.(?P<name>\w+)'"),
)
_VERSION = re.compile(r"(?<![\w.])\d{1,3}\.\d{1,3}", re.ASCII)
_BOUND = re.compile(
    r"(?i)\b(?:in|from|since|before) (?:[a-z_]+ )?(\d{1,3}\.\d{1,3})"
    r"|(?<![\d.])(\d{1,3}\.\d{1,3})[.\d]{0,4} (?:and|or) later"
)


class _Name(NamedTuple):
    path: str
    history: ApiHistory
    present: int
    """The releases that have it, as a mask."""

    def changes(self) -> Iterator[tuple[str, str]]:
        """Yield the two releases around each change: the one with the name, then the one without."""
        releases = self.history.releases
        for position in range(1, len(releases)):
            before, after = (self.present >> at & 1 for at in (position - 1, position))
            if before != after:
                yield releases[position - before], releases[position - after]


def wrong_bounds(writeup: Writeup, histories: Catalog, frameworks: Mapping[str, Framework]) -> Iterator[str]:
    """Name each stated version or `applies` range that the release history contradicts."""
    own = {root for name in writeup.frameworks if name in frameworks for root in frameworks[name].imports[:1]}
    for name in _missing_names(writeup, histories) if writeup.kind == "cause" else ():
        yield from _wrong_statement(writeup.card("en"), name)
        yield from _wrong_range(writeup.applies, name, name.history.root in own)


def _missing_names(writeup: Writeup, histories: Catalog) -> Iterator[_Name]:
    for example in writeup.examples:
        for found in (found for pattern in _MISSING for found in pattern.finditer(example)):
            module = public_path(found["module"])
            history = history_of(module, histories)
            if history and (present := history.name(module, found["name"])) not in (0, history.every):
                yield _Name(f"{module}.{found['name']}", history, present)


def _wrong_statement(card: Card, name: _Name) -> Iterator[str]:
    text = "\n".join([card.title, card.cause, card.affects, *(fix.text for fix in card.fixes)])
    oldest, newest = _minor(name.history.releases[0]), _minor(name.history.releases[-1])
    bounds = [version for found in _BOUND.findall(text) if oldest <= _minor(version := "".join(found)) <= newest]
    spans = [sorted(map(_minor, change)) for change in name.changes()]
    # A card may date other names too, so one version at the change is enough.
    if bounds and not any(low <= _minor(version) <= high for version in _VERSION.findall(text) for low, high in spans):
        *_, (has, lacks) = name.changes()
        yield f"the card says {bounds[0]}, but {name.history.distribution} has {name.path} in {has} and not in {lacks}"


def _wrong_range(applies: tuple[Condition, ...], name: _Name, is_framework: bool) -> Iterator[str]:
    distribution = name.history.distribution
    fields = {f"packages.{distribution}", *(["framework_version"] if is_framework else [])}
    lacking = [lacks for _, lacks in name.changes()]
    for condition in (condition for condition in applies if condition.field in fields):
        if all(condition.check({condition.field: version}.get) is False for version in lacking):
            yield f"applies leaves out {distribution} {lacking[-1]}, which lacks {name.path}"


def _minor(version: str) -> tuple[int, ...]:
    return Version(version).release[:2]
