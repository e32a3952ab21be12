"""Fits the scorer and its thresholds: `python -m tools.train_scorer`. docs/diagnosis.md describes the method.

It lists the answers to training threads that have no label yet. Add them to tests/accuracy/labels.jsonl.
"""

import json
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.model_selection import GroupKFold

from bot.diagnosis.scorer import MODEL
from bot.diagnosis.startup import open_diagnoser
from bot.diagnosis.verdict import DOUBTS
from bot.settings import load_settings
from tools.scorer_samples import THREAD, Sample, buried_samples, thread_samples, writeup_samples
from tools.solved_threads import read_solved_threads

PRECISION = {"known": 0.9, "possible": 0.8, "guide": 0.6}
"""The least mean grade of the answers that get each verdict. `possible` counts every answer that names a cause."""
LEAST_CHANCE = {"known": 0.7, "possible": 0.45, "guide": 0.5}
"""A good mean must not hide single answers that are long shots."""
FOLDS = 10
SHRINKAGE = 0.4
SOURCE_WEIGHTS = {THREAD: 1.0, "example": 0.15, "symptom": 0.05, "buried": 0.1}
# With so few threads, chance could give these the wrong sign.
FOR = ("meaning", "words", "specific_message", "own_step")
AGAINST = ("outranked", "tied", "other", "error_un", "beside_the_error", "fact_unknown", "framework_not_shown")
# A writeup's texts share their author's words with its rules, and count every other answer as wrong.
FLATTERED = ("words", "specific_message", "outranked")
BANDS = (0, 0.2, 0.4, 0.6, 0.8, 1.01)


class Answer(NamedTuple):
    """A thread's best candidate, by weights that were fitted without its repository."""

    verdict: str
    """The strongest that its evidence allows."""
    chance: float
    grade: float


def fit(samples: Sequence[Sample]) -> dict[str, float]:
    """Return the weights. A writeup's own texts are easy, so they get terms of their own, which are dropped."""
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform([_with_source_terms(sample) for sample in samples])
    names = vectorizer.feature_names_
    grades = np.array([sample.grade for sample in samples])
    importance = np.array([SOURCE_WEIGHTS[sample.source] for sample in samples])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = table @ weights
        value = importance @ (np.logaddexp(0, odds) - grades * odds) + SHRINKAGE * weights @ weights / 2
        return value, table.T @ (importance * (expit(odds) - grades)) + SHRINKAGE * weights

    bounds = [(0 if name.startswith(FOR) else None, 0 if name.startswith(AGAINST) else None) for name in names]
    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return {name: round(float(weight), 2) for name, weight in zip(names, fitted, strict=True) if ":" not in name}


def _with_source_terms(sample: Sample) -> dict[str, float]:
    if sample.source in (THREAD, "buried"):
        return dict(sample.features)
    flattered = {
        f"{sample.source}:{name}": value for name, value in sample.features.items() if name.startswith(FLATTERED)
    }
    return {**sample.features, **flattered, f"{sample.source}:{_evidence_class(sample)}": 1.0}


def _evidence_class(sample: Sample) -> str:
    return next(name for name in sample.features if name.endswith(("_cause", "_guide")))


def chance(sample: Sample, weights: Mapping[str, float]) -> float:
    """Return a sample's chance under these weights."""
    return float(expit(sum(weights.get(name, 0) * value for name, value in sample.features.items())))


def cross_validate(threads: Sequence[Sample], others: Sequence[Sample]) -> list[Answer]:
    """Return each thread's best candidate, in folds that keep a repository's threads together."""
    repositories = [sample.report.partition("#")[0] for sample in threads]
    best: dict[str, Answer] = {}
    for training, testing in GroupKFold(FOLDS).split(threads, groups=repositories):
        weights = fit([*(threads[row] for row in training), *others])
        for sample in (threads[row] for row in testing):
            answer = Answer(_verdict(sample), chance(sample, weights), sample.grade or 0.0)
            best[sample.report] = max(best.get(sample.report, answer), answer, key=lambda found: found.chance)
    return list(best.values())


def _verdict(sample: Sample) -> str:
    if _evidence_class(sample).endswith("_guide"):
        return "guide"
    is_clear = "complete_evidence" in sample.features and sample.features.keys().isdisjoint(DOUBTS)
    return "known" if is_clear else "possible"


def thresholds(answers: Sequence[Answer]) -> dict[str, float]:
    """Return the lowest chance for each verdict at which its answers have the stated precision."""
    found: dict[str, float] = {}
    for verdict, precision in PRECISION.items():
        own = [
            answer
            for answer in answers
            if answer.verdict == verdict or (verdict, answer.verdict) == ("possible", "known")
        ]
        for cut in np.arange(LEAST_CHANCE[verdict], 1, 0.01).round(2).tolist():
            grades = [answer.grade for answer in own if answer.chance >= cut]
            if grades and np.mean(grades) >= precision:
                print(f"{verdict}: from {cut}, {len(grades)} answers, precision {np.mean(grades):.2f}")
                found[verdict] = cut
                break
        else:
            raise SystemExit(f"No threshold gives {verdict} a precision of {precision}.")
    return found


def print_calibration(answers: Sequence[Answer]) -> None:
    """Print how often the best candidate was right, by its chance."""
    print("| Confidence | Answers | Mean confidence | Right | Partly | Wrong |\n|---|---|---|---|---|---|")
    for low, high in pairwise(BANDS):
        if band := [answer for answer in answers if low <= answer.chance < high]:
            counts = " | ".join(str(sum(answer.grade == grade for answer in band)) for grade in (1, 0.5, 0))
            mean = np.mean([answer.chance for answer in band])
            print(f"| {low:.1f} to {high:.1f} | {len(band)} | {mean:.2f} | {counts} |")


def main() -> None:
    settings = load_settings()
    diagnoser = open_diagnoser(settings)
    solved = read_solved_threads("training")
    found = list(thread_samples(diagnoser, solved))
    for sample in found:
        if sample.grade is None:
            print(f"No label: {sample.report} {sample.answer}")
    threads = [sample for sample in found if sample.grade is not None]
    others = [*writeup_samples(diagnoser, settings), *buried_samples(diagnoser, solved)]
    answers = cross_validate(threads, others)
    print_calibration(answers)
    fitted = {"weights": fit([*threads, *others]), "thresholds": thresholds(answers)}
    MODEL.write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
