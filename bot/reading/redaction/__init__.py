"""Masks credentials, e-mail addresses and home-folder names, and leaves versions and error messages alone.

Every pattern starts with a literal and looks a bounded distance around it, which keeps the time linear.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from bot.reading.redaction.assignments import find_assignments
from bot.reading.redaction.cuts import MASK, Cut
from bot.reading.redaction.personal import find_addresses, find_homes
from bot.reading.redaction.tokens import find_tokens
from bot.reading.repair import ANSI, CONSOLE_WIDTHS

__all__ = ["MASK", "Redacted", "redact"]

# Also colour codes as a repr or JSON spells them, and as they stand once the escape character is lost.
_UNSEEN = re.compile(
    rf"(?:\\x1b|\\033|\\u001b)\[[\d;]{{0,20}}[mK]|{ANSI.pattern}|\[0m|[\ufffd␛←]\[[\d;]{{0,20}}[mK]|[\u200b-\u200f\u2060\ufeff]"
)
_UNSEEN_MARKS = ("[", *"\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")


@dataclass(frozen=True)
class Redacted:
    text: str
    secrets: tuple[str, ...] = ()
    """The kinds of credential found, such as "GitHub token". Addresses and names are not among them."""


def redact(text: str, *, keeps_personal: bool = False) -> Redacted:
    """Mask credentials and, unless `keeps_personal`, personal details. List the kinds of credential found."""
    cuts = list(_credentials_as_seen(text))
    if not keeps_personal:
        cuts += [*find_addresses(text), *find_homes(text, _lowered(text))]
    pieces: list[str] = []
    kinds: dict[str, None] = {}
    done = 0
    for cut in sorted(cuts, key=lambda cut: cut.start):
        if cut.start >= done:
            pieces += [text[done : cut.start], cut.replacement]
            if cut.kind:
                kinds[cut.kind] = None
        done = max(done, cut.end)
    return Redacted("".join(pieces) + text[done:], tuple(kinds))


def _credentials_as_seen(text: str) -> Iterator[Cut]:
    """Searches the text as a terminal showed it: without colour codes, and also with its wrapped lines joined."""
    unseen = [found.span() for found in _UNSEEN.finditer(text)] if any(mark in text for mark in _UNSEEN_MARKS) else []
    shown = _Shortened(text, unseen)
    yield from map(shown.in_original, _credentials(shown.text))
    if breaks := list(_wrapping_breaks(shown.text)):
        joined = _Shortened(shown.text, breaks)
        yield from (shown.in_original(joined.in_original(cut)) for cut in _credentials(joined.text))


def _credentials(text: str) -> Iterator[Cut]:
    yield from find_tokens(text)
    yield from find_assignments(text, _lowered(text))


def _lowered(text: str) -> str:
    return text.replace("İ", "i").lower()  # the one letter whose lower case is longer


def _wrapping_breaks(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while (end := text.find("\n", start)) >= 0:
        stop = end - (text[end - 1 : end] == "\r")
        if stop - start in CONSOLE_WIDTHS:
            yield stop, end + 1
        start = end + 1


class _Shortened:
    """A text with some spans left out, whose offsets can be mapped back."""

    def __init__(self, original: str, left_out: Iterable[tuple[int, int]]) -> None:
        edges = [0, *(edge for span in left_out for edge in span), len(original)]
        self._starts = edges[::2]
        pieces = [original[start:end] for start, end in zip(self._starts, edges[1::2], strict=True)]
        self._offsets = [0, *accumulate(map(len, pieces))][:-1]
        self.text = "".join(pieces)

    def in_original(self, cut: Cut) -> Cut:
        return cut._replace(start=self._original(cut.start), end=self._original(cut.end - 1) + 1)

    def _original(self, offset: int) -> int:
        piece = bisect_right(self._offsets, offset) - 1
        return self._starts[piece] + offset - self._offsets[piece]
