"""Solutions, helpers, pings and surges, on in-memory platforms."""

from dataclasses import replace

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.conversation.case import Status
from bot.conversation.events import Message, Person, Place
from bot.conversation.replies import Tag
from bot.storage import votes
from bot.triage import actions, teaching
from tests.bot.community import ANN, BOB, CAI, DEE, GROUP, HELP, KNOWN, MOD, post_in, unknown_error, words

POST, STAFF = post_in(1), Place("discord", "server", "staff")
FIX = "Delete the ledger cache and run `zorblax reindex` once."


async def ask(community, person=ANN, place=POST, text=None):
    return await community.say(person, text or unknown_error(), place, title="Ledger" if place.thread else "")


async def test_the_asker_marks_a_members_message_and_that_one_is_learned(community):
    await community.command(MOD, "learn", post_in(0), action="on")
    await ask(community)
    answer = await community.say(BOB, "The shard count went stale on mine too, `zorblax reindex` sorted it", POST)
    await community.say(CAI, "You should try reinstalling the driver instead.", POST)
    await community.command(ANN, "solution", POST, target=answer)
    assert ((await community.case()).status, community.discord.tags[POST]) == (Status.SOLVED, Tag.SOLVED)
    assert community.posts(POST)[-1].reply_to == answer.id
    assert "marked this message as the solution" in words(community.last(POST))
    await ask(community, DEE, post_in(2))
    assert "zorblax reindex" in words(community.last(post_in(2)))
    assert "reinstalling" not in words(community.last(post_in(2)))


async def test_only_the_asker_a_helper_or_a_moderator_marks_and_never_the_question(community):
    question, answer = await ask(community), await community.say(BOB, FIX, POST)
    assert "someone else's" in (await community.command(BOB, "solution", POST, target=answer)).notice
    assert "That is the question" in (await community.command(ANN, "solution", POST, target=question)).notice
    assert "Use this on the message" in (await community.command(ANN, "solution", POST)).notice
    assert not (await community.case()).is_closed
    await community.command(MOD, "solution", POST, target=answer)
    assert (await community.case()).handling.solution == answer.id
    await community.press(ANN, community.posts(POST)[0].reply, "Reopen", POST)
    assert (await community.case()).handling.solution is None


async def test_a_message_that_was_no_reply_can_be_marked_in_a_channel(community):
    await ask(community, place=HELP)
    answer = await community.say(BOB, FIX)
    await community.command(ANN, "solution", target=answer)
    assert [part.text for part in (await community.case()).parts][1:] == [FIX]


@pytest.mark.parametrize(("is_the_bots", "balance"), [(True, {"pytorch-six-removed": 1}), (False, {})])
async def test_only_marking_the_bots_own_reply_counts_for_its_answer(community, is_the_bots, balance):
    await ask(community, text=KNOWN)
    own = Message(POST, Person("bot"), next(iter(community.discord.messages)))
    await community.command(ANN, "solution", POST, target=own if is_the_bots else await community.say(BOB, FIX, POST))
    assert (await community.case()).status is Status.SOLVED
    assert (
        await community.service.database.read(lambda session: votes.balances(session, 1, ["pytorch-six-removed"]))
        == balance
    )


async def test_a_helper_answers_marks_and_proposes_in_their_channel_only(community):
    assert "moderator" in (await community.command(BOB, "helpers", POST, member=BOB)).notice
    assert "Bob" in words((await community.command(MOD, "helpers", POST, member=BOB)).reply)
    await community.command(MOD, "alerts", STAFF)
    await ask(community)
    answer = await community.say(BOB, FIX, POST)
    assert (await community.case()).status is Status.HELPED
    assert "helpers" in (await community.command(CAI, "propose", POST)).notice
    assert "A moderator will read" in (await community.command(BOB, "propose", POST)).notice
    assert "already" in (await community.command(BOB, "propose", POST, fix="Something else")).notice
    await community.command(BOB, "solution", POST, target=answer)
    assert (await community.case()).status is Status.SOLVED
    for data in ("publish:1:x", "lesson:1", "case:1", "retract:1:x"):
        assert "moderators" in (await community.press_data(BOB, data, POST)).notice

    screen = await community.press(MOD, community.last(STAFF), "Read the lesson", STAFF)
    await community.press(MOD, screen.reply, "Publish", STAFF)
    (lesson,) = await community.service.review(await community.moderator(), teaching.lessons)
    assert (lesson.stage, "zorblax reindex" in lesson.text) == ("live", True)

    await ask(community, CAI, HELP, KNOWN)
    assert "someone else's" in (await community.press(BOB, community.last(), "Solved")).notice
    assert "someone else's" in (await community.press_data(BOB, "solved:2", POST)).notice
    await community.command(MOD, "helpers", POST, member=BOB)
    assert "helpers" in (await community.command(BOB, "propose", POST)).notice


