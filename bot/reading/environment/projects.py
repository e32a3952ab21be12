"""Which project a report is about. A project stands beside the framework, and has a version of its own."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.reading.environment.packages import COMMON_PACKAGES, is_listed
from bot.reading.environment.subject import is_whole, spellings
from bot.reading.environment.text import ScannedText
from bot.reading.facts import Fact, Origin
from knowledge.frameworks import Framework

_AS_CODE = re.compile(r"(?:packages[\\/]{1,2}|\bimport |module (?:named )?')$")
_IMPORTED_FROM = re.compile(r"[\w.]{0,80} import ")
_MODULE_PATH = re.compile(r"[\\/][\w\\/.-]{0,200}?\.py(?!d)", re.ASCII)
_AS_SOFTWARE = re.compile(r"""[`'"]?(?:\.[a-z_]{2}|:? ?v?=?=?\d+\.\d| version| library|库)""")
_FRAME, _OUTPUT, _MENTION = 3, 2, 1


class _Sighting(NamedTuple):
    strength: int
    at: int
    length: int


class ProjectFinder:
    def __init__(self, projects: Sequence[Framework]) -> None:
        self._projects = {project.id: project for project in projects}
        self._names = {
            project.id: {
                spelling
                for name in (project.id, project.name, *project.aliases, *project.distributions)
                for spelling in spellings(name)
            }
            for project in projects
        }
        self._imports = {project.id: {name.lower() for name in project.imports} for project in projects}
        self._marks = {
            project.id: {word.lower() for word in (*project.marks, *project.companions)} for project in projects
        }
        self.version_fields = {name: project.version_field for project in projects for name in self._names[project.id]}
        """The fact that a version after each name belongs to."""

    def words(self) -> list[str]:
        """Every word that `find` looks up."""
        tables = (self._names, self._imports, self._marks)
        return [word for table in tables for words in table.values() for word in words]

    def version_field(self, id_: str) -> str:
        """The fact that holds a project's version."""
        return self._projects[id_].version_field

    def sole_framework(self, id_: str) -> str | None:
        """The framework that a project implies. One that runs on several implies none."""
        built_on = self._projects[id_].built_on or ()
        return built_on[0] if len(built_on) == 1 else None

    def may_use(self, id_: str, framework: str) -> bool:
        """Whether a report about this framework may come from a user of the project."""
        return framework in (self._projects[id_].built_on or ())

    def untangle(self, facts: Mapping[str, str]) -> Mapping[str, str]:
        """The same facts, with a project that was given as the framework moved to its own fields."""
        # The version is kept under the package's name, and a project may have been forgotten since.
        stale = ("project_version",) if facts.get("project") in self._projects else ("project_version", "project")
        facts = {field: value for field, value in facts.items() if field not in stale}
        project = self._projects.get(facts.get("framework", ""))
        if not project:
            return facts
        moved = {
            "project": project.id,
            "framework": self.sole_framework(project.id),
            "framework_version": None,
            project.version_field: facts.get("framework_version") or facts.get(project.version_field),
        }
        return {field: value for field, value in {**facts, **moved}.items() if value}

    def find(self, text: ScannedText, has_package_list: bool) -> tuple[Fact | None, frozenset[str]]:
        """The project that the user ran, which is the outermost in a traceback, and all that are named."""
        found = {id_: seen for id_ in self._projects if (seen := self._sighting(text, id_, has_package_list))}
        if not found:
            return None, frozenset()
        main = max(found, key=lambda id_: (found[id_].strength, -found[id_].at))
        _, at, length = found[main]
        return Fact(main, Origin.STATED, text.original[at : at + length]), frozenset(found)

    def _sighting(self, text: ScannedText, id_: str, has_package_list: bool) -> _Sighting | None:
        sightings = [
            _Sighting(strength, at, len(word))
            for word in (self._names[id_] | self._imports[id_] | self._marks[id_]) & text.places.keys()
            for at in text.places[word]
            if not is_listed(text, at, has_package_list) and (strength := self._strength(text, id_, word, at))
        ]
        return max(sightings, key=lambda seen: (seen.strength, -seen.at), default=None)

    def _strength(self, text: ScannedText, id_: str, word: str, at: int) -> int:
        end = at + len(word)
        if word in self._marks[id_]:
            return _OUTPUT
        if not is_whole(text, at, word):
            return 0
        before = text.before(at, 20)
        is_code = _AS_CODE.search(before) or (before.endswith("from ") and _IMPORTED_FROM.match(text.lower, end))
        # An import name can be anybody's folder (`studio`, `app`), and a common package's name a plain word.
        is_ambiguous = word not in self._names[id_] or word in COMMON_PACKAGES
        if _MODULE_PATH.match(text.lower, end) and (is_code or not is_ambiguous):
            return _FRAME
        if is_code and not text.lower.startswith("_", end):
            return _OUTPUT
        if not is_ambiguous:
            return _MENTION
        is_software = word in self._names[id_] and not before.endswith(".") and _AS_SOFTWARE.match(text.lower, end)
        return _MENTION if is_software else 0
