"""A message after reading."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bot.reading.facts import Environment
from knowledge.situations import situation_names
from knowledge.writeup import Language


@dataclass(frozen=True)
class Frame:
    path: str
    line: int | None
    function: str
    package: str | None
    """The import name of the installed package that it lies in, "stdlib", or None for the user's own code."""


@dataclass(frozen=True)
class ErrorLine:
    kind: str
    """An exception's class name, or the tool that printed it: glog, pip, cmake, compiler, cuda, signal, log."""
    text: str
    """The whole line, starting with the class name where there is one."""
    offset: int
    """Where it starts in the report's text."""
    frames: tuple[Frame, ...] = ()
    """Outermost first."""
    is_warning: bool = False
    is_wrapper: bool = False
    """It only says that something else failed."""
    detail: str = ""
    """The lines that continue its message."""
    is_chained: bool = False
    """Python raised another exception while handling it."""

    @property
    def lacks_class(self) -> bool:
        """It is one of Python's own messages, printed without the exception's name."""
        return self.kind.endswith("Error") and self.kind not in self.text


@dataclass(frozen=True)
class Situation:
    find: Callable[[str], Mapping[str, str] | None] = field(default=lambda name: None, compare=False, repr=False)
    """Returns a situation's terms, if the report shows it. Looking for all takes a tenth of a diagnosis."""
    tried: tuple[re.Pattern[str], ...] = ()
    """The remedies that the user says they have tried."""

    def shows(self, name: str) -> bool:
        """Tell whether the report shows this one of knowledge/situations.py."""
        return self.find(name) is not None

    @property
    def terms(self) -> Mapping[str, str]:
        """The report's own names and numbers, for the placeholders of cards."""
        found = filter(None, map(self.find, reversed(situation_names())))
        return {name: value for values in found for name, value in values.items()}


@dataclass(frozen=True)
class Report:
    text: str
    """Repaired and redacted, with the uneventful stretches of a long log left out."""
    language: Language
    environment: Environment
    errors: tuple[ErrorLine, ...] = ()
    """In the order printed, warnings included."""
    root: ErrorLine | None = None
    """The error that the others follow from."""
    prose: str = ""
    """The user's own words."""
    code: str = ""
    is_reply: bool = False
    """It quotes something with `>` and goes on in its own words."""
    secrets: tuple[str, ...] = ()
    """The kinds of credential that were masked."""
    situation: Situation = Situation()

    def for_conditions(self, name: str) -> str | None:
        """Return a fact as a writeup's conditions see it."""
        if name.startswith("situation."):
            return str(self.situation.shows(name.removeprefix("situation."))).lower()
        return self.environment.for_conditions(name)

    @property
    def framework(self) -> str | None:
        return self.environment.get("framework")

    @property
    def project(self) -> str | None:
        """The id of the registered project that the report is about."""
        return self.environment.get("project")

    @property
    def has_real_error(self) -> bool:
        """Its root error says what went wrong, and not only that something else failed."""
        return bool(self.root and not self.root.is_wrapper)
