"""The text of one function through the releases of a learned history."""

import ast
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from propcache import cached_property

from knowledge.history import rows
from knowledge.history.chunks import Chunk, parse_chunk
from knowledge.history.history import History
from knowledge.history.messages import raised_parts

_MOST_CONDITIONS = 3


@dataclass(frozen=True)
class Raise:
    offset: int
    """Of its first line, from the function's."""
    last_offset: int
    exception: str
    parts: tuple[str, ...]
    """The fixed stretches of its message."""
    conditions: tuple[str, ...]
    """The headers of the blocks that lead to it, outermost first."""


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
        nodes = (node for node in ast.walk(self._tree) if isinstance(node, ast.stmt))
        spans = [(node.lineno - 2, _header_end(node) - 1) for node in nodes]
        start, stop = max(((a, b) for a, b in spans if a <= offset < b), default=(offset, offset + 1))
        return textwrap.dedent("\n".join(lines[start:stop]))

    @cached_property
    def raises(self) -> list[Raise]:
        """Its `raise` and `assert` statements, but for those that only raise again."""
        return list(_raises(self._tree, (), {}))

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


def _raises(node: ast.AST, conditions: tuple[str, ...], variables: dict[str, ast.expr]) -> Iterator[Raise]:
    match node:
        case ast.Assign([ast.Name(name)], value):
            variables[name] = value
        case ast.Raise(ast.Call(exception)):
            yield _describe(node, ast.unparse(exception).rpartition(".")[2], conditions, variables)
        case ast.Assert(test):
            yield _describe(node, "AssertionError", (*conditions, f"assert {ast.unparse(test)}"), variables)
        case ast.If(test, body, orelse):
            for statement in body:
                yield from _raises(statement, (*conditions, f"if {ast.unparse(test)}:"), variables)
            for statement in orelse:
                yield from _raises(statement, (*conditions, f"if not ({ast.unparse(test)}):"), variables)
        case ast.ExceptHandler(caught, _, body):
            header = f"except {ast.unparse(caught)}:" if caught else "except:"
            for statement in body:
                yield from _raises(statement, (*conditions, header), variables)
        case _ if not isinstance(node, ast.expr):
            for child in ast.iter_child_nodes(node):
                yield from _raises(child, conditions, variables)


def _describe(
    node: ast.Raise | ast.Assert, exception: str, conditions: tuple[str, ...], variables: dict[str, ast.expr]
) -> Raise:
    parts = tuple(raised_parts(node, variables))
    last = node.end_lineno or node.lineno
    return Raise(node.lineno - 2, last - 2, exception, parts, conditions[-_MOST_CONDITIONS:])
