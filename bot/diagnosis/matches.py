"""Turns a decision into the list of matches, each with its confidence."""

from dataclasses import replace
from itertools import islice

from bot.diagnosis.candidate import Candidate, Strength
from bot.diagnosis.ranking import MAX_CANDIDATES
from bot.diagnosis.result import Match, Verdict
from bot.diagnosis.verdict import Decision
from bot.diagnosis.writeups.search import WriteupSearch

# How often an answer of each kind turns out right. docs/accuracy.md has the measurement.
_KNOWN = {Strength.PROVED: 0.96, Strength.TOLD: 0.9}
_POSSIBLE = (0.55, 0.15, 0.05)
_GUIDE = 0.4
_NOT_OFFERED = 0.02


def list_matches(decision: Decision, search: WriteupSearch) -> tuple[tuple[Match, ...], tuple[Match, ...]]:
    """Return the best three, starting with those offered, and then the others that had some evidence."""
    offered = [candidate.id for candidate in decision.offered]
    runners_up = search.nearest(decision.considered, decision.similarity, skip=offered)
    best = [*decision.offered, *islice(runners_up, MAX_CANDIDATES - len(offered))]
    best_ids = {candidate.id for candidate in best}
    losers = [candidate for candidate in decision.considered if candidate.strength and candidate.id not in best_ids]
    matches = tuple(_match(decision, candidate, rank) for rank, candidate in enumerate([*best, *losers]))
    return matches[: len(best)], matches[len(best) :]


def _match(decision: Decision, candidate: Candidate, rank: int) -> Match:
    is_offered = rank < len(decision.offered)
    if decision.offered and not is_offered and candidate.strength and not candidate.ruled_out:
        candidate = replace(candidate, reason=f"{candidate.reason}; {decision.offered[0].id} has better evidence")
    scores = {
        "strength": candidate.strength.value,
        "location": candidate.location.value,
        "weight": candidate.weight,
        "similarity": decision.similarity.of(candidate.id),
        **candidate.scores,
    }
    confidence = _confidence(decision.verdict, candidate, rank, is_offered)
    return Match(
        candidate.advice, confidence, is_offered, candidate.evidence, candidate.values, candidate.reason, scores
    )


def _confidence(verdict: Verdict, candidate: Candidate, rank: int, is_offered: bool) -> float:
    if not is_offered:
        return 0.0 if candidate.ruled_out else round(_NOT_OFFERED / max(rank, 1), 3)
    if verdict is Verdict.KNOWN:
        return _KNOWN[candidate.strength]
    return _GUIDE if verdict is Verdict.GUIDE else _POSSIBLE[rank]
