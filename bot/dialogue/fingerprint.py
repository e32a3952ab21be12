"""Decides that two reports show the same error."""

import re

from bot.conversation.events import digest
from bot.reading.report import Report
from knowledge.phrases import squash

_LONGEST = 400
_GAP = " ... "
# What differs from one machine or run to the next. Error codes and versions are evidence, so they stay.
_VOLATILE = re.compile(
    r"""
      ^[IWEF]\d{4}\ [\d:.]+\s+\d+                                  # glog's date, time and thread
    | \d{4}-\d\d-\d\d(?:[T\ ][\d:.,]+)? | \b\d\d:\d\d:\d\d[\d.]*
    | \b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b
    | \b0x(?!c0000[0-9a-f]{3}\b)[0-9a-f]+\b                        # addresses, but not Windows statuses
    | \b(?=[a-f]*\d)[0-9a-f]{12,}\b
    | ['"](?:[a-z]:|~|\.{0,2})[\\/][^'"]*['"]                      # a quoted path, which may hold spaces
    | (?<![\w.])(?:[a-z]:|~|\.{1,2}|[\w.-]+)?(?:[\\/]+[^\s\\/'",:;()\[\]]+){2,}
    | \b\d+(?:\.\d+)?\s?(?:[kmgt]i?b|bytes|ms|s|%)(?!\w)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<![\w.])\d+(?!\w|\.\d)")
_BEFORE_A_CODE = re.compile(
    r"(?:(?:error|errno|code|status|signal|http)\W{0,3}|[a-z]\(|cuda |cudnn |version |python )$", re.IGNORECASE
)


def skeleton(line: str) -> str:
    """The error line with a gap for each value that varies. It is also a phrase that matches the line."""
    text = _VOLATILE.sub(_GAP, " ".join(line[:_LONGEST].split()))

    def keep_codes(number: re.Match[str]) -> str:
        return number[0] if _BEFORE_A_CODE.search(text[max(0, number.start() - 12) : number.start()]) else _GAP

    text = _NUMBER.sub(keep_codes, text)
    text = re.sub(r"[|{}]", " ", text)
    return " ".join(re.sub(r"\.\.\.(?:[\W_]*\.\.\.)+", "...", text).split()).strip(" .@/")


def fingerprint(report: Report, writeup_id: str | None, unique: str) -> str:
    """The same for reports of the same error. One with no error and no known cause gets its own, from `unique`."""
    if report.root is None or report.root.is_wrapper:
        return digest("writeup", writeup_id, length=16) if writeup_id else digest("case", unique, length=16)
    root = report.root
    letters = squash(skeleton(root.text))
    # A bare "AssertionError" or "Segmentation fault" is the same error only in the same spot.
    is_generic = len(letters) < len(root.kind) + 12 or root.kind == "signal"
    spot = (report.framework, [(frame.package, frame.function) for frame in root.frames[-1:]]) if is_generic else ()
    return digest("error", letters, spot, length=16)
