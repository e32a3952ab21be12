"""Everything that is kept of one chunk: line hashes, raised messages, names, and the names it uses."""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from knowledge.history import rows
from knowledge.history.chunks import Chunk, parse_chunk
from knowledge.history.declarations import Declarations, Function
from knowledge.history.hashes import line_hash, raise_line_hash, scope_hash
from knowledge.history.lines import ChunkLines
from knowledge.history.messages import deprecations, message_hash, raised_parts
from knowledge.history.rows import Fact

MODULE_SCOPE = "<module>"
_ATTRIBUTE_CHAIN = re.compile(rb"(?<![\w.\"'`/])(?!self\.)[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+")
_INSTANCE_ATTRIBUTE = re.compile(rb"\bself\.(\w+)(?:: [^=\n]+)? = ")
_MAKES_NAMES = re.compile(rb"globals\(\)|sys\.modules\[__name__\]| exec\(|_init_api\(|init_ffi_api\(")
_TOP_LEVEL_LINE = re.compile(rb"\n(?=\w)")
_QUOTED_NAME = re.compile(rb"""["'](\w+)["']""")
_GUARD = re.compile(rb"version|hasattr|getattr|TYPE_CHECKING|_[gl][te]_?\d|_[GL][TE]_?\d", re.IGNORECASE)
_NOTICE = re.compile(rb"deprecat|renamed", re.IGNORECASE)


@dataclass
class Analysis:
    lines: ChunkLines
    code: bytes
    """The chunk with its comment lines and docstrings blanked."""
    is_parsed: bool
    facts: set[Fact] = field(default_factory=set)
    uses: set[tuple[str, str]] = field(default_factory=set)
    """The level and the spelling of each dotted name. An imported one starts with `:`, and needs no resolving."""
    quoted: set[str] = field(default_factory=set)
    raise_hashes: set[int] = field(default_factory=set)


def analyze(chunk: Chunk, declarations: Declarations) -> Analysis:
    """Reads a chunk. One that does not parse still gives its line hashes."""
    walker = _Walker(chunk, declarations)
    tree = parse_chunk(chunk)
    try:
        facts = set(declarations.read(tree)) if tree else set()
        walker.walk(tree.body if tree else [], rows.ON_IMPORT)
    except RecursionError:
        tree, facts = None, set()
    code = b"\n".join(walker.lines)
    name = _name(tree, chunk)
    scopes = walker.scopes if tree else bytes(len(walker.lines))
    hashes = bytes(byte for line in walker.lines for byte in line_hash(line))
    lines = ChunkLines(name, hashes, bytes(scopes), tuple(walker.messages))
    analysis = Analysis(lines, code, tree is not None, facts, walker.uses, raise_hashes=walker.raise_hashes)
    if not tree or _MAKES_NAMES.search(code):
        facts.add((rows.MODULE + declarations.module, rows.DYNAMIC))
    if chunk.owner:
        key = f"{rows.CLASS}{declarations.module}:{chunk.owner}"
        facts.update((key, rows.INSTANCE + found.decode()) for found in _INSTANCE_ATTRIBUTE.findall(code))
    # A class's last chunk runs on into the module's own statements.
    outside = b"".join(_TOP_LEVEL_LINE.split(code, 1)[1:]) if chunk.owner else code
    analysis.quoted = {found.decode() for found in _QUOTED_NAME.findall(outside)} - _refused(tree)
    if tree and _NOTICE.search(code):
        facts.update((rows.REPLACED + old, f"{new} {name}") for old, new in deprecations(tree, name))
    for line, level in zip(walker.lines, walker.levels, strict=True):
        if b"." in line and not line.lstrip().startswith((b"from ", b"import ")):
            analysis.uses.update(
                (level, chain.decode()) for chain in _ATTRIBUTE_CHAIN.findall(line.partition(b" #")[0])
            )
    return analysis


def _refused(tree: ast.Module | None) -> set[str]:
    """The names that a table of deprecations gives a message and no value, as in `"old": ("was removed", None)`."""
    tables = (getattr(statement, "value", None) for statement in (tree.body if tree else ()))
    refused = set()
    for table in (table for table in tables if isinstance(table, ast.Dict)):
        for entry in zip(table.keys, table.values, strict=True):
            match entry:
                case ast.Constant(str(name)), ast.Tuple([ast.Constant(str()) | ast.JoinedStr(), ast.Constant(None)]):
                    refused.add(name)
    return refused


