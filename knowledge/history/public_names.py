"""An index from bare names to the libraries and modules that offer them, for errors that give no path."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path

from knowledge.history import rows
from knowledge.history.history import History
from knowledge.history.modules import bound_name
from knowledge.history.names import is_public
from knowledge.history.store import Store, StoreWriter

PUBLIC_NAMES = "public-names.sqlite"
_METHOD = "."
# A method that many classes have, such as `forward`, cannot be told apart by its name.
_MOST_CLASSES = 12
_PART = {"keyword": "(", "member": ":"}
# A name that more libraries than this use, such as `num_classes`, is anybody's.
_MOST_LIBRARIES = 3


class PublicNames:
    def __init__(self, path: Path) -> None:
        self._store = Store(path)

    def modules_with(self, name: str, distribution: str) -> list[str]:
        """The public modules that offer a name in some release, shortest first."""
        return sorted(self._places(name, distribution), key=lambda module: (module.count("."), module))

    def classes_with(self, method: str, distribution: str) -> list[str]:
        """The bare names of the classes in which a method's parameters changed."""
        return self._places(_METHOD + method, distribution)

    def is_set_by_a_method(self, attribute: str, distribution: str) -> bool:
        """Whether any class of the library gives its objects this attribute at run time."""
        return f"{distribution} " in self._store.row(rows.INSTANCE + attribute)

    def distributions_with(self, name: str) -> set[str]:
        """The libraries that offer a name, define a class of that name, or changed such a method."""
        return {entry.partition(" ")[0] for key in (name, _METHOD + name) for entry in self._store.row(key)}

    def releases_with(self, kind: str, name: str) -> rows.Row:
        """By library, the releases in which anything has this `keyword` or `member`. Only rare names that changed."""
        return self._store.row(_PART[kind] + name)

    def _places(self, key: str, distribution: str) -> list[str]:
        entries = (entry.partition(" ") for entry in self._store.row(key))
        return [place for owner, _, place in entries if owner == distribution and place]


def write_public_names(path: Path, histories: Iterable[History], is_imported: Callable[[str], bool]) -> None:
    """Writes the index. `is_imported(module)` is false for generated modules that users know by another path."""
    parts, changed = rows.new_rows(), set()
    with closing(StoreWriter(path)) as writer:
        for history in histories:
            for key, releases in _parts(history).items():
                parts[key][history.package.name] = releases
                if releases != history.released:
                    changed.add(key)
            found = rows.new_rows()
            for key, place in (*_offered(history, is_imported), *_classes(history), *_changed_methods(history)):
                found[key][f"{history.package.name} {place}"] = 1
            writer.add_rows(found)
        writer.add_rows({key: parts[key] for key in changed if len(parts[key]) <= _MOST_LIBRARIES})
        writer.finish({})


def _parts(history: History) -> dict[str, int]:
    """The releases in which any callable takes a keyword, or any class has a member, of several words."""
    found: defaultdict[str, int] = defaultdict(int)
    for prefix in (rows.MODULE, rows.CLASS):
        for entry, releases in (pair for _, row in history.store.rows(prefix) for pair in row.items()):
            member = bound_name(entry.lstrip(rows.FIELD + rows.INSTANCE)) if prefix == rows.CLASS else ""
            keywords = [member] if entry.startswith(rows.FIELD) else entry.partition("(")[2].rstrip(")").split(",")
            for kind, name in (("member", member), *(("keyword", keyword) for keyword in keywords)):
                if "_" in name.strip("_"):
                    found[_PART[kind] + name] |= releases & history.released
    return {key: releases for key, releases in found.items() if releases}


def _offered(history: History, is_imported: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    """The names that each module means to provide, as against those that it merely uses."""
    for key, row in history.store.rows(rows.MODULE):
        module = key.removeprefix(rows.MODULE)
        if not (module.startswith(history.package.roots) and is_public(module) and is_imported(module)):
            continue
        for entry in row:
            name = bound_name(entry.removeprefix(rows.LISTED))
            is_import = entry[len(name) :].startswith("=") and f"={module}:" not in entry
            if name and not name.startswith("__") and (rows.PACKAGE in row or not is_import):
                yield name, module


def _classes(history: History) -> Iterator[tuple[str, str]]:
    """Every class, since errors name an object's class even when no module offers it, and what methods set."""
    for key, row in history.store.rows(rows.CLASS):
        yield key.rpartition(":")[2], ""
        yield from ((entry, "") for entry in row if entry.startswith(rows.INSTANCE) and entry[1] != "_")


def _changed_methods(history: History) -> Iterator[tuple[str, str]]:
    classes = defaultdict(set)
    for key, row in history.store.rows(rows.CLASS):
        signatures = defaultdict(list)
        for entry, releases in row.items():
            if entry.endswith(")") and not entry.startswith("_"):
                signatures[bound_name(entry)].append(releases)
        for method, masks in signatures.items():
            if len(set(masks)) > 1:
                classes[method].add(key.rpartition(":")[2])
    for method, owners in classes.items():
        if len(owners) <= _MOST_CLASSES:
            yield from ((_METHOD + method, owner) for owner in owners)
