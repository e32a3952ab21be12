"""Reads a failed look-up from a report: what was asked for, of what, and by whose code."""

import re
from dataclasses import dataclass
from typing import Literal

from bot.diagnosis.families.context import line_of
from bot.reading.report import ErrorLine, Frame, Report

LookupKind = Literal["module", "import", "attribute", "member", "keyword"]
_Q = r"""\\?['"‘’“”`]?"""
_PATH = r"[A-Za-z_]\w{0,79}+(?:\.[A-Za-z_]\w{0,79}+){0,12}+"
_NAME = r"(?P<name>[A-Za-z_]\w{0,99}+)"
_FORMS: tuple[tuple[LookupKind, str, str], ...] = (
    ("module", "module named", rf"[Nn]o module named ?{_Q}(?P<name>{_PATH})"),
    ("import", "import name", rf"[Cc]annot import name ?{_Q}{_NAME}{_Q}(?: ?from {_Q}(?P<owner>{_PATH}))?"),
    ("attribute", "no attribute", rf"[Mm]odule ?{_Q}(?P<owner>{_PATH}){_Q} ?has no attribute ?{_Q}{_NAME}"),
    ("member", "no attribute", rf"\b(?P<owner>[A-Z]\w{{0,79}}+){_Q} object has no attribute {_Q}{_NAME}"),
    ("member", "no attribute", rf"type object {_Q}(?P<owner>\w{{1,80}}+){_Q} has no attribute {_Q}{_NAME}"),
    ("keyword", "keyword arg", rf"\b(?P<owner>{_PATH})\(\) got an unexpected keyword argument {_Q}{_NAME}"),
)
_PATTERNS = tuple((kind, trigger, re.compile(pattern, re.ASCII)) for kind, trigger, pattern in _FORMS)
# These say that the package was only half imported, or that another file took its place.
_NOT_THE_PACKAGE = re.compile(r"partially initialized|circular import|is not a package")
_WARNING = re.compile(r"warn|error caught was", re.IGNORECASE)
_LAZY_LOADERS = frozenset({"__getattr__", "getattr", "__getattribute__", "_load", "_get_module", "_initialize"})
_WRAPPER = re.compile(r"_?(?:wrapper|wrapped(?:_f\w*)?|inner_fn?|inner_init)")
_LONGEST_ERROR = 500


@dataclass(frozen=True)
class Lookup:
    kind: LookupKind
    owner: str
    """The module, class or callable; empty for a top-level module."""
    name: str
    line: str
    frames: tuple[Frame, ...]
    is_obstructed: bool = False
    """The message itself shows that the module found is not a whole, working package."""

    @property
    def path(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @property
    def top(self) -> str:
        return self.path.partition(".")[0]

    def is_passed_on_by(self, function: str) -> bool:
        """Tell whether a frame is a lazy loader's or a decorator's, which asks only on behalf of its caller."""
        return function in _LAZY_LOADERS or (self.kind == "keyword" and bool(_WRAPPER.fullmatch(function)))

    def asker(self, outside: str = "") -> Frame | None:
        """Return the innermost frame that is not Python's own, a lazy loader, or in the package `outside`."""
        frames = (frame for frame in reversed(self.frames) if not self.is_passed_on_by(frame.function))
        return next((frame for frame in frames if frame.package not in ("stdlib", outside)), None)

    def asking_package(self) -> str | None:
        """Return the asker's package, or None for the user's own code and for an error without frames."""
        asker = self.asker()
        return asker.package if asker else None


def read_lookup(report: Report) -> Lookup | None:
    """Read the failed look-up in the root error. Earlier ones do not count: programs try imports and carry on."""
    root = report.root
    if root and not root.is_wrapper:
        return _search(_whole(root, report), root.frames, report)
    lookup = _search(report.text, (), report)
    return lookup if lookup and not _WARNING.search(lookup.line) else None


def _whole(error: ErrorLine, report: Report) -> str:
    """A terminal may have wrapped the message, and transformers puts the reason on the next line."""
    first, _, rest = report.text[error.offset : error.offset + _LONGEST_ERROR].partition("\n")
    is_finished = first.rstrip().endswith(("'", '"', ")", "?", "."))
    following = rest.partition("\n")[0]
    return max(error.text, first if is_finished else f"{first} {following}", key=len)


def _search(text: str, frames: tuple[Frame, ...], report: Report) -> Lookup | None:
    hits = [(kind, hit) for kind, trigger, pattern in _PATTERNS if trigger in text and (hit := pattern.search(text))]
    if not hits:
        return None
    kind, found = min(hits, key=lambda hit: hit[1].start())
    owner, name = found.groupdict().get("owner") or "", found["name"]
    if kind == "module":
        owner, _, name = name.rpartition(".")
    elif kind == "import" and not owner:
        owner = _imported_from(name, report.text)
        if not owner:
            return None
    line = line_of(found)
    obstructed = bool(_NOT_THE_PACKAGE.search(line)) or (kind == "import" and "(unknown location)" in line)
    return Lookup(kind, owner, name, line, frames, obstructed)


def _imported_from(name: str, text: str) -> str:
    """Before Python 3.7 the message leaves the module out, but the traceback shows the statement."""
    statements = re.findall(rf"from ({_PATH}) import [\w, (]{{0,200}}?\b{name}\b", text, re.ASCII)
    return statements[-1] if statements else ""


def names_imported_from(module: str, text: str) -> list[str]:
    """Return the names in the text's last `from module import` statement."""
    statements = re.findall(rf"from {re.escape(module)} import \(?(\w{{1,80}}(?:, ?\w{{1,80}}){{0,9}})", text, re.ASCII)
    return re.findall(r"\w+", statements[-1]) if statements else []
