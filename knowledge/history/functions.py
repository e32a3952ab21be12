"""The text of one function through the releases of a learned history."""

import ast
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from propcache import cached_property

from knowledge.history import rows
from knowledge.history.chunks import Chunk, parse_chunk
from knowledge.history.declarations import dotted
from knowledge.history.history import History
from knowledge.history.messages import raised_parts

_MOST_CONDITIONS = 3
_BODIES = ("body", "handlers", "orelse", "finalbody", "cases")
Blocks = tuple[tuple[str, ast.expr | None], ...]
"""Headers, each with the expression that goes in its `{}`."""


@dataclass(frozen=True)
class Raise:
    offset: int
    """Of its first line, from the function's."""
    last_offset: int
    exception: str
    parts: tuple[str, ...]
    """The fixed stretches of its message."""
    blocks: Blocks

    @property
    def conditions(self) -> list[str]:
        """The headers of the innermost blocks that lead to it, outermost first."""
        shown = self.blocks[-_MOST_CONDITIONS:]
        return [header.format(ast.unparse(test) if test else "") for header, test in shown]


@dataclass(frozen=True)
class FunctionVersion:
    path: str
    name: str
    text: str
    """Without comment lines and docstrings, whose lines are blank."""
    releases: int

    def statement(self, offset: int) -> str:
        """The innermost statement at a line, or for a block its header."""
        lines = self.text.split("\n")
        nodes = _statements(self._tree.body)
        spans = [(node.lineno - 2, _header_end(node) - 1) for node in nodes]
        start, stop = max(((a, b) for a, b in spans if a <= offset < b), default=(offset, offset + 1))
        return textwrap.dedent("\n".join(lines[start:stop]))

    @cached_property
    def raises(self) -> list[Raise]:
        """Its `raise` and `assert` statements, but for those that only raise again."""
        return list(_raises(self._tree.body, (), {}))

    @cached_property
    def _tree(self) -> ast.Module:
        owner = self.name.rpartition(".")[0]
        return parse_chunk(Chunk(self.text.encode(), owner)) or ast.Module([], [])


def function_versions(history: History, path: str, name: str) -> list[FunctionVersion]:
    """Every version of `function` or `Class.method`, followed into the file that it moved to."""
    found = _versions(history, path, name, history.every)
    held = 0
    for version in found:
        held |= version.releases
    for definition in history.names.definitions(name.partition(".")[0]) if held else ():
        # A definition that stood beside this one is a namesake.
        if not definition.releases & held:
            stem = definition.module.replace(".", "/")
            for moved in (f"{stem}.py", f"{stem}/__init__.py"):
                found += _versions(history, moved, name, definition.releases)
    return found


def _versions(history: History, path: str, name: str, releases: int) -> list[FunctionVersion]:
    row = history.store.row(f"{rows.SOURCE}{path}:{name}")
    return [FunctionVersion(path, name, text, mask & releases) for text, mask in row.items() if mask & releases]


def _header_end(node: ast.stmt) -> int:
    body: list[ast.stmt] = getattr(node, "body", [])
    return max(node.lineno, body[0].lineno - 1) if body else node.end_lineno or node.lineno


def _children(statement: ast.AST) -> list[Any]:
    """The statements and `except` or `case` clauses directly inside a statement."""
    return [child for field in _BODIES for child in getattr(statement, field, ())]


def _statements(body: list[Any]) -> Iterator[ast.stmt]:
    for node in body:
        yield from [node] if isinstance(node, ast.stmt) else []
        yield from _statements(_children(node))


def _raises(body: list[Any], blocks: Blocks, variables: dict[str, ast.expr]) -> Iterator[Raise]:
    for node in body:
        match node:
            case ast.Assign([ast.Name(name)], value):
                variables[name] = value
            case ast.Raise(ast.Call(exception)):
                yield _describe(node, dotted(exception).rpartition(".")[2], blocks, variables)
            case ast.Assert(test):
                yield _describe(node, "AssertionError", (*blocks, ("if not ({}):", test)), variables)
            case ast.If(test, taken, otherwise):
                yield from _raises(taken, (*blocks, ("if {}:", test)), variables)
                yield from _raises(otherwise, (*blocks, ("if not ({}):", test)), variables)
            case ast.ExceptHandler(caught, _, handling):
                yield from _raises(handling, (*blocks, ("except {}:" if caught else "except:", caught)), variables)
            case _:
                yield from _raises(_children(node), blocks, variables)


def _describe(node: ast.Raise | ast.Assert, exception: str, blocks: Blocks, variables: dict[str, ast.expr]) -> Raise:
    last = node.end_lineno or node.lineno
    return Raise(node.lineno - 2, last - 2, exception, tuple(raised_parts(node, variables)), blocks)
