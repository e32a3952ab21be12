"""What provides a shared library or a DLL."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from knowledge.files import DATA, read_yaml

_UNIX = re.compile(r"lib([\w.+-]+?)\.so((?:\.\d+)*)")
_WINDOWS = re.compile(r"([\w-]+?)(?:(?:64)_(\d+)(?:_0)?)?\.dll")
_SAME_AS_CUDA = ("7.5", "8.0", "9.0", "9.1", "9.2", "10.0")


@dataclass(frozen=True)
class Library:
    source: str
    """`cuda`, `apt`, or one of the table's products."""
    version: str = ""
    """The CUDA releases that have this file, or another product's major version."""
    package: str = ""


@cache
def _table() -> Any:
    return read_yaml(DATA / "tables" / "shared_libraries.yaml")


def library_named(file: str) -> Library | None:
    """Look up a shared library by its file's name."""
    found = _UNIX.fullmatch(file.lower()) or _WINDOWS.fullmatch(file.lower())
    if not found:
        return None
    name, version = found[1], (found[2] or "").lstrip(".")
    if row := _table()["cuda"].get(name):
        # Windows writes 10.1 as 101 and 9.0 as 90.
        if found.re is _WINDOWS and (len(version) == 3 or version[:1] in ("7", "8", "9")):
            version = f"{version[:-1]}.{version[-1]}"
        cuda = version if version in _SAME_AS_CUDA else row["versions"].get(version, "")
        return Library("cuda", cuda, f"{row['pip']}-cu{cuda[:2]}" if cuda in ("11.x", "12.x") else "")
    if found.re is _UNIX and name in _table()["apt"]:
        return Library("apt", package=_table()["apt"][name])
    product = next((key for key, names in _table()["products"].items() if name in names), None)
    return Library(product, version.partition(".")[0][:2]) if product else None
