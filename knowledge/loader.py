"""Loads folders of writeups."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from knowledge.errors import Problem, WriteupError
from knowledge.files import DATA, read_text
from knowledge.parser import parse_writeup
from knowledge.writeup import Writeup

SHIPPED = DATA / "writeups"


@dataclass
class Loaded:
    writeups: dict[str, Writeup] = field(default_factory=dict)
    """Drafts included."""
    problems: list[Problem] = field(default_factory=list)

    @property
    def published(self) -> list[Writeup]:
        return [writeup for writeup in self.writeups.values() if not writeup.draft]


def is_shipped(writeup: Writeup) -> bool:
    """Tell whether it was loaded from SHIPPED, and so is neither a lesson nor an operator's."""
    return writeup.file.startswith(str(SHIPPED))


def load_writeups(locations: Iterable[Path]) -> Loaded:
    """Load writeups from folders and files. A later one replaces an earlier one of the same id."""
    loaded = Loaded()
    for location in locations:
        if not location.exists():
            loaded.problems.append(Problem(str(location), 1, "no such file or folder"))
        here: dict[str, Writeup] = {}
        for path in _files(location):
            try:
                writeup = load_writeup(path)
            except WriteupError as error:
                loaded.problems += error.problems
                continue
            if first := here.get(writeup.id):
                loaded.problems.append(Problem(str(path), writeup.lines["id",], f"{first.file} has this id too"))
            else:
                here[writeup.id] = writeup
        # A draft must not silence the published writeup that it will replace.
        loaded.writeups |= {
            id_: writeup for id_, writeup in here.items() if not (writeup.draft and id_ in loaded.writeups)
        }
    return loaded


def load_writeup(path: Path) -> Writeup:
    """Read and parse one file. Raises WriteupError."""
    try:
        return parse_writeup(read_text(path), str(path))
    except (OSError, UnicodeError) as error:
        raise WriteupError([Problem(str(path), 1, getattr(error, "strerror", None) or str(error))]) from None


def _files(location: Path) -> list[Path]:
    if location.is_file():
        return [location]
    found = (path for path in location.rglob("*") if path.suffix.lower() == ".md" and not path.name.startswith("."))
    return sorted(path for path in found if path.name.lower() != "readme.md")
