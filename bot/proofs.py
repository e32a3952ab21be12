"""Runs a writeup's failing program and its fixed twin. Only `tracemedic kb verify` calls this."""

import os
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.result import Verdict
from bot.errors import UserError
from knowledge.writeup import Proof

TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Run:
    status: int | None
    """None if it ran out of time."""
    output: str


def run_program(source: str, python: Path) -> Run:
    """Run Python source in an empty folder, and return its status and output."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.py").write_text(source, encoding="utf-8")
        try:
            done = subprocess.run(
                [python.absolute(), "main.py"],
                cwd=folder,
                # Optimizing would drop the assertions.
                env={**os.environ, "PYTHONOPTIMIZE": ""},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=TIMEOUT_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return Run(None, "")
        except OSError as error:
            raise UserError(f"Cannot run {python}: {error.strerror}.") from None
    output = done.stdout.decode(errors="replace")
    # A user's shell would print this line.
    return Run(done.returncode, output + (f"\n{signal.strsignal(-done.returncode)}" if done.returncode < 0 else ""))


def verify(writeup_id: str, proof: Proof, python: Path, diagnoser: Diagnoser, harmless: bool = False) -> str | None:
    """Run both programs of a proof. Return what is wrong with it, or None if it holds."""
    failing = run_program(proof.fails, python)
    if failing.status is None:
        return f"the failing program did not end within {TIMEOUT_SECONDS} s"
    # A harmless warning is answered only when someone asks about it.
    diagnosis = diagnoser.diagnose(failing.output + ("\n\nIs this a problem?" if harmless else ""))
    first = diagnosis.matches[0].id if diagnosis.matches else "nothing"
    if first != writeup_id or diagnosis.verdict not in (Verdict.KNOWN, Verdict.GUIDE):
        return (
            f"the failing program's output gets {diagnosis.verdict.value} with {first} first:\n{failing.output[-800:]}"
        )
    fixed = run_program(proof.fixed, python)
    if fixed.status != 0:
        return f"the fixed program did not exit with 0:\n{fixed.output[-800:]}"
    return None
