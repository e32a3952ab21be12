"""A package's releases. A set of releases is a mask: bit 0 stands for the oldest."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal


class HistoryError(Exception):
    """A repository or a history file cannot be read. The message says why, for the operator."""


@dataclass(frozen=True)
class Release:
    version: str
    date: str = ""
    """ISO 8601, or empty when unknown."""
    ref: str = ""
    """The tag or commit that links point to."""
    kind: Literal["tagged", "untagged", "main"] = "tagged"
    """`untagged` is known from the version in the source. `main` is the unreleased state, and comes last."""
    commit: str = ""
    folders: Mapping[str, str] = field(default_factory=dict)
    """For each import name, the repository folder that holds it, such as `src/`."""


@dataclass(frozen=True)
class Package:
    name: str
    """The canonical distribution name."""
    roots: tuple[str, ...]
    """Its import names, today's first."""
    url: str = ""
    """The repository's web address."""


@dataclass(frozen=True)
class Snapshot:
    """The files of one release, from a git tree or a wheel."""

    release: Release
    files: Mapping[str, str]
    """By installed path (`peft/config.py`), an id that is equal for equal content."""
    read: Callable[[str], bytes | None]
    """The content for an id, or None when it cannot be had."""
    requires: tuple[str, ...] = ()


def minor_version(version: str) -> str:
    """2.1 for 2.1.3."""
    return ".".join(version.split(".")[:2])


def positions(mask: int) -> Iterator[int]:
    """The releases in a mask, oldest first."""
    while mask:
        yield oldest(mask)
        mask &= mask - 1


def oldest(mask: int) -> int:
    """The position of the oldest release in a mask."""
    return (mask & -mask).bit_length() - 1


def newest(mask: int) -> int:
    """The position of the newest release in a mask."""
    return mask.bit_length() - 1


def after(mask: int) -> int:
    """The releases later than all of these. The mask has no end, so combine it with `&`."""
    return -1 << mask.bit_length()


def before(mask: int) -> int:
    """The releases earlier than all of these."""
    return (mask & -mask) - 1 if mask else 0


def write_mask(mask: int) -> str:
    """The positions at which a mask switches on and off, which is short for long runs."""
    return ",".join(map(str, positions(mask ^ mask << 1)))


def read_mask(text: str) -> int:
    """The inverse of `write_mask`."""
    mask = 0
    for edge in text.split(","):
        mask ^= (1 << int(edge)) - 1
    return mask
