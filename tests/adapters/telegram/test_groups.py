"""The General topic, comments under a channel's post, edits that change nothing, and a group's new id."""

import itertools

from bot.clock import DAY
from tests.adapters.conversations import (
    ALLOCATOR,
    ASKER,
    MEGENGINE_CAUSE,
    MEGENGINE_LOG,
    MODERATOR,
    STRANGER,
    VAGUE,
    only,
    stored_case,
    title,
)
from tests.adapters.telegram.group import buttons
from tests.adapters.telegram.test_messages import is_answered

TELEGRAM = {"id": 777000, "is_bot": False, "first_name": "Telegram"}


def announcement(chat):
    channel = {"id": -1009, "type": "channel", "title": "News"}
    return chat.write(
        TELEGRAM, f"Release 2 fixes this:\n{MEGENGINE_LOG}", sender_chat=channel, is_automatic_forward=True
    )


async def test_general_has_a_mode_of_its_own(chat):
    questions = chat.topic("Questions")
    await chat.say(MODERATOR, "/channel off")
    await chat.say(STRANGER, ALLOCATOR)
    await chat.say(ASKER, ALLOCATOR, topic=questions)
    assert [message.get("message_thread_id") for message in chat.sent()] == [None, questions]


async def test_a_groups_cases_go_on_in_general_and_its_settings_hold_in_every_topic(chat):
    await chat.restart(default_mode="off")
    await chat.say(MODERATOR, "/channel help")
    await chat.say(ASKER, VAGUE)
    questions = chat.topic("Questions")
    await chat.say(ASKER, MEGENGINE_LOG)
    assert title(chat, MEGENGINE_CAUSE, "zh") in only(chat.sent()[1:])["text"]
    await chat.say(STRANGER, ALLOCATOR, topic=questions)
    assert chat.last()["message_thread_id"] == questions


async def test_a_comment_is_no_reply_to_the_announcement(chat):
    post = announcement(chat)
    command = await chat.say(ASKER, "/diagnose", reply=post)
    prompt = only(chat.sent())
    assert "force_reply" in only(chat.api.called("sendMessage"))["reply_markup"]
    assert prompt["reply_to_message"]["message_id"] == command["message_id"]
    await chat.say(ASKER, ALLOCATOR, reply=post)
    assert (await stored_case(chat)).text == ALLOCATOR


async def test_what_a_button_brings_up_stays_among_the_comments(chat):
    await chat.say(ASKER, VAGUE, reply=announcement(chat))
    question = chat.last()
    await chat.tap(ASKER, question, next(label for label, data in buttons(question).items() if "answer" in data))
    assert chat.last()["reply_to_message"]["message_id"] == question["message_id"]


async def test_an_edit_that_changes_no_text_repeats_nothing(chat):
    greeting = await chat.say(ASKER, "@medic_bot hello")
    await chat.edit(greeting, "@medic_bot hello")
    await chat.restart()
    await chat.wait(5)
    await chat.edit(greeting, "@medic_bot hello")
    only(chat.sent())


async def test_an_edit_that_changes_no_text_does_not_bring_back_a_forgotten_report(chat):
    report = await chat.say(ASKER, ALLOCATOR)
    await chat.say(ASKER, "/forget")
    await chat.tap(ASKER, chat.last(), next(iter(buttons(chat.last()))))
    before = chat.sent()
    await chat.edit(report, ALLOCATOR)
    assert chat.sent() == before


async def test_an_edit_back_to_the_first_text_counts(chat):
    report = await chat.say(ASKER, ALLOCATOR)
    await chat.edit(report, MEGENGINE_LOG)
    await chat.wait(5)
    await chat.edit(report, ALLOCATOR)
    assert is_answered(chat)


async def test_in_a_supergroup_the_old_message_ids_mean_other_messages(chat):
    api, old = chat.api, -4001
    api.chats[old] = {"id": old, "type": "group", "title": "Deep learning"}
    report = await chat.say(ASKER, VAGUE, chat=old)
    api.migrated[old] = chat.id
    await chat.say(MODERATOR, chat=old, migrate_to_chat_id=chat.id)
    await chat.wait(3 * DAY)
    reminder = api.called("sendMessage")[-1]
    assert (reminder["chat_id"], reminder.get("reply_parameters")) == (chat.id, None)

    api.ids = itertools.count(report["message_id"])
    await chat.say(ASKER, MEGENGINE_LOG)
    assert [part.text for part in (await stored_case(chat)).parts] == [VAGUE, MEGENGINE_LOG.strip()]
