"""Stale pages, refused deliveries, batches and the queue's views, through the console's forms."""

import re

import pytest

from bot.conversation.case import Status
from bot.conversation.events import Person, Place
from bot.conversation.platform import Refused
from tests.adapters.web.site import CASE, QUEUE
from tests.bot.community import ANN, BOB, CAI, DEE, KNOWN, post_in, unknown_error, words
from tests.bot.learning.forum import MERGE_QUESTION, THREADS

FIX = "Delete the ledger cache and run it again."
KNOWN_CASE = "/console/1/cases/3"
EVA = Person("eva", "Eva")


@pytest.fixture
async def mod(site):
    """Ann and Bob have the same unknown error, and Cai a known one."""
    await site.community.say(ANN, unknown_error("ann", 3), post_in(1))
    await site.community.say(BOB, unknown_error("bob", 7), post_in(2))
    await site.community.say(CAI, KNOWN, post_in(3))
    return await site.moderator()


@pytest.fixture
async def eva(site, mod):
    site.community.discord.moderators.add(("server", EVA.id))
    return await site.moderator(EVA)


@pytest.fixture
async def group(mod):
    return await mod.get((await mod.get(QUEUE)).links("/groups/")[0])


def heard(site, number):
    return "\n".join(words(post.reply) for post in site.community.posts(post_in(number)))


def ticked(page):
    return [attrs["value"] for _, attrs in page.tags if "checked" in attrs]


async def test_a_rejected_answer_shows_why_it_was_given_and_can_be_retracted(site, mod):
    await site.community.press(CAI, site.community.last(post_in(3)), "Didn't help", post_in(3))
    assert "did not help: torch._six was removed" in (await mod.get(QUEUE, params={"show": "rejected"})).text
    page = await mod.get(KNOWN_CASE)
    assert re.search(r"Why it was given\s+pytorch-six-removed · \d+%", page.text)
    page = await mod.submit(page, "Retract")
    assert "withdrew my answer" in heard(site, 3) and "torch._six was removed" not in heard(site, 3)
    assert "torch._six was removed" in page.text.partition("What it said")[2]
    assert not (await mod.get(QUEUE, params={"show": "rejected"})).links("/cases/")


async def test_retract_on_a_stale_page_spares_the_correction_and_says_what_changed(site, mod, eva, diagnoser):
    stale = await mod.get(KNOWN_CASE)
    await eva.submit(await eva.get(KNOWN_CASE), do="send_writeup:megengine-gpu-arch-not-built")
    page = await mod.submit(stale, "Retract")
    assert diagnoser.writeups["megengine-gpu-arch-not-built"].card("en").title in heard(site, 3)
    assert "torch._six was removed" not in heard(site, 3) and "its answer has changed" in page.text


@pytest.mark.parametrize("label", ["Send reply", "Solved", "Ask for versions", "Send this"])
async def test_a_stale_page_does_nothing_keeps_the_reply_and_works_at_the_second_press(site, mod, label):
    stale = await mod.get(CASE)
    await site.community.say(ANN, "It only happens on the second node.", post_in(1))
    before = await site.community.case(), heard(site, 1)
    page = await mod.submit(stale, label, text=f"\n{FIX}")
    assert (page.status, page.fields["text"]) == (409, f"\n{FIX}")
    assert "its author has written again" in page.text and "second node" in page.text
    assert (await site.community.case(), heard(site, 1)) == before
    assert (await mod.submit(page, label)).status == 200 and heard(site, 1) != before[1]


async def test_two_moderators_do_not_answer_over_each_other(site, mod, eva):
    stale = await mod.get(CASE)
    await eva.click(CASE, "Solved", text="Reindex it.")
    page = await mod.submit(stale, "Send reply", text=FIX)
    assert "another moderator has replied and its status has become “solved”" in page.text
    assert FIX not in heard(site, 1) and page.fields["text"] == FIX
    await mod.submit(await mod.submit(page, "Reopen"), "Send reply")
    assert FIX in heard(site, 1)


