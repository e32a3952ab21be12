from dataclasses import replace

import pytest

from bot.conversation.case import Status
from bot.conversation.events import Deletion, Place, Press
from bot.conversation.replies import Tag
from bot.service import Receipt
from tests.bot.community import ANN, BOB, GROUP, HELP, KNOWN, MOD, labels, post_in, unknown_error, words

MEGENGINE = "RuntimeError: cuda error invalid device function(98) occurred"
POST = post_in(1)


async def test_a_vague_chinese_report_is_led_to_its_cause_across_a_restart(community):
    await community.say(ANN, "跑不起来，求助", POST, title="运行出错", tags=("MegEngine",))
    assert "完整输出" in words(community.last(POST))
    assert community.discord.tags[POST] is Tag.WAITING

    await community.restart()
    await community.say(ANN, MEGENGINE, POST)
    assert (await community.case()).diagnosis.offered == ("megengine-gpu-arch-not-built",)
    assert labels(community.last(POST)) == ["已解决", "没有帮助", "转人工"]
    assert (await community.case()).status is Status.ANSWERED

    await community.press(ANN, community.last(POST), "已解决", POST)
    assert community.discord.tags[POST] is Tag.SOLVED
    assert len(community.posts(POST)) == 1


async def test_an_edit_updates_the_one_reply(community):
    message = await community.say(ANN, unknown_error())
    await community.deliver(replace(message, text=KNOWN, revision="1"))
    assert "torch._six" in words(community.last())
    await community.deliver(replace(message, text=KNOWN, revision="2"))
    assert community.discord.calls == ["send", "edit"]


async def test_a_split_message_is_answered_once_and_whole(community):
    await community.say(
        ANN, "Traceback (most recent call last):\n" + '  File "a.py", line 1\n' * 150, GROUP, may_continue=True
    )
    await community.say(ANN, KNOWN, GROUP)
    assert community.telegram.calls == ["send"]
    assert "torch._six" in words(community.last(GROUP))


async def test_a_long_message_that_was_not_split_is_still_answered(community):
    await community.say(ANN, KNOWN, GROUP, may_continue=True)
    assert not community.posts(GROUP)
    await community.wait(2)
    assert len(community.posts(GROUP)) == 1


async def test_two_people_in_one_channel_never_mix(community):
    await community.say(ANN, unknown_error())
    await community.say(BOB, KNOWN)
    await community.say(ANN, "python 3.9")
    ann, bob = await community.case(1), await community.case(2)
    assert (ann.environment["python"], ann.offered) == ("3.9", ())
    assert "python" not in bob.environment


async def test_the_next_error_after_an_answer_is_a_new_case(community):
    await community.say(ANN, KNOWN, POST, title="Import fails")
    await community.say(ANN, unknown_error(), POST)
    assert ["torch._six" in words(post.reply) for post in community.posts(POST)] == [True, False]


@pytest.mark.parametrize(("speaker", "edits"), [(MOD, False), (BOB, True)])
async def test_the_bot_steps_back_for_a_moderator_only(community, speaker, edits):
    await community.say(ANN, unknown_error(), POST, title="Ledger trouble")
    await community.say(speaker, "Try clearing the ledger cache.", POST)
    community.discord.calls.clear()
    await community.say(ANN, "torch 2.1.0", POST)
    assert bool(community.discord.calls) is edits
    assert (await community.case()).status is (Status.WAITING if edits else Status.UNANSWERED)


async def test_didnt_help_ends_with_a_human_and_counts_once(community):
    await community.say(ANN, KNOWN)
    first = community.last()
    await community.press(ANN, first, "Didn't help")
    assert (await community.press(ANN, first, "Didn't help")).notice == "That button is out of date."
    while "Didn't help" in labels(community.last()):
        await community.press(ANN, community.last(), "Didn't help")
    assert "moderators' queue" in words(community.last())
    assert (await community.case()).status is Status.FIX_FAILED


