"""Judges how broad a signature is by the other errors that it matches: writeups' examples, cases and threads."""

import errno
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from http import HTTPStatus

from bot.diagnosis.diagnoser import Diagnoser
from bot.triage.deciding_line import literal, matching, without_names
from knowledge.phrases import Text, squash
from knowledge.rules import Rule
from knowledge.writeup import Writeup

_MOST_OTHER_ERRORS = 2
_SAME_ERROR_SHARE = 0.6
_SAME_ERROR_LETTERS = 40
# Python has a class of its own for each of the system's errors that any program meets.
_SYSTEM_ERRORS = [OSError(number, os.strerror(number), "/some/path") for number in errno.errorcode]
_EVERYDAY_LINES = (
    *(f"{type(error).__name__}: {error}" for error in _SYSTEM_ERRORS if type(error) is not OSError),
    *(f"HTTP Error {code}: {HTTPStatus(code).phrase}" for code in (400, 401, 403, 404, 500)),
    "Traceback (most recent call last):",
    "TypeError: 'NoneType' object is not callable",
)
"""Lines that have as many causes as there are programs, whether or not a stored report shows that yet."""


@dataclass(frozen=True)
class Overlap:
    """An error line that the signature matches."""

    line: str
    is_same_error: bool
    """The signature spells out most of it."""
    writeup: Writeup | None = None
    """The writeup whose example it is. None for a stored case or a learned thread."""
    is_everyday: bool = False


@dataclass(frozen=True)
class Breadth:
    overlaps: tuple[Overlap, ...] = ()

    @property
    def rivals(self) -> list[Writeup]:
        """The writeups whose examples it matches."""
        return [overlap.writeup for overlap in self.overlaps if overlap.writeup]

    @property
    def different_errors(self) -> int:
        """How many errors it matches while leaving much of their line unsaid."""
        return sum(not overlap.is_same_error for overlap in self.overlaps)

    @property
    def is_too_broad(self) -> bool:
        """Whether it spans several errors, or one that has no single cause: an everyday one, or a guide's."""
        causes = sum(not overlap.is_same_error for overlap in self.overlaps if overlap.writeup)
        has_guide = any(writeup.kind == "guide" for writeup in self.rivals)
        is_everyday = any(overlap.is_everyday for overlap in self.overlaps)
        return has_guide or is_everyday or causes > 1 or self.different_errors > _MOST_OTHER_ERRORS


def measure(rules: Sequence[Rule], diagnoser: Diagnoser, own_id: str, errors: Iterable[str] = ()) -> Breadth:
    """What the rules match among the other writeups' examples, and among `errors`, which are real reports' lines."""
    others = (one for one in diagnoser.writeups.values() if one.id != own_id and one.id not in diagnoser.muted)
    overlaps = []
    for writeup in others:
        if examples := matching(rules, writeup.examples, str):
            found = [_overlap(rules, example, writeup) for example in examples]
            overlaps.append(max(found, key=lambda overlap: overlap.is_same_error))
    distinct = {squash(without_names(line)): line for line in matching(rules, errors, str)}
    loose = [overlap for line in distinct.values() if not (overlap := _overlap(rules, line)).is_same_error]
    everyday = [Overlap(line, True, is_everyday=True) for line in matching(rules, _EVERYDAY_LINES, str)[:1]]
    return Breadth((*loose, *overlaps, *everyday))


def _overlap(rules: Sequence[Rule], report: str, writeup: Writeup | None = None) -> Overlap:
    hits = max((rule.find(Text(report)) or [] for rule in rules), key=lambda hits: sum(hit.weight for hit in hits))
    start = report.rfind("\n", 0, hits[0].start) + 1
    line = " ".join((report[start : hits[0].end] + report[hits[0].end :].partition("\n")[0]).split())
    spelled = sum(hit.weight for hit in hits)
    return Overlap(line, spelled >= min(_SAME_ERROR_SHARE * len(squash(literal(line))), _SAME_ERROR_LETTERS), writeup)
