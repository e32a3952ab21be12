"""Orders the candidates within one step of the verdict."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.diagnosis.candidate import Candidate, Location, Strength
from bot.diagnosis.result import Verdict
from bot.diagnosis.writeups.similarity import Similarity

MAX_CANDIDATES = 3
_SIMILARITY_WEIGHT = 60
_CANDIDATE_SPREAD = 0.6
_EQUIVALENT_SHARE = 0.7


class Choice(NamedTuple):
    verdict: Verdict
    offered: Sequence[Candidate]


def proved_cause(candidates: Sequence[Candidate], framework_is_known: bool) -> Choice | None:
    """Choose the best proved cause as `known`, or several as `possible` if they are proved equally well."""
    proved = [
        candidate for candidate in candidates if candidate.strength >= Strength.TOLD and candidate.kind != "guide"
    ]
    if not proved:
        return None
    proved.sort(key=_proof_order, reverse=True)
    best = proved[0]
    if best.strength is Strength.TOLD and any(_outweighs_words(other, best) for other in candidates):
        return None
    rivals = [other for other in proved if _proof_order(other) == _proof_order(best)]
    if not framework_is_known and not best.advice.is_for_any_framework:
        rivals += [other for other in candidates if other not in rivals and _is_same_in_another_framework(other, best)]
    return Choice(Verdict.KNOWN if len(rivals) == 1 else Verdict.POSSIBLE, rivals[:MAX_CANDIDATES])


def _proof_order(candidate: Candidate) -> tuple[int, ...]:
    advice = candidate.advice
    return (
        candidate.strength,
        not advice.harmless,
        candidate.location,
        not advice.is_for_any_framework,
        candidate.weight,
    )


def _is_same_in_another_framework(other: Candidate, best: Candidate) -> bool:
    return (
        other.kind == "cause"
        and other.strength >= Strength.PENDING
        and not other.advice.is_for_any_framework
        and set(other.advice.frameworks).isdisjoint(best.advice.frameworks)
        and other.evidence == best.evidence
        and other.weight >= _EQUIVALENT_SHARE * best.weight
    )


def _outweighs_words(other: Candidate, told: Candidate) -> bool:
    return other.strength is Strength.PENDING and other.location > told.location


def best_computed_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Sort computed answers: sure causes, possible ones, then guides, and within each the heaviest first."""
    return sorted(candidates, key=lambda candidate: (candidate.kind != "cause", -candidate.strength, -candidate.weight))


def best_unproved(candidates: Sequence[Candidate], similarity: Similarity) -> Choice | None:
    """Choose the causes that fit, or the guide to the family if that scores higher."""

    def score(candidate: Candidate) -> float:
        strength = (10 if candidate.kind == "guide" else 30) if candidate.strength > Strength.HINT else 0
        resemblance = _SIMILARITY_WEIGHT * similarity.of(candidate.id)
        return 25 * candidate.location + strength + min(candidate.weight, 40) + resemblance

    # A writeup that leaves the pasted error unexplained is worth showing only if it also resembles the report.
    ranked = [
        candidate
        for candidate in sorted(candidates, key=score, reverse=True)
        if candidate.strength and (candidate.location > Location.ASIDE or similarity.of(candidate.id) > 0.5)
    ]
    if any(candidate.location >= Location.OUTPUT and not candidate.advice.last_resort for candidate in ranked):
        ranked = [candidate for candidate in ranked if not candidate.advice.last_resort]
    if not ranked:
        return None
    if ranked[0].kind == "guide":
        return Choice(Verdict.GUIDE, ranked[:1])
    close = [candidate for candidate in ranked if score(candidate) >= _CANDIDATE_SPREAD * score(ranked[0])]
    causes = [candidate for candidate in close if candidate.kind != "guide"]
    # A guide is added only beside a single guess.
    return Choice(Verdict.POSSIBLE, causes[:MAX_CANDIDATES] if len(causes) > 1 else close[:2])
