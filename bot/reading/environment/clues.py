"""Clues to a fact, and how one is chosen when they disagree."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from bot.reading.facts import Fact, Origin


class Weight(IntEnum):
    FAINT = 1  # usually right, such as "core dumped" for Linux, or a version that is said to work
    IMPLIED = 2  # a path or a library's name
    MENTIONED = 3  # in a sentence
    LABELLED = 4  # a filled template, or a tool's account of the machine
    RUNNING = 5  # the failing process's account of itself


FAINT, IMPLIED, MENTIONED, LABELLED, RUNNING = Weight


class Clue(NamedTuple):
    field: str
    """A fact's name, or `packages.<name>`."""
    value: str
    weight: Weight
    start: int
    end: int
    framework: str | None = None
    """It counts only when the report is about this framework: PyTorch's own CUDA is not Paddle's."""


def choose(clues: Sequence[Clue], text: str) -> Fact:
    """Choose the clue of greatest weight; among equals, one that a path confirms, then the first."""
    implied = {clue.value for clue in clues if clue.weight == Weight.IMPLIED}
    best = max(clues, key=lambda clue: (clue.weight, _is_borne_out(clue.value, implied), -clue.start))
    origin = Origin.STATED if best.weight >= Weight.MENTIONED else Origin.INFERRED
    # "3.8" in a sentence and "3.8.11" in a banner are one version.
    finer = [clue for clue in clues if clue.value.startswith(best.value + ".") and clue.weight > Weight.FAINT]
    best = max(finer, key=lambda clue: (clue.weight, -clue.start), default=best)
    return Fact(best.value, origin, " ".join(text[best.start : min(best.end, best.start + 120)].split()))


def _is_borne_out(value: str, implied: set[str]) -> bool:
    return value in implied or value.rpartition(".")[0] in implied
