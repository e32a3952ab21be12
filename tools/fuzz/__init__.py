"""Targets for fuzzing our parsers. Each imports its parser late, so that atheris can instrument it."""

from collections.abc import Callable, Iterable

Target = tuple[Callable[[bytes], object], Iterable[str]]
"""What to run, and the texts to start from."""


def as_text(data: bytes) -> str:
    """The fuzzer's bytes as a text."""
    return data.decode(errors="replace")
