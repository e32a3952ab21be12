"""Recorded diagnoses, so that any changed answer shows as a diff.

After a change that is meant, run `make snapshots` and read `git diff` before committing.
"""

from pathlib import Path

import pytest

from bot.context import Context
from bot.replies.contract import as_json
from knowledge.files import read_yaml
from knowledge.loader import SHIPPED

SNAPSHOTS = Path(__file__).parent / "snapshots"
INPUTS = read_yaml(SNAPSHOTS / "inputs.yaml")
FOLDERS = sorted(folder.name for folder in SHIPPED.iterdir() if folder.is_dir())


@pytest.fixture
def check_snapshot(request):
    def check(path, actual):
        if request.config.getoption("--update-snapshots"):
            path.parent.mkdir(exist_ok=True)
            path.write_text(actual, encoding="utf-8", newline="\n")
        recorded = path.read_text(encoding="utf-8") if path.exists() else ""
        assert actual.split("\n") == recorded.split("\n"), "If the change is meant, run `make snapshots`."

    return check


def outcome(diagnosis):
    return " ".join([diagnosis.verdict.value, *(match.id for match in diagnosis.offered)])


def describe(diagnoser, text, **context):
    sets = {name: frozenset(context[name]) for name in ("confirmed", "rejected") if name in context}
    diagnosis = diagnoser.diagnose(text, Context(**context | sets))
    result = as_json(diagnosis)
    lines = [
        *(f"> {line}".rstrip() for line in text.strip().split("\n")),
        *(f"context: {name} = {value}" for name, value in context.items()),
        "",
        f"verdict: {outcome(diagnosis)}",
        *(f"evidence: {line}" for match in diagnosis.offered for line in match.evidence),
        *(f"question: {question.field}" for question in diagnosis.questions),
        *(f"env: {name} = {value}" for name, value in result["env"].items()),
        f"language: {result['language']}",
        "",
        result["reply"],
    ]
    return "\n".join(lines).rstrip() + "\n"


@pytest.mark.parametrize("name", INPUTS)
def test_a_report_gets_its_recorded_diagnosis(diagnoser, check_snapshot, name):
    given = INPUTS[name] if isinstance(INPUTS[name], dict) else {"text": INPUTS[name]}
    check_snapshot(SNAPSHOTS / "reports" / f"{name}.txt", describe(diagnoser, **given))


@pytest.mark.parametrize("folder", FOLDERS)
def test_the_texts_in_shipped_writeups_get_their_recorded_verdicts(diagnoser, check_snapshot, folder):
    """One line a text. `=` stands for the writeup's own id."""
    lines = []
    for writeup in sorted(diagnoser.writeups.values(), key=lambda writeup: writeup.id):
        if Path(writeup.file).is_relative_to(SHIPPED / folder):
            lines.append(writeup.id)
            groups = {"example": writeup.examples, "near miss": writeup.near_misses, "symptom": writeup.symptoms}
            for group, texts in groups.items():
                for number, text in enumerate(texts, 1):
                    words = ["=" if word == writeup.id else word for word in outcome(diagnoser.diagnose(text)).split()]
                    lines.append(f"  {group} {number}: {' '.join(words)}")
    check_snapshot(SNAPSHOTS / "writeups" / f"{folder}.txt", "\n".join(lines) + "\n")


def test_every_snapshot_has_an_input():
    assert {path.stem for path in (SNAPSHOTS / "reports").iterdir()} <= INPUTS.keys()
    assert {path.stem for path in (SNAPSHOTS / "writeups").iterdir()} <= set(FOLDERS)
