"""The names that a chunk's statements give to its module and classes."""

import ast
import re
from collections.abc import Iterable, Iterator
from importlib.util import resolve_name

from knowledge.history import rows
from knowledge.history.rows import Fact

Function = ast.FunctionDef | ast.AsyncFunctionDef
_LAZY_TABLE = re.compile(r"import_structure|submod_attrs|lazy_imports", re.IGNORECASE)
_RENAMING = re.compile(r"deprecat|renam|legacy|alias", re.IGNORECASE)
_DOTTED = re.compile(r"[A-Za-z_]\w*(?:\.\w+)*", re.ASCII)


class Declarations:
    def __init__(self, module: str, is_package: bool) -> None:
        self.module = module
        self.package = module if is_package else module.rpartition(".")[0]

    def read(self, tree: ast.Module) -> Iterator[Fact]:
        """The rows' entries for a parsed chunk."""
        for block in tree.body:
            for tried in block.body if isinstance(block, ast.Try) and _carries_on(block) else ():
                if isinstance(tried, ast.ImportFrom):
                    yield from ((rows.MODULE + self.module, rows.OPTIONAL + entry) for entry in self._entries(tried))
        for statement in run_on_import(tree.body):
            yield from ((rows.MODULE + self.module, entry) for entry in self._entries(statement))
            if isinstance(statement, Function | ast.ClassDef):
                yield rows.DEFINED + statement.name, self.module
                yield from self._exports(statement)
            if isinstance(statement, ast.ClassDef):
                yield from ((f"{rows.CLASS}{self.module}:{statement.name}", entry) for entry in _members(statement))

    def origin(self, statement: ast.ImportFrom) -> str:
        """The absolute name of the module that is imported from, or nothing for an import past the top."""
        return self._absolute("." * statement.level + (statement.module or ""))

    def _absolute(self, module: str) -> str:
        try:
            return resolve_name(module, self.package)
        except ImportError:
            return ""

    def _entries(self, statement: ast.stmt) -> Iterator[str]:
        match statement:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                yield _signature(statement)
            case ast.ClassDef():
                yield f"{statement.name}:"
            case ast.Import():
                for alias in statement.names:
                    top = alias.name.partition(".")[0]
                    yield f"{alias.asname or top}={alias.name if alias.asname else top}:"
            case ast.ImportFrom() if (origin := self.origin(statement)) not in ("", "__future__"):
                for alias in statement.names:
                    yield rows.STAR + origin if alias.name == "*" else _imported(alias.asname, origin, alias.name)
            case ast.Assign([ast.Name("__all__")], value) | ast.AugAssign(ast.Name("__all__"), _, value):
                yield from _listed(value)
            case ast.AnnAssign(ast.Name("__all__"), _, ast.expr() as value):
                yield from _listed(value)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("__all__"), "extend" | "append"), [value])):
                yield from _listed(value)
            case ast.Expr(ast.Call(ast.Name("setattr"), [ast.Name("_current_module"), ast.Constant(str(name)), _])):
                yield from [name] if name.isidentifier() else []
            case ast.Assign([ast.Subscript(ast.Name(table), key)], value) if _LAZY_TABLE.search(table):
                yield from self._lazy(key, value)
            case ast.Expr(ast.Call(ast.Attribute(ast.Subscript(ast.Name(table), key), "extend" | "append"), [value])):
                yield from self._lazy(key, value) if _LAZY_TABLE.search(table) else ()
            case ast.Assign() | ast.AnnAssign():
                yield from self._assignment(statement)
            case ast.Delete():
                yield from (rows.DELETED + target.id for target in statement.targets if isinstance(target, ast.Name))

    def _assignment(self, statement: ast.Assign | ast.AnnAssign) -> Iterator[str]:
        target = dotted(statement.value)
        for name in _assigned(statement):
            yield f"{name}={self.module}:{target}" if target and target.partition(".")[0] != name else name
            if isinstance(statement.value, ast.Dict) and _LAZY_TABLE.search(name):
                for key, value in zip(statement.value.keys, statement.value.values, strict=True):
                    yield from self._lazy(key, value)

    def _lazy(self, key: ast.expr | None, names: ast.expr) -> Iterator[str]:
        """One line of a table from submodules to the names that they provide on first use."""
        if isinstance(key, ast.Constant) and isinstance(key.value, str) and _DOTTED.fullmatch(key.value):
            for name in names.elts if isinstance(names, ast.List) else [names]:
                if isinstance(name, ast.Constant) and isinstance(name.value, str) and name.value.isidentifier():
                    yield _imported(None, self._absolute(f".{key.value}"), name.value)

    def _exports(self, definition: Function | ast.ClassDef) -> Iterator[Fact]:
        """Decorators such as `@keras_export("keras.layers.Dense")` publish a definition under other paths."""
        root = self.module.partition(".")[0]
        for decorator in definition.decorator_list:
            if isinstance(decorator, ast.Call) and dotted(decorator.func).endswith("_export"):
                for path in (path for argument in decorator.args for path in strings(argument)):
                    if not _DOTTED.fullmatch(path):
                        continue
                    module, _, name = f"{root}.{path.removeprefix(f'{root}.')}".rpartition(".")
                    if (module, name) != (self.module, definition.name):
                        yield rows.MODULE + module, _imported(name, self.module, definition.name)
                        yield rows.MODULE + module, rows.ITSELF
                        yield rows.MODULE + module, rows.PACKAGE


