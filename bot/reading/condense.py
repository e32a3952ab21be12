"""Cuts a long log down to the parts where something happens."""

from collections import Counter

import re2

MAX_CHARACTERS = 60_000
_SHORT_ENOUGH = 3_000
_EDGE = 8_000
_MAX_LINE = 4_000
_REPEATS_KEPT = 3
_LINES_BEFORE, _LINES_AFTER = 30, 6
_NO_DIGITS = str.maketrans("", "", "0123456789")
_GRAVE = re2.compile(r"Error|Exception|Traceback|(?i:fatal|error:|segmentation|core dumped|check failed|killed|abort)")
_NOTABLE = re2.compile(
    r"(?i)error|fail|warn|cannot|could ?n|can't|unable|not |no |invalid|illegal|mismatch|undefined|exit|\bnan\b"
    r"|out of|version|cuda|错误|失败|无法"
)


def condense(text: str) -> str:
    """Shorten a long log by leaving out repeated and uneventful stretches."""
    if len(text) <= _SHORT_ENOUGH:
        return text
    lines = _without_repeats(text.split("\n"))
    if sum(map(len, lines)) + len(lines) > MAX_CHARACTERS:
        lines = _eventful([line[at : at + _MAX_LINE] for line in lines for at in range(0, len(line), _MAX_LINE)])
    return "\n".join(lines)


def _without_repeats(lines: list[str]) -> list[str]:
    """Keeps the first few and the last of the lines that differ only in their numbers."""
    shapes = [line.translate(_NO_DIGITS) for line in lines]
    total, seen = Counter(shapes), Counter[str]()
    kept = []
    for line, shape in zip(lines, shapes, strict=True):
        seen[shape] += 1
        # Frames and blank lines repeat in a chain of exceptions too, where each one matters.
        structural = total[shape] < 50 and (not shape.strip() or shape.lstrip().startswith(("File ", "Traceback")))
        if seen[shape] <= _REPEATS_KEPT or seen[shape] == total[shape] or structural:
            kept.append(line)
    return kept


def _eventful(lines: list[str]) -> list[str]:
    kept: set[int] = set()
    room = MAX_CHARACTERS

    def keep(rows: range | list[int], share: int) -> None:
        nonlocal room
        floor = max(0, room - share)
        for row in rows:
            if row in kept or not 0 <= row < len(lines):
                continue
            if room - len(lines[row]) <= floor:
                return
            kept.add(row)
            room -= len(lines[row]) + 1

    keep(range(len(lines)), _EDGE)
    keep(range(len(lines) - 1, -1, -1), _EDGE)
    grave = _from_both_ends([row for row, line in enumerate(lines) if _GRAVE.search(line)])
    keep(grave, room // 2)
    keep([near for row in grave[:50] for near in range(row + _LINES_AFTER, row - _LINES_BEFORE, -1)], room * 2 // 3)
    keep(_from_both_ends([row for row, line in enumerate(lines) if _NOTABLE.search(line)]), room)
    return [lines[row] for row in sorted(kept)]


def _from_both_ends(rows: list[int]) -> list[int]:
    """The first error is often the cause, and the last is what ended the run."""
    return [row for pair in zip(rows, reversed(rows), strict=True) for row in pair][: len(rows)]
