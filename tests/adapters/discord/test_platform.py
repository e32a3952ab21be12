"""Mostly what simcord accepts and Discord does not, so the errors are injected."""

import discord
import pytest
import simcord

from adapters.discord.client import DiscordClient
from adapters.discord.failures import translated
from bot.conversation.events import Place
from bot.conversation.platform import Gone, TryLater
from bot.conversation.replies import Post, Reply, Tag
from bot.replies.answer import Answer
from bot.service import Service
from tests.adapters.conversations import ALLOCATOR, ALLOCATOR_CAUSE, ASKER, only, stored_case, title
from tests.adapters.discord.server import words


def place_of(chat, channel, thread=None):
    return Place("discord", str(chat.guild.id), str(channel.id), str(thread.id) if thread else "")


@pytest.mark.parametrize(("status", "code"), [(429, 0), (503, 0), (401, 0), (403, 40058)])
async def test_a_passing_failure_is_tried_again_with_the_same_nonce(chat, status, code):
    chat.env.inject_error("POST", "/channels/*/messages", status=status, code=code)
    await chat.say(ASKER, ALLOCATOR)
    assert chat.replies() == []
    await chat.wait(10)
    only(chat.replies())
    first, second = chat.requests("POST", "/messages")
    assert first.json["nonce"] == second.json["nonce"]


@pytest.mark.parametrize(
    ("status", "code", "reason"), [(403, 160005, "locked"), (400, 200000, "AutoMod"), (403, 60003, "two-factor")]
)
async def test_a_refusal_is_not_repeated_and_moderators_learn_why(chat, status, code, reason):
    chat.env.inject_error("POST", "/channels/*/messages", status=status, code=code)
    await chat.say(ASKER, ALLOCATOR)
    await chat.wait(600)
    only(chat.requests("POST", "/messages"))
    assert reason in (await stored_case(chat)).undelivered


@pytest.mark.parametrize(
    ("error", "wait"), [(discord.RateLimited(90), 90), (TimeoutError(), None), (ConnectionResetError(), None)]
)
def test_what_the_library_does_not_retry_goes_back_to_the_outbox(error, wait):
    with pytest.raises(TryLater) as caught, translated():
        raise error
    assert caught.value.retry_after == wait


async def test_editing_a_deleted_reply_says_that_it_is_gone(chat):
    with pytest.raises(Gone):
        await chat.client.platform.edit(Post("n", place_of(chat, chat.channel), Reply(Answer("Hello"))), "1")


async def test_without_message_history_the_answer_is_no_reply(chat):
    chat.env.inject_error("POST", "/channels/*/messages", status=400, code=160002)
    await chat.say(ASKER, ALLOCATOR)
    assert only(chat.posted()).reference is None


async def test_without_embed_links_the_answer_is_plain_text(chat):
    await chat.deny("embed_links")
    await chat.say(ASKER, ALLOCATOR)
    answer = only(chat.posted())
    assert answer.embeds == []
    assert title(chat, ALLOCATOR_CAUSE, "en") in words(answer)


async def test_an_archived_post_is_opened_only_for_an_edit(chat):
    forum = await chat.forum()
    post = await chat.post(forum, "Help", ALLOCATOR)
    chat.backend.edit_channel(post.id, {}, thread_metadata={"archived": True})
    chat.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    changed = Post("n", place_of(chat, forum, post), Reply(Answer("Changed")))
    await chat.client.platform.edit(changed, str(only(chat.posted(post)).id))
    assert [one.json["archived"] for one in chat.requests("PATCH", f"/channels/{post.id}")] == [False, True]
    assert (words(only(chat.posted(post))), only(chat.posted(post)).components) == ("Changed", [])


async def test_tagging_keeps_a_tag_that_the_cache_missed_and_leaves_the_post_archived(chat):
    forum = await chat.forum("gpu", "已关闭")
    post = await chat.post(forum, "Help", ALLOCATOR)
    stored = chat.backend.get_channel(post.id)
    stored.applied_tags, stored.thread_metadata.archived = [chat.tag_ids["gpu"]], True
    await chat.client.platform.tag(place_of(chat, forum, post), Tag.CLOSED)
    assert chat.tags_of(post) == {"gpu", "已关闭"}
    assert [one.json["archived"] for one in chat.requests("PATCH", f"/channels/{post.id}")] == [False, True]


async def test_a_tag_that_cannot_be_set_does_not_hold_up_the_answer(chat):
    forum = await chat.forum("Answered")
    chat.env.inject_error("PATCH", "/channels/*", status=403, code=50013)
    post = await chat.post(forum, "Help", ALLOCATOR)
    only(chat.posted(post))
    assert (chat.tags_of(post), (await stored_case(chat)).undelivered) == (set(), "")


async def test_moderators_are_those_who_manage_messages_and_are_still_there(chat):
    async def moderators():
        people = [*chat.people.values(), chat.guild.owner]
        return [one.id for one in people if await chat.client.platform.is_moderator(str(chat.guild.id), str(one.id))]

    assert await moderators() == [chat.moderator.id, chat.guild.owner.id]
    chat.guild.remove_member(chat.moderator)
    assert await moderators() == [chat.guild.owner.id]
    chat.env.inject_error("GET", "/guilds/*", status=503)
    with pytest.raises(TryLater):
        await moderators()


async def test_a_replica_hears_only_its_shards_but_can_act_in_any_server(settings, diagnoser):
    settings = settings.model_copy(update={"discord_shards": 2, "discord_shard_ids": [1], "default_mode": "help"})
    service = Service(settings, diagnoser)
    async with simcord.run(client := DiscordClient(settings, service), settle_timeout=120) as env:
        guilds = [env.create_guild(shard_id=shard) for shard in (0, 1)]
        theirs, ours = [guild.create_text_channel("help") for guild in guilds]
        for guild, channel in zip(guilds, (theirs, ours), strict=True):
            await guild.add_member(env.create_user("asker")).send(channel, ALLOCATOR)
        assert [len(channel.history()) for channel in (theirs, ours)] == [1, 2]

        place = Place("discord", str(guilds[0].id), str(theirs.id))
        sent = await client.platform.send(Post("n", place, Reply(Answer("Hello"))))
        assert client.platform.link(place, sent) == theirs.last_message.jump_url.replace("@me", place.space)
        assert await client.platform.is_moderator(place.space, str(guilds[0].owner.id))
        await service.close()
