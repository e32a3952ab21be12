"""A project's name, address, version and requirements, from its packaging files."""

import ast
import configparser
import email
import re
import tomllib
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from knowledge.history.declarations import dotted, strings
from knowledge.history.git import web_address

PACKAGING_FILES = ("pyproject.toml", "setup.py", "setup.cfg", "PKG-INFO")
_VERSION = re.compile(
    r"""^[ \t]*(?:__version__|version|_?VERSION)(?: ?: ?str)? ?= ?["']?(\d+\.\d[\w.+-]*)["']?,?\s*(?:#.*)?$""",
    re.MULTILINE,
)
_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,99}", re.ASCII)


@dataclass
class Metadata:
    name: str = ""
    url: str = ""
    requires: list[str] = field(default_factory=list)


def read_version(text: str) -> Version | None:
    """The version that a packaging file, a module or a VERSION file declares."""
    found = _VERSION.search(text)
    try:
        return Version(found[1] if found else text[:50])
    except InvalidVersion:
        return None


def read_metadata(read: Callable[[str], str]) -> Metadata:
    """Reads the packaging files in one folder. `read` gives a file's text, or nothing."""
    declared: dict[str, list[str]] = {"name": [], "urls": [], "requires": [], "optional": []}
    readers = (_from_pyproject, _from_setup_py, _from_setup_cfg, _from_pkg_info)
    for reader, name in zip(readers, PACKAGING_FILES, strict=True):
        # A packaging file that is broken in one release says nothing about that release.
        with suppress(SyntaxError, ValueError, TypeError, AttributeError, RecursionError, configparser.Error):
            for key, values in reader(read(name)):
                declared[key] = declared[key] or [value for value in values if isinstance(value, str)]
    if not declared["requires"] and "requirements.txt" in read("setup.py") + read("pyproject.toml"):
        declared["requires"] = read("requirements.txt").splitlines()
    name = next((canonicalize_name(name) for name in declared["name"] if _NAME.fullmatch(name)), "")
    addresses = (web_address("/".join(url.split("/")[:5])) for url in declared["urls"])
    requires = [str(requirement) for requirement in _requirements(declared["requires"])]
    # Only the names of extras are of use: they show which framework a project is built on.
    optional = {f'{requirement.name}; extra == "any"' for requirement in _requirements(declared["optional"])}
    return Metadata(name, next(filter(None, addresses), ""), [*requires, *sorted(optional)])


def _requirements(lines: list[str]) -> Iterator[Requirement]:
    for line in lines:
        with suppress(InvalidRequirement):
            requirement = Requirement(line.partition(" #")[0].strip())
            if not requirement.url:
                yield requirement


def _from_pyproject(text: str) -> Iterator[tuple[str, list[Any]]]:
    document = tomllib.loads(text)
    project, poetry = document.get("project", {}), document.get("tool", {}).get("poetry", {})
    yield "name", [project.get("name"), poetry.get("name")]
    yield "urls", [*project.get("urls", {}).values(), poetry.get("repository"), poetry.get("homepage")]
    yield "requires", project.get("dependencies", [])
    yield "optional", [line for lines in project.get("optional-dependencies", {}).values() for line in lines]


def _from_pkg_info(text: str) -> Iterator[tuple[str, list[Any]]]:
    headers = email.message_from_string(text)
    yield "name", [headers["Name"]]
    yield "urls", [headers["Home-page"]]
    yield "requires", headers.get_all("Requires-Dist", [])


def _from_setup_cfg(text: str) -> Iterator[tuple[str, list[Any]]]:
    config = configparser.ConfigParser(interpolation=None)
    config.read_string(text)
    yield "name", [config.get("metadata", "name", fallback=None)]
    yield "urls", [config.get("metadata", "url", fallback=None)]
    yield "requires", config.get("options", "install_requires", fallback="").splitlines()


def _from_setup_py(text: str) -> Iterator[tuple[str, list[Any]]]:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(text)
    variables = {
        target.id: node.value
        for node in reversed(list(ast.walk(tree)))
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call) and dotted(node.func).endswith("setup"))
    arguments = {keyword.arg: keyword.value for call in calls for keyword in call.keywords}
    # Some projects list every dependency's range once, and pick from the list by name.
    ranges = {found[0]: line for line in strings(tree) if (found := re.match(r"[\w.-]+(?=[<>=!~]=?\d)", line))}

    def values(node: ast.expr | None, depth: int = 0) -> list[str]:
        match node:
            case ast.Constant(str(value)):
                return [value]
            case ast.Name(name) if depth < 5:
                return values(variables.get(name), depth + 1)
            case ast.List(items) | ast.Tuple(items):
                return [value for item in items for value in values(item, depth)]
            case ast.IfExp(_, usual, _):
                return values(usual, depth)
            case ast.Dict(_, groups):
                return [value for group in groups for value in values(group, depth)]
            case ast.BinOp(left, ast.Add(), right) if not isinstance(left, ast.Constant):
                return values(left, depth) + values(right, depth)
            case ast.Subscript(_, ast.Constant(str(name))):
                return [ranges.get(name, name)]
        return []

    yield "name", values(arguments.get("name"))
    yield "urls", values(arguments.get("url")) + values(arguments.get("project_urls"))
    yield "requires", values(arguments.get("install_requires"))
    yield "optional", values(arguments.get("extras_require"))
