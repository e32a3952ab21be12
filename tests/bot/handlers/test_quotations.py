"""Learned threads and docs in a conversation."""

import pytest
from sqlalchemy import select

from bot.conversation.case import Status
from bot.conversation.events import Person, Place
from bot.storage import votes
from bot.storage.learned_tables import VoteRow
from bot.triage import actions, stats
from tests.bot.community import ANN, BOB, CAI, GROUP, HELP, KNOWN, MOD, labels, post_in, words
from tests.bot.learning.forum import MERGE_QUESTION, SECTIONS, SHARD_ERROR, THREADS

REPORT = f"My training job stops at once:\n{SHARD_ERROR.replace('412', '977')}"
FIX = "tunekit pack --resume"


@pytest.fixture
def community(community):
    community.learn([*THREADS, *SECTIONS])
    return community


async def balances(community):
    def read(session):
        return votes.balances(session, 1, session.scalars(select(VoteRow.key)).all())

    return list((await community.service.database.read(read)).values())


@pytest.mark.parametrize("place", [HELP, GROUP, Place("discord", "", "dm", is_direct=True)])
async def test_a_running_bot_quotes_what_was_just_learned(community, place):
    await community.say(ANN, REPORT, place)
    assert FIX in words(community.last(place))
    assert "https://forum.example.org/t/1" in words(community.last(place))
    assert {"Solved", "Didn't help"} <= set(labels(community.last(place)))


async def test_a_quotation_keeps_the_case_in_the_queue_until_it_is_confirmed(community):
    await community.say(ANN, REPORT)
    assert (await community.case()).status is Status.GUIDED
    await community.press(ANN, community.last(), "Solved")
    assert await balances(community) == [1]
    await community.press(ANN, community.last(), "Reopen")
    assert await balances(community) == []


async def test_a_quotation_that_did_not_help_is_not_shown_again_and_sinks(community):
    await community.say(ANN, REPORT)
    await community.press(ANN, community.last(), "Didn't help")
    assert FIX not in words(community.last())
    assert (await community.case()).status is Status.FIX_FAILED
    assert set(await balances(community)) == {-1}


async def test_a_how_to_question_is_answered_in_a_help_channel_unless_it_is_to_a_member(community):
    await community.say(ANN, MERGE_QUESTION, mentions=(CAI.id,))
    await community.say(ANN, "good morning, everyone")
    assert not community.posts()
    await community.say(BOB, MERGE_QUESTION)
    assert "export --merge" in words(community.last())


async def test_a_watched_channel_gets_a_quotation_for_an_error_and_a_draft_channel_holds_it(community):
    await community.command(MOD, "channel", mode="watch")
    await community.say(ANN, REPORT)
    assert FIX in words(community.last())
    await community.command(MOD, "channel", mode="draft")
    await community.say(BOB, REPORT)
    assert len(community.posts()) == 1
    assert FIX in (await community.case(2)).reply.held.markdown()


async def test_a_moderator_retracts_a_quotation(community):
    await community.say(ANN, REPORT)
    await community.service.moderate(await community.moderator(), actions.retract, 1)
    await community.service.idle()
    assert FIX not in words(community.last())
    assert set(await balances(community)) == {-2}


async def test_search_lists_threads_beside_writeups(community):
    found = await community.command(ANN, "search", query="merge a LoRA adapter into the base model")
    number = next(line for line in words(found.reply).splitlines() if "How do I merge a LoRA" in line).split(".")[0]
    assert "export --merge" in words((await community.press(ANN, found.reply, number)).reply)
    assert "no longer known" in (await community.press_data(ANN, "quote:thread_0123456789abcdef")).notice


async def test_one_member_or_any_number_of_private_chats_cannot_move_a_writeup(community):
    async def reject(person, place):
        await community.say(person, KNOWN, place)
        await community.press(person, community.last(place), "Didn't help", place)
        return await community.service.database.read(lambda session: votes.writeup_balances(session, 1))

    assert [await reject(ANN, post_in(number)) for number in range(3)] == [{}] * 3
    assert await reject(BOB, Place("discord", "server", "page", is_direct=True)) == {}
    assert await reject(BOB, post_in(5)) == {"pytorch-six-removed": -2}
    (count,) = await community.service.review(await community.moderator(), stats.failing_writeups)
    assert (count.answer_id, count.failed, count.helped) == ("pytorch-six-removed", 2, 0)


async def test_a_crowd_moves_a_writeup_only_so_far(community):
    for number in range(8):
        person = Person(f"p{number}")
        await community.say(person, KNOWN, post_in(number))
        await community.press(person, community.last(post_in(number)), "Solved", post_in(number))
    assert await community.service.database.read(lambda session: votes.writeup_balances(session, 1)) == {
        "pytorch-six-removed": 5
    }
