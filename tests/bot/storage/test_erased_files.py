"""Erased text must leave SQLite's files, and not only its tables."""

import sqlite3
from contextlib import closing

import pytest

from bot.clock import DAY
from bot.conversation.events import Deletion
from bot.storage import sources
from tests.bot.community import ANN, HELP, unknown_error
from tests.bot.learning.forum import thread


@pytest.fixture
def stored_settings(settings):
    return settings


def files_holding(community, word):
    return [path.name for path in community.settings.data_dir.glob("*.db*") if word.encode() in path.read_bytes()]


async def forget(community, _):
    await community.press(ANN, (await community.command(ANN, "forget")).reply, "Delete it all")


async def delete(community, message):
    await community.deliver(Deletion(HELP, (message.id,)))


async def expire(community, _):
    await community.wait(31 * DAY)


@pytest.mark.parametrize("erase", [forget, delete, expire])
async def test_erased_text_is_in_no_file(community, erase):
    message = await community.say(ANN, unknown_error())
    assert files_holding(community, "zorblax")
    await erase(community, message)
    await community.wait(0)
    assert not files_holding(community, "zorblax")


async def test_a_removed_sources_text_is_in_no_file(community):
    community.learn([thread(1, "A crash", unknown_error(), "Delete the cache.")])
    assert files_holding(community, "zorblax")
    await community.service.database.write(lambda session: sources.forget(session, 1))
    assert not files_holding(community, "zorblax")


async def test_a_reader_only_delays_that(community):
    message = await community.say(ANN, unknown_error())
    with closing(sqlite3.connect(community.settings.database_file, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM cases").fetchall()
        await forget(community, message)
    await community.wait(0)
    assert not files_holding(community, "zorblax")
