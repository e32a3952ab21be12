"""Logging in, the gateway and the doctor, which simcord skips: discord.py's own transport against a loopback server."""

import asyncio
import base64
import json
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import Route
from pydantic import SecretStr

from adapters.discord import runner
from adapters.discord.client import DiscordClient
from adapters.discord.setup import MISSING_INTENT, WRONG_TOKEN, application_id, check_discord, invite_link
from bot.conversation.events import Place
from bot.conversation.platform import TryLater
from bot.conversation.replies import Post, Reply
from bot.errors import UserError
from bot.replies.answer import Answer
from bot.service import Service
from tests.adapters.conversations import ALLOCATOR

BOT_ID = 123456789012345678
TOKEN = base64.b64encode(str(BOT_ID).encode()).decode().rstrip("=") + ".made.up"
BOT = {"id": str(BOT_ID), "username": "medic", "discriminator": "0", "avatar": None, "bot": True}
CONTENT_INTENT_FLAG = 1 << 19
LEAST = int(parse_qs(urlsplit(invite_link(BOT_ID)).query)["permissions"][0])


def message(id_, author, content):
    empty = {name: [] for name in ("attachments", "embeds", "mentions", "mention_roles")}
    return {"id": id_, "channel_id": "7", "type": 0, "author": author, "content": content, **empty}


class Api:
    def __init__(self):
        self.flags, self.servers, self.close_code, self.outages = CONTENT_INTENT_FLAG, [], None, 0
        self.limit = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000, "max_concurrency": 1}
        self.identified, self.sent, self.disconnected = None, asyncio.Queue(), asyncio.Event()

    async def http(self, request):
        path = request.match_info["path"]
        if self.outages:
            self.outages -= 1
            return web.Response(status=503)
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return web.Response(status=401)
        if path == "channels/7/messages":
            self.sent.put_nowait(await request.json())
        about = {"name": "medic", "description": "", "icon": None, "bot_public": False, "verify_key": ""}
        answers = {
            "users/@me": BOT,
            "users/@me/guilds": self.servers,
            "oauth2/applications/@me": about
            | {"id": str(BOT_ID), "bot_require_code_grant": False, "owner": BOT, "flags": self.flags},
            f"applications/{BOT_ID}/commands": [],
            "gateway/bot": {"shards": 1, "url": f"ws://{request.host}/", "session_start_limit": self.limit},
            "channels/7/messages": message("9", BOT, ""),
        }
        # discord.py takes nothing after the media type for JSON.
        return web.Response(body=json.dumps(answers[path]).encode(), content_type="application/json")

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 600_000}})
        async for frame in socket:
            if frame.json()["op"] != 2:
                continue
            self.identified = frame.json()["d"]
            if self.close_code:
                await socket.close(code=self.close_code)
                break
            ready = {"user": BOT, "guilds": [], "session_id": "s", "resume_gateway_url": "", "shard": [0, 1]}
            question = message("8", BOT | {"id": "5", "bot": False}, ALLOCATOR)
            for number, (name, data) in enumerate([("READY", ready), ("MESSAGE_CREATE", question)], 1):
                await socket.send_json({"op": 0, "s": number, "t": name, "d": data})
        self.disconnected.set()
        return socket


@pytest.fixture
async def api(monkeypatch):
    api, app = Api(), web.Application()
    app.router.add_get("/", api.gateway)
    app.router.add_route("*", "/api/{path:.*}", api.http)
    async with TestServer(app) as server:
        monkeypatch.setattr(Route, "BASE", str(server.make_url("/api")))
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", server.make_url("/"))
        yield api


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"discord_token": SecretStr(TOKEN)})


@pytest.fixture
async def service(settings, diagnoser):
    service = Service(settings, diagnoser)
    yield service
    await service.close()


