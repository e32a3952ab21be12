import re
from datetime import date, timedelta

import pytest

from adapters.web.console import charts, figures
from bot.conversation.case import Status
from bot.conversation.events import Person
from tests.adapters.web.site import CASE, LESSONS, QUEUE
from tests.bot.community import ANN, BOB, CAI, KNOWN, MOD, post_in, unknown_error, words

FIX = "Delete the ledger cache and run it again."


@pytest.fixture
async def mod(site):
    """Ann and Bob have the same unknown error, and Cai a known one."""
    await site.community.say(ANN, unknown_error("ann", 3), post_in(1))
    await site.community.say(BOB, unknown_error("bob", 7), post_in(2))
    await site.community.say(CAI, KNOWN, post_in(3))
    return await site.moderator()


def heard(site, number):
    return "\n".join(words(post.reply) for post in site.community.posts(post_in(number)))


async def test_the_queue_groups_and_filters(mod):
    async def shown(**params):
        text = (await mod.get(QUEUE, params=params)).text
        return text.count("zorblax ledger"), text.count("torch._six")

    assert "2people" in (await mod.get(QUEUE)).text
    assert await shown() == await shown(q="LEDGER zorblax", framework="pytorch") == (1, 0)
    assert await shown(show="answered") == (0, 1)
    assert await shown(framework="tvm") == await shown(q="%") == await shown(show="closed") == (0, 0)
    assert await shown(page="9" * 30, show="nonsense") == (1, 0)
    assert (await mod.get(QUEUE, params={"q": "#3"})).path == "/console/1/cases/3"


async def test_paging_keeps_the_filter_and_reaches_every_group(site, mod):
    for index, letter in enumerate("abcdefghijklmnopqrstuv", 10):
        error = f"Traceback (most recent call last):\nRuntimeError: torch gizmo {letter * 4} is wedged"
        await site.community.say(Person(letter), error, post_in(index))
    first = await mod.get(QUEUE, params={"q": "gizmo"})
    second = await mod.get(QUEUE + first.links("page=2")[0])
    assert (len(first.links("/cases/")), len(second.links("/cases/"))) == (20, 2)
    assert len({*first.links("/cases/"), *second.links("/cases/")}) == 22


async def test_a_case_shows_facts_with_sources_and_the_reasoning(site, mod):
    await site.community.say(CAI, "I am on Ubuntu 22.04", post_in(3))
    page = await mod.get("/console/1/cases/3")
    assert re.search(r"OS\s+linux\s+stated\s+Ubuntu", page.text)
    assert "Verdict: known" in page.text and "I am on Ubuntu 22.04" in page.text


async def test_claiming_answering_closing_and_reopening_are_done_and_logged(site, mod):
    page = await mod.click(CASE, "Claim", text="half a reply")
    assert "claimed by Mod" in page.text and page.fields["text"] == "half a reply"
    await mod.click(CASE, "Ask for versions")
    await mod.click(CASE, "Send reply", text=FIX)
    assert FIX in heard(site, 1) and "would like to know your environment" in heard(site, 1)
    await mod.click(CASE, "Duplicate", original="#2")
    assert (await site.community.case(1)).status is Status.DUPLICATE and "See case 2" in heard(site, 1)
    await mod.click(CASE, "Reopen")
    assert (await site.community.case(1)).closed is None
    assert "Unmute here" in (await mod.click(CASE, "Mute here")).buttons
    assert "### " in (await mod.click(CASE, "Bug report")).text
    log = (await mod.get("/console/1/log")).text
    assert all(f"Mod {one}" in log for one in ("claimed", "answered", "closed", "reopened", "muted", "drafted a bug"))


async def test_a_refused_action_says_why_and_keeps_the_text(mod):
    page = await mod.click(CASE, "Send reply", text="x" * 3001)
    assert (page.status, page.fields["text"]) == (422, "x" * 3001) and "1 to 3000 characters" in page.text
    assert "no such case" in (await mod.click(CASE, "Duplicate", original="99")).text
    assert "not a case's number" in (await mod.click(CASE, "Duplicate", original="two")).text


async def test_any_writeup_can_be_found_and_sent(site, mod, diagnoser):
    found = await mod.click(CASE, "Search", words="megengine-gpu-arch-not-built")
    await mod.submit(found, "Send this")
    assert diagnoser.writeups["megengine-gpu-arch-not-built"].card("en").title in heard(site, 1)


async def test_retracting_and_muting_can_be_undone(site, mod):
    await mod.click("/console/1/cases/3", "Mute this writeup")
    assert "Undo" not in (await mod.click(LESSONS, "Undo")).buttons
    await mod.click("/console/1/cases/3", "Retract")
    assert "withdrew my answer" in heard(site, 3)
    assert "retracted for" in (await mod.get(LESSONS)).text


@pytest.mark.parametrize(("label", "is_posted"), [("Approve", True), ("Discard", False)])
async def test_a_held_reply_waits_for_a_decision(site, label, is_posted):
    await site.community.command(MOD, "channel", mode="draft")
    await site.community.say(ANN, KNOWN)
    page = await (await site.moderator()).click(CASE, label)
    assert label not in page.buttons and bool(site.community.posts()) == is_posted


async def test_a_lesson_is_replayed_published_kept_private_and_rolled_back(site, mod):
    editor = await mod.click(CASE, "Teach the fix", text=FIX)
    assert "It would answer 2 of them" in editor.text and FIX not in heard(site, 2)
    live = await mod.submit(editor, "Publish")
    assert FIX in heard(site, 1) and FIX in heard(site, 2)

    stranger, writeup_id = await site.visitor(), re.search(r"id: (\S+)", live.fields["text"])[1]
    assert (await stranger.get(f"/kb/{writeup_id}")).status == 404
    assert "ledger" not in (await stranger.get("/kb?q=zorblax")).text
    assert FIX not in (await stranger.say(unknown_error())).text
    assert FIX not in (await stranger.request("POST", "/v1/diagnose", json={"text": unknown_error()})).html

    await mod.submit(live, "Roll back")
    assert FIX not in words(site.community.last(post_in(2)))


async def test_the_statistics_follow_the_cases(site, mod):
    await site.community.press(CAI, site.community.last(post_in(3)), "Solved", post_in(3))
    site.community.clock.advance(30 * 60)
    await mod.click(CASE, "Send reply", text=FIX)
    page = await mod.get("/console/1/stats?days=7")
    assert re.findall(r"<title>[\d-]+: (.+)</title>", page.html) == ["3", "1 Confirmed", "30.0"]
    assert re.search(r"zorblax ledger.*2\n", page.text)


async def test_the_log_is_paged(mod, monkeypatch):
    monkeypatch.setattr(figures, "LOG_PAGE", 2)
    await mod.click(CASE, "Claim")
    await mod.click(CASE, "Release")
    first, second = await mod.get("/console/1/log"), await mod.get("/console/1/log?page=2")
    assert "released" in first.text and "sign-in link" not in first.text and first.links("page=2")
    assert "sign-in link" in second.text and not second.links("page=3")


@pytest.mark.parametrize("highest", [7, 41, 1000, 123_456.5])
def test_bars_are_to_scale_and_inside_the_chart(highest):
    days = [date(2025, 1, 1) + timedelta(one) for one in range(4)]
    chart = charts.by_day(dict(zip(days, [highest / 2, None, 0, highest], strict=True)))
    half, whole = chart.bars
    assert whole.height == pytest.approx(2 * half.height, abs=0.2)
    assert whole.y >= charts.TOP and whole.x + whole.width <= charts.RIGHT and 3 <= len(chart.levels) <= 5
