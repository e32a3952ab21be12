"""Completes the rows of modules once all files are read. Masks make this one pass for all releases."""

import re
from collections import defaultdict
from collections.abc import Iterator

from knowledge.history import rows
from knowledge.history.release import after

Modules = defaultdict[str, defaultdict[str, int]]
_BOUND = re.compile(r"\w*")


def bound_name(entry: str) -> str:
    """The name that an entry binds, or nothing for a mark."""
    found = _BOUND.match(entry)
    return found[0] if found else ""


def complete_modules(modules: Modules) -> None:
    """Adds folders with no `__init__.py`, drops deleted or unimportable names, and spells out star imports."""
    for module, row in list(modules.items()):
        deleted = {entry[1:]: row.pop(entry) for entry in list(row) if entry.startswith(rows.DELETED)}
        for entry in row if deleted else ():
            row[entry] &= ~deleted.get(bound_name(entry), 0)
        while module := module.rpartition(".")[0]:
            modules[module][rows.ITSELF] |= row[rows.ITSELF]
            modules[module][rows.PACKAGE] |= row[rows.ITSELF]
    for module, row in modules.items():
        for entry in [entry[1:] for entry in row if entry.startswith(rows.OPTIONAL)]:
            tried, origin = row.pop(rows.OPTIONAL + entry), entry.partition("=")[2].partition(":")[0]
            if origin.partition(".")[0] != module.partition(".")[0]:
                row[entry] &= ~(tried & _after_own(row, module, bound_name(entry)))
            # A private module that no file stands for is usually compiled.
            elif "._" not in origin:
                row[entry] &= ~tried | (modules[origin][rows.ITSELF] if origin in modules else 0)
    stars = [
        (module, entry[1:], mask)
        for module, row in modules.items()
        for entry, mask in row.items()
        if entry.startswith(rows.STAR)
    ]
    # Deepest first, and again until nothing changes, since star imports may form a circle.
    stars.sort(key=lambda star: -star[0].count("."))
    while sum(_spread(modules, *star) for star in stars):
        pass


def _after_own(row: dict[str, int], module: str, name: str) -> int:
    """The releases since a package stopped providing a name itself. Trying to borrow it does not keep it alive."""
    own = 0
    for entry, mask in row.items():
        if entry.startswith(name) and bound_name(entry) == name:
            origin = entry.partition("=")[2].partition(":")[0] or module
            own |= mask if origin.partition(".")[0] == module.partition(".")[0] else 0
    return after(own) if own else 0


def _spread(modules: Modules, module: str, star: str, releases: int) -> bool:
    row, other = modules[module], modules.get(star) or rows.Row()
    closed = 0
    for entry, mask in other.items():
        closed |= mask if entry.startswith(rows.LISTED) else 0
    closed &= ~other.get(rows.LISTED, 0)
    unknown = ~other.get(rows.ITSELF, 0) | (other.get(rows.DYNAMIC, 0) & ~closed)
    grew = False
    for entry, mask in [(rows.DYNAMIC, unknown), *_exported(other, star, closed)]:
        if mask & releases & ~row.get(entry, 0):
            row[entry] |= mask & releases
            grew = True
    return grew


def _exported(row: dict[str, int], module: str, closed: int) -> Iterator[tuple[str, int]]:
    for entry, mask in row.items():
        if entry.startswith(rows.LISTED) and entry != rows.LISTED:
            yield f"{entry[1:]}={module}:.", mask
        elif (name := bound_name(entry)) and not name.startswith("_"):
            yield f"{name}={module}:.", mask & ~closed