@pytest.mark.parametrize("label", ["Search", "Claim", "Bug report"])
async def test_a_button_that_sends_nothing_still_says_what_changed(site, mod, label):
    stale = await mod.get(CASE)
    await site.community.say(ANN, "It only happens on the second node.", post_in(1))
    page = await mod.submit(stale, label, text=FIX)
    assert "Since you opened it, its author has written again." in page.text and page.fields["text"] == FIX


async def test_release_1s_form_claims_and_releases_with_one_button(site, mod):
    form = {"csrf": (await mod.get(CASE)).fields["csrf"], "do": "claim"}
    for owner in ("Mod", ""):
        await mod.post(CASE, form)
        assert (await site.community.case()).handling.owner == owner


async def test_the_second_to_claim_is_told_who_has_it_and_may_take_over(site, mod, eva):
    stale = await mod.get(CASE)
    await eva.click(CASE, "Claim")
    page = await mod.submit(stale, "Claim")
    assert "Eva has claimed this case" in page.text and (await site.community.case()).handling.owner == "Eva"
    assert "claimed by Mod" in (await mod.submit(page, "Take over")).text


async def test_a_reply_goes_twice_on_purpose_and_once_on_a_double_click(site, mod):
    page = await mod.get(CASE)
    await mod.submit(page, "Send reply", text=FIX)
    again = await mod.submit(page, "Send reply", text=FIX)
    assert heard(site, 1).count(FIX) == 1
    await mod.submit(again, "Send reply", text=FIX)
    assert heard(site, 1).count(FIX) == 2


async def test_closing_a_group_sends_the_typed_reply_first_or_does_neither(site, mod, group):
    refused = await mod.submit(group, "Solved", text="x" * 3001, chosen=["1", "2"])
    assert "1 to 3000 characters" in refused.text and not (await site.community.case(1)).is_closed
    assert "Tick at least one" in (await mod.submit(group, "Solved", text=FIX)).text
    await mod.submit(group, "Solved", text=FIX, chosen=["1", "2"])
    for number in (1, 2):
        assert FIX in heard(site, number) and (await site.community.case(number)).status is Status.SOLVED


async def test_a_batch_does_the_rest_and_names_the_case_that_changed(site, mod, group):
    await site.community.say(BOB, "Mine only fails on Windows.", post_in(2))
    await site.community.say(DEE, unknown_error("dee", 9), post_in(4))
    page = await mod.submit(group, "Send reply", text=FIX, chosen=["1", "2"])
    assert "#1: Your reply is on its way" in page.text and "#2 its author has written again" in page.text
    assert "only fails on Windows" in page.text and (ticked(page), page.fields["text"]) == (["2"], FIX)
    assert [heard(site, number).count(FIX) for number in (1, 2, 4)] == [1, 0, 0]
    await mod.submit(page, "Send reply", chosen=ticked(page))
    assert [heard(site, number).count(FIX) for number in (1, 2, 4)] == [1, 1, 0]


async def test_a_groups_ticks_and_text_outlast_its_buttons(mod, eva, group):
    assert ticked(await mod.submit(group, "Ask for versions", chosen=["2"])) == ["2"]
    assert (await mod.submit(group, "Ask for versions", text=FIX, chosen=["1"])).fields["text"] == FIX
    await eva.click(CASE, "Claim")
    assert ticked(await mod.get(group.path)) == ["2"]
    await eva.submit(await eva.get(group.path), "Stale", chosen=["1", "2"])
    page = await mod.submit(group, "Send reply", text=FIX, chosen=["1", "2"])
    assert (page.status, page.fields["text"]) == (422, FIX) and "#2 its status has become “stale”" in page.text


