"""The floor on held-out follow-ups. Never print their text, and never train or tune on them."""

from pathlib import Path

from bot.followups.classifier import FollowUpClassifier
from tools.score_followups import score_file

HELD_OUT = Path(__file__).with_name("follow_ups.jsonl")


def test_most_follow_ups_are_understood_and_hardly_any_wrongly_closes(diagnoser):
    score = score_file(HELD_OUT, FollowUpClassifier(diagnoser.encoder))["all"]
    assert score.messages >= 200
    assert score.understood / score.messages >= 0.92
    assert score.wrongly_closed / score.messages <= 0.01
