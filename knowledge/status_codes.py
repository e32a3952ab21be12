"""What exit codes, signals and the error codes of NVIDIA's libraries mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from knowledge.files import DATA, read_yaml
from knowledge.writeup import Language


@dataclass(frozen=True)
class Status:
    name: str
    code: int | None
    meaning: Mapping[Language, str]
    step: Mapping[Language, str]
    """What to do next."""
    source: str
    says: str = ""
    """The words that stand for it in messages."""


@cache
def statuses(table: str, group: str) -> tuple[Status, ...]:
    """Return one group of a table, such as the `signals` of `exit_codes` or the `cudnn` of `gpu_errors`."""
    data = read_yaml(DATA / "tables" / f"{table}.yaml")
    return tuple(
        Status(
            name,
            row.get("code"),
            {"en": row["en"], "zh": row["zh"]},
            data["steps"][row["step"]],
            data[group]["source"],
            row.get("says", ""),
        )
        for name, row in data[group]["codes"].items()
    )
