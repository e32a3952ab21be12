"""Learning from the cases that a community solves, and everything that erases it again."""

from dataclasses import replace

import pytest
from sqlalchemy import select

from bot.clock import DAY, HOUR
from bot.conversation.events import Deletion, Place
from bot.conversation.platform import Audience
from bot.learning.segments import index_folder
from bot.storage import communities
from bot.storage.learned_tables import EntryRow
from bot.triage import actions
from tests.bot.community import ANN, BOB, CAI, DEE, GROUP, HELP, KNOWN, MOD, post_in, unknown_error, words

FORUM, FIRST = replace(post_in(1), thread=""), post_in(1)
FIX = "Delete the ledger cache and run `zorblax reindex` once."


async def solve(community, place=FIRST, helper=MOD, fix=FIX):
    report = await community.say(
        ANN, unknown_error("ann", 3), place, title="Ledger refuses a shard" if place.thread else ""
    )
    answer = await community.say(helper, fix, place, reply_to=report.id)
    await community.press(ANN, community.posts(place)[0].reply, "Solved", place)
    return report, answer


async def reply_to_the_same_error(community, place=None, person=CAI):
    place = place or post_in(50 + len(community.discord.messages))
    await community.say(person, unknown_error("cai", 9), place)
    return words(community.last(place))


async def stored(community):
    return "".join(
        await community.service.database.read(lambda session: session.scalars(select(EntryRow.document)).all())
    )


@pytest.fixture
async def learning(community):
    await community.command(MOD, "learn", post_in(0), action="on")
    return community


async def test_nothing_is_learned_until_a_moderator_turns_it_on(community):
    assert "moderator" in (await community.command(ANN, "learn", FORUM, action="on")).notice
    await solve(community)
    assert await stored(community) == ""
    assert "I don't know this one yet" in await reply_to_the_same_error(community)


async def test_members_are_told(learning):
    assert "`/privacy`" in words(learning.last(post_in(0)))
    assert "365 days" in words(learning.last(post_in(0)))
    assert "may be quoted to others" in await reply_to_the_same_error(learning)
    assert "may be quoted" not in await reply_to_the_same_error(learning, HELP)


async def test_it_stays_off_where_members_cannot_be_told(community):
    assert "nothing has changed" in (await community.command(MOD, "learn", action="on", can_post=False)).notice
    assert "do not learn" in words((await community.command(MOD, "learn")).reply)


@pytest.mark.parametrize("helper", [MOD, BOB])
async def test_the_next_member_gets_the_message_that_solved_it(learning, helper):
    await solve(learning, helper=helper)
    await learning.restart()
    reply = await reply_to_the_same_error(learning)
    assert "zorblax reindex" in reply
    assert helper.name in reply
    assert "don't know" not in reply


async def test_an_answer_from_the_console_is_learned(learning):
    await learning.say(ANN, unknown_error(), FIRST, title="Ledger")
    await learning.service.moderate(await learning.moderator(), actions.answer, 1, FIX)
    await learning.say(ANN, "solved, thanks", FIRST)
    assert "zorblax reindex" in await reply_to_the_same_error(learning)


async def test_a_case_that_no_person_answered_teaches_nothing(learning):
    await learning.say(ANN, KNOWN, FIRST, title="Import")
    await learning.say(BOB, "same here", FIRST)
    await learning.press(ANN, learning.last(FIRST), "Solved", FIRST)
    assert await stored(learning) == ""


async def test_a_members_download_and_ping_are_not_relayed_and_secrets_are_not_kept(learning):
    token = "hf_" + "aB3dE6gH9j" * 3 + "kLmN"
    fix = f"@everyone rebuild the ledger with `zorblax reindex`, get https://files.example/fix.zip, HF_TOKEN={token}"
    await solve(learning, helper=BOB, fix=fix)
    reply = await reply_to_the_same_error(learning)
    assert "zorblax reindex" in reply
    assert "files.example" not in reply
    assert "@everyone" not in reply
    assert token not in await stored(learning)


