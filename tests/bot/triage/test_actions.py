import asyncio

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.conversation.case import Status
from bot.conversation.events import Person
from bot.conversation.problems import Rejected
from bot.triage import actions, changes, claims, teaching
from bot.triage.access import Moderator
from tests.bot.community import ANN, BOB, GROUP, HELP, KNOWN, MOD, post_in, unknown_error, words

SIX, OTHER = "pytorch-six-removed", "megengine-gpu-arch-not-built"
WITHDRAWN = "A moderator withdrew my answer"
QUOKKA = "import torch\nValueError: the quokka manifest lists no burrows"


async def do(community, action, *arguments, place=HELP):
    result = await community.service.moderate(await community.moderator(place), action, *arguments)
    await community.service.idle()
    return result


def heard(community, place=HELP):
    return [words(post.reply) for post in community.posts(place)]


async def test_a_rejected_answer_is_kept_with_its_reason_and_can_be_retracted(community):
    await community.say(ANN, KNOWN)
    await community.press(ANN, community.last(), "Didn't help")
    offer = (await community.case()).offers[0]
    assert (offer.answer_ids, offer.is_rejected) == ((SIX,), True)
    assert "torch._six" in offer.reasons[0].evidence[0] and offer.reasons[0].confidence > 0.5
    latest = heard(community)[1]

    await do(community, actions.retract, 1, offer.stamp)
    assert WITHDRAWN in heard(community)[0] and heard(community)[1:] == [latest]
    with pytest.raises(Rejected, match="already"):
        await do(community, actions.retract, 1, offer.stamp)
    assert len(await community.service.review(await community.moderator(), teaching.corrections)) == 1


async def test_retracting_after_a_correction_leaves_the_correction(community):
    await community.say(ANN, KNOWN)
    shown = (await community.case()).offer
    await do(community, actions.send_writeup, 1, OTHER)
    correction = heard(community)[1]
    case = await do(community, actions.retract, 1, shown.stamp)
    assert WITHDRAWN in heard(community)[0] and heard(community)[1] == correction
    assert (case.status, case.diagnosis.offered) == (Status.HELPED, (OTHER,))

    case = await do(community, actions.retract, 1, case.offer.stamp)
    assert WITHDRAWN in heard(community)[1] and case.status is Status.UNANSWERED
    assert [(offer.chosen_by, offer.is_retracted) for offer in case.offers] == [("", True), ("Mod", True)]


async def test_retracting_a_rejected_answer_leaves_the_reply_that_awaits_approval(community):
    await community.command(MOD, "channel", mode="draft")
    await community.say(ANN, KNOWN)
    await do(community, actions.approve, 1, (await community.case()).stamp)
    await community.say(ANN, unknown_error().replace("RuntimeError", "UserWarning"), reply_to="bot1")
    await community.press(ANN, community.last(), "Didn't help")
    before = await community.case()
    case = await do(community, actions.retract, 1, before.offers[0].stamp)
    assert WITHDRAWN in heard(community)[0] and case.reply.held == before.reply.held


async def test_the_second_to_claim_is_told_who_has_it_even_under_the_same_name(community):
    await community.say(ANN, KNOWN)
    community.discord.moderators.add(("server", "twin"))
    twin = Moderator("discord", Person("twin", "Mod"), (await community.moderator()).community)
    await do(community, claims.take, 1)
    case = await do(community, claims.take, 1)
    for action in (actions.claim, claims.take, claims.release):
        with pytest.raises(Rejected, match="Mod has claimed"):
            await community.service.moderate(twin, action, 1)
    case = await community.service.moderate(twin, claims.take, 1, claims.owner_stamp(case))
    assert case.handling.owner_key == "discord:twin"


async def test_a_reply_is_sent_again_on_purpose_but_not_by_a_form_submitted_twice(community):
    await community.say(ANN, unknown_error())
    for nonce in ("", "", "form", "form"):
        await do(community, actions.answer, 1, "Any news?", nonce)
    assert sum("Any news?" in text for text in heard(community)) == 3


