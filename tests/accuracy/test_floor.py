"""A floor under the answers to solved threads. It reports shares only, so that the held-out threads stay unread."""

import pytest

from tools.accuracy import answer
from tools.solved_threads import read_solved_threads

# A few threads below what `python -m tools.accuracy` prints. Raise them when the figures rise.
FLOORS = {"training": (0.55, 0.03, 0.12), "held_out": (0.38, 0.05, 0.20)}


@pytest.mark.parametrize("part", FLOORS)
def test_enough_threads_are_helped_and_few_misled(diagnoser, part):
    outcomes = [answer(diagnoser, thread) for thread in read_solved_threads(part)]
    helped, misled, padded = (
        sum(getattr(outcome, name) for outcome in outcomes) / len(outcomes) for name in ("helped", "misled", "padded")
    )
    sure = [outcome.grade for outcome in outcomes if outcome.diagnosis.offered and outcome.band == "0.8 to 1.0"]
    right_when_sure = sum(sure) / len(sure)
    least_helped, most_misled, most_padded = FLOORS[part]
    assert helped >= least_helped
    assert misled <= most_misled
    assert padded <= most_padded
    assert right_when_sure >= 0.85


def test_no_repository_is_on_both_sides():
    training, held_out = ({thread.repository.lower() for thread in read_solved_threads(part)} for part in FLOORS)
    shared = len(training & held_out)
    assert shared == 0


def test_only_training_threads_have_labels():
    labelled = [any(thread.grades for thread in read_solved_threads(part)) for part in FLOORS]
    assert labelled == [True, False]
