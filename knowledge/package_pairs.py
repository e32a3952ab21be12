"""Packages whose releases are made for each other."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from knowledge.conditions import in_range
from knowledge.files import DATA, read_yaml


@dataclass(frozen=True)
class Pair:
    package: str
    needs: str
    modules: tuple[str, ...]
    """The import names in whose code a mismatch shows."""
    releases: Mapping[str, str]
    """Ranges of `package`, oldest first, each with the range of `needs` that it works with."""
    source: str

    def needed_by(self, version: str) -> str | None:
        """Return the range of `needs` that this version of `package` requires."""
        return next((needed for own, needed in self.releases.items() if in_range(version, own)), None)

    def made_for(self, version: str) -> str | None:
        """Return the newest range of `package` for this version of `needs`."""
        return next((own for own, needed in reversed(list(self.releases.items())) if in_range(version, needed)), None)


@cache
def pairs() -> tuple[Pair, ...]:
    """Return the table of packages whose versions must match."""
    rows = read_yaml(DATA / "tables" / "package_pairs.yaml")
    return tuple(Pair(**row | {"modules": tuple(row["modules"])}) for row in rows)
