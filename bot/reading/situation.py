"""Reads what the user is doing, what they have tried, and the circumstances of the root error."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from propcache import cached_property

from bot.reading.report import ErrorLine, Situation
from knowledge.import_names import provider_of
from knowledge.situations import Sign, remedies, situations

_REACH = 1500
_INNERMOST_FRAMES = 4
_SENTENCE_END = re.compile(r"[.!?;](?:\s|$)|[。\n]")
_RUNNING_LINE = re.compile(r"^ *(?:-+>|❱) ?\d+ (.*)", re.MULTILINE)
_SIZES = (
    re.compile(r"tensor a \((?P<a>\d{1,9})\) must match the size of tensor b \((?P<b>\d{1,9})\)\D{0,40}(?P<axis>\d)"),
    re.compile(r"the tensor \((?P<a>\d{1,9})\) must match the existing size \((?P<b>\d{1,9})\)\D{0,40}(?P<axis>\d)"),
    re.compile(r"must match except in dimension \d\. (?:Expected size|Got) (?P<a>\d{1,9})\D{1,16}(?P<b>\d{1,9})"),
)
_USED_NAME = re.compile(r"module '(\w{1,40})|(?<![\w./\\])(\w{1,40})\.[A-Za-z]")
_OPTION = re.compile(r"(?<![\w-])--[a-z][\w-]{2,40}", re.ASCII)
_MOST_OPTIONS = 10
_LENGTH_LIMITS = (77, 512, 514, 1024, 2048, 4096)
# These raise on behalf of their caller, so their package is not the one at fault.
_LOOKUP_HOOKS = ("__getattr__", "__getattribute__", "_call_impl", "_wrapped_call_impl")

Found = Iterator[tuple[str, Mapping[str, str]]]


def read_situation(text: str, prose: str, root: ErrorLine | None) -> Situation:
    """Return the situations that a report shows. Each is looked for when first needed."""
    return Situation(_Finder(text, prose, root).find, _tried(prose[:_REACH]))


class _Finder:
    def __init__(self, text: str, prose: str, root: ErrorLine | None) -> None:
        frames = root.frames[-_INNERMOST_FRAMES:] if root else ()
        self._root = root
        self._parts = {
            "error": f"{root.text}\n{root.detail}"[:_REACH] if root else "",
            "source": _source_line(text, root) if root else "",
            "frames": "\n".join(f"{frame.path} in {frame.function}" for frame in frames).replace("\\", "/"),
            "words": prose[:_REACH],
            "text": text if len(text) <= 2 * _REACH else f"{text[:_REACH]}\n{text[-_REACH:]}",
        }
        self._found: dict[str, Mapping[str, str] | None] = {}

    def find(self, name: str) -> Mapping[str, str] | None:
        """Return the report's own names and numbers for a situation, or None if it does not show it."""
        if name not in situations():
            return self._computed.get(name)
        if name not in self._found:
            tried = (self._values(name, signs) for signs in situations()[name])
            self._found[name] = next((values for values in tried if values is not None), None)
        return self._found[name]

    @cached_property
    def _computed(self) -> dict[str, Mapping[str, str]]:
        error, source = self._parts["error"], self._parts["source"]
        return dict([*_from_sizes(error), *_from_library(self._root, f"{error}\n{source}")])

    def _values(self, name: str, signs: Sequence[Sign]) -> dict[str, str] | None:
        values: dict[str, str] = {}
        for sign in signs:
            found = sign.pattern.search(self._above(name, sign) if sign.part == "situation" else self._parts[sign.part])
            if bool(found) is not sign.is_wanted:
                return None
            if found:
                values |= {term: value.replace("\\\\", "\\") for term, value in found.groupdict().items() if value}
        return values

    def _above(self, name: str, sign: Sign) -> str:
        """The first situation above this one in the table that the sign names and the report shows."""
        named = filter(sign.pattern.search, takewhile(name.__ne__, situations()))
        return next((other for other in named if self.find(other) is not None), "")


def _source_line(text: str, root: ErrorLine) -> str:
    above = text[max(0, root.offset - _REACH) : root.offset]
    if arrows := _RUNNING_LINE.findall(above):
        return str(arrows[-1])
    lines = [line.strip() for line in above.split("\n") if line.strip(" ^~")]
    # A mapping class raises for the frame above it, whose line shows what was looked in.
    is_reraised = len(lines) > 2 and lines[-1].startswith("raise KeyError")
    return lines[-3 if is_reraised else -1][-300:] if lines else ""


def _from_sizes(error: str) -> Found:
    found = next(filter(None, (pattern.search(error) for pattern in _SIZES)), None)
    if not found:
        return
    smaller, larger = sorted((int(found["a"]), int(found["b"])))
    axis = found.groupdict().get("axis")
    if axis == "1" and smaller in _LENGTH_LIMITS:
        name = "sizes-over-limit"
    elif (smaller, larger) == (3, 4) and axis == "0":
        name = "sizes-of-channels"
    elif axis == "0":
        name = "sizes-in-batch"
    # Halving an odd size and doubling it again loses one, at each level of a network.
    elif axis != "1" and smaller > 4 and larger - smaller <= max(1, larger // 16):
        name = "sizes-near"
    else:
        name = "sizes-far"
    yield name, {"smaller": str(smaller), "larger": str(larger)}


def _from_library(root: ErrorLine | None, failing: str) -> Found:
    frames = reversed(root.frames if root else ())
    frame = next((frame for frame in frames if frame.package != "stdlib" and frame.function not in _LOOKUP_HOOKS), None)
    if frame and frame.package:
        yield "raised-in-library", {"library": frame.package}
        return
    providers = (provider_of(found[1] or found[2]) for found in _USED_NAME.finditer(failing))
    if used := next((found for found in providers if found and found.is_ml and not found.is_also_local), None):
        yield "uses-library", {"library": used.package or used.module}


def _tried(words: str) -> tuple[re.Pattern[str], ...]:
    cue, known = remedies()
    said = "\n".join(sentence for sentence in _SENTENCE_END.split(words) if cue.search(sentence))
    named = [re.compile(rf"{re.escape(option)}\b") for option in _OPTION.findall(said)[:_MOST_OPTIONS]]
    return (*named, *(remedy for remedy in known if remedy.search(said))) if said else ()
