"""A shared library or a DLL that could not be found."""

import re
from collections.abc import Iterator

from bot.diagnosis.candidate import Candidate
from bot.diagnosis.families.cards import Translations, finding, lines, pip_install, sentences, shell, text
from bot.diagnosis.families.context import deciding_text, line_of
from bot.diagnosis.scope import is_about_deep_learning
from bot.markup import code
from bot.reading.report import Report
from knowledge.shared_libraries import Library, library_named

_FILE = re.compile(
    r"(?<![\w.+-])(?:lib[\w.+-]{1,40}?\.so(?:\.\d{1,4}){0,3}|[\w-]{1,40}+\.dll)", re.ASCII | re.IGNORECASE
)
_SAID_AFTER = re.compile(
    r"""['"]?:? ?(?:cannot open shared object|(?:is |was )?(?:not found|missing))""", re.IGNORECASE
)
_SAID_BEFORE = re.compile(
    r"(?:(?:could not|cannot|can't|unable to) (?:find|locate)(?: module| library)?|找不到|丢失|缺少)[ '\"]{0,2}$",
    re.IGNORECASE,
)
# Paddle names the file first, and gives the system's "not found" code afterwards.
_SAID_BY_PADDLE = re.compile(r"\) that Paddle depends on is not configured correctly")
_OPTIONAL = re.compile(r"dlerror|dso_loader|warn", re.IGNORECASE)
_NVIDIA = ("cuda", "cudnn", "tensorrt", "nccl", "driver")


def explain_missing_library(report: Report) -> Iterator[Candidate]:
    """Say what provides a shared library that could not be found."""
    searched = deciding_text(report)
    if ".so" not in searched and ".dll" not in searched and ".DLL" not in searched:
        return
    missing = [
        (library, found)
        for found in _FILE.finditer(searched)
        if _is_missing(found) and (library := library_named(found[0]))
    ]
    if not missing:
        return
    # TensorFlow looks for TensorRT on every start, and does without.
    library, found = min(missing, key=lambda pair: pair[0].source == "tensorrt")
    if library.source not in _NVIDIA and not is_about_deep_learning(report):
        return
    line = line_of(found)
    is_optional = bool(_OPTIONAL.search(line))
    cause, fix = _describe(library, code(found[0]))
    yield finding(
        "library-not-found",
        "guide" if is_optional or library.source.startswith("torch") else "cause",
        line,
        title=text("library_title"),
        cause=sentences(cause, text("library_optional") if is_optional else None),
        fix=fix,
    )


def _is_missing(found: re.Match[str]) -> bool:
    text, start, end = found.string, found.start(), found.end()
    before = _SAID_BEFORE.search(text, max(0, start - 40), start)
    return bool(before or _SAID_AFTER.match(text, end) or _SAID_BY_PADDLE.match(text, end))


def _describe(library: Library, file: str) -> tuple[Translations, Translations]:
    if library.source == "apt":
        return text("library_apt", file=file), lines(
            text("library_apt_fix"), shell(f"sudo apt-get update && sudo apt-get install {library.package}")
        )
    version = f" {library.version}" if library.version else ""
    fix = text(f"library_{library.source}_fix", version=version)
    if library.source in _NVIDIA and library.source != "driver":
        wheel = lines(text("library_wheel"), pip_install(library.package)) if library.package else None
        fix = lines(sentences(fix, text("library_path")), wheel)
    return text(f"library_{library.source}", file=file, version=version), fix
