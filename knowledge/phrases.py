"""The phrase language of writeups, matched on letters and digits alone so that damage to a paste changes nothing."""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from propcache import cached_property

MAX_GAP = 160
MAX_WORDINGS = 1000
MAX_TRIES = 200
"""How many places a phrase is tried at. With gaps bounded too, this bounds the work for any text."""
_BRACKET_OR_BAR = re.compile(r"([()|])")
_GAP = re.compile(r"\.\.\.|\{\{(\w+)\}\}")
_NOT_ALNUM = re.compile(r"[\W_]+")
_TRAILING_VALUE = re.compile(r"[\w.+/\\-]*(?:[(\[{][^\n]{0,80}?[)\]}]+)|[^\s,;'\"`)\]}]+")
_JOINT = re.compile(r"(?<=[^\W_])[._]+(?=[^\W_])")
_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"))
_PLANE = 0x10000


def squash(text: str) -> str:
    """Reduce text to its letters and digits, in lower case."""
    return _NOT_ALNUM.sub("", _lower(text))


def _lower(text: str) -> str:
    # The one character whose lower case is longer, which would shift every offset.
    return text.replace("İ", "i").lower()


@cache
def _alnum_table() -> np.ndarray:
    return np.array([chr(point).isalnum() for point in range(_PLANE)] + [False])


def _is_latin(character: str) -> bool:
    return character.isascii() and character.isalnum()


class Text:
    """A text prepared for matching: its letters and digits, and where each stood."""

    def __init__(self, original: str) -> None:
        self.original = original
        points = np.frombuffer(_lower(original).encode("utf-32-le", "replace"), dtype="<u4")
        self.offsets = np.flatnonzero(_alnum_table()[np.minimum(points, _PLANE)])
        self.squashed = points[self.offsets].tobytes().decode("utf-32-le")
        self.hits: dict[object, Hit | None] = {}
        """What each phrase found, for the next rule that has it."""

    @cached_property
    def flat(self) -> str:
        return " ".join(self.original.split())

    def starts_word(self, index: int) -> bool:
        """Tell whether a word starts at this index of the squashed text."""
        at = int(self.offsets[index])
        return at == 0 or not (_is_latin(self.original[at - 1]) and _is_latin(self.original[at]))

    def runs_on(self, end: int) -> bool:
        """Tell whether a Latin word goes on past this index of the squashed text."""
        at = int(self.offsets[end - 1])
        pair = self.original[at : at + 2]
        return len(pair) == 2 and pair.isascii() and pair.isalpha()

    def ends_word(self, end: int, whole_name: bool) -> bool:
        """Tell whether a word, or with `whole_name` a dotted name, ends at this index of the squashed text."""
        at = int(self.offsets[end - 1])
        after = self.original[at + 1 : at + 5]
        if whole_name and re.match(r"[._]+[A-Za-z0-9]", after):
            return False
        return not (after and _is_latin(after[0]) and _is_latin(self.original[at]))


@dataclass(frozen=True)
class Hit:
    start: int
    end: int
    """Offsets in the original text."""
    weight: int
    """How many letters and digits the phrase spelled out."""
    values: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Wording:
    """A phrase with its choices made: literal parts, and the gaps before, between and after them."""

    source: str
    parts: tuple[str, ...]
    gaps: tuple[str | None, ...]
    """One more than the parts. None is no gap, "" is an unnamed one."""

    def find(self, text: Text) -> Hit | None:
        """Find this wording in the text."""
        if not all(part in text.squashed for part in self.parts):
            return None
        for start in itertools.islice(_places(text.squashed, self.parts[0], 0, len(text.squashed)), MAX_TRIES):
            if (self.gaps[0] is not None or text.starts_word(start)) and (starts := self._follow(text, start)):
                return self._hit(text, self._tightened(text, starts))
        return None

    def _tightened(self, text: Text, starts: list[int]) -> list[int]:
        """Start at the last place that fits, so that a value does not take in an earlier use of the same words."""
        if len(starts) > 1 and self.gaps[1]:
            for start in reversed(list(_places(text.squashed, self.parts[0], starts[0] + 1, starts[1]))):
                if text.starts_word(start) and not text.runs_on(start + len(self.parts[0])):
                    return [start, *starts[1:]]
        return starts

    def _follow(self, text: Text, start: int) -> list[int] | None:
        starts = [start]
        for before, part in itertools.pairwise(self.parts):
            end = starts[-1] + len(before)
            # A value starts after a word, so "index {{n}}" must not start in "IndexError".
            if self.gaps[len(starts)] and text.runs_on(end):
                return None
            places = _places(text.squashed, part, end, end + MAX_GAP + len(part))
            is_last = len(starts) == len(self.parts) - 1
            place = next((position for position in places if not is_last or self._ends_well(text, position)), None)
            if place is None:
                return None
            starts.append(place)
        return starts if self._ends_well(text, starts[-1]) else None

    def _ends_well(self, text: Text, start: int) -> bool:
        whole_name = self.source.endswith(("'", '"', "`"))
        return self.gaps[-1] is not None or text.ends_word(start + len(self.parts[-1]), whole_name)

    def _hit(self, text: Text, starts: list[int]) -> Hit:
        begins = [int(text.offsets[start]) for start in starts]
        ends = [int(text.offsets[start + len(part) - 1]) + 1 for start, part in zip(starts, self.parts, strict=True)]
        values = {}
        for index, name in enumerate(self.gaps):
            if not name:
                continue
            if index == 0:
                raw = "".join(text.original[max(0, begins[0] - 80) : begins[0]].split()[-1:])
            elif index == len(self.parts):
                rest = text.original[ends[-1] : ends[-1] + 160].lstrip(" \n:='\"`,)")
                raw = found[0] if (found := _TRAILING_VALUE.match(rest)) else ""
            else:
                raw = text.original[ends[index - 1] : begins[index]]
            if "\n" not in raw.strip(" \n,.:;='\"`()") and (value := _trimmed(raw)):
                values[name] = value
        # tvm_ffi and tvm._ffi have the same letters, so the spelling that is really there weighs a little more.
        is_verbatim = _joints(text.original[begins[0] : ends[-1]]) == _joints(self.source)
        return Hit(begins[0], ends[-1], sum(map(len, self.parts)) + is_verbatim, values)


