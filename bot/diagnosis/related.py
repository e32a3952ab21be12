"""Chooses the quotations that go beside a verdict."""

from collections.abc import Iterable
from dataclasses import replace

from bot.diagnosis.candidate import Candidate
from bot.diagnosis.quotation import EntryKind, Quotation
from bot.diagnosis.result import Related, Verdict
from bot.reading.report import Report
from bot.reading.versions import differences, versions_of

# By verdict: how many quotations a reply holds, and how likely each must be to help.
_ROOM = {
    Verdict.KNOWN: (1, 0.7),
    Verdict.POSSIBLE: (2, 0.5),
    Verdict.GUIDE: (2, 0.5),
    Verdict.UNKNOWN: (3, 0.5),
    Verdict.CHAT: (2, 0.55),
}
_MOST_OF_A_KIND = {EntryKind.THREAD: 2, EntryKind.DOCS: 1}
_UNANSWERED_NEEDS = 0.7


def choose_related(verdict: Verdict, candidates: Iterable[Candidate], report: Report) -> tuple[Related, ...]:
    """List the quotations, best first, and mark those that are sure enough to show."""
    room, least = _ROOM[verdict]
    related: list[Related] = []
    shown: list[Quotation] = []
    for candidate in sorted(candidates, key=_confidence, reverse=True):
        if not isinstance(quotation := candidate.content, Quotation):
            continue
        item = Related(quotation, _confidence(candidate), False, candidate.reason)
        is_sure = candidate.strength and not candidate.ruled_out and item.confidence >= least
        if is_sure and len(shown) < room and _adds_to(shown, item, verdict):
            item = replace(item, shown=True, other_versions=differences(quotation.versions, versions_of(report)))
            shown.append(quotation)
        related.append(item)
    return tuple(related)


def _confidence(candidate: Candidate) -> float:
    return candidate.scores.get("confidence", 0.0)


def _adds_to(shown: list[Quotation], item: Related, verdict: Verdict) -> bool:
    quotation = item.quotation
    same_kind = [other for other in shown if other.kind is quotation.kind]
    if quotation.is_unanswered:
        # That someone else has the problem is news only to a person who gets no answer.
        return verdict in (Verdict.UNKNOWN, Verdict.GUIDE) and not same_kind and item.confidence >= _UNANSWERED_NEEDS
    is_repeated = any(quotation.quote and other.quote == quotation.quote for other in shown)
    return len(same_kind) < _MOST_OF_A_KIND[quotation.kind] and not is_repeated
