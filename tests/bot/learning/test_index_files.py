"""Index files are only a cache of the database."""

import shutil
import threading
from copy import copy

import pytest

from bot.learning import segments
from bot.learning.segments import index_folder
from bot.learning.startup import with_learned
from bot.storage import entries, sources
from tests.bot.learning.conftest import CountingEncoder
from tests.bot.learning.forum import MERGE_QUESTION, THREADS, shown


@pytest.fixture
def start(diagnoser, stored_settings, database):
    def started(encoder=diagnoser.encoder):
        other = copy(diagnoser)
        other.encoder = encoder
        return with_learned(other, stored_settings, database)[0]

    return started


def test_a_running_bot_follows_what_another_process_learns_and_forgets(bot, learn, forget, database):
    assert bot.diagnose(MERGE_QUESTION).related == ()
    learn(THREADS)
    assert shown(bot.diagnose(MERGE_QUESTION)) == ["2"]
    forget(database.run(sources.listed)[0].id)
    assert bot.diagnose(MERGE_QUESTION).related == ()


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(file.read_bytes()[:5000]),
        lambda file: file.write_bytes(file.read_bytes()[:3000] + b"\xff" * 500 + file.read_bytes()[3500:]),
        lambda file: (shutil.rmtree(file.parent), file.parent.touch()),
    ],
)
def test_a_lost_file_is_rebuilt_without_encoding(learn, start, encoder, stored_settings, damage):
    learn(THREADS)
    expected = start().diagnose(MERGE_QUESTION).related
    damage(*index_folder(stored_settings).iterdir())
    encoder.seen.clear()
    bot = start(encoder)
    assert encoder.seen == []
    assert bot.diagnose(MERGE_QUESTION).related == expected


def test_another_model_encodes_the_entries_once(learn, start, diagnoser, stored_settings):
    class Reversed(CountingEncoder):
        def encode(self, texts):
            return super().encode(texts)[:, ::-1].copy()

    learn(THREADS)
    other = Reversed(diagnoser.encoder, "other")
    bot = start(other)
    assert THREADS[1].title in other.seen
    assert shown(bot.diagnose("怎么把训练好的 LoRA 适配器合并到基础模型里？")) == ["2"]
    shutil.rmtree(index_folder(stored_settings))
    other.seen.clear()
    start(other)
    assert other.seen == []


def test_no_question_waits_for_a_large_index_to_be_built(bot, learner, database, monkeypatch):
    may_build, build = threading.Event(), segments.segment_arrays
    monkeypatch.setattr(segments, "QUICK_TO_BUILD", 2)
    monkeypatch.setattr(segments, "segment_arrays", lambda rows: may_build.wait(30) and build(rows))
    learner.start(database.run(lambda session: sources.register(session, "threads", "forum").id)).add(THREADS)
    assert bot.diagnose(MERGE_QUESTION).related == ()
    (builder,) = [thread for thread in threading.enumerate() if thread.name == "index"]
    may_build.set()
    builder.join()
    assert shown(bot.diagnose(MERGE_QUESTION)) == ["2"]


def test_scores_do_not_depend_on_the_segments(bot, learn, forget, database, monkeypatch):
    learn(THREADS)
    expected = bot.diagnose(MERGE_QUESTION).related
    forget(database.run(sources.listed)[0].id)
    monkeypatch.setattr(entries, "SEGMENT_SIZE", 2)
    learn(THREADS[:5])
    learn(THREADS[5:], "another")
    assert bot.diagnose(MERGE_QUESTION).related == expected
