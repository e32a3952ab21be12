import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.locales import say
from tests.adapters.conversations import (
    ALLOCATOR,
    ALLOCATOR_CAUSE,
    ASKER,
    MEGENGINE_CAUSE,
    MEGENGINE_LOG,
    MODERATOR,
    STRANGER,
    VAGUE,
    long_log,
    only,
    screenshot,
    stored_case,
    title,
)
from tests.adapters.telegram.bot_api import BOT
from tests.adapters.telegram.group import user
from tests.adapters.telegram.wire import split

AS_CHANNEL = {"id": 136817688, "is_bot": True, "first_name": "Channel"}


def is_answered(chat, where=None):
    return title(chat, ALLOCATOR_CAUSE, "en") in only(chat.sent(where))["text"]


async def test_an_answer_quotes_the_report_and_has_no_link_preview(chat):
    report = await chat.say(ASKER, ALLOCATOR)
    assert chat.last()["reply_to_message"]["message_id"] == report["message_id"]
    assert only(chat.api.called("sendMessage"))["link_preview_options"] == {"is_disabled": True}
    assert only(await chat.service.sessions.communities()).name == "Deep learning"


async def test_a_private_chat_is_answered(chat):
    await chat.say(ASKER, ALLOCATOR, chat=chat.private(ASKER))
    assert is_answered(chat, chat.private(ASKER))


async def test_each_topic_has_its_own_mode_and_gets_its_own_answers(chat):
    questions, lounge = chat.topic("Questions"), chat.topic("Lounge")
    await chat.say(MODERATOR, "/channel off", topic=lounge)
    await chat.say(ASKER, ALLOCATOR, topic=lounge)
    await chat.say(ASKER, ALLOCATOR, topic=questions)
    assert [one["message_thread_id"] for one in chat.sent()] == [lounge, questions]
    case = await stored_case(chat)
    link = chat.runner.platform.link(case.place, case.opening.message_id)
    assert link == f"https://t.me/c/1234567890/{questions}/{case.opening.message_id}"


async def test_a_chain_of_replies_is_not_taken_for_a_topic(chat):
    await chat.say(ASKER, ALLOCATOR, reply=chat.write(STRANGER, "what does it print?"))
    assert is_answered(chat)


async def test_an_edit_updates_the_answer_and_one_with_no_change_does_nothing(chat):
    report = await chat.say(ASKER, ALLOCATOR)
    await chat.edit(report, ALLOCATOR)
    assert not chat.api.called("editMessageText")
    await chat.edit(report, MEGENGINE_LOG)
    assert title(chat, MEGENGINE_CAUSE, "en") in only(chat.sent())["text"]


async def test_no_part_of_a_split_log_is_answered_by_itself(chat):
    for part in split(long_log()):
        chat.post(ASKER, part)
        await chat.settle()
    await chat.wait(3)
    assert is_answered(chat)
    assert not chat.api.called("editMessageText")
    assert "pkg/__init__.py" in (await stored_case(chat)).parts[1].text


async def test_an_album_is_one_report(chat):
    chat.post(ASKER, "My logs", document=chat.document("a.log", b"Epoch 1 of 3"), media_group_id="7")
    await chat.settle()
    assert not chat.sent()
    await chat.say(ASKER, document=chat.document("b.log", ALLOCATOR.encode("utf-16")), media_group_id="7")
    assert is_answered(chat)


async def test_a_caption_is_rebuilt_and_a_screenshot_sent_as_a_file_is_read(chat):
    await chat.say(ASKER, "🔥 in pkg/__init__.py", document=chat.document("screen.png", screenshot()))
    assert is_answered(chat)
    assert (await stored_case(chat)).parts[0].text == "🔥 in pkg/__init__.py"


async def test_too_large_a_file_is_not_downloaded(chat):
    await chat.say(ASKER, document=chat.document("huge.log", b"") | {"file_size": 2**30})
    assert "over my limit" in only(chat.sent())["text"]
    assert not chat.api.called("getFile")


async def test_a_forward_is_the_forwarders_report_and_never_a_command(chat):
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Someone else"}
    await chat.say(ASKER, f"/forget\n{ALLOCATOR}", forward_origin=origin)
    assert is_answered(chat)
    assert (await stored_case(chat)).author.id == chat.id_of(ASKER)


