"""The messages that source code raises, and the successors that its deprecation notices name."""

import ast
import re
from collections.abc import Iterator, Mapping

from knowledge.history.declarations import dotted
from knowledge.history.hashes import phrase_hashes

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[-.\d]*[sdrfi]")
_NAME = r"[A-Za-z_][\w.]*\w"
# A plain word is a name only in quotes; one with an underscore, a dot or an inner capital is one anywhere.
_CODE = rf"(?:[`'\"]+~?({_NAME})(?:\(\)|=[^`'\"]*)?[`'\"]+|\b((?=\w*(?:_|\.\w|[a-z][A-Z])){_NAME}))"
_OLD = re.compile(
    rf"{_CODE}(?: \w+){{0,3}}? (?:is|are|has been|have been|was|will be) (?:now |being )?(?:deprecated|renamed|removed)"
)
_NEW = re.compile(
    r"(?:\b[Uu]se|\busing|in favou?r of|renamed(?: to)?|replaced (?:by|with)|moved to|[Ss]witch to)"
    rf"(?: the)?(?: argument| parameter| function| method| class)? {_CODE}"
)
_NOTICE = re.compile(r"deprecated|renamed|removed", re.IGNORECASE)


def literal_parts(node: ast.expr | None, variables: Mapping[str, ast.expr]) -> list[str]:
    """The fixed stretches of a message, in order. `variables` holds what names were last assigned."""
    match node:
        case ast.Constant(str(text)):
            return [part for part in _PLACEHOLDER.split(text) if part.strip()]
        case ast.JoinedStr(values):
            return [part for value in values for part in literal_parts(value, {})]
        case ast.BinOp(left, ast.Add(), right):
            return literal_parts(left, variables) + literal_parts(right, variables)
        case ast.BinOp(template, ast.Mod(), _) | ast.Call(ast.Attribute(template, "format" | "strip")):
            return literal_parts(template, variables)
        case ast.Name(name) if name in variables:
            return literal_parts(variables[name], {})
    return []


def raised_parts(statement: ast.Raise | ast.Assert, variables: Mapping[str, ast.expr]) -> list[str]:
    """The fixed stretches of the message of a `raise` or an `assert`."""
    if isinstance(statement, ast.Assert):
        return literal_parts(statement.msg, variables)
    arguments = statement.exc.args if isinstance(statement.exc, ast.Call) else []
    return next((parts for argument in arguments if (parts := literal_parts(argument, variables))), [])


def message_hash(parts: list[str]) -> int | None:
    """The hash of a message's first three fixed words in a row."""
    return next((hashes[0] for part in parts if (hashes := phrase_hashes(part))), None)


def deprecations(tree: ast.AST, function: str) -> Iterator[tuple[str, str]]:
    """The bare names that notices call deprecated, each with its successor or with nothing."""
    for node in ast.walk(tree):
        if not isinstance(node, ast.Call):
            continue
        named = {keyword.arg: keyword.value for keyword in node.keywords}
        old, new = named.get("old_name", node.args[0] if node.args else None), named.get("new_name")
        if isinstance(old, ast.Constant) and isinstance(new, ast.Constant) and "deprecat" in dotted(node.func):
            if all(isinstance(name, str) and name.isidentifier() for name in (old.value, new.value)):
                yield str(old.value), str(new.value)
            continue
        text = "…".join(part for value in (*node.args, *named.values()) for part in literal_parts(value, {}))[:600]
        if _NOTICE.search(text):
            yield from _read_notice(text, function)


def _read_notice(text: str, function: str) -> Iterator[tuple[str, str]]:
    subject = _OLD.search(text)
    if subject:
        old = (subject[1] or subject[2]).rpartition(".")[2]
    elif re.match(r"This (?:function|method|class) ", text):
        old = function.removesuffix(".__init__").rpartition(".")[2]
    else:
        return
    successor = _NEW.search(text, subject.start() if subject else 0)
    new = (successor[1] or successor[2]) if successor else ""
    if old and new != old:
        yield old, new
