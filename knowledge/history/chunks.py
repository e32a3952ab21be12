"""Cuts a source file into functions, methods and what lies between, so that only those that changed are parsed."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

_TOP_LEVEL = re.compile(rb"\n(?=@|def |class |async def )")
_CLASS = re.compile(rb"^class (\w+)", re.MULTILINE)
_METHOD = re.compile(rb"\n(?=    (?:@|def |async def ))")
_METHOD_BY_TWO = re.compile(rb"\n(?=  (?:@|def |async def ))")
_DEFINITION = re.compile(rb"^ *(?:def|class|async def) ", re.MULTILINE)
_NEXT_TOP_LEVEL = re.compile(rb"\n(?=(?:if|try|with|for|while)\b)")
_TYPE_PARAMETERS = re.compile(rb"^(\s*(?:def|class) \w+)\[[^\]\n]*\]", re.MULTILINE)
_PRINT = re.compile(rb"^(\s*)(?:print|exec) [^(\n][^\n]*$", re.MULTILINE)
_ASYNC_AS_NAME = re.compile(rb"\basync\b(?! +(?:def|for|with)\b)")


class Chunk(NamedTuple):
    text: bytes
    """Whole lines, without the last line break."""
    owner: str = ""
    """The class whose body it starts in."""
    closing: bytes = b""
    """What completes a class header whose body is in later chunks."""


def split_source(source: bytes) -> Iterator[Chunk]:
    """The chunks of a file, in order. Their lines add up to the file's."""
    for text in _split(_TOP_LEVEL, source):
        found = _CLASS.search(text) if text.startswith((b"class ", b"@")) else None
        if not found:
            yield Chunk(text)
            continue
        # A block that follows the class may hold definitions at the methods' depth.
        body, *blocks = _split(_NEXT_TOP_LEVEL, text)
        by_two = _METHOD_BY_TWO.search(body)
        header, *methods = _split(_METHOD_BY_TWO if by_two else _METHOD, body)
        yield Chunk(header, closing=(b"\n  pass" if by_two else b"\n    pass") if methods else b"")
        yield from (Chunk(method, found[1].decode()) for method in methods)
        if blocks:
            yield Chunk(b"\n".join(blocks))


def _split(boundary: re.Pattern[bytes], source: bytes) -> Iterator[bytes]:
    """Never cuts inside a long string, or between a decorator and what it decorates."""
    pending: list[bytes] = []
    quotes = 0
    is_decorating = False
    for part in boundary.split(source):
        if not pending:
            is_decorating = part[:8].lstrip().startswith(b"@")
        pending.append(part)
        quotes += part.count(b'"""') + part.count(b"'''")
        is_decorating = is_decorating and (quotes % 2 == 1 or not _DEFINITION.search(part))
        if quotes % 2 == 0 and not is_decorating:
            yield b"\n".join(pending)
            pending = []
    if pending:
        yield b"\n".join(pending)


def parse_chunk(chunk: Chunk) -> ast.Module | None:
    """Its syntax tree, in which the first line is number 2. None when this Python cannot parse it."""
    opening = f"class {chunk.owner}:\n".encode() if chunk.owner else b"\n"
    source = opening + chunk.text + chunk.closing
    for prepare in (bytes, _modernize):
        try:
            return ast.parse(prepare(source).decode(errors="replace"))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return None


def _modernize(source: bytes) -> bytes:
    """Rewrites the commonest syntax of older and newer Pythons, line for line."""
    return _TYPE_PARAMETERS.sub(rb"\1", _PRINT.sub(rb"\1pass", _ASYNC_AS_NAME.sub(b"async_", source)))
