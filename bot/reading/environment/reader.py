"""Gathers the clues in a report and settles each fact."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from types import MappingProxyType

from bot.reading.environment.answers import bare_answer
from bot.reading.environment.clues import Clue, Weight, choose
from bot.reading.environment.derived import add_derived
from bot.reading.environment.graphics import gpu_facts
from bot.reading.environment.packages import COMMON_PACKAGES, listed_packages, never_installed, package_field
from bot.reading.environment.printed import printed_facts
from bot.reading.environment.projects import ProjectFinder
from bot.reading.environment.subject import SubjectFinder, own_names, spellings
from bot.reading.environment.system import OS_NAMES, system_facts
from bot.reading.environment.text import ScannedText, Vocabulary
from bot.reading.environment.versions import SYSTEM_NAMES, named_versions
from bot.reading.facts import Environment, Fact, Origin
from knowledge.frameworks import Framework

_NOTHING: Mapping[str, str] = MappingProxyType({})
_PACKAGE = "packages."
# A saved fact holds only while the facts that it describes are unchanged.
_DEPENDS_ON = {
    "framework_version": ("framework",),
    "cuda": ("framework",),
    "cudnn": ("framework",),
    "system_cuda": ("framework", "cuda"),
    "build": ("framework", "framework_version"),
    "build_cuda": ("framework", "framework_version"),
    "wheel_archs": ("framework", "framework_version", "build_cuda"),
    "compute_capability": ("gpu",),
    "gpu": ("compute_capability", "has_gpu"),
    "has_gpu": ("gpu",),
    "cuda_ceiling": ("driver",),
    "arch": ("os",),
}
_NEVER_SAVED = ("gpu_fit", "non_ascii_path", "project")
_LONG_LIST = 8


class EnvironmentReader:
    def __init__(self, frameworks: Mapping[str, Framework]) -> None:
        self._projects = ProjectFinder([entry for entry in frameworks.values() if entry.is_project])
        frameworks = {id_: entry for id_, entry in frameworks.items() if not entry.is_project}
        self._frameworks = frameworks
        self._subjects = SubjectFinder(frameworks)
        self._distributions = {
            id_: [package_field(name) for name in framework.distributions or (id_,)]
            for id_, framework in frameworks.items()
        }
        packages = [*COMMON_PACKAGES, *(name for framework in frameworks.values() for name in framework.companions)]
        self._fields = {spelling: package_field(name) for name in packages for spelling in spellings(name)}
        self._fields |= self._projects.version_fields
        for id_, framework in frameworks.items():
            usual, *others = self._distributions[id_]
            for name in own_names(framework):
                self._fields[name] = (
                    package_field(name) if "-" in package_field(name) and package_field(name) in others else usual
                )
        self._fields |= SYSTEM_NAMES
        self._vocabulary = self._all_names()

    def _all_names(self) -> Vocabulary:
        return Vocabulary([*self._fields, *self._subjects.words(), *self._projects.words(), *OS_NAMES])

    def with_packages(self, names: Iterable[str]) -> "EnvironmentReader":
        """Return a reader that also finds these packages' versions in sentences."""
        extended = copy(self)
        extended._fields = {word: package_field(name) for name in names for word in spellings(name)} | self._fields
        extended._vocabulary = extended._all_names()
        return extended

    def read(
        self,
        text: str,
        saved: Mapping[str, str] = _NOTHING,
        answered: Mapping[str, str] = _NOTHING,
        default_framework: str | None = None,
    ) -> Environment:
        """Read a report's facts. `default_framework`, and a saved or answered framework, may be a project."""
        prepared = ScannedText(text, self._vocabulary)
        clues = self._clues(prepared)
        saved, answered = self._projects.untangle(saved), self._projects.untangle(answered)
        default = self._projects.untangle({"framework": default_framework} if default_framework else {})
        versions = {
            id_: choose(found, prepared.original).value
            for id_, fields in self._distributions.items()
            if (found := [clue for field in fields for clue in clues.get(field, ())])
        }
        favoured = (saved.get("framework"), default.get("framework"))
        has_package_list = sum(field.startswith(_PACKAGE) for field in clues) >= _LONG_LIST
        named, involved = self._subjects.find(prepared, versions, favoured, has_package_list)
        named_project, projects = self._projects.find(prepared, has_package_list)
        project = _settle("project", named_project, saved, answered, default)
        if project and project.origin > Origin.SAVED:
            self._reassign_unnamed_version(clues, project, named)
            involved |= projects
            if base := self._projects.sole_framework(project.value):
                involved |= {base}
                named = named or Fact(base, Origin.INFERRED, project.source)
        elif project and named and not self._projects.may_use(project.value, named.value):
            project = None
        subject = _settle("framework", named, saved, answered, default)
        main = subject.value if subject else None
        involved |= {fact.value for fact in (subject, project) if fact}
        involved |= {
            backend for id_ in involved & self._frameworks.keys() for backend in self._frameworks[id_].backends[:1]
        }

        for id_ in versions:
            usual = self._distributions[id_][0]
            clues[usual] = [clue for field in self._distributions[id_] for clue in clues.get(field, ())]
            if id_ == main:
                clues["framework_version"] = clues[usual]
        if not main:
            clues.pop("framework_version", None)
        facts = {field: fact for field, fact in (("framework", subject), ("project", project)) if fact}
        for field, found in clues.items():
            if relevant := [clue for clue in found if clue.framework in (None, main)]:
                facts[field] = choose(relevant, prepared.original)
        facts |= {field: Fact(value, Origin.ANSWERED) for field, value in answered.items() if value}
        _add_saved(facts, saved)
        add_derived(facts)

        if project and (version := facts.get(self._projects.version_field(project.value))):
            facts["project_version"] = replace(version, value=version.value.partition("+")[0])
        if main in self._distributions and "framework_version" in facts:
            facts[self._distributions[main][0]] = facts["framework_version"]
        packages = {
            field.removeprefix(_PACKAGE): replace(fact, value=fact.value.partition("+")[0])
            for field, fact in facts.items()
            if field.startswith(_PACKAGE)
        }
        facts = {field: fact for field, fact in facts.items() if not field.startswith(_PACKAGE)}
        return Environment(facts, packages, involved)

    def read_answer(self, field: str, text: str) -> str | None:
        """Return the value that a reply gives for the fact asked about, whether bare or in pasted output."""
        environment = self.read(text)
        value = environment.get(field)
        version = environment.facts.get("framework_version")
        if field == "framework_version" and value and version:
            # The wheel's CUDA is part of the answer.
            local = version.source.lower().partition("+")[2]
            return f"{value}+{local}" if local.isalnum() else value
        return value or bare_answer(field, text)

    def _reassign_unnamed_version(self, clues: dict[str, list[Clue]], project: Fact, framework: Fact | None) -> None:
        """Gives "my version is 0.9" to the project. Where a framework is named too, it could be of either."""
        unnamed = clues.pop("framework_version", None)
        if unnamed and not (framework and framework.origin is Origin.STATED):
            clues.setdefault(self._projects.version_field(project.value), unnamed)

    def _clues(self, text: ScannedText) -> dict[str, list[Clue]]:
        wished = never_installed(text)
        sources: Iterable[Iterable[Clue]] = (
            printed_facts(text),
            listed_packages(text),
            named_versions(text, self._fields),
            system_facts(text),
            gpu_facts(text),
        )
        clues = defaultdict(list)
        for source in sources:
            for clue in source:
                if clue.field not in wished or clue.weight >= Weight.LABELLED:
                    clues[clue.field].append(clue)
        return dict(clues)


def _settle(
    field: str, named: Fact | None, saved: Mapping[str, str], answered: Mapping[str, str], default: Mapping[str, str]
) -> Fact | None:
    if answered.get(field):
        return Fact(answered[field], Origin.ANSWERED)
    if named:
        return named
    if saved.get(field):
        return Fact(saved[field], Origin.SAVED)
    return Fact(default[field], Origin.DEFAULT) if default.get(field) else None


def _add_saved(facts: dict[str, Fact], saved: Mapping[str, str]) -> None:
    changed = {field for field, fact in facts.items() if fact.value.partition("+")[0] != saved.get(field)}
    for field, value in saved.items():
        basis = [other for other in _DEPENDS_ON.get(field, ()) if other != "framework" or "framework" in saved]
        if value and field not in facts and field not in _NEVER_SAVED and changed.isdisjoint(basis):
            facts[field] = Fact(value, Origin.SAVED)
