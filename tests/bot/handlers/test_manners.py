"""Who sees what, and where the bot speaks."""

from dataclasses import replace

import pytest

from bot.clock import DAY, HOUR
from bot.conversation.case import Status
from bot.conversation.events import Command, Deletion, Place
from bot.storage import communities
from tests.bot.community import ANN, BOB, GROUP, HELP, KNOWN, MOD, labels, post_in, unknown_error, words

SAVED = "torch 2.1.0, python 3.8, RTX 3060"
PAGE = Place("discord", "page", "visitor", is_direct=True)


@pytest.mark.parametrize(
    ("place", "is_shown"), [(GROUP, False), (HELP, True), (Place("telegram", "", "ann", is_direct=True), True)]
)
async def test_env_shows_what_is_saved_only_where_nobody_else_reads_it(community, place, is_shown):
    await community.command(ANN, "env", place, output=SAVED)
    for options in ({}, {"output": "python 3.11"}):
        assert ("3060" in words((await community.command(ANN, "env", place, **options)).reply)) is is_shown


@pytest.mark.parametrize("asker", [ANN, BOB])
async def test_a_typed_answer_to_env_gives_away_only_what_was_typed(community, asker):
    await community.command(ANN, "env", output=SAVED)
    await community.command(asker, "env", member=ANN)
    await community.say(ANN, "python 3.11")
    assert "3.11" in words(community.last())
    assert "3060" not in words(community.last())


@pytest.mark.parametrize(
    "text",
    [
        "My paddle 2.4 model on Windows trains but the loss becomes nan after one epoch",
        "megengine 1.8.2 在 windows 上装不上，怎么办",
    ],
)
async def test_a_report_is_not_swallowed_by_a_request_for_the_environment(community, text):
    await community.command(BOB, "env", member=ANN)
    report = await community.say(ANN, text)
    assert community.posts()[-1].reply_to == report.id


async def test_the_commands_output_answers_a_request(community):
    await community.command(BOB, "env", member=ANN)
    await community.say(ANN, "torch 2.1.0 python 3.10.1 Linux-5.15.0-x86_64 cuda None cudnn None gpu False")
    assert ["The environment of" in words(post.reply) for post in community.posts()] == [True]


@pytest.mark.parametrize("how", ["text", "menu"])
async def test_diagnose_in_a_muted_thread_answers_privately(community, how):
    thread = post_in(1)
    report = await community.say(ANN, unknown_error(), thread)
    await community.command(MOD, "mute", thread)
    given = {"text": KNOWN} if how == "text" else {"target": report}
    response = await community.command(BOB, "diagnose", thread, **given)
    assert ("_six" if how == "text" else "zorblax") in words(response.reply)
    assert community.discord.calls == ["send"]


async def test_a_secret_in_a_typed_command_is_reported_to_the_moderators(community):
    staff = replace(GROUP, channel="7")
    await community.command(MOD, "alerts", staff)
    options = {"text": f"{KNOWN}\nhf_{'aB3d' * 9}"}
    await community.interact(Command(GROUP, ANN, "typed", "diagnose", options, message_id="5"))
    assert "looks like a secret" in words(community.last(staff))


async def test_draft_mode_posts_no_remark_on_an_unreadable_file(community):
    await community.command(MOD, "channel", mode="draft")
    await community.say(ANN, "", files=(community.file("model.bin", b"\x00\x01\xfe" * 99),), is_addressed=True)
    assert not community.posts()


async def test_a_thread_started_from_a_report_continues_its_case(community):
    report = await community.say(ANN, unknown_error())
    thread = replace(HELP, thread=report.id)
    await community.say(ANN, "3.10", thread)
    assert (await community.case()).diagnosis.environment["python"] == "3.10"
    await community.say(MOD, "Rebuild the ledger.", thread)
    assert (await community.case()).status is Status.HELPED
    assert (len(community.posts()), community.posts(thread)) == (1, [])
    await community.deliver(Deletion(thread))
    assert [part.id for part in (await community.case()).parts] == [report.id]


@pytest.mark.parametrize(("age", "replies"), [(HOUR, 1), (40 * DAY, 0)])
async def test_an_edit_makes_a_report_only_of_a_recent_message(community, age, replies):
    await community.say(ANN, KNOWN, revision="1", sent_at=community.clock() - age)
    assert len(community.posts()) == replies


async def test_a_late_answer_to_the_prompt_joins_its_case(community):
    await community.say(ANN, unknown_error(), GROUP)
    community.clock.advance(2 * DAY)
    await community.press(ANN, community.last(GROUP), "Answer…", GROUP)
    await community.say(ANN, "3.10", GROUP, is_addressed=True, reply_to="the prompt")
    assert (await community.case(place=GROUP)).diagnosis.environment["python"] == "3.10"


@pytest.mark.parametrize("text", ["Ask a human", "转人工"])
async def test_a_human_can_be_asked_for_in_words(community, text):
    await community.say(ANN, KNOWN)
    await community.say(ANN, text)
    assert (await community.case()).status is Status.WANTS_HUMAN


@pytest.mark.parametrize("is_linked", [False, True])
async def test_a_visitor_is_told_of_a_queue_only_if_moderators_have_it(community, is_linked):
    if is_linked:
        spaces = [("discord", "server"), ("discord", "page")]
        community.service.database.run(lambda session: communities.link(session, spaces))
    await community.say(ANN, unknown_error(), PAGE)
    while "Don't know" in labels(community.last(PAGE)):
        await community.press(ANN, community.last(PAGE), "Don't know", PAGE)
    assert ("queue" in words(community.last(PAGE))) is is_linked
    response = await community.press(ANN, community.last(PAGE), "Ask a human", PAGE)
    assert "queue" in response.notice if is_linked else "```\nTraceback" in response.reply.file.text
