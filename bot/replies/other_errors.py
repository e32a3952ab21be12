"""Says which error of a message the reply leaves unanswered."""

from collections.abc import Sequence

from bot.locales import say
from bot.markup import fence
from bot.reading.report import ErrorLine, Report
from bot.replies.answer import Section
from knowledge.phrases import squash
from knowledge.writeup import Language

_QUOTE_LIMIT = 160
_COMPARED = 40
_LONGEST_REMARK = 200
_WORD_FOR_A_CHAIN = ("Original Traceback", "above exception", "Caused by")


def about_other_error(report: Report, evidence: Sequence[str], language: Language) -> list[Section]:
    """Name an error that is no part of the chain which `evidence` comes from."""
    chains = _chains(report)
    if len(chains) < 2:
        return []
    answered = [chain for chain in chains if any(_is_same(error.text, line) for error in chain for line in evidence)]
    covered = [error for chain in answered or [chain for chain in chains if report.root in chain] for error in chain]
    for chain in chains:
        left = next((error for error in chain if not error.is_wrapper), None)
        if covered and left and not any(_is_same(error.text, other.text) for error in chain for other in covered):
            return [Section("", f"{say('answer.other_error', language)}\n{fence(left.text, _QUOTE_LIMIT)}")]
    return []


def _chains(report: Report) -> list[list[ErrorLine]]:
    chains: list[list[ErrorLine]] = []
    for error in report.errors:
        if error.is_warning or not error.kind.endswith(("Error", "Exception")) or error.text == error.kind:
            continue
        if chains and _follows_from(chains[-1][-1], error, report):
            chains[-1].append(error)
        else:
            chains.append([error])
    return chains


def _follows_from(earlier: ErrorLine, later: ErrorLine, report: Report) -> bool:
    """One run's errors are taken for one chain, until the user's words or a new traceback part them."""
    between = report.text[earlier.offset + len(earlier.text) : later.offset]
    if earlier.is_chained or any(words in between for words in _WORD_FOR_A_CHAIN):
        return True
    if any(line in between for line in report.prose.split("\n")[:_COMPARED] if line):
        return False
    if earlier.is_wrapper or later.is_wrapper:
        return True
    is_same_output = later.frames or len(between) > _LONGEST_REMARK or (earlier.frames and not between.strip())
    return "Traceback (" not in between and bool(is_same_output)


def _is_same(first: str, second: str) -> bool:
    """One error often repeats another's message, behind another class or with other numbers."""
    first, second = (squash(text).translate(dict.fromkeys(b"0123456789")) for text in (first, second))
    return bool(first and second) and (first[-_COMPARED:] in second or second[-_COMPARED:] in first)
