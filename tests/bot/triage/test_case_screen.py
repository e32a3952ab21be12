"""Stale screens, refused deliveries and the queue's views, in chat."""

import pytest

from bot.conversation.case import Status
from bot.conversation.events import Person
from bot.conversation.platform import Refused, TryLater
from bot.triage import actions, gaps, teaching
from tests.bot.community import ANN, BOB, CAI, DEE, KNOWN, MOD, labels, post_in, unknown_error, words
from tests.bot.learning.forum import MERGE_QUESTION, THREADS

FIX = "Delete the ledger cache and run it again."
EVA = Person("eva", "Eva", "zh")


async def screen_of(community, number=1, person=MOD):
    community.discord.moderators.add(("server", person.id))
    return (await community.command(person, "triage", case=str(number))).reply


async def reply(community, screen, text):
    form = (await community.press(MOD, screen, "Reply…")).form
    return (await community.submit(MOD, form, {"Your answer": text})).reply


def heard(community, number=1):
    return "\n".join(words(post.reply) for post in community.posts(post_in(number)))


@pytest.mark.parametrize("text", [FIX, "Run `zorblax reindex`.", FIX * 50], ids=["short", "with code", "long"])
async def test_a_reply_to_a_case_that_has_changed_comes_back_whole(community, text):
    await community.say(ANN, unknown_error(), post_in(1))
    stale = await screen_of(community)
    await community.say(ANN, "It only happens on the second node.", post_in(1))
    fresh = await reply(community, stale, text)
    assert "its author has written again" in words(fresh) and "second node" in words(fresh)
    assert text in (fresh.file.text if fresh.file else words(fresh)) and text not in heard(community)
    await reply(community, fresh, text)
    assert text in heard(community)


async def test_a_stale_button_closes_nothing_and_a_second_claim_names_the_owner(community):
    await community.say(ANN, KNOWN, post_in(1))
    stale = await screen_of(community, person=EVA)
    await community.press(MOD, await screen_of(community), "Claim")
    await community.press(ANN, community.last(post_in(1)), "Ask a human", post_in(1))
    assert "状态已变为“请求人工”，认领人有变化" in words((await community.press(EVA, stale, "已解决")).reply)
    fresh = (await community.press(EVA, stale, "认领")).reply
    case = await community.case()
    assert "Mod 已经认领" in words(fresh) and (case.status, case.handling.owner) == (Status.WANTS_HUMAN, "Mod")
    await community.press(EVA, fresh, "接手")
    assert (await community.case()).handling.owner == "Eva"


async def test_each_answer_has_its_own_retract_button(community):
    await community.say(ANN, KNOWN, post_in(1))
    await community.press(ANN, community.last(post_in(1)), "Didn't help", post_in(1))
    await community.service.moderate(await community.moderator(), actions.send_writeup, 1, "pytorch-rfft-removed")
    screen = await screen_of(community)
    assert "did not help" in words(screen) and "sent by `Mod`" in words(screen)
    after = (await community.press(MOD, screen, "Retract 1")).reply
    assert "torch._six was removed" not in heard(community) and "rfft" in heard(community)
    assert "Retract 1" not in labels(after)


async def test_a_reply_shows_as_delayed_then_failed_and_can_be_left_unsent(community):
    await community.say(ANN, unknown_error(), post_in(1))
    community.discord.send_failures += [TryLater("busy"), Refused("Missing Permissions")]
    screen = await reply(community, await screen_of(community), FIX)
    assert "Delivery: sending" in words(screen)
    assert "Delivery: delayed" in words((await community.press(MOD, screen, "Refresh")).reply)
    await community.wait(600)
    screen = (await community.press(MOD, screen, "Refresh")).reply
    assert "**not delivered** `Missing Permissions`" in words(screen)
    assert "Not delivered" in labels((await community.command(MOD, "triage")).reply)
    await community.press(MOD, screen, "Leave unsent")
    assert "No refused message" in words((await community.press(MOD, screen, "Send again")).reply)
    assert FIX not in heard(community)
    assert "Not delivered" not in labels((await community.command(MOD, "triage")).reply)


async def test_the_views_in_chat(community):
    await community.say(ANN, unknown_error(), post_in(1))
    await community.say(BOB, KNOWN, post_in(2))
    await community.press(BOB, community.last(post_in(2)), "Didn't help", post_in(2))
    await community.say(CAI, "AttributeError: module 'tensorflow' has no attribute 'Session'", post_in(3))
    await community.press(MOD, await screen_of(community, 3), "Claim")
    queue = (await community.command(MOD, "triage")).reply
    errors = ["zorblax", "torch._six", "Session"]
    for view, listed in (("Mine", errors[2:]), ("Rejected answers", errors[1:2]), ("All open", errors)):
        shown = words((await community.press(MOD, queue, view)).reply)
        assert [error for error in errors if error in shown] == listed


async def test_what_to_teach_joins_rewordings_keeps_what_a_person_solved_and_drops_what_was_taught(community):
    community.learn(THREADS)
    await community.say(ANN, unknown_error(), post_in(1))
    await community.say(MOD, FIX, post_in(1))
    await community.press(MOD, await screen_of(community), "Solved")
    await community.say(BOB, MERGE_QUESTION, post_in(2))
    await community.say(CAI, "How do I merge a LoRA adapter into the base model to get one set of weights?", post_in(3))
    await community.say(DEE, KNOWN, post_in(4))
    shown = words((await community.press(MOD, (await community.command(MOD, "triage")).reply, "To teach")).reply)
    first, second = shown.split("2. Asked by 1")
    assert "1. Asked by 2" in first and "Nearest: `How do I merge a LoRA adapter" in first
    assert "zorblax" in second and "answered it in case 1" in second and "torch._six" not in shown

    who = await community.moderator()
    lesson = await community.service.moderate(who, teaching.draft, 1)
    await community.service.moderate(who, teaching.publish, lesson.id)
    assert [gap.people for gap in await community.service.review(who, gaps.to_teach)] == [2]
