"""Posts that people close by hand, and private threads."""

import discord
import pytest
from simcord.backend import serializers
from simcord.builders import ChannelHandle

from bot.clock import DAY, HOUR
from bot.conversation.case import Status
from tests.adapters.conversations import ALLOCATOR, VAGUE, stored_case
from tests.adapters.discord.server import told, words
from tests.bot.community import unknown_error


async def change_by_hand(chat, post, *, tag=None, is_heard=True, **flags):
    thread = chat.backend.get_channel(post.id)
    if tag:
        thread.applied_tags = [chat.tag_ids[tag]]
    for name, value in flags.items():
        setattr(thread.thread_metadata, name, value)
    if is_heard:
        chat.backend.emit("THREAD_UPDATE", serializers.thread_payload(chat.backend, thread))
        await chat.env.settle()


def writes(chat):
    return [request for request in chat.env.http_requests if request.method != "GET"]


@pytest.mark.parametrize("is_heard", [True, False], ids=["while it runs", "while it is down"])
@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"tag": "Solved", "locked": True, "archived": True}, Status.SOLVED),
        ({"tag": "已解决"}, Status.SOLVED),
        ({"tag": "Closed"}, Status.STALE),
        ({"locked": True}, Status.STALE),
    ],
)
async def test_a_post_that_was_closed_by_hand_is_left_alone(chat, change, status, is_heard):
    post = await chat.post(await chat.forum("Solved", "已解决", "Closed", "Needs info"), "报错", VAGUE)
    before = writes(chat)
    await change_by_hand(chat, post, is_heard=is_heard, **change)
    assert (await stored_case(chat)).status is (status if is_heard else Status.WAITING)
    await chat.wait(3 * DAY)
    await chat.wait(3 * DAY)
    assert (writes(chat), (await stored_case(chat)).status) == (before, status)


async def test_a_post_that_only_fell_asleep_gets_its_reminder_once_discord_answers(chat):
    post = await chat.post(await chat.forum("Solved", "Needs info"), "报错", VAGUE)
    await change_by_hand(chat, post, archived=True)
    chat.env.inject_error("GET", f"/channels/{post.id}", status=503)
    await chat.wait(3 * DAY)
    assert len(chat.posted(post)) == 1
    await chat.wait(HOUR)
    assert chat.posted(post)[-1].content == f"<@{chat.asker.id}>"


async def test_nobody_is_pinged_for_a_post_that_was_solved_by_hand(chat):
    forum = await chat.forum("Solved")
    post = await chat.post(forum, "Ledger", unknown_error())
    await chat.moderator.slash(post, "ping", role=chat.staff)
    await chat.asker.click(chat.posted(post)[0], label="Ask a human")
    await change_by_hand(chat, post, tag="Solved")
    await chat.wait(DAY)
    assert len(chat.posted(post)) == 1
    assert "zorblax" not in words(told(await chat.moderator.slash(chat.channel, "triage")))


async def test_a_post_that_was_solved_by_hand_can_be_taken_up_again(chat):
    post = await chat.post(await chat.forum("Solved", "Needs a human"), "Allocator", ALLOCATOR)
    await change_by_hand(chat, post, tag="Solved")
    await chat.asker.send(post, "I need a human, please")
    assert ((await stored_case(chat)).status, chat.tags_of(post)) == (Status.WANTS_HUMAN, {"Needs a human"})


async def private_thread(chat):
    kind = discord.ChannelType.private_thread.value
    thread = chat.backend.create_thread(chat.channel.id, "staff only", chat.asker.id, type=kind)
    await chat.env.settle()
    return ChannelHandle(chat.env, chat.guild, thread)


async def test_a_private_thread_is_not_read_until_the_bot_is_called_there(chat):
    thread = await private_thread(chat)
    await chat.asker.send(thread, unknown_error())
    await chat.restart()
    assert not chat.posted(thread)
    assert not chat.requests("GET", f"/channels/{thread.id}/messages")
    assert "zorblax" not in words(told(await chat.moderator.slash(chat.channel, "triage")))
    await chat.asker.send(thread, f"<@{chat.backend.bot_user.id}> {ALLOCATOR}")
    assert len(chat.posted(thread)) == 1


async def test_a_private_thread_that_the_bot_was_added_to_is_read(chat):
    thread = await private_thread(chat)
    await chat.client.http.join_thread(thread.id)
    await chat.env.settle()
    await chat.asker.send(thread, ALLOCATOR)
    assert len(chat.posted(thread)) == 1


async def test_deleting_a_forum_erases_the_cases_of_its_posts_and_no_others(chat):
    forum = await chat.forum()
    # discord.py reports the deletion of cached posts by itself, but not of archived ones.
    await change_by_hand(chat, await chat.post(forum, "Ledger", unknown_error()), archived=True)
    await chat.asker.send(chat.channel, VAGUE)
    chat.backend.delete_channel(forum.id)
    await chat.env.settle()
    assert "zorblax" not in words(told(await chat.moderator.slash(chat.channel, "triage")))
    assert (await stored_case(chat, 2)).text == VAGUE
