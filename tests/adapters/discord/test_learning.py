import discord
import pytest
import simcord

from bot.conversation.events import Place
from bot.conversation.platform import Audience
from tests.adapters.discord.server import told, words
from tests.bot.community import unknown_error

FIX = "Delete the ledger cache and run `zorblax reindex` once."
THANKS = "That fixed it, thanks!"


async def learn(chat, channel, action):
    return words(told(await chat.moderator.slash(channel, "learn", action=action)))


def restrict(chat, channel, target, kind=simcord.enums.OverwriteType.ROLE):
    denied = discord.Permissions(view_channel=True).value
    chat.backend.set_overwrite(channel.id, simcord.backend.models.Overwrite(target, kind, 0, denied))


@pytest.fixture
async def chat(chat):
    # History is read back from now, and simcord's messages carry its own time.
    chat.clock.advance(discord.utils.snowflake_time(chat.channel.id).timestamp() - chat.clock())
    return chat


async def test_a_forums_history_is_read_once_and_quoted_in_another_channel(chat):
    await chat.restart(default_mode="off")
    forum = await chat.forum()
    solved = await chat.post(forum, "Ledger refuses a shard", unknown_error())
    answer = await chat.moderator.send(solved, FIX)
    await chat.asker.send(solved, THANKS)
    await (await chat.client.fetch_channel(solved.id)).edit(archived=True)
    other = await chat.post(forum, "Is the dashboard down?", "Why does the dashboard not load for me?")
    assert "first" in await learn(chat, other, "history")
    await learn(chat, other, "on")
    await learn(chat, other, "history")
    assert "learned: 1. Already known: 0. Left out with no answer: 1" in words(chat.posted(other)[-1])
    await chat.wait(1)
    await learn(chat, other, "history")
    assert "learned: 0. Already known: 1" in words(chat.posted(other)[-1])

    await chat.moderator.slash(chat.channel, "channel", mode="help")
    await chat.stranger.send(chat.channel, unknown_error("cai", 9))
    reply = words(chat.posted()[-1])
    assert "zorblax reindex" in reply
    assert f"https://discord.com/channels/{chat.guild.id}/{solved.id}/{answer.id}" in reply


async def test_a_text_channels_replies_are_learned_and_a_deleted_message_is_erased(chat):
    await chat.restart(default_mode="off")
    question = await chat.asker.send(chat.channel, f"Can anyone help with this?\n{unknown_error()}")
    answer = await chat.moderator.send(chat.channel, FIX, reply_to=question)
    await chat.asker.send(chat.channel, THANKS)
    await learn(chat, chat.channel, "on")
    await learn(chat, chat.channel, "history")
    assert "learned: 1." in words(chat.posted()[-1])
    assert "Threads and docs" in words(
        told(await chat.stranger.slash(chat.channel, "search", query="zorblax ledger refused shard"))
    )
    await chat.moderator.delete(answer)
    assert "Threads and docs" not in words(
        told(await chat.stranger.slash(chat.channel, "search", query="zorblax ledger refused shard"))
    )


async def test_restricting_a_channel_restricts_what_was_learned_there_before(chat):
    async def is_found(channel):
        found = await chat.moderator.slash(channel, "search", query="zorblax ledger refused shard")
        return "Threads and docs" in words(told(found))

    await chat.restart(default_mode="off")
    lobby = chat.guild.create_text_channel("lobby")
    question = await chat.asker.send(chat.channel, f"Can anyone help with this?\n{unknown_error()}")
    await chat.moderator.send(chat.channel, FIX, reply_to=question)
    await chat.asker.send(chat.channel, THANKS)
    await learn(chat, chat.channel, "on")
    await learn(chat, chat.channel, "history")
    assert await is_found(lobby)

    restrict(chat, chat.channel, chat.stranger.id, simcord.enums.OverwriteType.MEMBER)
    await chat.env.settle()
    await chat.wait(61)
    assert not await is_found(lobby)
    assert await is_found(chat.channel)

    chat.backend.delete_overwrite(chat.channel.id, chat.stranger.id)
    await chat.env.settle()
    await chat.wait(61)
    assert await is_found(lobby)


async def test_a_missing_permission_is_named(chat):
    await learn(chat, chat.channel, "on")
    await chat.deny("read_message_history")
    await learn(chat, chat.channel, "history")
    assert "Read Message History" in words(chat.posted()[-1])


async def test_who_can_read_a_place(chat):
    def place(channel, thread=""):
        return Place("discord", str(chat.guild.id), str(channel.id), str(thread))

    staff, barred = chat.guild.create_text_channel("staff"), chat.guild.create_text_channel("barred")
    restrict(chat, staff, chat.guild.id)
    restrict(chat, barred, chat.stranger.id, simcord.enums.OverwriteType.MEMBER)
    public = chat.backend.create_thread(chat.channel.id, "open", chat.asker.id)
    private = chat.backend.create_thread(chat.channel.id, "ticket", chat.asker.id, type=12)
    await chat.env.settle()
    places = [
        place(chat.channel),
        place(chat.channel, public.id),
        place(staff),
        place(barred),
        place(chat.channel, private.id),
    ]
    with chat.env.time_context():
        audiences = [await chat.client.platform.audience(where) for where in places]
    assert audiences == [Audience.SPACE, Audience.SPACE, Audience.CHANNEL, Audience.CHANNEL, Audience.PRIVATE]


async def test_deleting_a_channel_erases_its_cases(chat):
    await chat.asker.send(chat.channel, unknown_error())
    other = chat.guild.create_text_channel("staff")
    await chat.env.settle()
    assert "zorblax" in words(told(await chat.moderator.slash(other, "triage")))
    chat.backend.delete_channel(chat.channel.id)
    await chat.env.settle()
    assert "zorblax" not in words(told(await chat.moderator.slash(other, "triage")))