async def test_a_stranger_cannot_press_someone_elses_button(community):
    message = await community.say(ANN, KNOWN)
    for label in labels(community.last()):
        assert "someone else's" in (await community.press(BOB, community.last(), label)).notice
    assert "someone else's" in (await community.command(BOB, "solved", target=message)).notice
    assert (await community.case()).status is Status.ANSWERED


@pytest.mark.parametrize(
    "data", ["", "solved", "solved:x", "solved:99", "solved:1:2", "solved:" + "9" * 30, "pick:1:a:b", "form:", "\x00"]
)
async def test_forged_button_data_changes_nothing(community, data):
    await community.say(ANN, KNOWN)
    assert (await community.press_data(ANN, data)).notice
    assert community.discord.calls == ["send"]


async def test_an_event_delivered_twice_counts_once(community):
    message = await community.say(ANN, KNOWN)
    await community.restart()
    assert await community.deliver(message) is Receipt.DUPLICATE
    press = Press(HELP, ANN, "p", "human:1")
    assert [bool((await community.interact(press)).notice) for _ in range(2)] == [True, False]
    assert len(community.posts()) == 1


async def test_saying_so_solves_the_case_and_it_can_be_reopened(community):
    await community.say(ANN, KNOWN)
    await community.say(ANN, "Thanks, that worked!")
    assert (await community.case()).status is Status.SOLVED
    await community.press(ANN, community.last(), "Reopen")
    assert (await community.case()).status is Status.ANSWERED


@pytest.mark.parametrize(("mode", "replies"), [("help", 2), ("watch", 1), ("draft", 0), ("off", 0)])
async def test_modes(community, mode, replies):
    await community.command(MOD, "channel", mode=mode)
    await community.say(ANN, KNOWN)
    await community.say(BOB, unknown_error())
    await community.say(MOD, "good morning everyone, lovely weather today")
    assert len(community.posts()) == replies


async def test_a_topic_follows_its_group_until_it_has_settings_of_its_own(community):
    topic = replace(GROUP, channel="7")
    await community.command(MOD, "channel", GROUP, mode="off", language="zh")
    await community.say(ANN, KNOWN, topic)
    await community.command(MOD, "channel", topic, mode="help")
    await community.say(BOB, "ModuleNotFoundError: No module named 'torch._six'", topic)
    assert [labels(post.reply)[0] for post in community.posts(topic)] == ["已解决"]


async def test_a_private_chat_gets_new_messages_and_a_report_to_take_away(community):
    alone = Place("telegram", "", "42", is_direct=True)
    await community.say(ANN, "hello", alone)
    await community.say(ANN, unknown_error(), alone)
    await community.say(ANN, "python 3.10", alone)
    assert [bool(post.reply.buttons) for post in community.posts(alone)] == [False, False, True]
    response = await community.press(ANN, community.last(alone), "Ask a human", alone)
    assert "3.10" in response.reply.file.text
    assert "zorblax" in response.reply.file.text
    await community.say(ANN, "it is for my thesis", alone)
    assert words(community.last(alone)) == "Noted."


async def test_deleting_the_report_deletes_the_reply_even_if_it_was_not_yet_read(community):
    read = await community.say(ANN, KNOWN)
    await community.deliver(Deletion(HELP, (read.id,)))
    unread = community.message(BOB, KNOWN)
    await community.service.receive(unread)
    await community.deliver(Deletion(HELP, (unread.id,)))
    assert not community.posts()


async def test_a_reopened_case_whose_author_had_the_last_word_needs_a_moderator(community):
    await community.say(ANN, unknown_error(), post_in(1), title="Ledger")
    await community.say(MOD, "Rebuild the ledger", post_in(1))
    for text, status in (("", Status.HELPED), ("where is the ledger kept?", Status.UNANSWERED)):
        if text:
            await community.say(ANN, text, post_in(1))
        await community.press(ANN, community.last(post_in(1)), "Solved")
        await community.press(ANN, community.last(post_in(1)), "Reopen")
        assert (await community.case()).status is status
