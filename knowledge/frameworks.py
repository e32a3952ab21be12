"""What is known about each framework or project: its names, how to recognise it, and what to ask its users."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

import yaml
from packaging.utils import canonicalize_name
from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from knowledge.errors import Problem, WriteupError
from knowledge.files import DATA, read_yaml
from knowledge.writeup import Language

FieldKey = Literal[
    "framework_version", "project_version", "python", "os", "gpu", "cuda", "cudnn", "driver",
    "log", "steps", "code", "title", "cpu",
]  # fmt: skip
# Menus with little room show the first few.
_COMMONEST = ("pytorch", "tensorflow", "paddle")
Word = Annotated[str, StringConstraints(min_length=2, max_length=100)]


class TemplateField(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    key: FieldKey
    en: str
    zh: str = ""
    required: bool = False

    @property
    def label(self) -> Mapping[Language, str]:
        return {"en": self.en, "zh": self.zh or self.en}


class Framework(BaseModel):
    """A framework, or a project when it has `built_on`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9-]+$")]
    name: Word
    aliases: tuple[Word, ...] = ()
    """What people call it. A version that follows one of these is the framework's own."""
    distributions: tuple[Word, ...] = ()
    """Names for pip and conda, the usual one first."""
    imports: tuple[Word, ...] = ()
    companions: tuple[Word, ...] = ()
    """Packages that imply the framework but have versions of their own."""
    marks: tuple[Word, ...] = ()
    """Text that only this framework's output holds."""
    imports_models_from: tuple[str, ...] = ()
    """Frameworks that its users mention only as the source of a model."""
    shares: tuple[Word, ...] = ()
    """Another framework's companions and marks that are also seen with this one."""
    backends: tuple[str, ...] = ()
    """Frameworks that it can run on. It counts as part of the first, unless a report shows it apart from that."""
    separate_since: Annotated[str, StringConstraints(pattern=r"^\d{1,4}(\.\d{1,4}){0,2}$")] = "0"
    """The first release with a choice of backends."""
    built_on: tuple[str, ...] | None = None
    """The frameworks whose writeups a project inherits. It may be empty."""
    env_command: str
    env_fallback: tuple[str, ...] = ()
    """Commands that work even when the import fails."""
    version_command: str
    template: tuple[TemplateField, ...] = ()

    @property
    def is_project(self) -> bool:
        """Whether it stands beside a report's framework, with a version of its own."""
        return self.built_on is not None

    @property
    def version_field(self) -> str:
        """The fact that holds its version, whichever framework a report is about."""
        return f"packages.{canonicalize_name((*self.distributions, self.id)[0])}"


def load_frameworks(extra_dirs: Iterable[Path] = ()) -> Mapping[str, Framework]:
    """By id. A file in a later folder replaces one with the same id. Raises WriteupError, naming the file."""
    frameworks = dict(_shipped())
    for folder in extra_dirs:
        added = _read_folder(Path(folder))
        frameworks |= added
        _check_references(Path(folder), added.values(), frameworks)
    return frameworks


def _check_references(folder: Path, added: Iterable[Framework], known: Mapping[str, Framework]) -> None:
    choices = [id_ for id_, framework in known.items() if not framework.is_project]
    problems = [
        Problem(str(folder), 1, f"{framework.id}: {name!r} is not a framework; there are {', '.join(choices)}")
        for framework in added
        for name in (*(framework.built_on or ()), *framework.backends)
        if name not in choices
    ]
    if problems:
        raise WriteupError(problems)


@cache
def _shipped() -> Mapping[str, Framework]:
    frameworks = _read_folder(DATA / "frameworks")
    return {id_: frameworks[id_] for id_ in (*_COMMONEST, *frameworks)}


def _read_folder(folder: Path) -> dict[str, Framework]:
    if not folder.is_dir():
        raise WriteupError([Problem(str(folder), 1, "there is no such folder of frameworks")])
    paths = sorted(path for path in folder.iterdir() if path.suffix in (".yaml", ".yml") and path.name[0] != ".")
    return {framework.id: framework for framework in map(_read_file, paths)}


def _read_file(path: Path) -> Framework:
    try:
        fields = read_yaml(path)
        return Framework.model_validate({"id": path.stem, **fields} if isinstance(fields, dict) else fields)
    except ValidationError as error:
        messages = [f"{'.'.join(map(str, one['loc'])) or 'file'}: {one['msg']}" for one in error.errors()]
        raise WriteupError([Problem(str(path), 1, message) for message in messages]) from None
    except (OSError, UnicodeError, yaml.YAMLError) as error:
        mark = getattr(error, "problem_mark", None)
        message = getattr(error, "problem", None) or str(error)
        raise WriteupError([Problem(str(path), mark.line + 1 if mark else 1, message)]) from None
