"""Chooses the quotations that go beside a verdict."""

from collections.abc import Iterable
from dataclasses import replace

from bot.diagnosis.candidate import Candidate
from bot.diagnosis.quotation import EntryKind, Quotation
from bot.diagnosis.result import Related, Verdict
from bot.reading.report import Report
from bot.reading.versions import differences, versions_of

# By verdict: how many quotations a reply holds, and how likely the first must be to help.
_ROOM = {
    Verdict.KNOWN: (1, 0.7),
    Verdict.POSSIBLE: (2, 0.45),
    Verdict.GUIDE: (2, 0.35),
    Verdict.UNKNOWN: (3, 0.33),
    Verdict.CHAT: (2, 0.35),
}
_MOST_OF_A_KIND = {EntryKind.THREAD: 2, EntryKind.DOCS: 1}
_ANOTHER_NEEDS = 0.5
_DOCS_NEED = 0.45


def choose_related(verdict: Verdict, candidates: Iterable[Candidate], report: Report) -> tuple[Related, ...]:
    """List the quotations, best first, and mark those that are sure enough to show."""
    ranked = sorted(candidates, key=lambda candidate: -candidate.scores.get("confidence", 0.0))
    related, eligible = [], []
    for candidate in ranked:
        if isinstance(candidate.content, Quotation):
            related.append(Related(candidate.content, candidate.scores["confidence"], False, candidate.reason))
            if candidate.strength and not candidate.ruled_out:
                eligible.append(related[-1])
    shown: list[Quotation] = []
    for item in sorted(eligible, key=lambda item: item.quotation.is_unanswered):
        if _earns_its_place(item, shown, verdict):
            shown.append(item.quotation)
    return tuple(
        replace(item, shown=True, other_versions=differences(item.quotation.versions, versions_of(report)))
        if item.quotation in shown
        else item
        for item in related
    )


def without_sources_of(offered: Iterable[Candidate], candidates: Iterable[Candidate]) -> list[Candidate]:
    """Leave out the thread that an offered lesson was taught from, since the lesson says it again or corrects it."""
    urls = {url for lesson in offered if lesson.is_taught for url in lesson.advice.sources}
    return [found for found in candidates if not (isinstance(found.content, Quotation) and found.content.url in urls)]


def _earns_its_place(item: Related, shown: list[Quotation], verdict: Verdict) -> bool:
    quotation, (room, least) = item.quotation, _ROOM[verdict]
    same_kind = [other for other in shown if other.kind is quotation.kind]
    if same_kind or quotation.is_unanswered:
        least = max(least, _ANOTHER_NEEDS)
    elif quotation.kind is EntryKind.DOCS:
        least = max(least, _DOCS_NEED)
    if item.confidence < least or len(shown) >= room:
        return False
    if quotation.is_unanswered:
        # That someone else has the problem is news only to a person who gets no answer.
        return verdict in (Verdict.UNKNOWN, Verdict.GUIDE) and not same_kind
    is_repeated = any(quotation.quote and other.quote == quotation.quote for other in shown)
    return len(same_kind) < _MOST_OF_A_KIND[quotation.kind] and not is_repeated
