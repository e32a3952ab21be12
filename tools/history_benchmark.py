"""What release histories cost: `python -m tools.history_benchmark [--reports FILE.jsonl] [--repo PATH]`.

It fails if a target is missed. Times are CPU times, git's included. Linux only, for the memory figure.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from bot.diagnosis.history.environment import with_releases
from bot.diagnosis.history.source import explain_by_history
from bot.learning.opening import open_with_learned
from bot.settings import load_settings
from knowledge.history.history import History
from knowledge.history.repository import RepositoryOptions, RepositoryReport, read_repository

MOST_TIME_RATIO = 2.0
MOST_MEGABYTES = 50
MOST_GROWTH = 1.5
"""Of the cost of one more changed file, in a long history to a short one. Linear is 1."""
FILES, CHANGED_FILES, FUNCTIONS = 200, 40, 30
RELEASES = (10, 100, 400)


def _megabytes() -> float:
    return int(re.findall(r"VmRSS:\s+(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def measure_reports(path: Path) -> bool:
    """Time each report's history work with cold caches, then the rest of its diagnosis."""
    diagnoser = open_with_learned(load_settings())[0].in_community(None)
    texts = [json.loads(line)["text"] for line in path.read_text(encoding="utf-8").split("\n") if line]
    reports = [diagnoser.reader.read(text) for text in texts if re.search(r"\.py\b", text)]
    memory, history = _megabytes(), []
    for report in reports:
        began = time.thread_time()
        list(explain_by_history(with_releases(report, diagnoser.histories, diagnoser.frameworks), diagnoser.histories))
        history.append(time.thread_time() - began)
    memory = _megabytes() - memory

    rest = []
    for report in reports:
        # The second history run finds its caches full, and is taken off.
        list(explain_by_history(with_releases(report, diagnoser.histories, diagnoser.frameworks), diagnoser.histories))
        began = time.process_time()
        list(explain_by_history(with_releases(report, diagnoser.histories, diagnoser.frameworks), diagnoser.histories))
        middle = time.process_time()
        diagnoser.diagnose(report.text)
        rest.append(time.process_time() - middle - (middle - began))
    without, whole = statistics.median(rest), statistics.median(map(sum, zip(rest, history, strict=True)))
    print(f"{len(reports)} reports with frames: median {without * 1000:.1f} ms without this work, ", end="")
    print(f"{whole * 1000:.1f} ms with it, ratio {whole / without:.2f}; slowest {max(history) * 1000:.0f} ms more")
    print(f"Memory: {memory:.0f} MB more")
    return whole / without <= MOST_TIME_RATIO and memory <= MOST_MEGABYTES


def _timed_read(repository: Path, output: Path, earlier: History | None = None) -> tuple[float, RepositoryReport]:
    began = sum(os.times()[:4])
    report = read_repository(repository, output, RepositoryOptions(), lambda name: earlier)
    return sum(os.times()[:4]) - began, report


def _module(revision: int) -> str:
    function = "def step_{0}(batch):\n    if not batch:\n        raise ValueError('no rows in it')\n    return {1}\n\n"
    return "".join(function.format(n, revision if n == revision % FUNCTIONS else 0) for n in range(FUNCTIONS))


def _make_repository(folder: Path, releases: int) -> None:
    commands = []
    for release in range(releases):
        changed = [(release * CHANGED_FILES + step) % FILES for step in range(CHANGED_FILES if release else FILES)]
        commands.append(f"commit refs/heads/main\ncommitter b <b@example.org> {1_600_000_000 + release} +0000\ndata 0")
        for number in changed:
            text = f"NUMBER = {number}\n{_module(release)}"
            commands.append(
                f"M 100644 inline acme/{f'm{number}' if number else '__init__'}.py\ndata {len(text)}\n{text}"
            )
        commands.append(f"reset refs/tags/v1.{release}\nfrom refs/heads/main")
    subprocess.run(["git", "init", "--quiet", "--bare", "--initial-branch=main", folder], check=True)
    subprocess.run(
        ["git", "-C", folder, "fast-import", "--quiet"], input="\n".join(commands) + "\n", text=True, check=True
    )


def measure_growth(scratch: Path) -> bool:
    """Learn made-up histories of growing length."""
    runs = []
    for releases in RELEASES:
        _make_repository(scratch / str(releases), releases)
        seconds, report = _timed_read(scratch / str(releases), scratch / "made-up")
        runs.append((report.build.file_versions, seconds))
        print(f"{report.build.file_versions:,} changed files: {seconds:.1f} s")
    # Differences leave out the first release, which is read whole.
    early, late = ((more[1] - fewer[1]) / (more[0] - fewer[0]) for fewer, more in pairwise(runs))
    print(f"Each further file: {early * 1000:.2f} ms at first, then {late * 1000:.2f} ms")
    return late <= MOST_GROWTH * early


def measure_repository(repository: Path, scratch: Path) -> None:
    """Learn a real repository, and then again."""
    seconds, report = _timed_read(repository, scratch / "first")
    again, _ = _timed_read(repository, scratch / "second", History(scratch / "first"))
    print(f"{report.package.name}: {len(report.build.releases)} releases, ", end="")
    print(f"{report.build.file_versions:,} file versions, {seconds:.0f} s, ", end="")
    print(f"{(scratch / 'first').stat().st_size / 1e6:.1f} MB; learning again {again:.0f} s")


def main() -> None:
    """Run the measurements that the arguments allow."""
    parser = argparse.ArgumentParser(prog="python -m tools.history_benchmark", description=__doc__)
    parser.add_argument(
        "--reports", type=Path, help='lines of {"text": ...}, asked of what the data folder has learned'
    )
    parser.add_argument("--repo", type=Path, help="a clone to learn")
    arguments = parser.parse_args()
    passed = measure_reports(arguments.reports) if arguments.reports else True
    with tempfile.TemporaryDirectory() as scratch:
        passed &= measure_growth(Path(scratch))
        if arguments.repo:
            measure_repository(arguments.repo, Path(scratch))
    sys.exit(0 if passed else "A target was missed.")


if __name__ == "__main__":
    main()
