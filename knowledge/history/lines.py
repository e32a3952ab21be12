"""Every version of one file as hashes: what stands at a line number in each release."""

import json
import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from knowledge.history.release import read_mask, write_mask

_SECTIONS = struct.Struct("<7I")
_MOST_PLACES = 200


class ChunkLines(NamedTuple):
    name: str
    """`function`, `Class`, `Class.method` or `<module>`."""
    hashes: bytes
    """Two bytes a line, from `line_hash`."""
    scopes: bytes
    """One byte a line, from `scope_hash`. Zero where the chunk did not parse."""
    messages: tuple[tuple[int, int], ...]
    """The offset of each line that raises a message, with the message's hash."""


Versions = Mapping[tuple[ChunkLines, ...], int]


class LineAt(NamedTuple):
    """What stands at one line number in some releases."""

    releases: int
    head: int
    whole: int
    scope: int
    chunk: int
    offset: int
    """From the chunk's first line."""


def pack_lines(versions: Versions) -> bytes:
    """The stored form of a file's versions."""
    ordered = sorted(versions, key=versions.__getitem__)
    # Versions of one function lie side by side, where the compressor finds what they share.
    places: dict[str, int] = {}
    seen = dict.fromkeys(chunk for version in ordered for chunk in version)
    for chunk in seen:
        places.setdefault(chunk.name, len(places))
    chunks = sorted(seen, key=lambda chunk: places[chunk.name])
    numbers = {chunk: number for number, chunk in enumerate(chunks)}
    header = [list(places), [write_mask(versions[version]) for version in ordered], [len(v) for v in ordered]]
    sections = [
        json.dumps(header, separators=(",", ":")).encode(),
        _pack_numbers(np.diff([numbers[chunk] for version in ordered for chunk in version], prepend=0)),
        _pack_numbers(np.diff([places[chunk.name] for chunk in chunks], prepend=0)),
        _pack_numbers([len(chunk.scopes) for chunk in chunks]),
        np.array([n for c in chunks for n in (len(c.messages), *(n for m in c.messages for n in m))], "<u4").tobytes(),
        b"".join(chunk.scopes for chunk in chunks),
        b"".join(chunk.hashes for chunk in chunks),
    ]
    compressor = zlib.compressobj(9, wbits=-15)
    parts = [_SECTIONS.pack(*map(len, sections)) + b"".join(sections[:-1]), sections[-1]]
    start = compressor.compress(parts[0]) + compressor.flush(zlib.Z_BLOCK)
    return start + compressor.compress(parts[1]) + compressor.flush()


def _pack_numbers(numbers: Iterable[int]) -> bytes:
    """Byte by byte across all numbers, since their high bytes are alike."""
    return np.fromiter(numbers, "<i4").view(np.uint8).reshape(-1, 4).T.tobytes()


def _unpack_numbers(data: bytes) -> np.ndarray:
    return np.frombuffer(data, np.uint8).reshape(4, -1).T.copy().view("<i4").ravel()