async def test_a_refused_reply_is_shown_with_its_reason_and_sent_again(site, mod, group):
    site.community.discord.send_failures.append(Refused("Missing <b>Permissions</b>"))
    await mod.click(CASE, "Send reply", text=FIX)
    assert (await site.community.case()).status is Status.UNANSWERED
    assert (await mod.get(QUEUE, params={"show": "failed"})).links("/cases/") == [CASE]
    for path in (CASE, group.path, "/console/1/deliveries?cases=1-2"):
        page = await mod.get(path)
        assert re.search(r"not delivered\s+Missing <b>Permissions</b>\s+Send again", page.text)
    await mod.click(group.path, "Send again")
    assert heard(site, 1).count(FIX) == 1 and (await site.community.case()).status is Status.HELPED
    assert "Send again" not in (await mod.get(CASE)).buttons and "Not delivered" not in (await mod.get(QUEUE)).text


async def test_a_refused_reply_can_be_left_unsent_and_stays_readable(site, mod):
    site.community.discord.send_failures.append(Refused("Missing Permissions"))
    await mod.click(CASE, "Solved", text=FIX)
    assert (await mod.get(QUEUE, params={"show": "failed"})).links("/cases/") == [CASE]
    page = await mod.click(CASE, "Leave unsent")
    assert re.search(rf"{FIX}\s+not in the chat", page.text) and FIX not in heard(site, 1)
    assert "Not delivered" not in (await mod.get(QUEUE)).text


async def test_another_communitys_deliveries_can_be_neither_read_nor_sent(site, mod, group):
    site.community.discord.send_failures.append(Refused("Missing Access"))
    await site.community.say(DEE, KNOWN, Place("discord", "elsewhere", "general"))
    theirs = await (await site.operator()).get("/console/2/cases/4")
    assert "Missing Access" in theirs.text
    assert "Missing Access" not in (await mod.get("/console/1/deliveries?cases=4-x-")).text
    for page in (group, await mod.get(CASE)):
        assert (await mod.submit(page, **theirs.buttons["Send again"])).status == 422


async def test_each_view_lists_its_own_cases(site, mod, eva):
    async def listed(reader, view):
        return (await reader.get(QUEUE, params={"show": view})).links("/cases/")

    await mod.click(KNOWN_CASE, "Claim")
    await eva.click(CASE, "Send reply", text=FIX)
    assert (await listed(mod, "mine"), await listed(eva, "mine")) == ([KNOWN_CASE], [CASE])
    assert await listed(mod, "all") == ["/console/1/cases/2"]
    page = await mod.get(QUEUE, params={"show": "open"})
    assert all(tab in page.text for tab in ("To do 1", "Mine 1", "Waiting for user 2", "All open 3"))
    assert (
        page.links("/cases/") == [KNOWN_CASE] and len((await mod.get(page.links("/groups/")[0])).links("/cases/")) == 2
    )


async def test_what_to_teach_is_ordered_by_people_with_the_nearest_thread_beside_it(site, mod):
    site.community.learn(THREADS)
    await site.community.say(DEE, MERGE_QUESTION, post_in(4))
    page = await mod.get(f"{QUEUE}/to-teach")
    assert re.search(r"(?s)2people.*zorblax.*1person.*merge my LoRA.*tunekit export --merge", page.text)
    assert "torch._six" not in page.text
    lesson = await mod.post("/console/1/cases/4", page.fields | page.buttons["Make it a lesson"])
    assert "/lessons/" in lesson.path and "tunekit export --merge" in lesson.text


async def test_statistics_keep_confirmed_unconfirmed_and_rejected_apart(site, mod):
    for number, person, label in ((4, DEE, "Solved"), (5, ANN, "Didn't help"), (6, BOB, None)):
        await site.community.say(person, KNOWN, post_in(number))
        if label:
            await site.community.press(person, site.community.last(post_in(number)), label, post_in(number))
    await mod.click("/console/1/cases/6", "Solved")
    text = (await mod.get("/console/1/stats")).text
    assert re.search(r"Answered by the bot4\s+Confirmed1\s+Unconfirmed2\s+Rejected or retracted1", text)
