"""Chooses the quotations that go beside a verdict."""

from collections.abc import Iterable

from bot.diagnosis.candidate import Candidate, Quotation
from bot.diagnosis.result import Related, Verdict

_MAX_SHOWN = 3


def choose_related(verdict: Verdict, candidates: Iterable[Candidate]) -> tuple[Related, ...]:
    """List the quotations, best first. Those with some strength are shown, unless a cause is stated or it is chat."""
    room = 0 if verdict in (Verdict.KNOWN, Verdict.CHAT) else _MAX_SHOWN
    related = []
    for candidate in sorted(candidates, key=_confidence, reverse=True):
        if isinstance(candidate.content, Quotation):
            shown = room > 0 and bool(candidate.strength) and not candidate.ruled_out
            room -= shown
            related.append(Related(candidate.content, _confidence(candidate), shown))
    return tuple(related)


def _confidence(candidate: Candidate) -> float:
    return candidate.scores.get("confidence", 0.0)
