"""A moderator's day in headless Chromium, at desktop and phone width."""

import asyncio

import pytest
from playwright.async_api import expect

from bot.clock import HOUR, MINUTE
from bot.conversation.events import Person
from bot.conversation.platform import Refused
from bot.triage import actions, claims
from tests.adapters.web.site import CASE, QUEUE
from tests.adapters.web.test_browser import page, press, pytestmark  # noqa: F401
from tests.bot.community import ANN, BOB, CAI, DEE, KNOWN, post_in, unknown_error, words
from tests.bot.learning.forum import MERGE_QUESTION, SHARD_ERROR, THREADS

FIX = "Delete the ledger cache and run it again."


@pytest.fixture(params=[1280, 360], ids=["desktop", "phone"])
async def console(site, page, request):  # noqa: F811
    await site.community.say(ANN, unknown_error("ann", 3), post_in(1))
    await site.community.say(BOB, unknown_error("bob", 7), post_in(2))
    await page.set_viewport_size({"width": request.param, "height": 800})
    await page.goto(await site.link())
    await press(page, "Sign in")
    await page.wait_for_url(f"**{QUEUE}")
    page.on("dialog", lambda dialog: dialog.accept())
    return page


async def times_heard(site, number):
    await site.community.service.idle()
    return sum(FIX in words(post.reply) for post in site.community.posts(post_in(number)))


async def test_a_reply_outlasts_a_link_and_a_stale_page_and_shows_its_delivery(site, console, monkeypatch):
    box, delivery = console.locator("[name=text]"), console.locator(".turn.moderator .delivery")
    await console.goto(CASE)
    await box.fill(FIX)
    await console.get_by_role("link", name="Queue", exact=True).click()
    await console.goto(CASE)
    await expect(box).to_have_value(FIX)

    await site.community.say(ANN, "It only happens on the second node.", post_in(1))
    await press(console, "Send reply")
    await expect(console.get_by_role("alert")).to_contain_text("its author has written again")
    await expect(box).to_have_value(FIX)

    may_refuse = asyncio.Event()

    async def refuse(post):
        await may_refuse.wait()
        raise Refused("Missing Permissions")

    with monkeypatch.context() as patch:
        patch.setattr(site.community.discord, "send", refuse)
        await press(console, "Send reply")
        await expect(delivery).to_have_text("sending")
        await expect(box).to_have_value("")
        may_refuse.set()
        await expect(delivery).to_contain_text("Missing Permissions")
    await press(console, "Send again")
    await expect(delivery).to_have_text("delivered")
    assert await times_heard(site, 1) == 1


async def test_a_batch_closes_what_it_can_and_keeps_the_rest_ticked(site, console):
    await console.get_by_role("link", name="zorblax").click()
    await console.get_by_label("Answer the ticked cases").fill(FIX)
    await site.community.say(BOB, "Mine only fails on Windows.", post_in(2))
    await press(console, "Solved")
    await expect(console.get_by_role("status")).to_contain_text("#1: Closed")
    await expect(console.get_by_role("alert")).to_contain_text("#2 its author has written again")
    await expect(console.get_by_label("Case 2")).to_be_checked()
    assert (await times_heard(site, 1), await times_heard(site, 2)) == (1, 0)
    await press(console, "Solved")
    await expect(console.get_by_role("status")).to_have_text("Closed. Your reply is on its way.")
    assert (await times_heard(site, 1), await times_heard(site, 2)) == (1, 1)


async def test_a_rejected_answer_is_found_in_its_view_and_retracted(site, console):
    await site.community.say(CAI, KNOWN, post_in(3))
    await site.community.press(CAI, site.community.last(post_in(3)), "Didn't help", post_in(3))
    await console.get_by_role("link", name="Rejected answers").click()
    await console.get_by_role("link", name="torch._six").click()
    await expect(console.locator(".review").get_by_text("pytorch-six-removed")).to_be_visible()
    await console.locator(".turn", has_text="did not help").get_by_role("button", name="Retract").click()
    await expect(console.locator(".turn.bot").first).to_contain_text("withdrew my answer")


async def busy_day(community):
    """Cases 3 to 8: a rejected answer, a refused reply, a claim and a question near a learned thread."""
    community.learn(THREADS)
    reports = [
        (CAI, KNOWN),
        (DEE, MERGE_QUESTION),
        (Person("lin", "Lin"), "训练到一半服务器重启了，怎么从检查点继续训练？"),
        (Person("eli", "Eli"), f"import torch\n{SHARD_ERROR}"),
        (Person("fay", "Fay"), unknown_error("fay", 9)),
        (Person("gus", "Gus"), "AttributeError: module 'tensorflow' has no attribute 'Session'"),
    ]
    for number, (person, text) in enumerate(reports, 3):
        community.clock.advance(HOUR / 2)
        await community.say(person, text, post_in(number))
    await community.press(CAI, community.last(post_in(3)), "Didn't help", post_in(3))
    await community.press(DEE, community.last(post_in(4)), "Ask a human", post_in(4))
    community.clock.advance(10 * MINUTE)
    who = await community.moderator()
    await community.service.moderate(who, claims.take, 3)
    community.discord.send_failures.append(Refused("I lack a permission in that channel (Discord error 50013)"))
    await community.service.moderate(who, actions.answer, 2, FIX)
    await community.service.idle()


async def test_a_busy_days_pages_fit_in_both_languages(site, console, tmp_path):
    await busy_day(site.community)
    group = await console.get_by_role("link", name="zorblax").get_attribute("href")
    paths = {"queue": QUEUE, "gaps": f"{QUEUE}/to-teach", "group": group, "stats": "/console/1/stats"}
    for name, path in (paths | {"refused": "/console/1/cases/2", "rejected": "/console/1/cases/3"}).items():
        for language in ("en", "zh"):
            assert (await console.goto(f"{path}?lang={language}")).status == 200
            assert await console.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
            await console.screenshot(path=tmp_path / f"{name}-{language}.png", full_page=True)
