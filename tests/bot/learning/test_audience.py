"""Who may see what was learned in a chat, and that erasing reaches the index."""

from functools import partial

import pytest

from bot.context import Context
from bot.conversation.events import Place
from bot.learning.documents import key_of
from bot.learning.segments import index_folder
from bot.storage import communities, entries, moves, votes
from tests.bot.learning.forum import MERGE_QUESTION, START, THREADS, shown

KEY = key_of(THREADS[1])
STAFF = Place("telegram", "1", "staff").key


@pytest.fixture
def keep(learner, database):
    """Stores the thread on merging as chat in a group, and returns the group's community."""

    def store(channel=None):
        entry = learner.preparer.prepare(THREADS[1])
        parts = {"people": ["telegram:ann", "telegram:mia"], "messages": ["m1", "m2"], "case_id": 7}
        database.run(lambda session: entries.store_chat(session, "telegram", "1", entry, channel=channel, **parts))
        return database.run(partial(communities.space_of, platform="telegram", space="1")).community

    return store


def sees(opened, community, channel=None):
    (bot, learned), context = opened, Context(community=community, channel=channel)
    ways = [shown(bot.diagnose(MERGE_QUESTION, context)), learned.search("merge", context), learned.get(KEY, context)]
    assert len(set(map(bool, ways))) == 1
    return bool(ways[0])


def test_a_communitys_content_is_its_own(opened, keep):
    own = keep()
    assert [sees(opened, own, STAFF), sees(opened, own + 1), sees(opened, None)] == [True, False, False]


def test_a_restricted_channels_text_shows_only_there(opened, keep):
    keep()
    own = keep(STAFF)
    assert [sees(opened, own, STAFF), sees(opened, own, "lobby"), sees(opened, own)] == [True, False, False]


@pytest.mark.parametrize(
    ("erase", "own", "other"),
    [
        (entries.erase_person, "telegram:mia", "m1"),
        (entries.erase_message, "m2", "m3"),
        (entries.erase_case, 7, 8),
        (entries.erase_older, START.timestamp() + 1, START.timestamp()),
        (lambda session, space: entries.erase_space(session, "telegram", space), "1", "2"),
    ],
)
def test_erasing_reaches_a_running_bot_and_its_files(opened, keep, database, stored_settings, erase, own, other):
    community = keep(STAFF)
    assert database.run(lambda session: erase(session, other)) == 0
    assert sees(opened, community, STAFF)
    assert any(index_folder(stored_settings).iterdir())
    assert database.run(lambda session: erase(session, own)) == 1
    opened[1].refresh()
    assert not any(index_folder(stored_settings).iterdir())
    assert not sees(opened, community, STAFF)


def test_retention_leaves_imported_threads(learn, database):
    learn(THREADS)
    assert database.run(partial(entries.erase_older, cutoff=START.timestamp() + 1e9)) == 0


def test_a_persons_votes_go_with_them(database):
    database.run(partial(votes.vote, community=1, key=KEY, person="ann", helped=True))
    database.run(partial(entries.erase_person, person="ann"))
    assert database.run(partial(votes.balances, community=1, keys=[KEY])) == {}


def test_what_was_learned_follows_its_space(opened, keep, database):
    own = keep()
    database.run(partial(votes.vote, community=own, key=KEY, person="ann", helped=True))
    joined = database.run(partial(communities.link, spaces=[("discord", "9"), ("telegram", "1")]))
    assert [sees(opened, joined), sees(opened, own)] == [True, False]
    assert database.run(partial(votes.balances, community=joined, keys=[KEY])) == {KEY: 1}
    apart = database.run(partial(communities.unlink, platform="telegram", space="1"))
    assert [sees(opened, apart), sees(opened, joined)] == [True, False]


def test_a_restricted_channel_follows_its_group_to_a_new_id(opened, keep, database):
    own = keep(STAFF)
    database.run(partial(moves.move_space, platform="telegram", old="1", new="100"))
    assert sees(opened, own, Place("telegram", "100", "staff").key)
    assert database.run(partial(entries.erase_space, platform="telegram", space="100")) == 1
