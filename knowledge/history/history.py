"""One package's history, opened for questions."""

import re
from bisect import bisect_left
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from propcache import cached_property

from knowledge.history import rows
from knowledge.history.lines import FileLines
from knowledge.history.names import Names
from knowledge.history.release import Package, Release
from knowledge.history.store import Store

_NUMBERS = re.compile(r"\d{1,9}(?:\.\d{1,9}){1,3}|\d{8}")
_CACHED_FILES = 16


class History:
    def __init__(self, path: Path) -> None:
        self.store = Store(path)
        about = self.store.about
        self.package = Package(about["package"]["name"], tuple(about["package"]["roots"]), about["package"]["url"])
        self.releases = [Release(**release) for release in about.pop("releases")]
        self.built: str = about["built"]
        """The day on which it was read."""
        self.has_source: bool = about["has_source"]
        self.every = (1 << len(self.releases)) - 1
        self.released = self.every >> (self.releases[-1].kind == "main")
        """Every release but the unreleased state of main."""
        self.names = Names(self.store, self.package.roots, self.every)
        self.lines = lru_cache(_CACHED_FILES)(self._lines)

    def _lines(self, path: str) -> FileLines | None:
        packed = self.store.file(path)
        return FileLines(packed) if packed else None

    @cached_property
    def _numbers(self) -> list[tuple[int, ...]]:
        return [_padded(Version(release.version).release) for release in self.releases[: self.released.bit_length()]]

    def matching(self, version: str) -> int:
        """The releases that a user's version names: one for 2.1.0+cu118, and each 2.1.x for 2.1."""
        numbers = _parse(version)
        if not numbers or re.search(r"dev|\da\d|\drc\d", version):
            return 0
        return sum(1 << position for position, known in enumerate(self._numbers) if known[: len(numbers)] == numbers)

    def around(self, version: str) -> int:
        """The releases that a version names or, for one that was not read, those on either side of it."""
        numbers = _parse(version)
        if not numbers:
            return self.every
        return self.matching(version) or 0b11 << bisect_left(self._numbers, _padded(numbers)) >> 1 & self.every

    def requirements(self, dependency: str) -> list[tuple[Requirement, int]]:
        """What releases declared of a dependency."""
        return self._requirements.get(canonicalize_name(dependency), [])

    def dependencies(self, optional: bool = False) -> list[str]:
        """The canonical names of what the newest state requires, or of what its extras do."""
        last = 1 << len(self.releases) - 1
        return [
            name
            for name, declared in self._requirements.items()
            if any(mask & last and ("extra" in str(requirement.marker)) == optional for requirement, mask in declared)
        ]

    @cached_property
    def _requirements(self) -> dict[str, list[tuple[Requirement, int]]]:
        found: dict[str, list[tuple[Requirement, int]]] = {}
        for text, mask in self.store.row(rows.REQUIRES).items():
            requirement = Requirement(text)
            found.setdefault(canonicalize_name(requirement.name), []).append((requirement, mask))
        return found

    def link(self, position: int, path: str, line: int | None = None) -> str | None:
        """The web address of a file in a release, where the repository's address and layout are known."""
        release = self.releases[position]
        folder = release.folders.get(path.partition("/")[0].removesuffix(".py"))
        if not self.package.url or not release.ref or folder is None:
            return None
        return f"{self.package.url}/blob/{quote(release.ref)}/{quote(folder + path)}" + (f"#L{line}" if line else "")


def _parse(version: str) -> tuple[int, ...]:
    found = _NUMBERS.search(version)
    return tuple(map(int, found[0].split("."))) if found and found[0].strip("0.") else ()


def _padded(numbers: tuple[int, ...]) -> tuple[int, ...]:
    return (*numbers, 0, 0, 0)[:4]
