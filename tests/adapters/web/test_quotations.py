import pytest

from tests.adapters.web.site import CASE, LESSONS
from tests.bot.community import ANN, BOB, HELP, KNOWN, MOD, post_in, words
from tests.bot.handlers.test_quotations import FIX, REPORT
from tests.bot.learning.forum import SECTIONS, THREADS, thread


@pytest.fixture
def site(site):
    site.community.learn([*THREADS, *SECTIONS])
    return site


async def test_the_page_the_api_and_the_search_quote_alike(site):
    visitor = await site.visitor()
    for page in (await visitor.say(REPORT), await visitor.get("/kb?q=manifest lists records but the footer counts")):
        assert FIX in page.text
        assert page.links("forum.example.org/t/1")
    assert not (await visitor.get("/kb?q=banana bread")).links("example.org")
    async with visitor.http.post(site.url("/v1/diagnose"), json={"text": REPORT}) as response:
        answer = await response.json()
    assert FIX in answer["reply"]
    assert next(entry["url"] for entry in answer["related"] if entry["shown"]) == "https://forum.example.org/t/1"


async def test_public_pages_show_no_communitys_own_threads_and_markup_stays_text(site):
    await site.community.say(ANN, KNOWN)
    hostile = "Set <script>alert(1)</script> and [the gain](javascript:alert(2)) to 3 in the mixer's settings."
    site.community.learn(
        [thread(20, "Quokka mixer is silent", "Why is the quokka mixer silent?", "Unmute bus 7 first.")], 1
    )
    site.community.learn([thread(21, "Wombat <b>mixer</b> hums", "Why does the wombat mixer hum?", hostile)])
    visitor = await site.visitor()
    assert "bus 7" not in (await visitor.get("/kb?q=quokka mixer is silent")).text
    page = await visitor.get("/kb?q=wombat mixer hums")
    assert "<script>alert(1)" in page.text
    assert "<script>alert" not in page.html
    assert not page.links("javascript")


async def test_a_moderator_sends_a_quotation(site):
    await site.community.command(MOD, "channel", mode="draft")
    await site.community.say(ANN, REPORT)
    assert "on its way" in (await (await site.moderator()).click(CASE, "Send this quotation")).text
    assert FIX in words(site.community.last(HELP))
    assert site.community.last(HELP).mention == ANN


async def test_a_moderator_hides_a_quotation_and_restores_it(site):
    await site.community.say(ANN, REPORT)
    moderator = await site.moderator()
    await moderator.click(CASE, "Hide")
    await site.community.say(BOB, REPORT, post_in(1))
    assert FIX not in words(site.community.last(post_in(1)))
    assert "Loading a packed dataset fails" in (await moderator.get(LESSONS)).text
    await moderator.click(LESSONS, "Undo")
    await site.community.say(BOB, REPORT, post_in(2))
    assert FIX in words(site.community.last(post_in(2)))


async def test_a_moderator_turns_a_quotation_into_a_lesson(site):
    await site.community.say(ANN, REPORT)
    moderator = await site.moderator()
    await moderator.submit(await moderator.click(CASE, "Make it a lesson"), "Publish")
    reply = words(site.community.last(HELP))
    assert "**Fix**" in reply
    assert FIX in reply
    assert "forum.example.org/t/1" in reply


async def test_the_statistics_list_the_answers_that_fail(site):
    await site.community.say(ANN, KNOWN)
    await site.community.press(ANN, site.community.last(), "Didn't help")
    assert (
        "torch._six was removed" in (await (await site.moderator()).get("/console/1/stats")).text.split("fail most")[1]
    )