@pytest.mark.parametrize("place", [HELP, GROUP], ids=["discord", "telegram"])
@pytest.mark.parametrize(
    "answer",
    [
        "torch 2.1.0\nPython 3.10.12",
        "I think I am running torch 2.1.0, but it fails on the cluster",
        "2.1.0",
        "我用的是 2.1.0",
    ],
)
async def test_versions_go_to_the_case_that_asked(community, place, answer):
    await community.say(ANN, unknown_error(), place)
    community.clock.advance(2 * DAY)
    await community.say(ANN, QUOKKA, place)
    assert (await do(community, actions.request_environment, 1, place=place)).handling.is_asked
    community.clock.advance(5 * HOUR)
    await community.say(ANN, answer, place)
    asked, newest = await community.case(1, place), await community.case(2, place)
    assert answer in asked.text and answer not in newest.text and not asked.handling.is_asked
    assert "no such case" in (await community.command(MOD, "triage", place, case="3")).notice


async def test_each_request_for_versions_has_its_own_form_and_a_new_error_is_no_answer(community):
    await community.say(ANN, unknown_error())
    community.clock.advance(2 * DAY)
    await community.say(ANN, QUOKKA)
    await do(community, actions.request_environment, 1)
    first = community.last()
    await do(community, actions.request_environment, 2)
    community.clock.advance(HOUR)
    await community.say(ANN, f"torch 2.0.1\n{KNOWN}")
    assert "2.0.1" not in (await community.case(1)).text
    form = (await community.press(ANN, first, first.buttons[0][0].label)).form
    await community.submit(ANN, form, {form.fields[0].label: "torch 2.1.0\nPython 3.10.12"})
    assert "3.10.12" in (await community.case(1)).text and "3.10.12" not in (await community.case(2)).text


@pytest.mark.parametrize("place", [HELP, post_in(1)], ids=["channel", "post"])
async def test_the_bot_keeps_quiet_while_a_moderator_talks_to_the_member(community, place):
    report = await community.say(ANN, f"{QUOKKA}", place)
    await community.say(MOD, "Run it with a fresh environment, and show me what comes.", place, reply_to=report.id)
    count = len(community.posts(place))
    community.clock.advance(10 * MINUTE)
    await community.say(ANN, KNOWN, place)
    case = await community.case()
    assert len(community.posts(place)) == count and KNOWN in case.text and case.status is Status.UNANSWERED

    await community.say(BOB, KNOWN)
    assert "torch._six was removed" in words(community.last())
    community.clock.advance(2 * DAY)
    await community.say(
        ANN, "import tensorflow as tf\nAttributeError: module 'tensorflow' has no attribute 'Session'", place
    )
    assert (await community.case(3)).has_fix


async def test_retracting_does_not_bring_the_bot_back_into_a_moderators_conversation(community):
    await community.say(ANN, KNOWN, post_in(1))
    await community.say(MOD, "That is not it. Reinstall the plugin.", post_in(1))
    case = await do(community, actions.retract, 1)
    assert case.handling.is_bot_silent and case.status is Status.HELPED


async def test_of_two_moderators_who_reply_at_the_same_moment_one_is_stopped(community):
    await community.say(ANN, unknown_error())
    community.discord.moderators.add(("server", BOB.id))
    first = await community.moderator()
    seen = await community.service.review(first, lambda moderation: changes.marker(moderation, moderation.case(1)))

    def reply(moderation):
        return changes.for_each(moderation, {1: seen}, lambda number: actions.answer(moderation, number, "Reindex."))

    second = Moderator("discord", BOB, first.community)
    batches = await asyncio.gather(*(community.service.moderate(who, reply) for who in (first, second)))
    await community.service.idle()
    assert sorted(batch.done for batch in batches) == [(), (1,)]
    assert sum("Reindex." in text for text in heard(community)) == 1
