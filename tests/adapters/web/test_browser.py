"""The pages in headless Chromium, with their script and their content security policy in force."""

import shutil

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import async_playwright, expect

from adapters.web.api import MAX_BODY
from tests.adapters.conversations import LONG_TALKS
from tests.adapters.web.site import CASE, LESSONS, QUEUE
from tests.bot.community import ANN, BOB, KNOWN, post_in, unknown_error

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
FIX = "Delete the ledger cache and run it again."
pytestmark = [pytest.mark.browser, pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")]
expect.set_options(timeout=30_000)


@pytest.fixture
async def page(site):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, "--disable-sync"])
        page, complaints = await browser.new_page(base_url=site.url(""), locale="en-US"), []
        page.on("pageerror", complaints.append)
        page.on("console", lambda message: "Content Security" in message.text and complaints.append(message.text))
        yield page
        await browser.close()
    assert not complaints


async def press(page, label):
    await page.get_by_role("button", name=label, exact=True).click()


async def sign_in(site, page):
    await site.community.say(ANN, unknown_error("ann", 3), post_in(1))
    await site.community.say(BOB, unknown_error("bob", 7) + "/long" * 60, post_in(2))
    await page.goto(await site.link())
    await press(page, "Sign in")
    await page.wait_for_url(f"**{QUEUE}")


async def test_a_moderator_signs_out(site, page):
    await sign_in(site, page)
    await press(page, "Sign out")
    await expect(page.get_by_role("status")).to_contain_text("signed out")
    assert (await page.goto(QUEUE)).status == 401


async def test_a_visitor_talks_to_the_bot_and_hears_from_a_moderator(site, page):
    await page.goto("/")
    await page.locator("textarea").fill(unknown_error() + " <img src=x onerror=go()>")
    await page.keyboard.press("Control+Enter")
    await expect(page.locator(".mine")).to_contain_text("<img src=x onerror=go()>")
    await press(page, "Ask a human")
    await expect(page.locator("#latest")).to_contain_text("No moderator reads this chat")
    await page.goto("/")

    await (await site.operator()).click(CASE, "Send reply", text=FIX)
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(page.locator("#transcript")).to_contain_text(FIX)
    await expect(page.locator("main img")).to_have_count(0)

    site.community.clock.advance(3600)
    await page.set_input_files("[type=file]", {"name": "a.log", "mimeType": "text/plain", "buffer": KNOWN.encode()})
    await press(page, "Send")
    await expect(page.locator("#transcript")).to_contain_text("torch._six was removed")


async def send(site, page, text):
    site.community.clock.advance(5)
    await page.locator("textarea").fill(text)
    async with page.expect_navigation():
        await page.locator("[data-default]").click()


@pytest.mark.parametrize("language", LONG_TALKS)
async def test_a_long_conversation_stays_in_order_across_a_restart(site, page, language, tmp_path):
    await page.goto(f"/?lang={language}")
    for turn, (text, answer) in enumerate(LONG_TALKS[language]):
        if turn == 3:
            await site.restart()
        await send(site, page, text)
        await expect(page.locator("#latest")).to_contain_text(answer)
    await page.screenshot(path=tmp_path / "conversation.png", full_page=True)
    expected = [words for text, answer in LONG_TALKS[language] for words in (text.splitlines()[0], answer)]
    turns = await page.locator(".turn").all_inner_texts()
    assert all(words in turn for words, turn in zip(expected, turns, strict=True))


async def test_typed_text_outlasts_a_button_and_a_refusal_but_not_deletion(site, page):
    box = page.locator("textarea")
    await page.goto("/")
    await send(site, page, KNOWN)
    await expect(box).to_have_value("")
    await box.fill("half a thought")
    await press(page, "Ask a human")
    await expect(page.locator(".file-text").get_by_role("button", name="Copy")).to_be_visible()
    await expect(box).to_have_value("half a thought")

    await page.set_input_files(
        "[type=file]", {"name": "a.log", "mimeType": "text/plain", "buffer": b"x" * (MAX_BODY + 1)}
    )
    await press(page, "Send")
    await expect(page.locator("h1")).to_contain_text("over the limit")
    await expect(box).to_have_value("half a thought")
    await page.get_by_role("link", name="Back").click()
    await expect(page.locator("[name=text]")).to_have_value("half a thought")

    await press(page, "Delete this conversation")
    await press(page, "Delete it all")
    await expect(page.get_by_role("status")).to_contain_text("deleted")
    assert (await page.reload()).request.method == "GET"
    await expect(box).to_have_value("")


async def test_every_page_fits_a_phone_in_both_languages(site, page):
    await sign_in(site, page)
    group = await page.get_by_role("link", name="zorblax").get_attribute("href")
    await page.goto(CASE)
    await press(page, "Teach the fix")
    await page.wait_for_url(f"**{LESSONS}/1")
    await page.set_viewport_size({"width": 360, "height": 740})
    public = ["/", "/kb", "/kb/megengine-gpu-arch-not-built", "/console/sign-in"]
    console = [QUEUE, group, "/console/1/cases/2", LESSONS, f"{LESSONS}/1", "/console/1/stats", "/console/1/log"]
    for path in (*public, *console):
        for language in ("en", "zh"):
            assert (await page.goto(f"{path}?lang={language}")).status == 200
            assert await page.evaluate("document.documentElement.scrollWidth") <= 360, path


async def test_a_form_on_another_origin_changes_nothing(site, page):
    """Another port is the same site to a browser, so the session's cookie does go along."""
    await sign_in(site, page)
    fields = '<input name="csrf"><button name="do" value="close:stale">Go</button>'
    html = f'<form method="post" action="{site.url(CASE)}">{fields}</form>'

    async def other_page(request):
        return web.Response(text=html, content_type="text/html")

    other = web.Application()
    other.router.add_get("/", other_page)
    async with TestServer(other) as server:
        await page.goto(str(server.make_url("/")))
        await press(page, "Go")
        await expect(page.locator("h1")).to_contain_text("came from another site")
    assert (await site.community.case()).closed is None
