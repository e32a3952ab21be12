"""/teach through both real client libraries."""

from tests.adapters import test_whole_story
from tests.adapters.conversations import ASKER, MODERATOR, STRANGER
from tests.adapters.discord.server import told, words
from tests.adapters.telegram.group import buttons
from tests.bot.triage.lessons import CAUSE, FIX, report

platforms = test_whole_story.platforms
BETTER = "Run zorblax reindex twice."


async def test_on_discord_a_fix_is_limited_published_and_corrected(platforms):
    server, _ = platforms
    moderator, forum = server.moderator, await server.forum()
    post = await server.post(forum, "Crash", report("2.1.2"))
    await server.say(ASKER, report("2.3.1", "val_a"))
    await server.say(STRANGER, report("2.4.0", "holdout"))
    await moderator.send(post, f"{CAUSE} {FIX}")
    screen = told(await moderator.slash(post, "teach"))
    assert "It would answer 3" in words(screen) and CAUSE in words(screen)

    async def fill(label, text):
        form = await moderator.click(screen, label=label)
        return (await moderator.submit_modal(form, {"text": text})).followups[0]

    assert "cannot read" in words(await fill("Versions", "the new ones"))
    screen = await fill("Versions", "2.1 to 2.3")
    assert "It would answer 2" in words(screen) and "has PyTorch 2.4.0" in words(screen)
    await moderator.click(screen, label="Publish")
    assert [reply.pinged for reply in server.replies() if FIX in reply.text] == [(server.id_of(ASKER),)]

    screen = await fill("Fix", BETTER)
    assert "Got the earlier version: 2" in words(screen)
    await moderator.click(screen, label="Publish")
    assert BETTER in server.replies()[-1].text and server.replies()[-1].pinged == (server.id_of(ASKER),)
    assert not any(FIX in reply.text for reply in server.replies())


async def test_on_telegram_a_broad_signature_is_refused_and_a_limited_fix_is_published(platforms):
    _, group = platforms
    private, first = group.private(MODERATOR), await group.say(ASKER, report("2.1.2"))
    await group.say(STRANGER, report("2.4.0", "holdout"))
    await group.say(MODERATOR, f"{CAUSE} {FIX}", reply=first)
    await group.say(MODERATOR, "/teach", reply=first)

    async def fill(label, text):
        await group.tap(MODERATOR, group.last(private), label)
        await group.say(MODERATOR, text, chat=private)
        return group.last(private)

    screen = await fill("Signature", "RuntimeError")
    assert "Too broad" in screen["text"] and "Publish" not in buttons(screen)
    await group.tap(MODERATOR, screen, "Deciding line")
    await group.tap(MODERATOR, group.last(private), "Line 1")
    assert "It would answer 2" in group.last(private)["text"]
    screen = await fill("Versions", "up to 2.3")
    assert "has PyTorch 2.4.0" in screen["text"]
    await group.tap(MODERATOR, screen, "Publish")
    assert [reply.pinged for reply in group.replies() if "zorblax reindex" in reply.text] == [(group.id_of(ASKER),)]
