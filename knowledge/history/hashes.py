"""Hashes of source lines, function names and messages. They ignore the punctuation that forums damage."""

import re
import string
from zlib import crc32

_NOT_ALPHANUMERIC = bytes(set(range(256)) - set((string.ascii_letters + string.digits).encode()))
_WORD = re.compile(r"[a-z]{2,}")
HEAD_LENGTH = 20
MESSAGE_WORDS = 3


def letters(line: bytes) -> bytes:
    """Only the ASCII letters and digits of a line."""
    return line.translate(None, _NOT_ALPHANUMERIC)


def line_hash(line: bytes) -> tuple[int, int]:
    """A byte for the line's start, which survives truncation, and a byte for all of it. Zero means no code."""
    kept = letters(line)
    if not kept:
        return 0, 0
    return crc32(kept[:HEAD_LENGTH]) % 255 + 1, crc32(kept) >> 24


def raise_line_hash(line: bytes) -> int:
    """The key under which the file that has this `raise` line is found."""
    return crc32(letters(line))


def scope_hash(function: str) -> int:
    """A byte for the name that a frame gives after `in`."""
    return crc32(letters(function.encode(errors="replace"))) % 255 + 1


def phrase_hashes(text: str) -> list[int]:
    """A hash for each run of three words, in order."""
    words = _WORD.findall(text.lower())
    runs = (words[start : start + MESSAGE_WORDS] for start in range(len(words) - MESSAGE_WORDS + 1))
    return [crc32(" ".join(run).encode()) for run in runs]
