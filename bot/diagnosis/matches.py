"""Turns a decision into the list of matches."""

from bot.diagnosis.result import Match
from bot.diagnosis.scorer import Scored
from bot.diagnosis.verdict import MAX_CANDIDATES, Decision


def list_matches(decision: Decision) -> tuple[tuple[Match, ...], tuple[Match, ...]]:
    """Return the best three, starting with those offered, and then the others."""
    others = [scored for scored in decision.ranked if not any(scored is offered for offered in decision.offered)]
    room = MAX_CANDIDATES - len(decision.offered)
    best = (*(_match(scored, True) for scored in decision.offered), *(_match(scored) for scored in others[:room]))
    return best, tuple(_match(scored) for scored in others[room:])


def _match(scored: Scored, is_offered: bool = False) -> Match:
    candidate = scored.candidate
    return Match(
        candidate.advice,
        round(scored.chance, 3),
        is_offered,
        candidate.evidence,
        candidate.values,
        candidate.reason,
        {**scored.features, **candidate.scores},
        scored.counted,
    )