async def test_a_proposal_with_no_fix_leaves_no_draft(community):
    await ask(community)
    assert "Give the fix" in (await community.command(MOD, "propose", POST)).notice
    assert await community.service.review(await community.moderator(), teaching.lessons) == []


def pinged(community, place):
    return [(*post.reply.pinged_roles, *(p.id for p in post.reply.pinged_people)) for post in community.posts(place)][
        1:
    ]


async def call_a_human(community, person, place, text=KNOWN):
    await ask(community, person, place, text)
    await community.press(person, community.last(place), "Ask a human", place)
    await community.wait(1)


async def test_nobody_is_pinged_by_default(community):
    await call_a_human(community, ANN, POST)
    await community.wait(2 * DAY)
    assert pinged(community, POST) == []


async def test_the_role_for_the_framework_is_pinged_and_further_cases_wait_their_turn(community):
    await community.command(MOD, "ping", POST, role="11", framework="pytorch")
    await community.command(MOD, "ping", POST, role="22")
    await call_a_human(community, ANN, POST)
    await call_a_human(community, BOB, post_in(2))
    await call_a_human(community, CAI, post_in(3), "import tensorflow fails\nRuntimeError: quux table is sealed")
    await call_a_human(community, DEE, post_in(4))
    assert [pinged(community, post_in(number)) for number in (1, 2, 3, 4)] == [[("11",)], [], [("22",)], []]
    await community.service.moderate(await community.moderator(), actions.claim, 2)
    await community.restart()
    await community.wait(15 * MINUTE)
    await community.wait(HOUR)
    assert [pinged(community, post_in(number)) for number in (1, 2, 3, 4)] == [[("11",)], [], [("22",)], [("11",)]]


@pytest.mark.parametrize(("is_answered", "pings"), [(False, [("cai",)]), (True, [])])
async def test_a_case_that_waits_too_long_is_pinged_once(community, is_answered, pings):
    await community.command(MOD, "ping", GROUP, member=CAI)
    await community.command(MOD, "forum", GROUP, wait="4h")
    report = await community.say(ANN, unknown_error(), GROUP)
    while (await community.case(1, GROUP)).status is Status.WAITING:
        await community.say(ANN, "I don't know", GROUP)
    await community.wait(4 * HOUR - 1)
    assert pinged(community, GROUP) == []
    if is_answered:
        await community.say(MOD, FIX, GROUP, reply_to=report.id)
    for _ in range(2):
        await community.wait(HOUR)
    assert pinged(community, GROUP) == pings


async def test_settings_that_cannot_work_are_refused(community):
    assert "everyone" in (await community.command(MOD, "ping", replace(HELP, space="server"), role="@here")).notice
    assert "reply chain" in (await community.command(MOD, "forum", GROUP, replies="thread")).notice
    assert "soon" in (await community.command(MOD, "forum", wait="soon")).notice
    assert "below the report" in words((await community.command(MOD, "forum")).reply)


def surges(community):
    return [words(post.reply) for post in community.posts(STAFF) if "people have reported" in words(post.reply)]


async def test_a_new_error_over_some_hours_is_announced_once_with_the_versions_that_people_share(community):
    await community.command(MOD, "alerts", STAFF)
    for number, (person, versions) in enumerate([(ANN, "peft 0.9.0 python 3.10"), (BOB, "python 3.11"), (CAI, "")]):
        assert surges(community) == []
        await community.wait(2 * HOUR)
        await ask(community, person, post_in(number), f"{versions}\n{unknown_error()}")
    assert ["They share" in text for text in surges(community)] == [False]
    await community.say(CAI, "peft==0.9.0", post_in(2))
    await ask(community, DEE, post_in(3), f"peft 0.9.0\n{unknown_error()}")
    (text,) = surges(community)
    assert "4 people" in text
    assert "peft `0.9.0` ×3" in text
    assert "python" not in text.lower()


@pytest.mark.parametrize("reason", ["seen before", "turned off"])
async def test_no_surge_is_announced(community, reason):
    await community.command(MOD, "alerts", STAFF)
    if reason == "turned off":
        await community.command(MOD, "forum", POST, surges="ignore")
    else:
        await ask(community, DEE, post_in(9))
        await community.wait(3 * DAY)
    for number, person in enumerate((ANN, BOB, CAI)):
        await community.wait(2 * HOUR)
        await ask(community, person, post_in(number))
    assert surges(community) == []
