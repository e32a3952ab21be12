from dataclasses import replace
from functools import partial

import pytest
from sqlalchemy import select

from bot.errors import UserError
from bot.learning import learner as learner_module
from bot.learning.learner import Tally
from bot.learning.segments import index_folder
from bot.storage import entries, sources
from bot.storage.learned_tables import EntryRow
from tests.bot.learning.forum import SECTIONS, THREADS, thread


def test_learning_again_encodes_only_what_changed(learn, encoder, database):
    assert learn(THREADS) == Tally(added=6, unanswered=1)
    encoder.seen.clear()
    assert learn(THREADS) == Tally(unchanged=6)
    assert encoder.seen == []
    renamed = replace(THREADS[1], title="Merging adapters")
    assert learn([renamed, *THREADS[2:]]) == Tally(updated=1, unchanged=4, dropped=1)
    assert encoder.seen[0] == "Merging adapters"
    assert all(text.startswith("Merging adapters") for text in encoder.seen)
    assert [source.entries for source in database.run(sources.listed)] == [5]


def test_an_interrupted_run_resumes(learn, monkeypatch):
    def interrupted():
        yield from THREADS[:5]
        raise KeyboardInterrupt

    monkeypatch.setattr(learner_module, "BATCH", 2)
    with pytest.raises(KeyboardInterrupt):
        learn(interrupted())
    assert learn(THREADS) == Tally(added=2, unchanged=4)


def test_a_repeated_address_keeps_the_later_record(learn, database):
    assert learn([THREADS[0], replace(THREADS[0], title="Later")]) == Tally(added=1, repeated=1)
    assert '"Later"' in database.run(lambda session: session.scalars(select(EntryRow.quotation)).one())


def test_secrets_are_neither_stored_nor_encoded(learn, database, encoder):
    token = "hf_" + "aB3dE5gH7jK9mN1pQ3sT5vX7zA9cE1gI3k"
    learn([thread(1, f"Is {token} wrong?", f"I use {token} \0 \ud83d", f"Mail ann@mail.org, not {token}.")])
    row = database.run(lambda session: session.scalars(select(EntryRow)).one())
    kept = " ".join([row.document, row.quotation, *encoder.seen])
    assert "wrong?" in kept
    assert token not in kept
    assert "ann@mail.org" not in kept


def test_only_a_changed_segment_gets_a_new_file(learn, stored_settings, monkeypatch):
    monkeypatch.setattr(entries, "SEGMENT_SIZE", 2)
    learn(THREADS)
    before = set(index_folder(stored_settings).iterdir())
    learn([replace(THREADS[0], title="Another title"), *THREADS[1:]])
    after = set(index_folder(stored_settings).iterdir())
    assert (len(before), len(after), len(before & after)) == (3, 3, 2)


def test_forgetting_a_source_leaves_the_others(learn, learner, forget, database, stored_settings):
    learn(THREADS)
    learn(SECTIONS, "manual")
    forum, manual = database.run(sources.listed)
    forget(forum.id)
    assert database.run(sources.listed) == [manual]
    assert database.run(partial(entries.keys_of, source=forum.id)) == set()
    assert len(list(index_folder(stored_settings).iterdir())) == 1
    with pytest.raises(UserError, match="forgotten"):
        learner.start(forum.id).add(THREADS)
