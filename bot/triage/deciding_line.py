"""From the line that decides a report to a signature: what differs between reports of the error becomes a gap."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from bot.dialogue.fingerprint import skeleton
from bot.markup import shorten
from bot.reading.redaction.cuts import MASK
from bot.reading.redaction.personal import EMAIL_MASK
from bot.reading.report import Report
from knowledge.phrases import Text, squash
from knowledge.rules import Rule, parse_rule

T = TypeVar("T")
LONGEST_LINE = 1000
_LONGEST_SIGNATURE = 160
_MOST_ERRORS, _MOST_OTHERS = 6, 40
_GAP = "..."
# Names, quoted or not. Codes such as E1042 and versions are evidence, so they are none.
_NAME = re.compile(
    r"""(?<=(?<!\w)['"`‘“])[^'"`’”]{1,120}(?=['"`’”](?!\w))|\b[A-Za-z]\w*(?:[._]\w+)+\b(?!:)|\b[a-z]{3,}-?\d+\b"""
)
_COMPLAINT = re.compile(r"(?i)error|fail|cannot|unable|unsupported|invalid|denied|\bno such\b|\bnot\b|错误|失败|无法")
_FOLDERS_OF_A_FILE = re.compile(r"""(?<![^\s'"])[^\s'"]*[\\/](?=[\w-]+\.\w+['"]?(?:: |$))""")
_FRAME = re.compile(r'File ".*", line \d|Traceback \(most recent|```')


def error_lines(report: Report) -> list[str]:
    """The report's errors and warnings, the one that the others follow from first."""
    errors = [error.text for error in (report.root, *reversed(report.errors)) if error]
    return list(dict.fromkeys(shorten(text, LONGEST_LINE) for text in errors))[:_MOST_ERRORS]


def other_lines(report: Report) -> list[str]:
    """The last of its other lines, any of which may be the one that decides."""
    errors = error_lines(report)
    lines = (shorten(line.strip(), LONGEST_LINE) for line in report.text.splitlines())
    telling = [line for line in dict.fromkeys(lines) if len(squash(line)) >= 4 and not _FRAME.match(line)]
    return [line for line in telling if not any(error[:80] in line for error in errors)][-_MOST_OTHERS:]


def likeliest(report: Report) -> str:
    """The line that most likely decides the report. Empty if it shows nothing that a program printed as a fault."""
    # A log line can read like a sentence, but its author has usually announced it.
    announced = report.text.replace("：\n", ":\n").partition(":\n")[2]
    unworded = [line for line in other_lines(report) if line[:80] in announced or line[:80] not in report.prose]
    printed = [line for line in unworded if line[:80] not in report.code and not line.endswith(("?", "？"))]
    complaints = sorted(filter(_COMPLAINT.search, printed), key=len, reverse=True)
    return [*error_lines(report), *complaints, ""][0]


def with_file_names(line: str) -> str:
    """The line with a gap for the folders of each file, so that a signature keeps the file's name."""
    return _FOLDERS_OF_A_FILE.sub(f" {_GAP} ", line)


def literal(line: str) -> str:
    """The line as a phrase, with gaps only for paths, numbers and what was masked."""
    phrase = skeleton(line.rstrip("…").replace(MASK, f" {_GAP} ").replace(EMAIL_MASK, f" {_GAP} "))
    if len(phrase) > _LONGEST_SIGNATURE:
        phrase = phrase[:_LONGEST_SIGNATURE].rsplit(" ", 1)[0].rstrip(" .") + f" {_GAP}"
    return phrase if squash(phrase) else ""


def without_names(line: str) -> str:
    """The line as a phrase with a gap for every name too."""
    return _NAME.sub(_GAP, literal(line))


def as_rule(phrase: str) -> Rule | None:
    """The rule of one phrase, or None if it is none."""
    try:
        return parse_rule(phrase)
    except ValueError:
        return None


def matching(rules: Sequence[Rule], items: Iterable[T], text_of: Callable[[T], str]) -> list[T]:
    """The items in whose text one of the rules' phrases are found. Conditions are not checked."""

    def holds(text: str) -> bool:
        letters = squash(text)
        likely = [rule for rule in rules if any(anchor in letters for anchor in rule.phrases[0].anchors)]
        return any(rule.find(Text(text)) for rule in likely)

    return [item for item in items if holds(text_of(item))]


def generalised(line: str, reports: Sequence[str], is_too_broad: Callable[[Rule], bool]) -> str:
    """The signature that fits most of the reports of this error and is not too broad, with the fewest gaps."""
    phrase = literal(line)
    names = list(_NAME.finditer(phrase))

    def opened(gaps: Sequence[re.Match[str]]) -> str:
        starts = {name.start() for name in gaps}
        return _NAME.sub(lambda name: _GAP if name.start() in starts else name[0], phrase)

    def count(signature: str) -> int:
        return len(matching([rule], reports, str)) if (rule := as_rule(signature)) else 0

    most = count(opened(names))
    varying = [name for name in names if count(opened([other for other in names if other is not name])) < most]
    choices = dict.fromkeys([phrase, *(opened([name]) for name in varying), opened(varying)])
    for signature in sorted(choices, key=lambda choice: -count(choice)):
        if signature == phrase or ((rule := as_rule(signature)) and not is_too_broad(rule)):
            return signature
    return phrase
