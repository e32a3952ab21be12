import json
from dataclasses import replace
from datetime import timedelta

import pytest

from adapters.cli import replay
from bot.errors import UserError
from knowledge.threads.thread import ThreadPost
from tests.bot.learning.forum import MERGE_QUESTION, SITE, START, THREADS, thread

LATER = thread(50, "Merging an adapter", MERGE_QUESTION, "See the older thread.", links=[f"{SITE}merge/2/3"], day=200)


@pytest.fixture
def run(monkeypatch, diagnoser, stored_settings, capsys):
    monkeypatch.setattr(replay, "open_diagnoser", lambda _: diagnoser)

    def replayed(months=3, limit=200):
        replay.replay_forum(stored_settings, months, limit, None)
        transcript, _, figures = capsys.readouterr().out.strip().rpartition("\n")
        return transcript, json.loads(figures)

    return replayed


def test_later_questions_are_answered_from_the_past(learn, run):
    learn([*THREADS, LATER, thread(51, "Pizza", "Where can we eat near the venue?", day=199)])
    transcript, figures = run()
    assert "tunekit export --merge" in transcript
    assert transcript.count("(No answer.)") == 1
    assert "See the older thread" not in transcript
    assert figures == {
        "since": "2024-06-17",
        "earlier_threads": 6,
        "questions": 2,
        "answered": 0.5,
        "quoted": 0.5,
        "thread_questions": 1,
        "thread_top3": 1.0,
        "docs_questions": 0,
        "docs_top3": None,
    }
    assert run(limit=1)[1]["questions"] == 1


def test_an_answer_that_came_later_is_not_used(learn, run):
    late = ThreadPost("mia", START + timedelta(days=201), "Use the secret flag.", is_accepted=True)
    learn([replace(THREADS[1], posts=(THREADS[1].question, late), closed_by="https://example.org/pull/7"), LATER])
    transcript, figures = run()
    assert figures["thread_top3"] == 1
    assert "secret flag" not in transcript
    assert "pull/7" not in transcript


def test_too_little_to_replay_is_explained(learn, run):
    with pytest.raises(UserError, match="No threads are learned"):
        run()
    learn(THREADS)
    with pytest.raises(UserError, match="fewer --months"):
        run()
