"""Describes a project from what its repository declares, so that reports about it can be read."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from packaging.utils import canonicalize_name

from knowledge.frameworks import Framework, TemplateField

# These names end up in commands that users run, and in a button's 64 bytes of data.
_DISTRIBUTION = re.compile(r"[a-z][a-z0-9-]{1,39}")
_IMPORT = re.compile(r"[A-Za-z_][A-Za-z0-9_]{1,99}")
_TITLE = re.compile(r"[A-Za-z][A-Za-z0-9_.-]{1,59}")
_PLAIN_TEMPLATE = (
    TemplateField(key="python", en="Python version", zh="Python 版本", required=True),
    TemplateField(key="os", en="Operating system", zh="系统环境", required=True),
    TemplateField(key="steps", en="Steps to reproduce", zh="复现步骤"),
    TemplateField(key="log", en="Full log", zh="日志信息", required=True),
)
_PLAIN_ENV_COMMAND = "python -c \"import platform as p;print('python',p.python_version(),p.platform())\""


@dataclass(frozen=True)
class Declared:
    """What a package says of itself in its newest release."""

    distribution: str
    imports: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    """Distribution names."""
    optional: tuple[str, ...] = ()
    """Those that only its extras ask for."""
    title: str = ""
    """The repository's name. It is used when it spells the distribution's, as LLaMA-Factory does llamafactory."""


def with_projects(
    frameworks: Mapping[str, Framework], packages: Collection[Declared], libraries: Iterable[Declared] = ()
) -> Mapping[str, Framework]:
    """The frameworks, and a project for each package that is not among them already.

    `libraries` are not registered, and only lead from a requirement to the framework beneath it.
    """
    known: dict[str, Declared] = {
        canonicalize_name(package.distribution): package for package in (*libraries, *packages)
    }
    taken = {canonicalize_name(name) for entry in frameworks.values() for name in (entry.id, *entry.distributions)}
    projects: dict[str, Framework] = {
        id_: _describe(id_, package, _built_on(package, frameworks, known))
        for package in packages
        if (id_ := canonicalize_name(package.distribution)) not in taken and _DISTRIBUTION.fullmatch(id_)
    }
    return {**frameworks, **projects}


def _built_on(package: Declared, frameworks: Mapping[str, Framework], known: Mapping[str, Declared]) -> list[Framework]:
    """The frameworks that are fewest steps away. Extras count only when the requirements lead to none."""
    candidates = [framework for framework in frameworks.values() if not framework.is_project]
    for declared in (package.requires, package.optional):
        seen: set[str] = set()
        names: set[str] = {canonicalize_name(name) for name in declared}
        while names:
            found = [framework for framework in candidates if _names_any(framework.distributions, names)]
            found = found or [framework for framework in candidates if _names_any(framework.companions, names)]
            if found:
                ids = {framework.id for framework in found}
                return [framework for framework in found if ids.isdisjoint(framework.backends)]
            seen |= names
            names = {canonicalize_name(name) for step in names & known.keys() for name in known[step].requires}
            names -= seen
    return []


def _names_any(distributions: Iterable[str], names: set[str]) -> bool:
    return not names.isdisjoint(map(canonicalize_name, distributions))


def _describe(id_: str, package: Declared, bases: list[Framework]) -> Framework:
    is_titled = _TITLE.fullmatch(package.title) and _letters(package.title) == _letters(id_)
    name = package.title if is_titled else id_
    imports = tuple(module for module in package.imports if _IMPORT.fullmatch(module))
    aliases = {re.sub(r"[_.-]+", separator, name.lower()) for separator in ("", " ", "-")}
    base = bases[0] if len(bases) == 1 else None
    # Importing the project may be the very thing that fails, so its metadata is read.
    version_command = f"python -c \"from importlib.metadata import version as v;print('{id_}',v('{id_}'))\""
    own_version = TemplateField(key="project_version", en=f"{name} version", zh=f"{name} 版本", required=True)
    return Framework(
        id=id_,
        name=name,
        aliases=tuple(sorted(alias for alias in aliases if len(alias) > 1)),
        distributions=(id_,),
        imports=imports,
        built_on=tuple(framework.id for framework in bases),
        env_command=f"{version_command}\n{base.env_command if base else _PLAIN_ENV_COMMAND}",
        env_fallback=(f"python -m pip show {id_}", *(base.env_fallback if base else ("python -V",))),
        version_command=version_command,
        template=(own_version, *(base.template if base else _PLAIN_TEMPLATE)),
    )


def _letters(name: str) -> str:
    return re.sub(r"[_.-]", "", name.lower())
