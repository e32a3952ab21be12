import pytest

from bot.conversation.events import digest
from tests.adapters.web.site import CASE, LESSONS
from tests.bot.community import ANN, BOB, post_in, unknown_error, words

FIX = "Delete the ledger cache and run it again."


@pytest.fixture
async def mod(site):
    await site.community.say(ANN, unknown_error("ann", 3), post_in(1))
    await site.community.say(BOB, unknown_error("bob", 7), post_in(2))
    return await site.moderator()


@pytest.fixture
async def editor(mod):
    return await mod.click(CASE, "Teach the fix", text=FIX)


def heard(site, number):
    return "\n".join(words(post.reply) for post in site.community.posts(post_in(number)))


async def test_a_broad_edit_is_saved_and_not_published(site, mod, editor):
    page = await mod.submit(editor, "Publish", signature="refused")
    assert "Too broad" in page.text and page.fields["signature"] == "refused"
    assert (await mod.submit(page, "Publish")).status == 422
    assert FIX not in heard(site, 2)


async def test_an_edit_that_reaches_others_than_the_preview_named_waits(site, mod, editor):
    page = await mod.submit(editor, "Publish", signature="zorblax ledger refused shard 3")
    assert "the preview has changed" in page.text and FIX not in heard(site, 1)
    await mod.submit(page, "Publish")
    assert FIX in heard(site, 1) and FIX not in heard(site, 2)


async def test_two_editors_of_the_form_keep_both_texts(mod, editor):
    await mod.submit(editor, "Save draft", cause="Their cause.", fix="Their fix.")
    warned = await mod.submit(editor, "Save draft", fix="My fix.")
    assert warned.status == 422 and "Their fix." in warned.text
    assert (warned.fields["cause"], warned.fields["fix"]) == ("Their cause.", "My fix.")
    assert (await mod.get(editor.path)).fields["fix"] == "Their fix."
    saved = await mod.submit(warned, "Save draft")
    assert (saved.status, saved.fields["cause"], saved.fields["fix"]) == (200, "Their cause.", "My fix.")


async def test_two_editors_of_the_file_keep_both_texts(mod, editor):
    file = await mod.submit(editor, "Edit as a file")
    await mod.submit(file, "Save draft", text="their words")
    warned = await mod.submit(await mod.submit(file, do="test", text="mine"), "Save draft")
    assert "their words" in warned.text and warned.fields["text"] == "mine"
    await mod.submit(warned, "Save draft")
    assert (await mod.get(editor.path)).fields["text"] == "mine"


async def test_two_editors_of_a_live_lesson_do_not_make_two_drafts(mod, editor):
    live = await mod.submit(editor, "Publish")
    await mod.submit(live, "Save draft", fix="Their fix.")
    warned = await mod.submit(live, "Save draft", fix="My fix.")
    assert warned.status == 422 and "Their fix." in warned.text and warned.fields["fix"] == "My fix."


async def test_a_mistyped_version_is_named_and_nothing_typed_is_lost(mod, editor):
    page = await mod.submit(editor, "Publish", first="two", fix="An hour of work.")
    assert page.status == 422 and "“two” is not a version" in page.text
    assert page.fields["fix"] == "An hour of work." and 'value="two"' in page.html


async def test_an_edit_of_a_deleted_draft_is_handed_back(mod, editor):
    await mod.submit(editor, "Delete draft")
    page = await mod.submit(editor, "Save draft", fix="An hour of work.")
    assert page.status == 404 and "An hour of work." in page.text


async def test_a_draft_is_deleted_and_a_muted_lesson_is_marked(mod, editor):
    assert "The draft is deleted" in (await mod.submit(editor, "Delete draft")).text
    assert (await mod.get(editor.path)).status == 404
    live = await mod.submit(await mod.click(CASE, "Teach the fix", text=FIX), "Publish")
    assert "Delete draft" not in live.buttons and (await mod.submit(live, do="delete")).status == 422
    listed = await mod.click(LESSONS, do="mute_writeup", label=None, writeup=live.fields["text"].split()[2])
    for page in (listed, await mod.get(live.path)):
        assert 'class="tag held">muted' in page.html and 'class="tag live"' not in page.html


@pytest.mark.parametrize("language", ["en", "zh"])
async def test_a_new_lesson_starts_without_complaint(mod, language):
    page = await mod.get(f"{LESSONS}/new?lang={language}")
    assert "notice bad" not in page.html
    assert (await mod.submit(page, do="save")).path == f"{LESSONS}/1"


async def test_a_new_lesson_takes_its_line_from_a_pasted_report(site, mod):
    page = await mod.click(f"{LESSONS}/new", "Save draft", line=unknown_error("cai", 9), fix=FIX)
    assert page.fields["signature"].startswith("RuntimeError: zorblax ledger refused shard ...")
    await mod.submit(page, "Publish")
    assert FIX in heard(site, 1) and FIX in heard(site, 2)


async def test_the_posts_of_release_1_still_work(site, mod, editor):
    text, csrf = editor.fields["text"], editor.fields["csrf"]
    edited = text.replace(FIX, "Reboot.")

    async def post(path, **values):
        return await mod.post(path, {"csrf": csrf, "text": edited, "sample": unknown_error(), **values})

    assert "Reboot." in (await post(f"{LESSONS}/test")).text
    assert "Reboot." in (await post(editor.path, do="test", stamp=digest(text))).text
    assert (await post(editor.path, do="save", stamp=digest(text))).status == 200
    await post(editor.path, do="publish", stamp=digest(edited))
    assert "Reboot." in heard(site, 2)
    await post(editor.path, do="roll_back")
    assert "Reboot." not in heard(site, 2)
    assert (await post(f"{LESSONS}/new", do="save", stamp="")).path == f"{LESSONS}/2"


async def test_the_versions_can_be_of_a_package_in_the_traceback(site):
    await site.community.say(ANN, unknown_error().replace("site-packages/torch", "site-packages/zorblax"), post_in(1))
    editor = await (await site.moderator()).click(CASE, "Teach the fix", text=FIX)
    assert '<option value="zorblax">' in editor.html
