"""A process that ended with a signal or a Windows status, and no error of its own."""

import re
from collections.abc import Iterator

from bot.diagnosis.candidate import Candidate
from bot.diagnosis.families.cards import finding, sentences, text
from bot.diagnosis.families.context import line_of
from bot.diagnosis.scope import is_about_deep_learning
from bot.reading.report import Report
from knowledge.status_codes import Status, statuses

_TRIGGERS = ("exit", "return", "sig", "0xc0000", "107374", "322122", "退出")
_ENDING = re.compile(
    r"(?<![\w.])(?P<windows>0xC0000[0-9A-F]{3}|-107374\d{4}|322122\d{4})\b"
    r"|(?:exit(?:ed)?(?: with)?[ _]?(?:code|status)|return ?code|退出代?码为?)[ :=：]{0,4}(?P<code>-\d\d?|1[34]\d)\b"
    r"|(?:signal|signals\.|died with|received|got)[ :<`'(]{0,3}(?:\d\d? \()?(?P<name>SIG[A-Z]{3,4})\b"
    r"|(?:by|with|received|got) signal:? (?P<signal>\d\d?)\b",
    re.IGNORECASE,
)
_SHELL_OFFSET = 128


def explain_exit_code(report: Report) -> Iterator[Candidate]:
    """Explain the signal or Windows status that ended the process."""
    root = report.root
    if root and root.frames and not root.is_wrapper and not _ENDING.search(root.text):
        return
    lowered = report.text.lower()
    if not any(word in lowered for word in _TRIGGERS):
        return
    endings = [(status, found) for found in _ENDING.finditer(report.text) if (status := _status(found))]
    if not endings or not is_about_deep_learning(report):
        return
    # A launcher sends SIGTERM to the survivors, so any other ending came first.
    status, found = min(endings, key=lambda ending: ending[0].name == "SIGTERM")
    number = f"0x{status.code:08X}" if found["windows"] else str(status.code)
    yield finding(
        "exit-code",
        "guide",
        line_of(found),
        title=text("exit_title", name=status.name),
        cause=sentences(
            text("exit_status" if found["windows"] else "exit_signal", name=status.name, number=number), status.meaning
        ),
        fix=status.step,
        sources=[status.source],
    )


def _status(found: re.Match[str]) -> Status | None:
    if found["windows"]:
        code = int(found["windows"], 0) & 0xFFFFFFFF
        return next((status for status in statuses("exit_codes", "windows") if status.code == code), None)
    signals = statuses("exit_codes", "signals")
    if found["name"]:
        return next((status for status in signals if status.name == found["name"].upper()), None)
    code = int(found["code"] or found["signal"])
    # -1 is what programs return for any failure, not SIGHUP.
    number = code - _SHELL_OFFSET if code > _SHELL_OFFSET else None if code == -1 else abs(code)
    return next((status for status in signals if status.code == number), None)
