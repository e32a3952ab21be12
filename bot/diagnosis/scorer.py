"""The chance that a candidate is right: a logistic regression, which tools/train_scorer.py fits."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bot.context import Context
from bot.diagnosis.candidate import Candidate, live
from bot.diagnosis.features import measure
from bot.diagnosis.writeups.similarity import Similarity
from bot.reading.report import Report
from knowledge.loader import is_shipped
from knowledge.writeup import Writeup

MODEL = Path(__file__).with_name("scorer.json")
# What people say in one community cannot be learned from public threads, so these log-odds are set.
_CONFIRMED = 4.0
_OWN_WRITEUP = 1.5
_VOTE = 0.4
_MOST_VOTES = 5


@dataclass(frozen=True)
class Model:
    weights: Mapping[str, float]
    thresholds: Mapping[str, float]
    """By verdict, the least chance that gives it."""


@dataclass(frozen=True)
class Scored:
    candidate: Candidate
    chance: float
    features: Mapping[str, float]
    counted: Mapping[str, float]
    """What each feature added to the log-odds."""


@cache
def model() -> Model:
    """Return the shipped weights and thresholds."""
    return Model(**json.loads(MODEL.read_text(encoding="utf-8")))


def score(candidates: Sequence[Candidate], report: Report, context: Context, similarity: Similarity) -> list[Scored]:
    """Score the candidates, best first. One that is ruled out has no chance."""
    field, weights = live(candidates), model().weights
    # A writeup that the report contradicts is no rival, however similar.
    if similarity.meaning:
        similarity = similarity.without({candidate.id for candidate in candidates if candidate.ruled_out})
    scored = []
    for candidate in field:
        features = measure(candidate, field, report, similarity)
        counted = {name: weights.get(name, 0.0) * value for name, value in features.items()}
        counted |= _said_by_people(candidate, features, context)
        scored.append(Scored(candidate, 1 / (1 + math.exp(-sum(counted.values()))), features, counted))
    scored.sort(key=lambda item: (-item.chance, -item.candidate.weight))
    return [*scored, *(Scored(candidate, 0.0, {}, {}) for candidate in candidates if candidate.ruled_out)]


def is_own(candidate: Candidate) -> bool:
    """Tell whether it is a lesson, or a writeup that the operator added."""
    return isinstance(candidate.content, Writeup) and not is_shipped(candidate.content)


def _said_by_people(candidate: Candidate, features: Mapping[str, float], context: Context) -> dict[str, float]:
    if candidate.id in context.confirmed:
        return {"confirmed": _CONFIRMED}
    counted = {}
    if votes := context.votes.get(candidate.id):
        counted["votes"] = _VOTE * max(-_MOST_VOTES, min(_MOST_VOTES, votes))
    if is_own(candidate) and candidate.strength and features.keys().isdisjoint({"outranked", "error_unexplained"}):
        counted["own_writeup"] = _OWN_WRITEUP
    return counted
