"""Chooses the parts of a card's fix that suit one report."""

import re
from collections.abc import Mapping, Sequence
from itertools import count

from bot.reading.report import Report
from bot.replies.answer import Section
from bot.replies.card_text import filled
from knowledge.conditions import broken
from knowledge.writeup import Card, Fix

_ITEM = re.compile(r"^(?:\d+\.|[-*]) .*(?:\n|$)", re.MULTILINE)
_CASE = re.compile(
    r"^- (?P<label>(?:`[^`\n]*`|[^`\n.。]){1,90}?)(?:: |：).*(?:\n```(?s:.*?)\n```)?(?:\n|$)", re.MULTILINE
)
_QUOTED = re.compile(r'([`"“])([^`"”]{2,60})[`"”]')
_TELLING_LENGTH = 12
_NUMBER = re.compile(r"^\d+(?=\. )", re.MULTILINE)
_FIRST_CLAUSE = re.compile(r"(?:\d+\.|[-*]) (.*?)(?:[.,:;] |[。，：；]|$)")
_ALTERNATIVE = re.compile(r", or |，或")


def own_step(card: Card, report: Report | None) -> Fix | None:
    """Return the first fix that was written for a situation which the report shows."""
    steps = (fix for fix in card.fixes if fix.is_for_a_situation)
    return next((fix for fix in steps if report and not broken(fix.when, report.for_conditions)), None)


def fitting_fixes(card: Card, report: Report | None, values: Mapping[str, str]) -> list[Section]:
    """Return the report's own step or else the general fixes, less what the user has tried."""
    general = [fix for fix in card.fixes if not fix.is_for_a_situation] or list(card.fixes)
    fitting = [fix for fix in general if not (report and broken(fix.when, report.for_conditions))]
    step = own_step(card, report)
    tried = report.situation.tried if report else ()
    fixes = [step] if step else fitting or general
    texts = (_singled_out(filled(fix.text, values), report) for fix in fixes)
    return [Section(fix.label, _untried(text, tried)) for fix, text in zip(fixes, texts, strict=True)]


def _singled_out(text: str, report: Report | None) -> str:
    """Of a list of cases, keep those whose label quotes something that the errors show. With none, keep all."""
    if not (report and report.root):
        return text
    error = "\n".join(f"{error.text}\n{error.detail}" for error in report.errors if not error.is_warning)
    shown = {
        case[0]
        for case in _CASE.finditer(text)
        for _, quoted in _QUOTED.findall(case["label"])
        if _shows(report.text if len(quoted) >= _TELLING_LENGTH else error, quoted)
    }
    return _CASE.sub(lambda case: case[0] if case[0] in shown else "", text).strip() if shown else text


def _shows(output: str, quoted: str) -> bool:
    return bool(re.search(rf"(?<![A-Za-z0-9_.-]){re.escape(quoted)}(?![A-Za-z0-9_])", output, re.IGNORECASE))


def _untried(text: str, tried: Sequence[re.Pattern[str]]) -> str:
    """Drop the list items that open with a remedy that was tried, unless that leaves nothing."""

    def keep(item: re.Match[str]) -> str:
        clause = _FIRST_CLAUSE.match(item[0].rstrip())
        is_tried = clause and any(remedy.search(clause[1]) for remedy in tried)
        offers_more = _ALTERNATIVE.search(item[0]) or item[0].rstrip().endswith((":", "："))
        is_in_code = text.count("```", 0, item.start()) % 2
        return "" if is_tried and not offers_more and not is_in_code else item[0]

    shorter = _ITEM.sub(keep, text).strip() if tried else text
    if shorter == text or not shorter:
        return text
    numbers = count(1)
    return _NUMBER.sub(lambda _: str(next(numbers)), shorter)
