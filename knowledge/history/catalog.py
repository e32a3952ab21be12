"""Finds the history of a package by import name or distribution name, and opens it on first use."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from packaging.utils import canonicalize_name

from knowledge.files import DATA
from knowledge.history.history import History
from knowledge.history.release import Package
from knowledge.history.store import SUFFIX

SHIPPED = DATA / "history"
INDEX = "index.json"


class Catalog:
    def __init__(self, files: Mapping[Package, Path], fallback: "Catalog | None" = None) -> None:
        """A package in `files` hides the one of the same name in `fallback`."""
        self._files = {package.name: path for package, path in files.items()}
        self._fallback = fallback
        self._open = cache(History)
        self.roots: dict[str, str] = dict(fallback.roots) if fallback else {}
        """The distribution for each import name."""
        self.roots |= {root: package.name for package in files for root in package.roots}
        self.learned = tuple(files) if fallback else ()
        """The packages that come from repositories the operator chose."""

    def by_name(self, distribution: str) -> History | None:
        """The history of a distribution."""
        if path := self._files.get(canonicalize_name(distribution)):
            return self._open(path)
        return self._fallback.by_name(distribution) if self._fallback else None

    def learned_histories(self) -> list[History]:
        """The histories of `learned`."""
        return [self._open(self._files[package.name]) for package in self.learned]

    def by_module(self, module: str) -> History | None:
        """The history that covers a dotted module path."""
        parts = module.split(".")
        name = self.roots.get(".".join(parts[:2])) or self.roots.get(parts[0])
        return self.by_name(name) if name else None


@cache
def shipped_catalog(folder: Path = SHIPPED) -> Catalog:
    """The histories that come with tracemedic."""
    index = json.loads((folder / INDEX).read_bytes()) if (folder / INDEX).exists() else {}
    return Catalog({Package(name, tuple(roots)): folder / f"{name}{SUFFIX}" for name, roots in index.items()})


def write_index(folder: Path = SHIPPED) -> None:
    """Lists the import names of the histories in a folder, each of which is named after its distribution."""
    packages: Iterable[Package] = (History(path).package for path in sorted(folder.glob(f"*{SUFFIX}")))
    index = {package.name: package.roots for package in packages}
    (folder / INDEX).write_text(json.dumps(index, indent=1) + "\n", encoding="utf-8")