async def test_it_outlasts_an_outage_at_start_answers_and_stops_when_cancelled(
    api, settings, service, monkeypatch, caplog
):
    caplog.set_level("INFO")
    monkeypatch.setattr(runner, "backoff", lambda _attempt: 0)
    api.outages = 2
    async with asyncio.timeout(120):
        running = asyncio.create_task(runner.run_discord(settings, service))
        assert "cuda\\_malloc\\_async" in (await api.sent.get())["embeds"][0]["title"]
        assert service.metrics.registry.get_sample_value("tracemedic_adapter_up", {"platform": "discord"}) == 1
        await service.close()
        running.cancel()
        with pytest.raises(asyncio.CancelledError):
            await running
        await api.disconnected.wait()
    intents = discord.Intents(guilds=True, guild_messages=True, dm_messages=True, message_content=True)
    assert api.identified["intents"] == intents.value
    assert TOKEN not in caplog.text


@pytest.mark.parametrize(
    ("changes", "close_code", "sentence"),
    [
        ({"discord_token": SecretStr("wrong")}, None, WRONG_TOKEN),
        ({"discord_token": SecretStr("two\nlines")}, None, WRONG_TOKEN),
        ({}, 4004, WRONG_TOKEN),
        ({}, 4014, MISSING_INTENT),
        ({"discord_shards": 1}, 4011, "rejected the shards"),
        ({"discord_shard_ids": [0]}, None, "below discord_shards"),
    ],
)
async def test_a_wrong_setting_gets_one_sentence(api, settings, service, changes, close_code, sentence):
    api.close_code = close_code
    with pytest.raises(UserError, match=sentence):
        async with asyncio.timeout(120):
            await runner.run_discord(settings.model_copy(update=changes), service)


async def test_with_no_connections_left_it_does_not_connect_until_they_are_renewed(api, settings, service, monkeypatch):
    async def sleep(seconds):
        raise UserError(f"waited {seconds:.0f}")

    api.limit |= {"remaining": 1, "reset_after": 3_600_000}
    api.close_code = 4004
    monkeypatch.setattr(runner, "asyncio", SimpleNamespace(sleep=sleep))
    with pytest.raises(UserError, match="waited 3600"):
        await runner.run_discord(settings, service)
    assert api.identified is None


@pytest.mark.parametrize("shards", [1, 4])
def test_a_day_of_restarts_every_ten_seconds_keeps_the_token(shards):
    left, remaining, waits = 86_400, 1000, []
    while True:
        waits.append(
            runner.connection_delay({"total": 1000, "remaining": remaining, "reset_after": left * 1000}, shards)
        )
        if (left := left - waits[-1] - 10) <= 0:
            break
        remaining -= shards
    assert remaining >= 100
    assert not any(waits[:100])


async def test_replies_wait_while_it_is_disconnected(api, settings, service):
    async with DiscordClient(settings, service) as client:
        await client.login(TOKEN)
    with pytest.raises(TryLater):
        await client.platform.send(Post("n", Place("discord", "", "7"), Reply(Answer("Hello"))))


async def test_the_doctor_passes_a_bot_that_was_invited_by_our_link(api, settings):
    api.servers = [{"name": "Lab", "permissions": str(LEAST)}]
    assert [passed for passed, _ in await check_discord(settings)] == [True] * 3
    assert api.identified is None


async def test_the_doctor_passes_a_bot_that_was_denied_manage_threads(api, settings):
    api.servers = [{"name": "Lab", "permissions": str(LEAST & ~discord.Permissions.manage_threads.flag)}]
    passed, sentence = (await check_discord(settings))[-1]
    assert passed and "cannot tag" in sentence


async def test_the_doctor_names_each_fault(api, settings):
    async def faults(**changes):
        return [text for passed, text in await check_discord(settings.model_copy(update=changes)) if not passed]

    assert await faults(discord_token=SecretStr("wrong")) == [WRONG_TOKEN]
    assert await faults() == [f"The bot is in no Discord server. Invite it: {invite_link(BOT_ID)}"]
    api.flags, api.servers = 0, [{"name": "Lab", "permissions": str(LEAST & ~discord.Permissions.embed_links.flag)}]
    assert await faults() == [MISSING_INTENT, "In Lab, the bot's role lacks: Embed Links."]
    assert len(await faults(discord_message_content=False)) == 1
    api.outages = 1
    assert "could not be checked" in (await faults())[0]


def test_the_application_id_is_read_from_the_token():
    assert application_id(TOKEN) == BOT_ID
    assert [application_id(one) for one in ("", "a.b.c", "令牌.b.c", "123:telegram", TOKEN.split(".")[0])] == [None] * 5
