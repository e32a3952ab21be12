"""Prints how the bot does on the solved threads: `python -m tools.accuracy [training|held_out] [--replies FILE]`.

A reply is judged by its thread's pattern, which is rough both ways. To judge by reading, write the replies to a file,
and pass `--grades`: a JSON line for each, {"id": the thread's, "grade": "right", "partly" or "wrong"}.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.result import Diagnosis, Verdict
from bot.diagnosis.startup import open_diagnoser
from bot.replies.compose import compose
from bot.settings import load_settings
from knowledge.writeup import Writeup
from tools.solved_threads import GRADES, SolvedThread, read_solved_threads


@dataclass(frozen=True)
class Outcome:
    thread: SolvedThread
    diagnosis: Diagnosis
    reply: str
    grade: float

    @property
    def helped(self) -> bool:
        return bool(self.diagnosis.offered) and self.grade == 1

    @property
    def misled(self) -> bool:
        return self.diagnosis.verdict in (Verdict.KNOWN, Verdict.POSSIBLE) and self.grade == 0

    @property
    def padded(self) -> bool:
        return self.diagnosis.verdict is Verdict.GUIDE and self.grade == 0

    @property
    def source(self) -> str:
        if not self.diagnosis.offered:
            return "no answer"
        match = self.diagnosis.offered[0]
        if isinstance(match.advice, Writeup):
            return "writeup, by evidence" if match.evidence else "writeup, by meaning"
        return "release history" if match.id.startswith(("history-", "api-")) else "fact table"

    @property
    def band(self) -> str:
        if not self.diagnosis.offered:
            return "no answer"
        low = min(int(self.diagnosis.offered[0].confidence * 5), 4) / 5
        return f"{low:.1f} to {low + 0.2:.1f}"


GROUPINGS: Mapping[str, Callable[[Outcome], str]] = {
    "All": lambda outcome: "all",
    "Verdict": lambda outcome: outcome.diagnosis.verdict.value,
    "Language": lambda outcome: outcome.thread.language,
    "Report": lambda outcome: "with an error line" if outcome.diagnosis.report.root else "words only",
    "Source": lambda outcome: outcome.source,
    "Confidence": lambda outcome: outcome.band,
}


def answer(diagnoser: Diagnoser, thread: SolvedThread, grade: float | None = None) -> Outcome:
    """Diagnose a thread. Without a grade, the reply is right if it matches the thread's pattern."""
    diagnosis = diagnoser.diagnose(thread.text)
    reply = "" if diagnosis.verdict is Verdict.CHAT else compose(diagnosis).markdown()
    if grade is None:
        grade = float(bool(re.search(thread.expect, reply, re.IGNORECASE)))
    return Outcome(thread, diagnosis, reply, grade)


def print_figures(outcomes: Sequence[Outcome]) -> None:
    """Print the counts under each grouping. What is offered and in no column is partly right."""
    for heading, key in GROUPINGS.items():
        groups = defaultdict(list)
        for outcome in outcomes:
            groups[key(outcome)].append(outcome)
        print(f"\n| {heading} | Threads | Helped | Misled | Padded | Mean confidence |\n|---|---|---|---|---|---|")
        for name, group in sorted(groups.items()):
            counts = map(
                sum, zip(*((outcome.helped, outcome.misled, outcome.padded) for outcome in group), strict=True)
            )
            shares = " | ".join(f"{count} ({count / len(group):.0%})" for count in counts)
            given = [match.confidence for outcome in group for match in outcome.diagnosis.offered[:1]]
            print(f"| {name} | {len(group)} | {shares} | {f'{sum(given) / len(given):.2f}' if given else ''} |")


def write_replies(outcomes: Sequence[Outcome], path: Path) -> None:
    """Write each report with its truth and its reply. The confidence is left out, so that it cannot sway a reader."""
    parts = (
        f"===== {outcome.thread.id}\n{outcome.thread.text}\n----- truth\n{outcome.thread.truth}\n"
        f"----- reply ({outcome.diagnosis.verdict.value})\n{outcome.reply}\n"
        for outcome in outcomes
    )
    path.write_text("\n".join(parts), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=("training", "held_out"), default="training")
    parser.add_argument("--replies", type=Path)
    parser.add_argument("--grades", type=Path)
    arguments = parser.parse_args()
    lines = arguments.grades.read_text(encoding="utf-8").splitlines() if arguments.grades else []
    grades = {row["id"]: GRADES[row["grade"]] for row in map(json.loads, filter(None, lines))}
    diagnoser = open_diagnoser(load_settings())
    outcomes = [answer(diagnoser, thread, grades.get(thread.id)) for thread in read_solved_threads(arguments.part)]
    read = sum(outcome.thread.id in grades for outcome in outcomes)
    print(f"{read} replies judged by reading, and {len(outcomes) - read} by pattern.")
    print_figures(outcomes)
    if arguments.replies:
        write_replies(outcomes, arguments.replies)


if __name__ == "__main__":
    main()
