"""What a learned forum costs, as ratios within one run: `python -m tools.learning_benchmark THREADS QUESTIONS FOLDER`.

THREADS is JSON lines for `learn threads`, and QUESTIONS for `diagnose --jsonl`. FOLDER must be new.
Encoding ten forums would take an hour, so the tenfold forum is made of copies of the prepared entries, under other
ids. Whether learning stays linear shows in what a twentieth more costs there, against an empty database.
"""

import argparse
import json
import resource
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import safetensors.numpy

from bot.diagnosis.quotation import EntryKind
from bot.learning.documents import entry_id
from bot.learning.learner import BATCH, Learner
from bot.learning.preparing import QUOTATION_JSON
from bot.settings import load_settings
from bot.storage import entries, entry_queries, sources
from bot.storage.database import Database
from bot.storage.entries import PreparedEntry
from knowledge.files import read_text
from tools.benchmark import TRACEMEDIC, Contender


def variables(data: Path) -> dict[str, str]:
    """Return the settings of a bot that keeps its data in this folder, and shares the model."""
    return {"TRACEMEDIC_DATA_DIR": str(data), "TRACEMEDIC_CACHE_DIR": str(load_settings().cache)}


def learn(data: Path, commands: Sequence[Sequence[object]]) -> float:
    """Run `learn` commands, and return their seconds of CPU."""
    settings = [f"{name}={value}" for name, value in variables(data).items()]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    for command in commands:
        subprocess.run(["env", *settings, TRACEMEDIC[0], "learn", *map(str, command)], check=True, stdout=sys.stderr)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def multiply(data: Path, copies: int) -> None:
    """Add copies of every learned thread to its source. A copy's links lead to copies."""
    settings = load_settings().model_copy(update={"data_dir": data, "cache_dir": load_settings().cache})
    with closing(Database(settings)) as database:
        source = database.run(sources.listed)[0].id
        states = [state for state in database.run(entry_queries.segments) if state.kind == EntryKind.THREAD]
        rows = [row for state in states for row in database.run(partial(entry_queries.whole_entries, segment=state.id))]
        for copy in range(1, copies + 1):
            for start in range(0, len(rows), 10 * BATCH):
                batch = [_copied(*row, copy) for row in rows[start : start + 10 * BATCH]]
                database.run(partial(entries.store, source=source, batch=batch))
        Learner(settings, database).write_index()


def _copied(document: str, quotation: str, features: bytes, recipe: str, copy: int) -> PreparedEntry:
    arrays = safetensors.numpy.load(features)
    arrays["names"] = arrays["names"] ^ np.array([copy, copy, copy, 0, 0], dtype=np.uint64)
    arrays["links"] = arrays["links"] ^ np.uint64(copy)
    key = entry_id(EntryKind.THREAD, int(arrays["names"][0]))
    quotation = QUOTATION_JSON.dump_json(replace(QUOTATION_JSON.validate_json(quotation), id=key)).decode()
    return PreparedEntry(EntryKind.THREAD, key, "", None, recipe, quotation, safetensors.numpy.save(arrays), document)


def compare_answers(contenders: dict[str, Contender], questions: Sequence[str]) -> None:
    """Print each contender's figures. They take turns, so a busy moment hits all alike."""
    for start in range(0, len(questions), 10):
        for contender in contenders.values():
            contender.milliseconds += map(contender.ask, questions[start : start + 10])
    for name, contender in contenders.items():
        print(name.ljust(16), *(f"{figure} {value:8.2f}" for figure, value in contender.figures().items()))
        contender.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("threads", "questions", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--docs", type=Path)
    parser.add_argument("--url", default="https://docs.example.org/")
    arguments = parser.parse_args()
    folder, docs = arguments.folder, [arguments.docs] if arguments.docs else []
    folder.mkdir(parents=True)
    commands = [["threads", arguments.threads], *(["docs", path, "--url", arguments.url] for path in docs)]
    first, again = learn(folder / "once", commands), learn(folder / "once", commands)
    print(f"learning: {first:.1f} s of CPU, and again {again:.1f} s: {again / first:.3f}", flush=True)

    shutil.copytree(folder / "once", folder / "tenfold")
    multiply(folder / "tenfold", 9)
    (folder / "more.jsonl").write_text("\n".join(read_text(arguments.threads).split("\n")[::20]), encoding="utf-8")
    small, large = (learn(folder / name, [["threads", folder / "more.jsonl"]]) for name in ("small", "tenfold"))
    print(f"a twentieth more: {small:.1f} s when empty, {large:.1f} s at ten times: {large / small:.2f}", flush=True)

    baseline = [sys.executable, "-m", "tools.search_baseline", *map(str, [arguments.threads, *docs])]
    contenders = {"search box": Contender(baseline)}
    contenders |= {name: Contender(TRACEMEDIC, variables(folder / name)) for name in ("nothing", "once", "tenfold")}
    lines = read_text(arguments.questions).split("\n")
    compare_answers(contenders, [json.loads(line)["text"] for line in lines if line])


if __name__ == "__main__":
    main()
