"""Checks, without running it, that a proof looks at its result."""

import ast
from collections.abc import Iterator

from knowledge.writeup import Proof


def weak_proof(proof: Proof) -> Iterator[str]:
    """Say so if the fixed program asserts nothing that it computed."""
    try:
        program = ast.parse(proof.fixed)
    except SyntaxError as error:
        yield f"the fixed program is not Python: {error.msg} on its line {error.lineno}"
        return
    if not any(_checks_a_value(node) for node in ast.walk(program)):
        yield "the fixed program must assert the result that the user wanted"


def _checks_a_value(node: ast.AST) -> bool:
    if isinstance(node, ast.Assert):
        # A tuple is always true, and so is a test of constants alone.
        return not isinstance(node.test, ast.Tuple) and any(isinstance(part, ast.Name) for part in ast.walk(node.test))
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr.startswith("assert_")
