"""One community on both platforms, through both real client libraries."""

import logging

import pytest

from bot.storage import communities
from tests.adapters.conversations import ASKER, MODERATOR, STRANGER, only
from tests.adapters.discord.server import Server, words
from tests.adapters.telegram.bot_api import BotApi
from tests.adapters.telegram.group import Group
from tests.bot.community import unknown_error

CAUSE, FIX = "The shard index is stale.", "Rebuild it with zorblax reindex."


@pytest.fixture
async def platforms(settings, diagnoser, caplog):
    server = Server(settings.model_copy(update={"default_mode": "help", "discord_shards": 1}), diagnoser)
    async with BotApi() as api:
        group = Group(api, server.settings, diagnoser, server.clock)
        await group.open(server.service)
        await server.open()
        spaces = [("discord", str(server.guild.id)), ("telegram", str(group.id))]
        await server.service.database.write(lambda session: communities.link(session, spaces))
        yield server, group
        await group.close()
        await server.close()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


async def test_a_fix_taught_once_reaches_everyone_on_both_platforms_and_is_rolled_back(platforms):
    server, group = platforms
    forum, private = await server.forum(), group.private(MODERATOR)
    post = await server.post(forum, "Crash on start", f"Training dies at once:\n{unknown_error('ann', 3)}")
    await server.say(STRANGER, f"{unknown_error('cai', 250)}\nany ideas? it worked yesterday")
    report = await group.say(ASKER, f"训练一开始就报错，求助\n{unknown_error('bob', 17)}")

    def times_told():
        on_discord = [sum(FIX in words(one) for one in server.posted(place)) for place in (post, server.channel)]
        return [*on_discord, sum(FIX in one["text"] for one in group.sent())]

    await group.say(MODERATOR, "/triage")
    queue = only(group.sent(private))["text"]
    assert queue.startswith("To do (1)")
    assert "3 affected" in queue

    await group.say(MODERATOR, f"{CAUSE} {FIX}", reply=report)
    await group.say(MODERATOR, "/teach", reply=report)
    assert "It would answer 3" in group.last(private)["text"]
    assert times_told() == [0, 0, 0]

    await group.tap(MODERATOR, group.last(private), "Publish")
    assert times_told() == [1, 1, 1]
    assert server.replies()[-1].pinged == (server.id_of(STRANGER),)
    assert group.replies()[-1].pinged == (group.id_of(ASKER),)

    await group.say("fourth", f"Same here, on a fresh install\n{unknown_error('dee', 8)}")
    assert times_told() == [1, 1, 2]

    await group.tap(MODERATOR, group.last(private), "Roll back")
    await group.say("fifth", unknown_error("eve", 9))
    assert group.last()["reply_to_message"]["from"]["username"] == "fifth"
    assert times_told() == [0, 0, 0]
    await group.say(MODERATOR, "/triage")
    assert "5 affected" in group.last(private)["text"]
