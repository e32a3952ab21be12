"""A moderator's reply that the platform refuses, through both real client libraries."""

from tests.adapters.conversations import ASKER, MODERATOR
from tests.adapters.discord.server import told, words
from tests.adapters.test_whole_story import FIX, platforms  # noqa: F401
from tests.bot.community import unknown_error


async def test_discord_refuses_a_reply_and_takes_it_once_the_permission_is_back(platforms):  # noqa: F811
    server, _ = platforms
    moderator, staff = server.moderator, server.guild.create_text_channel("staff")
    await moderator.slash(staff, "alerts")
    await server.say(ASKER, unknown_error())
    await server.forbid_posting()
    form = await moderator.click(told(await moderator.slash(staff, "triage", case="1")), label="Reply…")
    await moderator.submit_modal(form, {"text": FIX})
    await server.wait(1)
    assert "could not post" in words(server.posted(staff)[-1])
    screen = told(await moderator.slash(staff, "triage", case="1"))
    assert "not delivered" in words(screen) and "I lack a permission" in words(screen)

    await server.deny()
    await moderator.click(screen, label="Send again")
    await server.wait(1)
    assert [reply.pinged for reply in server.replies() if FIX in reply.text] == [(server.id_of(ASKER),)]
    assert "Delivery: delivered" in words(told(await moderator.slash(staff, "triage", case="1")))


async def test_telegram_refuses_a_reply_and_takes_it_once_the_bot_may_write(platforms):  # noqa: F811
    _, group = platforms
    private = group.private(MODERATOR)
    await group.say(ASKER, unknown_error())
    await group.say(MODERATOR, "/triage 1")
    screen = group.last(private)
    await group.forbid_posting()
    await group.tap(MODERATOR, screen, "Reply…")
    await group.say(MODERATOR, FIX, chat=private)
    await group.tap(MODERATOR, group.last(private), "Refresh")
    assert "not delivered" in group.last(private)["text"] and "rights" in group.last(private)["text"]

    group.api.muted.clear()
    await group.tap(MODERATOR, group.last(private), "Send again")
    assert [reply.pinged for reply in group.replies() if FIX in reply.text] == [(group.id_of(ASKER),)]
    await group.tap(MODERATOR, group.last(private), "Refresh")
    assert "Delivery: delivered" in group.last(private)["text"]
