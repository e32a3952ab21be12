"""Which releases have a module, a name, a class member or a keyword. Imports and bases are followed when asked."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from knowledge.history import rows
from knowledge.history.modules import bound_name
from knowledge.history.release import after, newest
from knowledge.history.store import Store

_INTERNAL = re.compile(r"\._|^\w+\.(?:src|python)\b")
_MAX_HOPS = 12
_CACHED_ROWS = 96
_LEAST_OVERLAP = 0.6
_MOST_DEFINITIONS = 24


class Definition(NamedTuple):
    module: str
    name: str
    """Empty for the module itself."""
    releases: int


@dataclass
class Presence:
    seen: int = 0
    """The releases that have the member or take the keyword."""
    owner: int = 0
    """The releases that have the class or the callable."""
    open: int = 0
    """The releases in which absence proves nothing: `**kwargs`, or a base from another package."""

    def add(self, other: "Presence", releases: int = -1) -> None:
        """Adds what holds for another definition in some releases."""
        self.seen |= other.seen & releases
        self.owner |= other.owner & releases
        self.open |= other.open & releases


class _Scope:
    """The row of a module or class. Most questions are about one name, so nothing is indexed ahead."""

    def __init__(self, row: rows.Row) -> None:
        self._row, self._entries = row, sorted(row)

    def mark(self, entry: str) -> int:
        return self._row.get(entry, 0)

    def after(self, prefix: str) -> list[tuple[str, int]]:
        """What follows a prefix in each entry that has it."""
        start, stop = bisect_left(self._entries, prefix), bisect_left(self._entries, f"{prefix}\U0010ffff")
        return [(entry[len(prefix) :], self._row[entry]) for entry in self._entries[start:stop]]

    def bindings(self, name: str) -> list[tuple[str, int]]:
        found = self.after(name) if name.isidentifier() else []
        return [(binding, mask) for binding, mask in found if binding[:1] in "(:="]

    def bound(self, name: str) -> int:
        releases = 0
        for _, mask in self.bindings(name):
            releases |= mask
        return releases

    def names(self, releases: int) -> set[str]:
        return {bound_name(entry) for entry, mask in self._row.items() if mask & releases} - {""}


def is_public(path: str) -> bool:
    """Whether users are meant to import a dotted path."""
    return not _INTERNAL.search(path)


class Names:
    def __init__(self, store: Store, roots: tuple[str, ...], every: int) -> None:
        self._store, self._roots, self._every = store, roots, every
        self._scope = lru_cache(_CACHED_ROWS)(lambda key: _Scope(store.row(key)))

    def module(self, module: str) -> int:
        """The releases that have a module."""
        return self._scope(rows.MODULE + module).mark(rows.ITSELF)

    def dynamic(self, module: str) -> int:
        """The releases in which a module makes names at run time, so that absence proves less."""
        return self._scope(rows.MODULE + module).mark(rows.DYNAMIC)

    def bound(self, module: str, name: str) -> int:
        """The releases in which importing a module gives it a name."""
        scope = self._scope(rows.MODULE + module)
        seen = scope.bound(name) | scope.mark(rows.LISTED + name)
        # `__getattr__` may go on serving a name that the release before had.
        while more := seen << 1 & scope.mark(rows.MENTIONED + name) & ~seen:
            seen |= more
        return seen

    def name(self, module: str, name: str) -> int:
        """The releases in which `from module import name` works."""
        return self.bound(module, name) | self.module(f"{module}.{name}")

    def names(self, module: str, releases: int) -> list[str]:
        """The names that a module binds in any of these releases."""
        return sorted(self._scope(rows.MODULE + module).names(releases))

    def submodules(self, module: str, releases: int) -> list[str]:
        """The modules directly inside a package in any of these releases."""
        prefix = f"{rows.MODULE}{module}."
        inside = ((key.removeprefix(prefix), row) for key, row in self._store.rows(prefix))
        return [name for name, row in inside if "." not in name and row.get(rows.ITSELF, 0) & releases]

    def definitions(self, name: str) -> list[Definition]:
        """The functions and classes with a bare name."""
        found = self._store.row(rows.DEFINED + name)
        return [Definition(module, name, mask) for module, mask in found.items()][:_MOST_DEFINITIONS]

    def resolve(self, module: str, dotted: str, releases: int = -1, hops: int = 0) -> Iterator[Definition]:
        """Where an expression such as `nn.Module` leads from a module. It may end in another package."""
        releases &= self._every
        if not releases or hops > _MAX_HOPS:
            return
        if not dotted or not self._is_own(module):
            yield Definition(module, dotted, releases)
            return
        name, _, rest = dotted.partition(".")
        targets: defaultdict[tuple[str, str], int] = defaultdict(int)
        for binding, mask in self._scope(rows.MODULE + module).bindings(name):
            origin, _, attribute = binding[1:].partition(":")
            target = (origin, name if attribute == "." else attribute) if binding.startswith("=") else (module, "")
            if target != (module, name):
                targets[target] |= mask & releases
        if (defined := targets.pop((module, ""), 0)) and not rest:
            yield Definition(module, name, defined)
        for (origin, attribute), mask in targets.items():
            yield from self.resolve(origin, f"{attribute}.{rest}".strip("."), mask & ~defined, hops + 1)
            releases &= ~mask
        if unbound := releases & ~defined:
            yield from self.resolve(f"{module}.{name}", rest, unbound & self.module(f"{module}.{name}"), hops + 1)

    def member(self, owner: Definition, name: str, hops: int = 0) -> Presence:
        """When a class has a member, its own or inherited. Attributes that methods set count as `open`."""
        scope = self._class(owner)
        seen = scope.bound(name) | scope.mark(rows.FIELD + name)
        found = Presence(seen & owner.releases, scope.mark(rows.ITSELF) & owner.releases)
        found.open = scope.mark(rows.INSTANCE + name) & owner.releases
        for base in self.bases(owner) if hops < _MAX_HOPS else ():
            if self._is_own(base.module):
                found.add(self.member(base, name, hops + 1), found.owner)
        return found

    def keyword(self, owner: Definition, keyword: str, method: str = "", hops: int = 0) -> Presence:
        """When a function, a class's constructor or one of its methods takes a keyword."""
        scope = self._class(owner)
        found = Presence()
        if not method:
            found = _takes(self._scope(rows.MODULE + owner.module), owner.name, keyword, owner.releases)
        releases = scope.mark(rows.ITSELF) & owner.releases
        own = _takes(scope, method or "__init__", keyword, releases)
        if method in ("", "__init__") and (generated := scope.mark(rows.FIELD) & releases & ~own.owner):
            own.add(Presence(scope.mark(rows.FIELD + keyword), -1), generated)
            inherits = generated | own.open
        else:
            inherits = own.open
        found.add(own)
        # Only `**kwargs` or dataclass fields bring a base's keywords to a class that has the method itself.
        wanted = releases & (inherits | ~own.owner)
        for base in self.bases(owner._replace(releases=wanted)) if hops < _MAX_HOPS else ():
            if self._is_own(base.module):
                found.add(self.keyword(base, keyword, method or "__init__", hops + 1))
            elif base.module.partition(".")[0] not in ("abc", "typing"):
                found.open |= base.releases & (own.open | ~found.owner)
        return found

    def bases(self, owner: Definition) -> Iterator[Definition]:
        """The direct bases of a class, each with the releases in which it is one."""
        for written, mask in self._class(owner).after(rows.BASE):
            found = self.resolve(owner.module, written, mask & owner.releases)
            yield from (base for base in found if base[:2] != owner[:2])

    def foreign_bases(self, owner: Definition, hops: int = 0) -> Iterator[Definition]:
        """The classes of other packages that a class derives from, directly or not."""
        for base in self.bases(owner) if hops < _MAX_HOPS else ():
            yield from self.foreign_bases(base, hops + 1) if self._is_own(base.module) else [base]

    def signatures(self, owner: Definition, method: str = "") -> list[tuple[list[str], int]]:
        """The parameters of a function, or of a class's own constructor or method, with the releases that have them."""
        bindings = self._class(owner).bindings(method or "__init__")
        if not method:
            bindings = [*bindings, *self._scope(rows.MODULE + owner.module).bindings(owner.name)]
        return [
            ([name for name in binding[1:-1].split(",") if name not in ("", rows.STAR)], mask & owner.releases)
            for binding, mask in bindings
            if binding.startswith("(") and mask & owner.releases
        ]

    def parts(self, definition: Definition) -> set[str]:
        """The members of a class or the parameters of a function, in any of the definition's releases."""
        scope = self._class(definition)
        found = scope.names(definition.releases)
        found |= {field for field, mask in scope.after(rows.FIELD) if field and mask & definition.releases}
        for binding, mask in self._scope(rows.MODULE + definition.module).bindings(definition.name):
            if binding.startswith("(") and mask & definition.releases:
                found.update(binding[1:-1].split(","))
        return found

    def homes(self, name: str, releases: int) -> list[str]:
        """The public modules from which a function or class of this name can be imported, shortest first."""
        found = {home for definition in self.definitions(name) for home in self._homes(definition, releases)}
        return sorted(found, key=lambda home: (home.count("."), home))

    def moved_to(self, module: str, name: str, releases: int) -> str | None:
        """The module that offers the same thing in those releases. Sharing the name is not enough."""
        last = self.bound(module, name) & ~releases
        origins = list(self.resolve(module, name, 1 << newest(last))) if last else []
        for origin in origins:
            if not self._is_own(origin.module):
                continue
            old = self.parts(origin)
            for definition in self.definitions(origin.name):
                new = self.parts(definition._replace(releases=definition.releases & releases))
                is_alike = len(old & new) >= _LEAST_OVERLAP * len(old | new) and bool(old)
                is_same = definition.module == origin.module or (is_alike and not definition.releases & last)
                homes = [home for home in self._homes(definition, releases & after(last)) if home != module]
                if is_same and homes and origin.name == name:
                    return homes[0]
        return None

    def successor(self, name: str, owner: str = "") -> str | None:
        """What the project's own deprecation notice said to use instead. `owner` is the class that had the name."""
        notices = sorted(self._store.row(rows.REPLACED + name).items(), key=lambda notice: -notice[1])
        for new, _, place in (entry.partition(" ") for entry, _ in notices):
            if new and place.partition(".")[0] in (owner or name, "<module>", "__getattr__"):
                return new
        return None

    def _homes(self, definition: Definition, releases: int) -> Iterator[str]:
        parts = definition.module.split(".")
        published = [part for part in parts if part not in ("src", "python")]
        above = {".".join(path[:depth]) for path in (parts, published) for depth in range(1, len(path) + 1)}
        for home in sorted(filter(is_public, above), key=len):
            found = self.resolve(home, definition.name, definition.releases & releases)
            if any(origin.module == definition.module for origin in found):
                yield home

    def _class(self, owner: Definition) -> _Scope:
        return self._scope(f"{rows.CLASS}{owner.module}:{owner.name}")

    def _is_own(self, module: str) -> bool:
        return any(f"{module}.".startswith(f"{root}.") for root in self._roots)


def _takes(scope: _Scope, function: str, keyword: str, releases: int) -> Presence:
    found = Presence()
    for binding, mask in scope.bindings(function):
        if binding.startswith("("):
            parameters = binding[1:-1].split(",")
            found.add(Presence(-(keyword in parameters), -1, -(rows.STAR in parameters)), mask & releases)
    return found
