"""Teaching in headless Chromium, at the width of a desktop and of a phone."""

import re

import pytest
from playwright.async_api import expect

from bot.conversation.events import Person
from bot.locales import say
from tests.adapters.web import test_browser
from tests.adapters.web.site import CASE, LESSONS
from tests.adapters.web.test_browser import press
from tests.bot.community import MOD, post_in, words
from tests.bot.learning.forum import THREADS, thread
from tests.bot.triage.lessons import CAUSE, FIX, report

page, pytestmark = test_browser.page, test_browser.pytestmark
DESKTOP, PHONE = 1280, 360
REPORTS = [report("2.1.2", "train"), report("2.3.1", "val_a"), report("2.4.0", "holdout")]


@pytest.fixture
async def editor(site, page):
    """The form, opened from the first of three cases, which a moderator has answered."""
    for number, text in enumerate(REPORTS, 1):
        await site.community.say(Person(f"member{number}"), text, post_in(number))
    site.community.learn([*THREADS, thread(9, "Ledger has no shard after an upgrade", report("2.5.1"), "Downgrade.")])
    await site.community.say(MOD, f"{CAUSE} {FIX}", post_in(1))
    await page.goto(await site.link())
    await press(page, "Sign in")
    await page.goto(CASE)
    await press(page, "Teach the fix")
    await page.wait_for_url(f"**{LESSONS}/1")
    return page


async def heard(site, number):
    await site.community.service.idle()
    return words(site.community.last(post_in(number)))


async def check_fit(page, path):
    await page.screenshot(path=path, full_page=True)
    assert await page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize(("width", "language"), [(DESKTOP, "en"), (PHONE, "zh")])
async def test_a_version_limited_fix_is_taught_in_one_form_and_corrected(site, editor, width, language, tmp_path):
    def text(key):
        return say(f"teaching.{key}", language)

    def field(name):
        return editor.get_by_label(text(f"field_{name}"), exact=True)

    await editor.set_viewport_size({"width": width, "height": 800})
    await editor.goto(f"{LESSONS}/1?lang={language}")
    await expect(field("cause")).to_have_value(CAUSE)
    await expect(field("fix")).to_have_value(FIX)
    await expect(editor.locator("#would_match li")).to_have_count(4)
    await field("first").fill("2.1")
    await field("last").fill("2.3")
    await expect(editor.locator("#would_not_match li")).to_contain_text(["PyTorch 2.4.0", "PyTorch 2.5.1"])
    await expect(editor.locator("#trial .reply")).to_contain_text("PyTorch 2.1 to 2.3")
    await check_fit(editor, tmp_path / "form.png")
    await press(editor, text("publish"))
    await expect(editor.get_by_role("status")).to_contain_text(text("done_publish"))
    assert [FIX in await heard(site, number) for number in (2, 3)] == [True, False]

    await field("fix").fill("Run `zorblax reindex --all`.")
    await expect(editor.locator(".recipients li")).to_have_count(2)
    await check_fit(editor, tmp_path / "correction.png")
    await press(editor, text("publish_changes"))
    await editor.wait_for_url(f"**{LESSONS}/2*")
    assert "reindex --all" in await heard(site, 2)

    editor.once("dialog", lambda dialog: dialog.accept())
    await press(editor, text("roll_back"))
    await expect(editor.get_by_role("status")).to_contain_text(text("done_roll_back"))
    assert FIX in await heard(site, 2)
    await editor.goto(f"{LESSONS}?q=packed+dataset")
    await check_fit(editor, tmp_path / "list.png")


@pytest.mark.parametrize(("width", "language"), [(DESKTOP, "zh"), (PHONE, "en")])
async def test_two_moderators_edit_one_lesson(site, editor, width, language, tmp_path):
    await editor.set_viewport_size({"width": width, "height": 800})
    await editor.goto(f"{LESSONS}/1?lang={language}")
    await editor.locator("#fix").fill("My fix.")
    await editor.locator("#signature").fill("is")
    await expect(editor.locator("#overlaps")).to_be_visible()
    await (await site.operator()).click(f"{LESSONS}/1", "Save draft", title="Their title", fix="Their fix.")
    await press(editor, say("teaching.save", language))
    await expect(editor.locator("#theirs")).to_contain_text("Their fix.")
    await expect(editor.locator("#fix")).to_have_value("My fix.")
    await expect(editor.locator("#title")).to_have_value("Their title")
    await check_fit(editor, tmp_path / "conflict.png")


async def test_another_line_gets_its_signature_and_the_file_holds_the_same(editor, tmp_path):
    await editor.get_by_text("Another line of the report").click()
    await editor.get_by_label("Training stops at once").check()
    await expect(editor.locator("#signature")).to_have_value(re.compile("^Training stops"))
    await press(editor, "Edit as a file")
    file = editor.get_by_label("Writeup file")
    text = await file.input_value()
    assert "- Training stops" in text
    await file.fill(text.replace("kind: cause", "kind: guess"))
    await expect(editor.locator("#trial")).to_contain_text("Line 3")
    await check_fit(editor, tmp_path / "file.png")
    await file.fill(text.replace(FIX, "Reboot."))
    await press(editor, "Back to the form")
    await expect(editor.locator("#fix")).to_have_value("Reboot.")


async def test_a_how_to_is_taught_from_a_learned_thread(editor, tmp_path):
    await editor.goto(LESSONS)
    await editor.get_by_label("Teach from a learned thread").fill("merge a LoRA adapter")
    await press(editor, "Find")
    await editor.get_by_role("button", name="Make it a lesson").first.click()
    await expect(editor.get_by_label("Example questions")).to_have_value(re.compile("merge a LoRA adapter"))
    await expect(editor.locator("#signature")).to_be_hidden()
    await editor.get_by_text("Try it on a report").click()
    await editor.locator("[name=sample]").fill("how can I merge my LoRA weights into the base model?")
    await expect(editor.locator("#trial")).to_contain_text("This report gets this lesson")
    await check_fit(editor, tmp_path / "how-to.png")
    await press(editor, "Publish")
    await expect(editor.get_by_role("status")).to_contain_text("Published")