def _joints(text: str) -> list[str]:
    return _JOINT.findall(text)


def _places(haystack: str, needle: str, start: int, end: int) -> Iterator[int]:
    while (start := haystack.find(needle, start, end)) >= 0:
        yield start
        start += 1


def _trimmed(raw: str) -> str:
    """Drops the punctuation around a value, but keeps brackets that are part of it, as in (3, 4)."""
    value = " ".join(raw.split())
    while True:
        before = value
        value = value.strip(" ,.:;='\"`").lstrip(")]}").rstrip("([{")
        if value[1:-1].isdigit() and value[0] + value[-1] == "()":
            value = value[1:-1]
        for opening, closing in _BRACKETS:
            if value.count(opening) > value.count(closing):
                value = value.removeprefix(opening)
            elif value.count(opening) < value.count(closing):
                value = value.removesuffix(closing)
        if value == before:
            return value


def parse_phrase(phrase: str) -> tuple[Wording, ...]:
    """Expand a phrase into each of its wordings. Raises ValueError, saying what is wrong."""
    wordings = [_wording(spelled) for spelled in _expand(unicodedata.normalize("NFKC", phrase.replace("…", "...")))]
    if not all(wording.parts for wording in wordings):
        raise ValueError(f"the phrase {phrase!r} can stand for no letters or digits at all")
    return tuple(wordings)


def _expand(phrase: str) -> list[str]:
    # One entry for each open bracket: the wordings of its finished alternatives, and of the one being read.
    stack: list[tuple[list[str], list[str]]] = [([], [""])]

    def append(endings: list[str]) -> None:
        current = stack[-1][1]
        if len(current) * len(endings) > MAX_WORDINGS:
            raise ValueError(f"the phrase {phrase!r} stands for more than {MAX_WORDINGS} wordings; split it")
        current[:] = [start + ending for start in current for ending in endings]

    for token in _BRACKET_OR_BAR.split(phrase):
        finished, current = stack[-1]
        if token == "(":
            stack.append(([], [""]))
        elif token == "|" and len(stack) > 1:
            stack[-1] = ([*finished, *current], [""])
        elif token == ")" and len(stack) > 1:
            stack.pop()
            append([*finished, *current] if finished else [f"({text})" for text in current])
        else:
            append([token])
    while len(stack) > 1:
        finished, current = stack.pop()
        if finished:
            raise ValueError(f"the phrase {phrase!r} opens a choice and never closes it")
        append([f"({text}" for text in current])
    return list(dict.fromkeys(text.strip() for text in stack[0][1]))


def _wording(source: str) -> Wording:
    parts: list[str] = []
    gaps: list[str | None] = [None]
    for index, piece in enumerate(_GAP.split(source)):
        if index % 2:
            # Two gaps with only punctuation between them cannot be told apart, so neither keeps its name.
            gaps[-1] = (piece or "") if gaps[-1] is None else ""
        elif letters := squash(piece):
            parts.append(letters)
            gaps.append(None)
    return Wording(source, tuple(parts), tuple(gaps))
