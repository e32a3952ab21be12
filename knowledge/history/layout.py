"""Finds a project's Python packages among a repository's files."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from knowledge.history.files import SUFFIXES

_NOT_SHIPPED = re.compile(
    r"(?:^|/)(?:\.[^/]*|tests?|\w+_tests?|tests?_\w+|testing|docs?|examples?|samples?|benchmarks?|scripts?|tools"
    r"|templates|demos?|tutorials?|notebooks|third_?party|3rdparty|vendor|guides|build|ci)(?:/|$)"
)
_TEST_FILE = re.compile(r"/tests/|_test\.py$|/conftest\.py$")
_DEEPEST = 3
_USUAL_FOLDERS = ("src/", "", "python/", "lib/")


def find_packages(paths: Collection[str]) -> dict[str, str]:
    """By import name, the folder that holds each top-level package, largest package first."""
    packages = {path.removesuffix("/__init__.py") for path in paths if path.endswith("/__init__.py")} - {"src"}
    tops = {
        package
        for package in packages
        if package.count("/") <= _DEEPEST
        and package.rpartition("/")[2].isidentifier()
        and not _NOT_SHIPPED.search(package)
        and not any(parent in packages for parent in _parents(package))
    }
    sizes = Counter(parent for path in paths if path.endswith(".py") for parent in _parents(path) if parent in tops)
    found: dict[str, str] = {}
    for package, _ in sizes.most_common():
        name = package.rpartition("/")[2]
        found.setdefault(name, package.removesuffix(name))
    return found


def choose_packages(paths: Collection[str], distribution: str, wanted: Collection[str] = ()) -> dict[str, str]:
    """The packages that make up a distribution: the wanted ones, else its namesake, else the largest."""
    found = find_packages(paths)
    if chosen := {name: folder for name in wanted if (folder := found.get(name, _locate(name, paths))) is not None}:
        return chosen
    namesakes = {name: folder for name, folder in found.items() if _squeeze(name) == _squeeze(distribution)}
    if namesakes:
        return namesakes
    usual = [(name, folder) for name, folder in found.items() if folder in _USUAL_FOLDERS]
    # A namespace package has no `__init__.py`, so the packages inside it look like top-level ones.
    for name in (distribution.replace("-", "_"), distribution.partition("-")[0]):
        if name.isidentifier() and (folder := _locate(name, paths)) is not None:
            return {name: folder}
    return dict((usual or list(found.items()))[:1])


def installed_files(files: Mapping[str, str], folders: Mapping[str, str]) -> dict[str, str]:
    """The packages' source files, by the path that they have once installed."""
    installed = {}
    for name, folder in folders.items():
        for path, blob in files.items():
            if path.startswith((f"{folder}{name}/", f"{folder}{name}.py")) and path.endswith(SUFFIXES):
                inner = path.removeprefix(folder)
                if inner.isprintable() and not _TEST_FILE.search(inner):
                    installed[inner] = blob
    return installed


def _locate(name: str, paths: Collection[str]) -> str | None:
    """Finds a single module, or a folder of modules that has no `__init__.py`."""
    for folder in _USUAL_FOLDERS:
        inside = f"{folder}{name}/"
        if f"{folder}{name}.py" in paths or any(path.startswith(inside) and path.endswith(".py") for path in paths):
            return folder
    return None


def _parents(path: str) -> Iterable[str]:
    while path := path.rpartition("/")[0]:
        yield path


def _squeeze(name: str) -> str:
    return re.sub(r"[-_.]", "", name.lower())
