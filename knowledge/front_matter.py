"""The YAML at the top of a writeup: its schema, and the line of each field."""

from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from knowledge import bounded_yaml
from knowledge.errors import Problem, WriteupError
from knowledge.files import SafeLoader
from knowledge.writeup import ANY_FRAMEWORK, Confirmation, Kind, Language

FieldPath = tuple[str | int, ...]
FIRST_LINE = 2
Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=80)]
Version = Annotated[str, StringConstraints(pattern=r"^\d+(\.\d+)*([.+a-z][\w.+]*)?$")]
Source = Annotated[str, StringConstraints(pattern=r"^(https?://[^\s<>]+|forum-post)$")]


class ProofFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    framework: str
    verified_on: Version
    fails: str
    fixed: str


class FrontMatter(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: Id
    kind: Kind
    frameworks: list[str] = Field([ANY_FRAMEWORK], min_length=1)
    confirmed: Confirmation = "inferred"
    sources: list[Source] = []
    messages: list[Any] = []
    told: list[Any] = []
    hints: list[Any] = []
    excludes: list[Any] = []
    symptoms: list[str] = []
    applies: dict[str, Any] = {}
    beats: list[Id] = []
    refines: list[Id] = []
    last_resort: bool = False
    harmless: bool = False
    ask: dict[Language, str] = {}
    fixed_in: Version | None = None
    examples: list[str] = []
    near_misses: list[str] = []
    proof: ProofFields | None = None
    status: Literal["published", "draft"] = "published"


def read_front_matter(source: str, file: str) -> tuple[FrontMatter, dict[FieldPath, int]]:
    """Parse and validate the YAML, and find the line of each field. Raises WriteupError."""
    loader = SafeLoader(source)
    try:
        if "*" in source:  # only an alias does harm here, and checking every file would add 0.2 s to each start
            bounded_yaml.check_size(source)
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            raise WriteupError([Problem(file, FIRST_LINE, "the front matter must be a list of `name: value` fields")])
        lines = _lines(root, file)
        values = loader.construct_document(root)
    except bounded_yaml.YAML_ERRORS as error:
        if isinstance(error, WriteupError):
            raise
        mark = getattr(error, "problem_mark", None)
        reason = getattr(error, "problem", None) or error
        raise WriteupError([Problem(file, FIRST_LINE + (mark.line if mark else 0), f"bad YAML: {reason}")]) from None
    try:
        fields = FrontMatter.model_validate({str(name): value for name, value in values.items() if value is not None})
    except ValidationError as error:
        raise WriteupError([_problem(dict(detail), file, lines) for detail in error.errors()]) from None
    return fields, lines


def _lines(root: yaml.MappingNode, file: str) -> dict[FieldPath, int]:
    lines: dict[FieldPath, int] = {}
    for key, value in root.value:
        name, line = str(key.value), FIRST_LINE + key.start_mark.line
        if (name,) in lines:
            raise WriteupError([Problem(file, line, f"{name} is given twice")])
        lines[name,] = line
        if isinstance(value, yaml.SequenceNode):
            lines |= {(name, index): FIRST_LINE + item.start_mark.line for index, item in enumerate(value.value)}
    return lines


def _problem(error: dict[str, Any], file: str, lines: dict[FieldPath, int]) -> Problem:
    path: FieldPath = error["loc"]
    name = ".".join(part for part in path if isinstance(part, str))
    message = {
        "extra_forbidden": f"unknown field {name}",
        "missing": f"{name} is missing",
        "string_type": f"{name} must be text; put it in quotes",
    }.get(error["type"], f"{name}: {error['msg']}")
    return Problem(file, lines.get(path[:2]) or lines.get(path[:1]) or 1, message)
