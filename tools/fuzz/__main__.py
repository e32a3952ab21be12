"""Fuzzes one of our parsers with atheris, which is installed apart: `pip install atheris`.

python -m tools.fuzz TARGET [libFuzzer's options, such as -max_total_time=60]

An input that fails is saved as crash-* or timeout-* in the working directory. Keep it as a test.
"""

import importlib
import sys
import tempfile
from pathlib import Path

from tools.fuzz import learning, reports

TARGETS = {target.__name__: target for target in (*reports.TARGETS, *learning.TARGETS)}


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"Name one target: {', '.join(TARGETS)}.")
    atheris = importlib.import_module("atheris")
    with atheris.instrument_imports(include=["adapters", "bot", "knowledge"]):
        run, seeds = TARGETS[sys.argv[1]]()
    # libFuzzer ends the process itself, so this folder is left for the system to clear.
    corpus = Path(tempfile.mkdtemp(prefix="tracemedic-fuzz-"))
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_text(seed, encoding="utf-8")
    atheris.Setup([sys.argv[0], "-timeout=10", *sys.argv[2:], str(corpus)], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