def _name(tree: ast.Module | None, chunk: Chunk) -> str:
    first = tree.body[0] if tree and tree.body else None
    if isinstance(first, ast.ClassDef) and chunk.owner:
        return f"{chunk.owner}.{getattr(first.body[0], 'name', '')}"
    return first.name if isinstance(first, Function | ast.ClassDef) else MODULE_SCOPE


class _Walker:
    """Visits statements only, which is several times quicker than visiting every node."""

    def __init__(self, chunk: Chunk, declarations: Declarations) -> None:
        self.declarations = declarations
        self.lines = [b"" if line.lstrip().startswith(b"#") else line for line in chunk.text.split(b"\n")]
        self.scopes = bytearray([scope_hash(MODULE_SCOPE)]) * len(self.lines)
        self.levels = [rows.ON_IMPORT] * len(self.lines)
        self.messages: list[tuple[int, int]] = []
        self.raise_hashes: set[int] = set()
        self.uses: set[tuple[str, str]] = set()
        self.variables: dict[str, ast.expr] = {}

    def walk(self, body: Iterable[ast.stmt], level: str) -> None:
        for statement in body:
            match statement:
                case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                    span = self._span(statement.body[0], statement)
                    self.scopes[span] = bytes([scope_hash(statement.name)]) * (span.stop - span.start)
                    runs_now = isinstance(statement, ast.ClassDef) or level == rows.GUARDED
                    self._enter(statement.body, level if runs_now else rows.ON_CALL)
                case ast.If():
                    test = b" ".join(self.lines[self._span(statement.test, statement.test)])
                    self._enter([*statement.body, *statement.orelse], rows.GUARDED if _GUARD.search(test) else level)
                case ast.Try():
                    fallbacks = [inner for handler in statement.handlers for inner in handler.body]
                    self._enter([*statement.body, *fallbacks], rows.GUARDED if fallbacks else level)
                    self.walk([*statement.orelse, *statement.finalbody], level)
                case ast.For() | ast.AsyncFor() | ast.While():
                    self.walk([*statement.body, *statement.orelse], level)
                case ast.With() | ast.AsyncWith():
                    self.walk(statement.body, level)
                case ast.Match():
                    self.walk([inner for case in statement.cases for inner in case.body], level)
                case _:
                    self._read_simple(statement, level)

    def _read_simple(self, statement: ast.stmt, level: str) -> None:
        match statement:
            case ast.Expr(ast.Constant(str())):
                span = self._span(statement, statement)
                if not self.lines[span.start][: statement.col_offset].strip():
                    self.lines[span] = [b""] * (span.stop - span.start)
            case ast.Assign([ast.Name(name)], value):
                self.variables[name] = value
            case ast.Raise() | ast.Assert():
                span = self._span(statement, statement)
                if (message := message_hash(raised_parts(statement, self.variables))) is not None:
                    self.messages += [(line, message) for line in {span.start, span.stop - 1}]
                    self.raise_hashes.add(message)
                if not self.lines[span.start].rstrip().endswith(b"("):
                    self.raise_hashes.add(raise_line_hash(self.lines[span.start]))
            case ast.Import(names):
                self.uses.update((level, f":{alias.name}") for alias in names)
            case ast.ImportFrom(str(module), names, 0):
                self.uses.update((level, f":{module}.{alias.name}".removesuffix(".*")) for alias in names)

    def _enter(self, body: list[ast.stmt], level: str) -> None:
        span = self._span(body[0], body[-1])
        self.levels[span] = [level] * (span.stop - span.start)
        self.walk(body, level)

    def _span(self, first: ast.stmt | ast.expr, last: ast.stmt | ast.expr) -> slice:
        start = min([first.lineno, *(node.lineno for node in getattr(first, "decorator_list", ()))])
        stop = min((last.end_lineno or last.lineno) - 1, len(self.lines))
        return slice(min(max(start - 2, 0), stop), stop)
