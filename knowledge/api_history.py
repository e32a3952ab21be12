"""A library's history, asked in the terms of error messages: bare class names and users' version numbers.

A set of releases is a mask, with bit 0 for the oldest release that was read.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from packaging.version import Version

from knowledge.history.catalog import SHIPPED, Catalog
from knowledge.history.history import History
from knowledge.history.names import Names, Presence
from knowledge.history.public_names import PUBLIC_NAMES, PublicNames
from knowledge.history.release import newest

_TF_KERAS = re.compile(r"^(?:tensorflow\.python\.)?keras\.(?:api\.)?(?:_v([12])|_tf_keras)\.keras\b")
_GENERATED = re.compile(r"^(tensorflow|keras)(?:\._api\.v[12]|\.tools\.api\.generator\.api|\.api(?!\._|\.keras))\b")
_LAST_RESORTS = frozenset({"compat", "legacy", "experimental", "raw_ops"})
_DEEPEST_HOME = 2
_MOST_HOMES = 24
_MAJOR_IN_MID_SERIES = ("setuptools", "google.protobuf")
_RELEASE = re.compile(r"\d{1,9}(?:\.\d{1,9}){0,2}")


def public_path(module: str, tensorflow_1: bool = False) -> str:
    """The path that users import, for a module that errors call by its place among the generated files."""
    module = re.sub(r"^tensorflow_core\b", "tensorflow", module)
    if found := _TF_KERAS.match(module):
        own = found[1] is None or (found[1] == "1") == tensorflow_1
        return ("tensorflow.keras" if own else f"tensorflow.compat.v{found[1]}.keras") + module[found.end() :]
    return _GENERATED.sub(r"\1", module)


@dataclass(frozen=True)
class Keyword:
    path: str
    """The callable that takes it."""
    seen: int
    possible: int
    """The releases in which the callable exists and lists all that it takes."""


class ApiHistory:
    def __init__(self, history: History, public_names: PublicNames) -> None:
        self.root, self.distribution = history.package.roots[0], history.package.name
        self.releases = [release.version for release in history.releases if release.kind != "main"]
        self.every = history.released
        self.built = history.built
        self.history = history
        # TensorFlow's history holds the Keras that serves tf.keras.
        roots = (*history.package.roots, *(["keras"] if self.root == "tensorflow" else []))
        self.names = Names(history.store, roots, self.every)
        self._public_names = public_names
        self._is_learned = history.has_source
        self._numbers = [(*Version(version).release, 0, 0)[:3] for version in self.releases]
        self._digits = 1 if self.root == "setuptools" else 2
        self._series = [numbers[: self._digits] for numbers in self._numbers]

    def module(self, module: str) -> int:
        """The releases that have a module."""
        return self.names.module(module) & self.every

    def name(self, module: str, name: str) -> int:
        """The releases in which `from module import name` works."""
        return self.names.name(module, name) & self.every

    def is_only_submodule(self, module: str, name: str, releases: int) -> bool:
        """Whether it is there, but importing the package does not visibly bring it in."""
        return bool(self.names.module(f"{module}.{name}") & releases & ~self.names.bound(module, name))

    def homes(self, name: str, releases: int) -> list[str]:
        """The public modules near the top that have such a name, shortest first."""
        shallow = (home for home in self._homes(name) if home.count(".") <= _DEEPEST_HOME)
        return [home for home in shallow if self.names.name(home, name) & releases]

    def moved_to(self, module: str, name: str, releases: int) -> str | None:
        """The module that has the same thing in those releases."""
        had = self.names.bound(module, name) & self.every
        if not had or had & releases:
            return None
        # In its last releases a name may be served by `__getattr__`, which does not say from where.
        definitions = [origin for origin in self.names.resolve(module, name, had) if origin.name]
        last = 1 << newest(max((origin.releases for origin in definitions), default=had))
        origins = {origin[:2] for origin in definitions if origin.releases & last}
        same = [
            home
            for home in self._homes(name)
            if self.names.bound(home, name) & releases
            and any(origin[:2] in origins for origin in self.names.resolve(home, name, last | last << 1 | releases))
        ]
        same.sort(key=lambda home: not _LAST_RESORTS.isdisjoint(home.split(".")))
        return same[0] if same else self.names.moved_to(module, name, releases)

    def member(self, owner: str, name: str) -> Presence:
        """When the classes with a bare name have a member, their own or inherited."""
        found = Presence()
        for definition in self.names.definitions(owner):
            found.add(self.names.member(definition, name), self.every)
        # A subclass, or whatever wraps the object, may be the one that sets it.
        if self._public_names.is_set_by_a_method(name, self.distribution):
            found.open = self.every
        return found

    def keywords(self, called: str, keyword: str) -> list[Keyword]:
        """The callables with this name (`load`, `Adam`, `Model.fit`) that take the keyword in some releases only."""
        # Before Python 3.10 the message names a method without its class.
        owners = self._public_names.classes_with(called, self.distribution)
        found = list(self._keywords(called, keyword)) or [
            entry for owner in owners for entry in self._keywords(f"{owner}.{called}", keyword)
        ]
        return sorted(found, key=lambda entry: (entry.path.count("."), entry.path))

    def _keywords(self, called: str, keyword: str) -> Iterator[Keyword]:
        name, _, method = called.partition(".")
        for home in self._homes(name):
            seen = possible = 0
            # A release may also bind the name to a placeholder that takes anything, for when a dependency is missing.
            for definition in self.names.resolve(home, name) if ".compat." not in f"{home}." else ():
                found = self.names.keyword(definition, keyword, method)
                seen |= found.seen
                possible |= found.owner & ~found.open
            if seen and possible & ~seen:
                yield Keyword(f"{home}.{called}", seen, possible)

    def _homes(self, name: str) -> list[str]:
        if self._is_learned:
            return self.names.homes(name, self.every)[:_MOST_HOMES]
        return self._public_names.modules_with(name, self.distribution)[:_MOST_HOMES]

    def position(self, version: str) -> int | None:
        """The release read for a user's version, -1 before the first, and the count of releases after the last.

        None when the version is too vague, a source build's 0.0.0, or in a gap between the minor versions read.
        """
        found = _RELEASE.search(version)
        if not found or not found[0].strip("0."):
            return None
        numbers = Version(found[0]).release
        series = numbers[: self._digits]
        if len(series) < self._digits:
            return None
        if patches := [position for position, known in enumerate(self._series) if known == series]:
            earlier = [position for position in patches if self._numbers[position][: len(numbers)] <= numbers]
            return earlier[-1] if earlier else patches[0]
        return -1 if series < self._series[0] else len(self.releases) if series > self._series[-1] else None

    def among(self, versions: Iterable[str]) -> int:
        """The releases with these very version numbers."""
        wanted = set(versions)
        return sum(1 << position for position, version in enumerate(self.releases) if version in wanted)

    def first_version(self, position: int) -> str:
        """The first release with a change that was first read at a position. Shipped histories skip some patches."""
        return self.releases[position] if self._is_learned else self.first_label(position)

    def around(self, version: str | None) -> int:
        """The releases on either side of a version in a gap; every release when the version does not tell."""
        found = _RELEASE.search(version or "")
        if not found or "." not in found[0] or not found[0].strip("0."):
            return self.every
        older = sum(Version(release) < Version(found[0]) for release in self.releases)
        return 0b11 << older >> 1

    def is_next(self, position: int) -> bool:
        """Whether no minor version was left unread before this release."""
        (old_major, old_minor, _), (major, minor, _) = self._numbers[position - 1 : position + 1]
        if major == old_major:
            return minor <= old_minor + 1
        return major == old_major + 1 and (minor == 0 or self.root in _MAJOR_IN_MID_SERIES)

    def minor_versions(self, releases: int) -> int:
        """How many minor versions these releases belong to."""
        return len({series for position, series in enumerate(self._series) if releases >> position & 1})

    def first_label(self, position: int) -> str:
        """What to call the release that starts a run: 1.13 for 1.13.0, and 1.13.1 in full."""
        return self._label(position, position - 1)

    def last_label(self, position: int) -> str:
        """What to call the release that ends a run: 1.13 for its last patch, and any other in full."""
        return self._label(position, position + 1)

    def _label(self, position: int, outside: int) -> str:
        is_partial = 0 <= outside < len(self.releases) and self._series[outside] == self._series[position]
        return self.releases[position] if is_partial else ".".join(map(str, self._series[position]))


def history_of(module: str, histories: Catalog) -> ApiHistory | None:
    """The history that covers a dotted module path, if it has any release."""
    history = histories.by_module(module)
    return _view(history) if history and history.released else None


def roots_with(name: str, histories: Catalog) -> list[str]:
    """The libraries that have a class, function or method with this bare name. No shipped history is opened."""
    distributions = _public_names().distributions_with(name)
    learned = (histories.by_name(package.name) for package in histories.learned)
    distributions |= {history.package.name for history in learned if history and history.names.definitions(name)}
    roots = {distribution: root for root, distribution in reversed(histories.roots.items())}
    return sorted(roots[distribution] for distribution in distributions & roots.keys())


def histories_with(kind: str, name: str, histories: Catalog) -> dict[str, int]:
    """By import name, the releases of the shipped libraries in which anything has a rare `keyword` or `member`."""
    found = _public_names().releases_with(kind, name)
    # A learned history has replaced the shipped one, and numbers its releases differently.
    shipped = found.keys() - {package.name for package in histories.learned}
    roots = {distribution: root for root, distribution in reversed(histories.roots.items())}
    return {roots[name]: found[name] for name in sorted(shipped & roots.keys())}


@cache
def _public_names() -> PublicNames:
    return PublicNames(SHIPPED / PUBLIC_NAMES)


@lru_cache(maxsize=32)
def _view(history: History) -> ApiHistory:
    return ApiHistory(history, _public_names())