class FileLines:
    def __init__(self, packed: bytes) -> None:
        data = zlib.decompress(packed, wbits=-15)
        edges = np.cumsum([_SECTIONS.size, *_SECTIONS.unpack_from(data)]).tolist()
        header, order, names, lengths, messages, self._scopes, self._hashes = (data[a:b] for a, b in pairwise(edges))
        self._names, masks, counts = json.loads(header)
        self._masks = [read_mask(mask) for mask in masks]
        self._order = _unpack_numbers(order).cumsum()
        self._name_numbers = _unpack_numbers(names).cumsum()
        self._messages = np.frombuffer(messages, "<u4")
        self._message_starts: list[int] = []
        sizes = _unpack_numbers(lengths)
        self._starts = np.concatenate(([0], sizes.cumsum()))
        # All versions are laid end to end, so one search finds a line number in each of them.
        self._ends = np.concatenate(([0], sizes[self._order].cumsum()))
        self._version_edges = np.cumsum([0, *counts])
        self._version_starts = self._ends[self._version_edges]
        self.releases = sum(self._masks)

    def at(self, line: int) -> list[LineAt]:
        """What each version that is long enough has at a line number, counted from 1."""
        wanted = self._version_starts[:-1] + (line - 1)
        versions = np.flatnonzero(wanted < self._version_starts[1:]) if line > 0 else np.array([], int)
        places = np.searchsorted(self._ends, wanted[versions], "right") - 1
        chunks, offsets = self._order[places], wanted[versions] - self._ends[places]
        columns = (versions.tolist(), chunks.tolist(), offsets.tolist(), (self._starts[chunks] + offsets).tolist())
        hashes = self._hashes
        return [
            LineAt(self._masks[version], hashes[2 * index], hashes[2 * index + 1], self._scopes[index], chunk, offset)
            for version, chunk, offset, index in zip(*columns, strict=True)
        ]

    def find(self, head: int, whole: int, scope: int | None) -> list[LineAt]:
        """Where a line stands in any version, whatever its number."""
        indexes = np.flatnonzero(np.frombuffer(self._hashes, "<u2") == head | whole << 8).tolist()
        in_scope = [index for index in indexes if scope in (None, self._scopes[index])]
        return [self._place(index) for index in in_scope[-_MOST_PLACES:]]

    def raising(self, message: int) -> list[LineAt]:
        """The first lines of the statements that raise a message, in any version."""
        firsts = (
            (chunk, min((offset for offset, hashed in self.messages(chunk) if hashed == message), default=None))
            for chunk in range(len(self._name_numbers))
        )
        return [self._place(int(self._starts[chunk]) + offset) for chunk, offset in firsts if offset is not None]

    def line_number(self, place: LineAt, position: int) -> int | None:
        """The number of a line in the release at a position, if that release has it."""
        for version, mask in enumerate(self._masks):
            first, stop = self._version_edges[version : version + 2]
            if mask >> position & 1 and (found := np.flatnonzero(self._order[first:stop] == place.chunk)).size:
                return int(self._ends[first + found[0]] - self._ends[first]) + place.offset + 1
        return None

    def _place(self, index: int) -> LineAt:
        chunk = int(np.searchsorted(self._starts, index, "right")) - 1
        versions = np.searchsorted(self._version_edges, np.flatnonzero(self._order == chunk), "right") - 1
        releases = sum(self._masks[version] for version in set(versions.tolist()))
        head, whole = self._hashes[2 * index : 2 * index + 2]
        return LineAt(releases, head, whole, self._scopes[index], chunk, index - int(self._starts[chunk]))

    def name(self, chunk: int) -> str:
        """The function, class or method that a chunk starts with."""
        return str(self._names[self._name_numbers[chunk]])

    def messages(self, chunk: int) -> tuple[tuple[int, int], ...]:
        """The offsets at which a chunk raises messages, with their hashes."""
        if not self._message_starts:
            numbers, start = self._messages.tolist(), 0
            starts = []
            while start < len(numbers):
                starts.append(start)
                start += 1 + 2 * numbers[start]
            self._message_starts = starts
        start = self._message_starts[chunk]
        pairs = self._messages[start + 1 : start + 1 + 2 * int(self._messages[start])].tolist()
        return tuple(zip(pairs[::2], pairs[1::2], strict=True))

    def versions(self) -> Iterator[tuple[tuple[ChunkLines, ...], int]]:
        """What `pack_lines` was given."""
        chunks = [
            ChunkLines(self.name(number), self._hashes[2 * a : 2 * b], self._scopes[a:b], self.messages(number))
            for number, (a, b) in enumerate(pairwise(self._starts.tolist()))
        ]
        for mask, (start, stop) in zip(self._masks, pairwise(self._version_edges.tolist()), strict=True):
            yield tuple(chunks[number] for number in self._order[start:stop].tolist()), mask
