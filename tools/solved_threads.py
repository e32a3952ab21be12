"""The solved threads in tests/accuracy, and the labels of the answers to them. docs/accuracy.md describes both."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parents[1] / "tests" / "accuracy"
GRADES = {"right": 1.0, "partly": 0.5, "wrong": 0.0}


@dataclass(frozen=True)
class SolvedThread:
    id: str
    language: str
    text: str
    truth: str
    """What turned out to be the cause and the fix."""
    expect: str
    """A regular expression that a reply with that fix is likely to match."""
    grades: dict[str, float]
    """By answer id. Only training threads have any."""

    @property
    def repository(self) -> str:
        return self.id.partition("#")[0]


def read_solved_threads(part: str) -> list[SolvedThread]:
    """Read `training` or `held_out`."""
    labels = {row["id"]: row for row in _rows(FOLDER / "labels.jsonl")}
    return [
        SolvedThread(
            row["id"],
            row["lang"],
            row["text"],
            row["truth"],
            row["expect"],
            {answer: grade for name, grade in GRADES.items() for answer in labels.get(row["id"], {}).get(name, ())},
        )
        for path in sorted((FOLDER / "threads" / part).glob("*.jsonl"))
        for row in _rows(path)
    ]


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)
