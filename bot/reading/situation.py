"""Reads what the user is doing, what they have tried, and the circumstances of the root error."""

import re
from collections.abc import Iterator, Mapping, Sequence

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
    """Find the situations that a report shows, with its own names and numbers."""
    frames = root.frames[-_INNERMOST_FRAMES:] if root else ()
    parts = {
        "error": f"{root.text}\n{root.detail}"[:_REACH] if root else "",
        "source": _source_line(text, root) if root else "",
        "frames": "\n".join(f"{frame.path} in {frame.function}" for frame in frames).replace("\\", "/"),
        "words": prose[:_REACH],
        "text": text if len(text) <= 2 * _REACH else f"{text[:_REACH]}\n{text[-_REACH:]}",
    }
    found = [
        *_from_table(parts),
        *_from_sizes(parts["error"]),
        *_from_library(root, f"{parts['error']}\n{parts['source']}"),
    ]
    terms = {name: value for _, values in reversed(found) for name, value in values.items()}
    return Situation(frozenset(name for name, _ in found), terms, _tried(parts["words"]))


def _source_line(text: str, root: ErrorLine) -> str:
    above = text[max(0, root.offset - _REACH) : root.offset]
    if arrows := _RUNNING_LINE.findall(above):
        return str(arrows[-1])
    lines = [line.strip() for line in above.split("\n") if line.strip(" ^~")]
    # A mapping class raises for the frame above it, whose line shows what was looked in.
    is_reraised = len(lines) > 2 and lines[-1].startswith("raise KeyError")
    return lines[-3 if is_reraised else -1][-300:] if lines else ""


def _from_table(parts: Mapping[str, str]) -> Found:
    parts = {**parts, "situation": ""}
    for name, entries in situations().items():
        for signs in entries:
            if (values := _values(signs, parts)) is not None:
                parts["situation"] += f" {name}"
                yield name, values
                break


def _values(signs: Sequence[Sign], parts: Mapping[str, str]) -> dict[str, str] | None:
    values: dict[str, str] = {}
    for sign in signs:
        found = sign.pattern.search(parts[sign.part])
        if bool(found) is not sign.is_wanted:
            return None
        if found:
            values |= {name: value.replace("\\\\", "\\") for name, value in found.groupdict().items() if value}
    return values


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
