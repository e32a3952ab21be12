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
    return [Section(fix.label, _untried(filled(fix.text, values), tried)) for fix in fixes]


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
