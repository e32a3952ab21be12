import pytest

from bot.clock import DAY, HOUR
from bot.conversation.case import Status
from bot.conversation.replies import Tag
from tests.bot.community import ANN, HELP, KNOWN, MOD, post_in, unknown_error, words

POST = post_in(1)


async def test_one_reminder_then_stale_then_reopened_by_its_author(community):
    await community.say(ANN, unknown_error(), POST, title="Help")
    await community.wait(3 * DAY - HOUR)
    assert len(community.posts(POST)) == 1
    await community.wait(HOUR)
    assert "still a problem" in words(community.last(POST))
    assert community.last(POST).mention == ANN

    await community.restart()
    await community.wait(2 * DAY)
    assert (await community.case()).status is Status.WAITING
    await community.wait(DAY)
    case = await community.case()
    assert (case.status, case.updated_at, community.discord.tags[POST]) == (Status.STALE, case.opened_at, Tag.CLOSED)
    assert len(community.posts(POST)) == 2

    await community.say(ANN, "sorry, I was away. It is python 3.9", POST)
    case = await community.case()
    assert (case.is_closed, case.diagnosis.environment["python"]) == (False, "3.9")


async def test_a_bare_answer_to_the_reminder_joins_the_case(community):
    await community.say(ANN, unknown_error())
    await community.wait(3 * DAY)
    await community.say(ANN, "3.10")
    assert (await community.case()).diagnosis.environment["python"] == "3.10"


@pytest.mark.parametrize("why", ["answered", "watch", "draft", "muted", "moderator"])
async def test_nobody_else_is_reminded_or_closed(community, why):
    await community.say(ANN, KNOWN if why == "answered" else unknown_error(), POST)
    if why in ("watch", "draft"):
        await community.command(MOD, "channel", POST, mode=why)
    elif why == "muted":
        await community.command(MOD, "mute", POST)
    elif why == "moderator":
        await community.say(MOD, "Looking into it.", POST)
    for _ in range(3):
        await community.wait(3 * DAY)
    assert (len(community.posts(POST)), (await community.case(place=HELP)).closed) == (1, None)
