"""Conditions on an environment. Each holds, fails, or cannot be told yet."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name

from knowledge.situations import situation_names

FactGetter = Callable[[str], str | None]
VERSIONED = ("framework_version", "python", "cuda", "cudnn", "driver", "compute_capability")
EITHER = " or "
"""Joins the versions that a fact may have."""
_YES_NO = ("true", "false")
CHOICES: Mapping[str, tuple[str, ...]] = {
    "os": ("windows", "linux", "macos"),
    "arch": ("x86_64", "x86", "arm64"),
    "build": ("cpu", "cuda"),
    "gpu_fit": ("too-old", "too-new", "fits"),
    "has_gpu": _YES_NO,
    "non_ascii_path": _YES_NO,
}
_RELEASE = re.compile(r"\d{1,9}(?:\.\d{1,9})*")


@dataclass(frozen=True)
class Condition:
    field: str
    allowed: tuple[str, ...]

    def check(self, lookup: FactGetter) -> bool | None:
        """Tell whether the condition holds, or return None if the fact is unknown."""
        if self.field == "situation":
            shown = {lookup(f"situation.{name}") for name in self.allowed}
            return None if None in shown else "true" in shown
        value = lookup(self.field)
        if value is None:
            return None
        if self.field in VERSIONED or self.field.startswith("packages."):
            results = {self._allows(version) for version in value.split(EITHER)}
            return results.pop() if len(results) == 1 else None
        return value in self.allowed

    def _allows(self, version: str) -> bool | None:
        results = {in_range(version, versions) for versions in self.allowed}
        return True if True in results else None if None in results else False

    def __str__(self) -> str:
        return f"{self.field.removeprefix('packages.')} {' or '.join(self.allowed)}"


def broken(conditions: Iterable[Condition], lookup: FactGetter) -> Condition | None:
    """Return the first condition that is known to fail."""
    return next((condition for condition in conditions if condition.check(lookup) is False), None)


@lru_cache(maxsize=4096)
def in_range(version: str, versions: str) -> bool | None:
    """Tell whether a version is in a range. None means too vague to tell, as "2.4" is for ">=2.4.1"."""
    found = _RELEASE.search(version)
    # Source builds of several frameworks call themselves 0.0.0.
    if not found or not found[0].strip("0."):
        return None
    release = found[0]
    readings = [release] if release.count(".") >= 2 else [release, f"{release}.999"]
    results = {SpecifierSet(versions).contains(reading) for reading in readings}
    return results.pop() if len(results) == 1 else None


def parse_conditions(mapping: Mapping[str, object]) -> tuple[Condition, ...]:
    """Parse a mapping from facts to allowed values. Raises ValueError, saying what is wrong."""
    conditions = []
    for field, value in mapping.items():
        if field == "packages":
            if not isinstance(value, Mapping):
                raise ValueError('packages takes ranges by name, such as {numpy: ">=2"}')
            conditions += [Condition(f"packages.{canonicalize_name(str(n))}", _ranges(r)) for n, r in value.items()]
        elif field in VERSIONED:
            conditions.append(Condition(field, _ranges(value)))
        elif field == "situation":
            if unknown := set(_listed(value)) - set(situation_names()):
                raise ValueError(f"unknown situation {min(unknown)!r}; there are {', '.join(situation_names())}")
            conditions.append(Condition(field, _listed(value)))
        elif field in CHOICES or field == "framework":
            allowed = tuple(choice.lower() for choice in _listed(value))
            if field in CHOICES and not set(allowed) <= set(CHOICES[field]):
                raise ValueError(f"{field} takes {', '.join(CHOICES[field])}, not {value!r}")
            conditions.append(Condition(field, allowed))
        else:
            known = ", ".join(["framework", *VERSIONED, "packages", *CHOICES, "situation"])
            raise ValueError(f"unknown condition {field!r}; there are {known}. (Quote a phrase that has a colon.)")
    return tuple(conditions)


def _listed(value: object) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, list) else (str(value),)


def _ranges(value: object) -> tuple[str, ...]:
    ranges = _listed(value)
    for specifier in ranges or [""]:
        try:
            if not SpecifierSet(specifier):
                raise InvalidSpecifier(specifier)
        except InvalidSpecifier:
            raise ValueError(f'{specifier!r} is not a version range such as ">=2.6", ">=8.3,<9" or "==2.4.*"') from None
    return ranges
