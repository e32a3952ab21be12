"""The lesson's screen in chat."""

import pytest

from bot.conversation.events import Person
from bot.triage import actions, teaching
from tests.bot.community import ANN, BOB, MOD, labels, post_in, words
from tests.bot.triage.lessons import FIX, Teacher, report

OTHER = Person("other", "Kim", "en")


@pytest.fixture
async def screen(community):
    community.discord.moderators.add(("server", OTHER.id))
    await community.say(ANN, report("2.1"), post_in(1))
    await community.say(MOD, FIX, post_in(1))
    return (await community.command(MOD, "teach", post_in(1))).reply


async def fill(community, screen, label, text, person=MOD):
    form = (await community.press(person, screen, label)).form
    return await community.submit(person, form, {label: text})


async def test_two_edits_of_one_part_show_both_and_edits_of_two_parts_both_count(community, screen):
    fix, title = [(await community.press(MOD, screen, label)).form for label in ("Fix", "Title")]
    await fill(community, screen, "Fix", "Their fix.", OTHER)
    refused = words((await community.submit(MOD, fix, {"Fix": "My fix."})).reply)
    assert all(text in refused for text in ("Kim changed this lesson", "My fix.", "Their fix."))
    saved = words((await community.submit(MOD, title, {"Title": "My title"})).reply)
    assert "My title" in saved and "Their fix." in saved


async def test_publish_and_delete_hold_only_for_the_text_that_was_shown(community, screen):
    await fill(community, screen, "Fix", "Their fix.", OTHER)
    await community.press(MOD, screen, "Delete draft")
    shown = (await community.press(MOD, screen, "Publish")).reply
    assert "Their fix." in words(shown) and "Their fix." not in words(community.last(post_in(1)))
    await community.press(MOD, shown, "Delete draft")
    assert await Teacher(community).see(teaching.lessons) == []


async def test_a_member_can_use_none_of_its_buttons(community, screen):
    for label in labels(screen):
        assert "moderators" in (await community.press(BOB, screen, label)).notice, label


async def test_an_error_becomes_a_how_to_with_its_questions(community, screen):
    screen = (await community.press(MOD, screen, "Make it a how-to")).reply
    screen = (await fill(community, screen, "Example questions", "How do I rebuild the ledger's index?")).reply
    await community.press(MOD, screen, "Publish")
    await community.say(BOB, "how can I rebuild the index of the ledger?", post_in(2))
    assert FIX in words(community.last(post_in(2)))


async def test_a_muted_lesson_is_listed_as_muted(community, screen):
    await community.press(MOD, screen, "Publish")
    (lesson,) = await Teacher(community).see(teaching.lessons)
    await Teacher(community).do(actions.mute_writeup, lesson.writeup_id)
    assert "live" not in words((await community.command(MOD, "lessons")).reply)
    assert "(muted)" in words((await community.press_data(MOD, "lesson:1")).reply)