@pytest.mark.parametrize(
    ("audience", "shown_in"), [(Audience.SPACE, 2), (Audience.CHANNEL, 1), (None, 1), (Audience.PRIVATE, 0)]
)
async def test_it_is_quoted_only_to_those_who_could_read_it(learning, audience, shown_in):
    async def tell(_place):
        return audience

    if audience:
        learning.discord.audience = tell
    await solve(learning)
    page = Place("discord", "page", "visitor", is_direct=True)
    spaces = [("discord", "server"), ("telegram", GROUP.space), ("discord", "page")]
    await learning.service.database.write(lambda session: communities.link(session, spaces))
    elsewhere = [GROUP, page, Place("discord", "other", "forum"), Place("discord", "", "dm", is_direct=True)]
    replies = [await reply_to_the_same_error(learning, place) for place in (post_in(2), HELP, *elsewhere)]
    assert ["reindex" in reply for reply in replies] == [True] * shown_in + [False] * (6 - shown_in)
    assert not learning.service.learned.search("zorblax ledger refused shard")


async def opt_out(community, person):
    await community.press(person, (await community.command(person, "privacy")).reply, "Never quote me")


async def forget(community, person):
    asked = await community.command(person, "forget")
    await community.press_data(person, asked.reply.buttons[0][0].data)


ERASURES = {
    "the asker forgets": lambda community, report, answer: forget(community, ANN),
    "the helper forgets": lambda community, report, answer: forget(community, MOD),
    "the helper opts out": lambda community, report, answer: opt_out(community, MOD),
    "the report is deleted": lambda community, report, answer: community.deliver(Deletion(FIRST, (report.id,))),
    "the answer is deleted": lambda community, report, answer: community.deliver(Deletion(FIRST, (answer.id,))),
    "the answer is edited": lambda community, report, answer: community.deliver(
        replace(answer, text="?", revision="1")
    ),
    "the post is deleted": lambda community, report, answer: community.deliver(Deletion(FIRST)),
    "the forum is deleted": lambda community, report, answer: community.deliver(Deletion(FORUM, is_whole_channel=True)),
    "learning is turned off": lambda community, report, answer: community.command(MOD, "learn", FIRST, action="off"),
}


@pytest.mark.parametrize("days_later", [0, 40], ids=["with its case", "after the case expired"])
@pytest.mark.parametrize("erasure", ERASURES)
async def test_erasure_reaches_the_database_and_the_index_files(learning, erasure, days_later):
    report, answer = await solve(learning)
    await learning.wait(days_later * DAY)
    assert "reindex" in await stored(learning)
    assert [path for path in index_folder(learning.settings).rglob("*") if path.stat().st_size and path.is_file()]
    await ERASURES[erasure](learning, report, answer)
    await learning.wait(HOUR)
    assert "reindex" not in await stored(learning)
    assert not [path for path in index_folder(learning.settings).rglob("*") if path.stat().st_size and path.is_file()]
    assert "reindex" not in await reply_to_the_same_error(learning, person=DEE)


async def test_reopening_and_age_erase_it_too(learning):
    await solve(learning)
    await learning.press(ANN, learning.last(FIRST), "Reopen", FIRST)
    assert await stored(learning) == ""
    await learning.press(ANN, learning.last(FIRST), "Solved", FIRST)
    await learning.wait(364 * DAY)
    assert "reindex" in await stored(learning)
    await learning.wait(2 * DAY)
    assert await stored(learning) == ""


@pytest.mark.parametrize("person", [ANN, MOD])
async def test_someone_who_opted_out_is_not_learned_until_they_allow_it(learning, person):
    await opt_out(learning, person)
    await solve(learning)
    assert await stored(learning) == ""
    await learning.press(person, (await learning.command(person, "privacy")).reply, "Allow quoting me")
    await solve(learning, post_in(2))
    assert "reindex" in await stored(learning)


async def test_history_needs_a_platform_that_keeps_it(community):
    await community.command(MOD, "learn", GROUP, action="on")
    assert "export" in (await community.command(MOD, "learn", GROUP, action="history")).notice
