"""Splits a JSON or JSON Lines file into records, so that one bad record does not cost the others."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from knowledge.skipped import Skipped

MAX_LINE_CHARS = 16_000_000
MAX_DOCUMENT_BYTES = 256_000_000
_MAX_SYNTAX_ERRORS = 50
_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]\ufeff]*")
_UNDECODED_BYTE = re.compile(r"[\udc80-\udcff]")
_NOT_UNICODE = "not UTF-8 or UTF-16; save the file as UTF-8"


@dataclass(frozen=True, slots=True)
class Record:
    """One JSON value, the place where it starts, and the share of its file that has been read with it."""

    value: Any
    where: str
    share: float


def read_records(path: Path) -> Iterator[Record | Skipped]:
    """Yield each line of a JSON Lines file, or each value of a JSON document, with top-level lists taken apart."""
    try:
        with path.open("rb") as raw:
            encoding = json.detect_encoding(raw.read(4))
        size = path.stat().st_size
        with path.open(encoding=encoding, errors="surrogateescape") as file:
            is_lines = _is_json_lines(file)
            file.seek(0)
            if is_lines:
                yield from _read_lines(file, path, size)
            elif size > MAX_DOCUMENT_BYTES:
                yield Skipped(str(path), f"one JSON document of over {MAX_DOCUMENT_BYTES // 10**6} MB; export less")
            else:
                yield from _read_document(file.read(), path)
    except OSError as error:
        yield Skipped(str(path), "cannot be opened", error.strerror or "")
    except UnicodeError:
        yield Skipped(str(path), _NOT_UNICODE)


def _is_json_lines(file: TextIO) -> bool:
    lines = (line.rstrip() for line in iter(lambda: file.readline(MAX_LINE_CHARS), "") if line.strip())
    for line in islice(lines, 5):
        if line.strip() in ("{", "[") or line.startswith("[{"):
            return False
        if line.lstrip().startswith("{") and line.endswith("}") and not line.startswith("    "):
            return True
    return False


def _read_lines(file: TextIO, path: Path, size: int) -> Iterator[Record | Skipped]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARS), ""), 1):
        where = f"{path}:{number}"
        if len(line) == MAX_LINE_CHARS and not line.endswith("\n"):
            while line and not line.endswith("\n"):
                line = file.readline(MAX_LINE_CHARS)
            yield Skipped(where, f"a line of over {MAX_LINE_CHARS // 10**6} million characters")
        elif _UNDECODED_BYTE.search(line):
            yield Skipped(where, _NOT_UNICODE)
        else:
            line, end = line.rstrip(), 0
            try:
                # `gh api graphql --paginate` prints its pages on one line.
                while (start := _skip_between(line, end)) < len(line):
                    value, end = _DECODER.raw_decode(line, start)
                    yield Record(value, where, file.buffer.tell() / size)
            except (ValueError, RecursionError) as error:
                yield _unparsed(where, error)


def _read_document(text: str, path: Path) -> Iterator[Record | Skipped]:
    """Brackets and commas between records are passed over, since `gh api --paginate` prints one list after another."""
    end = counted = errors = count = 0
    line = 1
    while (start := _skip_between(text, end)) < len(text):
        line, counted, count = line + text.count("\n", counted, start), start, count + 1
        where = f"{path}:{line}" + (f" (record {count})" if count > 1 and "\n" not in text[end:start] else "")
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            yield _unparsed(f"{path}:{getattr(error, 'lineno', line)}", error)
            # The next record starts on a line that is indented as this one's is.
            indent = text[text.rfind("\n", 0, start) + 1 : start]
            end, errors = text.find(f"\n{indent}{{", start), errors + 1
            if errors == _MAX_SYNTAX_ERRORS:
                yield Skipped(where, f"the rest of a file with {_MAX_SYNTAX_ERRORS} syntax errors")
            if end < 0 or errors == _MAX_SYNTAX_ERRORS:
                return
        else:
            is_undecoded = _UNDECODED_BYTE.search(text, start, end)
            yield Skipped(where, _NOT_UNICODE) if is_undecoded else Record(value, where, end / len(text))


def _skip_between(text: str, position: int) -> int:
    between = _BETWEEN_RECORDS.match(text, position)
    return between.end() if between else position


def _unparsed(where: str, error: Exception) -> Skipped:
    if isinstance(error, RecursionError):
        return Skipped(where, "JSON nested too deeply")
    detail = (
        f"{error.msg.removesuffix(' at')} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
    )
    return Skipped(where, "not valid JSON", detail)
