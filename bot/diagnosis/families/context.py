"""What the families ask of a report besides their own error line."""

import re

from bot.reading.report import Report

_REACH = 160


def line_of(found: re.Match[str]) -> str:
    """Return the line around a match, cut short where a paste has lost its line breaks."""
    before = found.string[max(0, found.start() - _REACH) : found.start()].rpartition("\n")[2]
    after = found.string[found.end() : found.end() + _REACH].partition("\n")[0]
    return f"{before if len(before) < _REACH else ''}{found[0]}{after}".strip()


def deciding_text(report: Report) -> str:
    """Return the text to search for a code or a library: the root error if it is specific, else all of it."""
    root = report.root
    if not root or root.is_wrapper or not (root.frames or root.kind.endswith(("Error", "Exception"))):
        return report.text
    return f"{root.text}\n{root.detail}"
