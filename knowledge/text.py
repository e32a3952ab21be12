"""Small facts about text that every reader of a community's material needs."""

import re
import unicodedata
from collections.abc import Iterator

CHINESE = re.compile(r"[\u4e00-\u9fff]")
_UNPRINTABLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]"
)
_FENCE = re.compile(r"\s*(```|~~~)")
# Brackets belong to an address only in pairs, as in Wikipedia's. Chinese punctuation ends one.
URL = re.compile(
    r"https?://(?:[^\s<>\"`()\[\]\u3000-\u303f\uff00-\uffef“”]|\([^\s()<>]{0,100}\))+(?<![.,;:!?*'])", re.IGNORECASE
)


def printable(text: str) -> str:
    """Drop the colour codes, controls and odd spaces that copying from a terminal or a web page brings."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).replace("\xa0", " ")


def marked_lines(text: str) -> Iterator[tuple[str, bool]]:
    """Yield each line, and whether it belongs to a fenced block."""
    is_open = False
    for line in text.split("\n"):
        is_fence = bool(_FENCE.match(line))
        yield line, is_open or is_fence
        is_open ^= is_fence


def has_open_fence(text: str) -> bool:
    """Whether the text ends inside a fenced block."""
    return sum(1 for line in text.split("\n") if _FENCE.match(line)) % 2 == 1


def find_urls(text: str) -> tuple[str, ...]:
    """Return the web addresses in a text, each once."""
    return tuple(dict.fromkeys(URL.findall(text)))
