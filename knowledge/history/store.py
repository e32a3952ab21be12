"""A history file: SQLite, with rows in sorted, compressed blocks, so that a look-up reads a few kilobytes."""

import json
import sqlite3
import threading
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any

from knowledge.history.release import HistoryError, read_mask, write_mask
from knowledge.history.rows import Row

FORMAT = 1
SUFFIX = ".history"
_BLOCK_BYTES = 32_000
_SCHEMA = f"""
    pragma page_size = 1024; pragma journal_mode = off; pragma synchronous = off; pragma user_version = {FORMAT};
    create table about (json text);
    create table blocks (first_key text primary key, data blob);
    create table files (path text primary key, data blob);
    create temp table staged (key text, row blob);
"""


def _encode(row: Mapping[str, int]) -> bytes:
    groups = defaultdict(list)
    for entry, mask in sorted(row.items()):
        groups[mask].append(entry)
    return json.dumps(
        {write_mask(mask): group for mask, group in groups.items() if mask}, separators=(",", ":")
    ).encode()


def _decode(data: bytes) -> Row:
    groups = ((read_mask(mask), entries) for mask, entries in json.loads(data).items())
    return {entry: mask for mask, entries in groups for entry in entries}


class StoreWriter:
    """Takes rows in any order, and the same key any number of times."""

    def __init__(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        self._database = sqlite3.connect(path)
        self._database.executescript(_SCHEMA)

    def add_rows(self, rows: Mapping[str, Mapping[str, int]]) -> None:
        """Adds entries to rows."""
        encoded = ((key, _encode(row)) for key, row in rows.items() if any(row.values()))
        self._database.executemany("insert into staged values (?, ?)", encoded)

    def add_file(self, path: str, lines: bytes) -> None:
        """Stores a file's packed lines."""
        self._database.execute("insert into files values (?, ?)", (path, lines))

    def finish(self, about: Mapping[str, Any]) -> None:
        """Sorts the rows into blocks."""
        self._database.execute("insert into about values (?)", (json.dumps(about, separators=(",", ":")),))
        first, block = "", bytearray()
        for key, row in self._merged():
            if block and len(block) + len(row) > _BLOCK_BYTES:
                self._add_block(first, block)
                block.clear()
            first = first if block else key
            block += b"\n%b\t%b" % (key.encode(), row)
        self._add_block(first, block)
        self._database.commit()
        self._database.execute("vacuum")

    def close(self) -> None:
        """Releases the file, finished or not."""
        self._database.close()

    def _add_block(self, first_key: str, block: bytearray) -> None:
        self._database.execute("insert into blocks values (?, ?)", (first_key, zlib.compress(block)))

    def _merged(self) -> Iterator[tuple[str, bytes]]:
        staged = self._database.execute("select key, row from staged order by key")
        for key, group in groupby(staged, key=lambda pair: pair[0]):
            parts = [row for _, row in group]
            merged: Row = defaultdict(int)
            for entry, mask in (pair for part in parts if len(parts) > 1 for pair in _decode(part).items()):
                merged[entry] |= mask
            yield key, _encode(merged) if merged else parts[0]


class Store:
    """Reads a finished file, from any thread."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        try:
            address = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
            self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
            self._database.execute("pragma cache_size = -128")
            [(version,)] = self._query("pragma user_version")
            if version != FORMAT:
                raise HistoryError(f"{path} has history format {version}, and this release reads format {FORMAT}.")
            self.about: dict[str, Any] = json.loads(self._query("select json from about")[0][0])
        except (sqlite3.Error, IndexError) as error:
            raise HistoryError(f"{path} is not a history file: {error}") from error

    def row(self, key: str) -> Row:
        """A row, which is empty when there is none."""
        wanted = key.encode(errors="replace")
        query = "select data from blocks where first_key <= ? order by first_key desc limit 1"
        for (data,) in self._query(query, wanted.decode()):
            _, found, rest = zlib.decompress(data).partition(b"\n%b\t" % wanted)
            if found:
                return _decode(rest.partition(b"\n")[0])
        return {}

    def rows(self, prefix: str = "") -> Iterator[tuple[str, Row]]:
        """The rows whose keys start with a prefix, in order."""
        start = "coalesce((select max(first_key) from blocks where first_key <= ?1), '')"
        query = f"select data from blocks where first_key between {start} and ?1 || char(1114111) order by first_key"
        wanted = prefix.encode(errors="replace")
        for (data,) in self._query(query, wanted.decode()):
            for line in zlib.decompress(data).split(b"\n")[1:]:
                if line.startswith(wanted):
                    key, _, row = line.partition(b"\t")
                    yield key.decode(), _decode(row)

    def file(self, path: str) -> bytes | None:
        """A file's packed lines."""
        found = self._query("select data from files where path = ?", path.encode(errors="replace").decode())
        return found[0][0] if found else None

    def paths(self) -> list[str]:
        """Every file that any release has."""
        return [path for (path,) in self._query("select path from files order by path")]

    def close(self) -> None:
        """Releases the file."""
        self._database.close()

    def _query(self, query: str, *parameters: str) -> list[Any]:
        with self._lock, closing(self._database.execute(query, parameters)) as cursor:
            return cursor.fetchall()