def run_on_import(body: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements of every branch. Lazy packages list their names under `if TYPE_CHECKING`."""
    for statement in body:
        if isinstance(statement, ast.If):
            if "__main__" not in strings(statement.test):
                yield from run_on_import([*statement.body, *statement.orelse])
        elif isinstance(statement, ast.Try):
            fallbacks = [inner for handler in statement.handlers for inner in handler.body]
            yield from run_on_import([*statement.body, *fallbacks, *statement.orelse, *statement.finalbody])
        elif isinstance(statement, ast.With | ast.For):
            yield from run_on_import(statement.body)
        else:
            yield statement


def dotted(node: ast.expr | None) -> str:
    """`a.b.c` for such an expression, and nothing for any other."""
    if isinstance(node, ast.Attribute):
        owner = dotted(node.value)
        return owner and f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def strings(node: ast.AST) -> list[str]:
    """The string constants under a node."""
    return [inner.value for inner in ast.walk(node) if isinstance(inner, ast.Constant) and isinstance(inner.value, str)]


def _carries_on(block: ast.Try) -> bool:
    return any(not isinstance(handler.body[-1], ast.Raise) for handler in block.handlers)


def _imported(alias: str | None, module: str, name: str) -> str:
    """A trailing `.` stands for the entry's own name, which saves a third of the row."""
    return f"{name}={module}:." if alias in (None, name) else f"{alias}={module}:{name}"


def _listed(value: ast.expr) -> Iterator[str]:
    items = value.elts if isinstance(value, ast.List | ast.Tuple) else [value]
    if not all(isinstance(item, ast.Constant) for item in items):
        yield rows.LISTED
    if not any(isinstance(node, ast.comprehension) for node in ast.walk(value)):
        yield from (rows.LISTED + name for name in strings(value) if name.isidentifier())


def _signature(function: Function) -> str:
    names = [argument.arg for argument in (*function.args.args, *function.args.kwonlyargs)]
    # A decorator may go on taking a keyword that has left the signature.
    for decorator in function.decorator_list:
        if isinstance(decorator, ast.Call) and _RENAMING.search(dotted(decorator.func)):
            names += [name for name in strings(decorator) if name.isidentifier() and name not in names]
    names += [rows.STAR] if function.args.kwarg else []
    return f"{function.name}({','.join(name for name in names if name not in ('self', 'cls'))})"


def _members(definition: ast.ClassDef) -> Iterator[str]:
    yield rows.ITSELF
    for base in definition.bases:
        if name := dotted(base.value if isinstance(base, ast.Subscript) else base):
            yield rows.BASE + name
    for decorator in definition.decorator_list:
        if dotted(decorator.func if isinstance(decorator, ast.Call) else decorator).endswith("dataclass"):
            yield rows.FIELD
    for statement in run_on_import(definition.body):
        if isinstance(statement, Function):
            yield _signature(statement)
        elif isinstance(statement, ast.ClassDef):
            yield statement.name
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            mark = rows.FIELD if isinstance(statement, ast.AnnAssign) else ""
            yield from (mark + name for name in _assigned(statement))


def _assigned(statement: ast.Assign | ast.AnnAssign) -> list[str]:
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    flat = [part for target in targets for part in (target.elts if isinstance(target, ast.Tuple) else [target])]
    return [target.id for target in flat if isinstance(target, ast.Name)]
