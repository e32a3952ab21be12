"""What the scorer knows of a candidate, as named numbers. docs/diagnosis.md lists them."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice

from bot.diagnosis.candidate import ASKED_FOR, Basis, Candidate, Location, Strength
from bot.diagnosis.precedence import (
    assumes_a_release,
    is_beside_the_error,
    is_outranked,
    is_tied,
    proves_a_cause,
    speaks_for_itself,
)
from bot.diagnosis.writeups.similarity import Similarity
from bot.reading.report import Report
from knowledge.conditions import broken
from knowledge.phrases import Text
from knowledge.rules import parse_rule
from knowledge.writeup import Writeup

_EVIDENCE = {Strength.HINT: "hinted", Strength.PENDING: "pending", Strength.TOLD: "told", Strength.PROVED: "proved"}
_COMPLAINTS = ("@hangs", "@slow", "@exhausted")
_LEAST_WEIGHT = 15
_USUAL_WEIGHT = 30
_MOST_WEIGHT = 80
_USUAL_COSINE = 0.4
_CLOSE_COSINE = 0.55
_USUAL_BM25 = 10
_MOST_LEAD = 0.2


def measure(
    candidate: Candidate, field: Sequence[Candidate], report: Report, similarity: Similarity
) -> dict[str, float]:
    """Return a candidate's features that are not zero. `field` is every candidate that is not ruled out."""
    rivals = [other for other in field if other is not candidate and other.strength]
    features = {
        _evidence_class(candidate): 1.0,
        "complete_evidence": proves_a_cause(candidate),
        **_evidence(candidate, report),
        **_fit(candidate, report),
        **_margin(candidate, rivals, report),
    }
    is_settled = speaks_for_itself(candidate, report) or ASKED_FOR in candidate.scores
    if isinstance(candidate.content, Writeup) and similarity.meaning and not is_settled:
        features |= _similarity(candidate, similarity)
        features["other_complaint"] = bool(_complaints(report.prose) - _own_complaints(candidate.content))
    return {name: float(value) for name, value in features.items() if value}


def _evidence_class(candidate: Candidate) -> str:
    kind = "guide" if candidate.kind == "guide" else "cause"
    if not candidate.strength:
        return f"similar_{kind}"
    if kind == "guide" and candidate.basis is not Basis.RULE:
        return "computed_guide"
    if kind == "guide" and candidate.strength is Strength.TOLD:
        return "proved_guide"  # too few threads to tell the two apart
    return f"{_EVIDENCE[candidate.strength]}_{kind}"


def _evidence(candidate: Candidate, report: Report) -> dict[str, float]:
    if not candidate.strength:
        return {"error_unmatched": report.has_real_error}
    features: dict[str, float] = {
        "beside_the_error": is_beside_the_error(candidate, report),
        "error_unexplained": report.has_real_error and candidate.location is Location.ASIDE,
        "fact_unknown": bool(candidate.missing),
    }
    # The length of a few keywords, or of one of Python's own messages, says nothing about their worth.
    if candidate.basis is Basis.RULE and candidate.strength is not Strength.TOLD and not candidate.advice.last_resort:
        features["specific_message"] = math.log(min(max(candidate.weight, _LEAST_WEIGHT), _MOST_WEIGHT) / _USUAL_WEIGHT)
    return features


def _fit(candidate: Candidate, report: Report) -> dict[str, float]:
    advice = candidate.advice
    is_guide = candidate.kind == "guide" and bool(candidate.strength)
    return {
        "catch_all": advice.last_resort,
        "own_step": is_guide
        and any(
            fix.is_for_a_situation and not broken(fix.when, report.for_conditions) for fix in advice.card("en").fixes
        ),
        "release_assumed": assumes_a_release(candidate, report),
        "other_library_raised": is_guide and advice.last_resort and _blames_no_frame(candidate, report),
        "framework_not_shown": not advice.is_for_any_framework
        and report.environment.frameworks.isdisjoint(advice.frameworks),
    }


def _blames_no_frame(candidate: Candidate, report: Report) -> bool:
    """A guide to one library's versions, for a traceback that runs through other libraries only."""
    if candidate.advice.is_for_any_framework or not report.root:
        return False
    packages = {frame.package.lower() for frame in report.root.frames if frame.package} - {"stdlib"}
    card = candidate.advice.card("en")
    said = " ".join([card.title, card.cause, *(fix.text for fix in card.fixes)]).lower().replace("-", "_")
    return bool(packages) and not any(package in said for package in packages)


def _margin(candidate: Candidate, rivals: Sequence[Candidate], report: Report) -> dict[str, float]:
    outranked = is_outranked(candidate, rivals, report)
    return {
        "outranked": outranked,
        "other_cause_proved_better": outranked and proves_a_cause(candidate),
        "tied": is_tied(candidate, rivals, report),
        "others_have_evidence": not candidate.strength and any(not other.advice.last_resort for other in rivals),
    }


def _similarity(candidate: Candidate, similarity: Similarity) -> dict[str, float]:
    cosine, rival_cosine = _own_and_best_other(similarity.meaning, candidate.id)
    words, rival_words = _own_and_best_other(similarity.words, candidate.id)
    words_lead = (words - rival_words) / (max(words, rival_words) or 1)
    if candidate.advice.last_resort and candidate.strength is Strength.TOLD:
        return {}  # some narrower writeup is always nearer than a catch-all
    if candidate.strength in (Strength.PENDING, Strength.PROVED):
        return {}  # a printed message is evidence already
    if candidate.kind == "guide" and candidate.strength is Strength.TOLD:
        # Resemblance shows that this is the complaint, and not that the usual cause is behind it.
        return {"words_lead_of_guide": words_lead}
    return {
        "meaning": (cosine - _USUAL_COSINE) / _MOST_LEAD,
        "meaning_close": max(0, cosine - _CLOSE_COSINE) / _MOST_LEAD,
        "meaning_lead": max(-1, min(1, (cosine - rival_cosine) / _MOST_LEAD)),
        "words": math.log((1 + words) / _USUAL_BM25),
        "words_lead": words_lead,
    }


@lru_cache(maxsize=32)
def _complaints(words: str) -> frozenset[str]:
    text = Text(words)
    return frozenset(group for group in _COMPLAINTS if parse_rule(group).find(text))


@lru_cache(maxsize=2048)
def _own_complaints(writeup: Writeup) -> frozenset[str]:
    cards = (f"{card.title}\n{card.cause}" for card in writeup.cards.values())
    return _complaints("\n".join([*cards, *writeup.symptoms, *writeup.examples]))


def _own_and_best_other(scores: Mapping[str, float], own_id: str) -> tuple[float, float]:
    best_other = next((score for id_, score in islice(scores.items(), 2) if id_ != own_id), 0.0)
    return scores.get(own_id, 0.0), best_other
