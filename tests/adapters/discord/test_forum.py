from simcord.builders import ChannelHandle

from tests.adapters.discord.server import told, words
from tests.bot.community import KNOWN, unknown_error

FIX = "Delete the ledger cache and run it again."


def thread_of(chat, message):
    return ChannelHandle(chat.env, chat.guild, chat.backend.get_channel(message.id))


def is_archived(chat, thread):
    return chat.backend.get_channel(thread.id).thread_metadata.archived


async def test_a_report_gets_a_thread_in_which_the_case_goes_on(chat):
    chat.grant(create_public_threads=True, manage_channels=True)
    await chat.moderator.slash(chat.channel, "forum", replies="thread")
    await chat.stranger.send(chat.channel, "good morning, everyone")
    report = await chat.asker.send(chat.channel, unknown_error())
    thread = thread_of(chat, report)
    assert chat.backend.get_channel(thread.id).name.startswith("RuntimeError: zorblax ledger")
    (reply,) = chat.posted(thread)
    assert not any(message.embeds for message in chat.posted())
    assert (reply.content, len(chat.requests("POST", "/threads"))) == (f"<@{chat.asker.id}>", 1)

    await chat.restart()
    await chat.asker.send(thread, "python 3.10")
    assert "Python" not in words(chat.posted(thread)[0])
    answer = await chat.stranger.send(thread, FIX)
    await chat.asker.context_menu(thread, "Mark as solution", answer)
    assert f"/{thread.id}/{answer.id})" in words(chat.posted(thread)[0])
    assert is_archived(chat, thread)


async def test_without_the_permission_the_reply_comes_in_the_channel(chat):
    await chat.moderator.slash(chat.channel, "forum", replies="thread")
    await chat.deny("create_public_threads")
    report = await chat.asker.send(chat.channel, KNOWN)
    (reply,) = chat.posted()
    assert (reply.reference.message_id, "torch._six" in words(reply)) == (report.id, True)
    await chat.asker.click(reply, label="Solved")
    assert ["Marked as solved" in words(message) for message in chat.posted()] == [True]


async def test_a_thread_that_is_there_already_is_used(chat):
    chat.grant(create_public_threads=True)
    await chat.moderator.slash(chat.channel, "channel", mode="draft")
    await chat.moderator.slash(chat.channel, "forum", replies="thread")
    report = await chat.asker.send(chat.channel, KNOWN)
    await chat.client.http.start_thread_with_message(chat.channel.id, report.id, name="mine", auto_archive_duration=60)
    chat.env.inject_error("POST", f"/channels/{chat.channel.id}/messages/{report.id}/threads", status=400, code=160004)
    await chat.moderator.click(told(await chat.moderator.slash(chat.channel, "triage", case="1")), label="Approve")
    assert "torch._six" in words(chat.posted(thread_of(chat, report))[0])


async def test_a_helper_role_marks_a_post_which_is_tagged_and_then_archived_unless_kept(chat):
    forum = await chat.forum("Solved", "Needs info")
    role = chat.guild.create_role("helper")
    helper = chat.guild.add_member(chat.env.create_user("hal"), roles=[role])
    first, second = [await chat.post(forum, "Ledger", unknown_error()) for _ in range(2)]
    answer = await helper.send(first, FIX)
    assert "someone else's" in words(told(await helper.context_menu(first, "Mark as solution", answer)))
    await chat.moderator.slash(first, "helpers", role=role)
    await helper.context_menu(first, "Mark as solution", answer)
    assert (chat.tags_of(first), is_archived(chat, first)) == ({"Solved"}, True)
    assert chat.posted(first)[-1].reference.message_id == answer.id

    await chat.moderator.slash(second, "forum", solved="keep")
    await helper.context_menu(second, "Mark as solution", await helper.send(second, FIX))
    assert (chat.tags_of(second), is_archived(chat, second)) == ({"Solved"}, False)


async def test_only_the_chosen_role_is_pinged(chat):
    role = chat.guild.create_role("torch", mentionable=True)
    assert "everyone" in words(told(await chat.moderator.slash(chat.channel, "ping", role=chat.guild.default_role)))
    await chat.moderator.slash(chat.channel, "ping", role=role, framework="pytorch")
    await chat.asker.send(chat.channel, f"@everyone <@&{chat.staff.id}>\n{KNOWN}")
    await chat.asker.click(chat.posted()[0], label="Ask a human")
    await chat.wait(1)
    sent = chat.requests("POST", f"/channels/{chat.channel.id}/messages")[-1].json
    assert (sent["content"], sent["allowed_mentions"]) == (f"<@&{role.id}>", {"parse": [], "roles": [role.id]})