async def test_a_paste_link_is_fetched_and_a_file_name_is_not(chat):
    async def paste(request):
        return web.Response(text=ALLOCATOR)

    app = web.Application()
    app.router.add_get("/{path:.*}", paste)
    async with TestServer(app) as host:
        await chat.restart(paste_hosts=[str(host.make_url("")).rstrip("/")])
        link = {"type": "text_link", "offset": 15, "length": 3, "url": str(host.make_url("/abc"))}
        await chat.say(ASKER, "main.py fails: log", entities=[{"type": "url", "offset": 0, "length": 7}, link])
    assert is_answered(chat)
    assert not (await stored_case(chat)).parts[0].unread


async def test_two_channels_that_share_a_stand_in_sender_are_two_people(chat):
    for number in (-1001, -1002):
        await chat.say(AS_CHANNEL, ALLOCATOR, sender_chat={"id": number, "type": "channel", "title": "News"})
    assert [(await stored_case(chat, number)).author.id for number in (1, 2)] == ["-1001", "-1002"]


@pytest.mark.parametrize(
    ("sender", "text", "content"),
    [
        (user("other_bot") | {"is_bot": True}, ALLOCATOR, {}),
        (ASKER, ALLOCATOR, {"via_bot": BOT}),
        (ASKER, ALLOCATOR, {"is_automatic_forward": True}),
        (ASKER, f"/diagnose@other_bot {ALLOCATOR}", {}),
        (ASKER, "", {"dice": {"emoji": "🎲", "value": 3}}),
        (ASKER, "", {}),
    ],
    ids=["a bot", "an inline result", "a linked channel", "another bot's command", "dice", "an unknown kind"],
)
async def test_what_is_not_for_the_bot_gets_no_answer(chat, sender, text, content):
    await chat.say(sender, text, **content)
    assert not chat.sent()


async def test_a_path_at_the_start_is_no_command_and_a_mention_calls_the_bot(chat):
    await chat.say(ASKER, f"/tmp is where I ran it\n{ALLOCATOR}")
    assert is_answered(chat)
    await chat.say(STRANGER, "@Medic_Bot hello")
    assert say("conversation.help_title", "en") in chat.last()["text"]


async def test_the_bot_steps_back_when_an_admin_answers_by_name(chat):
    await chat.say(ASKER, VAGUE)
    await chat.say(MODERATOR, f"@{ASKER} 换一个版本试试")
    assert (await stored_case(chat)).stepped_back


async def test_in_privacy_mode_a_command_and_replies_carry_the_conversation(chat):
    chat.api.privacy_mode = True
    await chat.restart()
    report = await chat.say(ASKER, VAGUE)
    assert not chat.sent()
    await chat.say(ASKER, "/diagnose@medic_bot", reply=report)
    await chat.say(ASKER, MEGENGINE_LOG, reply=chat.last())
    assert title(chat, MEGENGINE_CAUSE, "zh") in only(chat.sent())["text"]

    await chat.say(STRANGER, "/help@medic_bot")
    assert "I see only commands" in chat.last()["text"]
    chat.api.admins[chat.id].add(BOT["id"])
    await chat.say(STRANGER, "/help")
    assert "I see only commands" not in chat.last()["text"]


@pytest.mark.parametrize("is_announced", [True, False])
async def test_a_group_keeps_its_cases_when_it_becomes_a_supergroup(chat, is_announced):
    api, new, old = chat.api, chat.id, -4001
    api.chats[old] = {"id": old, "type": "group", "title": "Deep learning"}
    await chat.say(ASKER, VAGUE, chat=old)
    api.migrated[old] = new
    if is_announced:
        await chat.say(MODERATOR, chat=old, migrate_to_chat_id=new)
        await chat.say(MODERATOR, migrate_from_chat_id=old)
    await chat.say(STRANGER, ALLOCATOR, chat=new if is_announced else old)
    assert is_answered(chat)
    await chat.say(ASKER, MEGENGINE_LOG)
    assert title(chat, MEGENGINE_CAUSE, "zh") in chat.last()["text"]
    assert only(await chat.service.sessions.communities()).spaces == (("telegram", str(new)),)


async def test_a_late_message_from_the_old_group_does_not_reset_the_supergroups_settings(chat):
    old = -4001
    chat.api.chats[old] = {"id": old, "type": "group", "title": "Deep learning"}
    await chat.say(MODERATOR, "/channel off")
    chat.api.migrated[old] = chat.id
    await chat.say(ASKER, ALLOCATOR, chat=old)
    await chat.say(MODERATOR, "/channel")
    assert "Mode: off" in chat.last()["text"]
