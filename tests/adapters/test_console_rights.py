"""A moderator signs in to the console from each platform, and then loses their rights there."""

import re
from contextlib import AsyncExitStack
from datetime import timedelta

import discord
import pytest

from tests.adapters.conversations import ASKER, MODERATOR, STRANGER, only
from tests.adapters.discord.server import Server, told, words
from tests.adapters.telegram.bot_api import BotApi
from tests.adapters.telegram.group import Group, user
from tests.adapters.telegram.wire import ApiError, bad_request
from tests.adapters.web.site import CASE, QUEUE, Site
from tests.bot.community import unknown_error

FIX = "Rebuild the ledger and run it again."
LINK = re.compile(r"/console/sign-in\?token=[\w-]+")
ANONYMOUS = {"id": 1087968824, "is_bot": True, "first_name": "Group"}


class Console:
    """A browser, and a community with one open case."""

    def __init__(self, chat, browser):
        self.chat, self.browser = chat, browser

    async def link(self, who=MODERATOR):
        chat = self.chat
        if isinstance(chat, Server):
            shown = words(told(await chat.people[who].slash(chat.channel, "console")))
            assert not any("token=" in reply.text for reply in chat.replies())
        else:
            private = chat.private(who)
            await chat.say(who, "/console")
            shown = str(chat.sent(private))
            assert "token=" not in str(chat.sent())
        return next(iter(LINK.findall(shown)), None)

    async def sign_in(self, link=None):
        page = await self.browser.follow(link or await self.link())
        assert (page.path, "zorblax" in page.text) == (QUEUE, True)
        self.open_page = await self.browser.get(CASE)

    async def answer(self):
        """Sends the form of the page that was opened at sign-in. Returns the status, and whether the member got it."""
        page = await self.browser.submit(self.open_page, do="answer", text=FIX)
        await self.chat.wait(1)
        return page.status, any(FIX in reply.text for reply in self.chat.replies())

    async def is_shut_out(self):
        pages = [await self.browser.get(path) for path in (QUEUE, CASE)]
        is_hidden = all(page.status == 403 and "zorblax" not in page.html for page in pages)
        return is_hidden and await self.answer() == (403, False)


async def open_console(chat, stack):
    await chat.open()
    stack.push_async_callback(chat.close)
    site = Site(chat, stack)
    await stack.enter_async_context(site.server)
    await chat.say(ASKER, unknown_error())
    return Console(chat, await site.visitor())


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"default_mode": "help", "discord_shards": 1})


@pytest.fixture
async def from_discord(settings, diagnoser):
    async with AsyncExitStack() as stack:
        console = await open_console(Server(settings, diagnoser), stack)
        chat = console.chat
        # A server's admins can show any command to anyone, so hiding it protects nothing.
        commands = await chat.client.http.get_global_commands(chat.client.application_id)
        command = only([one for one in commands if one["name"] == "console"])
        chat.guild.set_command_permissions(int(command["id"]), {chat.stranger: True, chat.moderator: True})
        yield console


@pytest.fixture
async def from_telegram(settings, diagnoser):
    async with BotApi() as api, AsyncExitStack() as stack:
        yield await open_console(Group(api, settings, diagnoser), stack)


@pytest.fixture(params=["from_discord", "from_telegram"])
def console(request, diagnoser):
    return request.getfixturevalue(request.param)


async def test_only_a_moderator_gets_a_link_and_answers_from_the_console(console):
    assert await console.link(STRANGER) is None
    await console.sign_in()
    assert await console.answer() == (200, True)


def take_role(chat):
    chat.backend.remove_member_role(chat.guild.id, chat.moderator.id, chat.staff.id)


def empty_role(chat):
    chat.backend.edit_role(chat.guild.id, chat.staff.id, {"permissions": 0})


def delete_role(chat):
    chat.backend.delete_role(chat.guild.id, chat.staff.id)


def kick(chat):
    chat.backend.remove_member(chat.guild.id, chat.moderator.id)


def time_out(chat):
    until = discord.utils.utcnow() + timedelta(days=1)
    chat.backend.get_member(chat.guild.id, chat.moderator.id).timed_out_until = until.isoformat()


def remove_bot(chat):
    chat.env.inject_error("GET", f"/guilds/{chat.guild.id}*", status=404, code=10004, times=None)
    chat.backend.emit("GUILD_DELETE", {"id": str(chat.guild.id)})


@pytest.mark.parametrize("change", [take_role, empty_role, delete_role, kick, time_out, remove_bot])
async def test_a_loss_of_rights_on_discord_stops_an_open_session(from_discord, change):
    await from_discord.sign_in()
    change(from_discord.chat)
    await from_discord.chat.env.settle()
    assert await from_discord.is_shut_out()


async def test_while_discord_cannot_say_nothing_is_shown_and_the_session_outlasts_it(from_discord):
    chat = from_discord.chat
    await from_discord.sign_in()
    chat.env.inject_error("GET", f"/guilds/{chat.guild.id}/members/*", status=503, times=3)
    assert await from_discord.is_shut_out()
    assert await from_discord.answer() == (200, True)


def demote(chat):
    chat.api.admins[chat.id].clear()


def demote_unseen(chat):
    """A bot that is no admin may be refused a single member, and then has only the list of admins."""
    demote(chat)
    chat.api.faults["getChatMember"] += [bad_request("CHAT_ADMIN_REQUIRED")] * 9


def kick_bot(chat):
    for method in ("getChatMember", "getChatAdministrators"):
        chat.api.faults[method] += [ApiError(403, "Forbidden: bot was kicked from the supergroup chat")] * 9


@pytest.mark.parametrize("change", [demote, demote_unseen, kick_bot])
async def test_a_loss_of_rights_on_telegram_stops_an_open_session(from_telegram, change):
    await from_telegram.sign_in()
    change(from_telegram.chat)
    assert await from_telegram.is_shut_out()


async def test_while_telegram_cannot_say_nothing_is_shown_and_the_session_outlasts_it(from_telegram):
    await from_telegram.sign_in()
    from_telegram.chat.api.faults["getChatMember"] += [ApiError(502, "Bad Gateway")] * 3
    assert await from_telegram.is_shut_out()
    assert await from_telegram.answer() == (200, True)


async def test_a_link_from_before_the_demotion_opens_nothing(console):
    link = await console.link()
    (take_role if isinstance(console.chat, Server) else demote)(console.chat)
    page = await console.browser.follow(link)
    assert (page.status, "zorblax" in page.html) == (403, False)


async def test_an_anonymous_admin_signs_in_as_who_they_are(from_telegram):
    chat = from_telegram.chat
    await chat.say(ANONYMOUS, "/console", sender_chat=chat.api.chats[chat.id])
    for who in (STRANGER, MODERATOR):
        chat.private(who)
        await chat.tap(who, chat.last(), "Send it to me")
    assert not chat.sent(user(STRANGER)["id"])
    await from_telegram.sign_in(LINK.search(str(only(chat.sent(user(MODERATOR)["id"]))))[0])
    demote(chat)
    assert await from_telegram.is_shut_out()


async def test_a_session_follows_its_group_to_a_new_id(from_telegram):
    chat, new = from_telegram.chat, -1009876543210
    await from_telegram.sign_in()
    chat.api.chats[new] = chat.api.chats[chat.id] | {"id": new}
    chat.api.migrated[chat.id], chat.api.admins[new], chat.id = new, {user(MODERATOR)["id"]}, new
    assert "zorblax" in (await from_telegram.browser.get(QUEUE)).text
    demote(chat)
    assert await from_telegram.is_shut_out()
