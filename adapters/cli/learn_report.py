"""Shows a learning run: a progress bar on standard error, then what was learned and skipped."""

import time
from types import TracebackType
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from bot.learning.learner import Tally
from bot.reading.redaction import redact
from knowledge.skipped import SkippedLog
from knowledge.text import printable

_LOG_SECONDS = 30


class RunReport:
    """Where standard error is not a terminal, a line every half minute stands in for the bar."""

    def __init__(self, noun: str) -> None:
        self._noun = noun
        self.skipped = SkippedLog()
        self._console = Console(stderr=True, markup=False, highlight=False)
        columns = (TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
        self._bar = Progress(*columns, console=self._console, transient=True, disable=not self._console.is_terminal)
        self._task = self._bar.add_task("Reading", total=None)
        self._logged_at = time.monotonic()

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, traceback: TracebackType | None) -> None:
        if self._console.is_terminal:
            self._bar.stop()
        if kind is KeyboardInterrupt:
            self._console.print("Stopped. What was learned is kept, and the same command goes on from there.")

    def show_share(self, share: float) -> None:
        """Move the bar."""
        self._bar.update(self._task, completed=share, total=1)

    def show_tally(self, tally: Tally) -> None:
        """Say how many records have been read."""
        description = f"{_count(tally.read, self._noun)} read"
        self._bar.update(self._task, description=description)
        if not self._console.is_terminal and time.monotonic() - self._logged_at > _LOG_SECONDS:
            task, self._logged_at = self._bar.tasks[0], time.monotonic()
            self._console.print(description + (f", {task.percentage:.0f}%" if task.total else ""))

    def wait(self, seconds: float, why: str) -> None:
        """Pause, and say why if there is a reason to give."""
        if why:
            self._console.print(f"Waiting {seconds:.0f} s: {why}.")
        time.sleep(seconds)

    def summary(self, name: str, tally: Tally) -> str:
        """Return what was learned, and what was skipped and why."""
        changes = f"{tally.added:,} new, {tally.updated:,} changed, {tally.unchanged:,} unchanged"
        lines = [f"Learned {_count(tally.read, self._noun)} from {name}: {changes}."]
        if tally.unanswered:
            lines.append(f"No answer was found in {tally.unanswered:,} of the new and changed, so none shows as a fix.")
        if tally.repeated:
            lines.append(f"{_count(tally.repeated, 'record')} had the address of an earlier one, and replaced it.")
        if tally.dropped:
            lines.append(f"Forgot {_count(tally.dropped, self._noun)} that it no longer holds.")
        return "\n".join([*lines, *self.skipped_lines()])

    def skipped_lines(self) -> list[str]:
        """Return each reason for skipping, with its count and places."""
        lines = self.skipped.lines()
        return [printable(line.partition(": ")[0] + redact("".join(line.partition(": ")[1:])).text) for line in lines]


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
