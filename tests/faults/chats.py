"""Each adapter's other end, on loopback. Every report has a chat of its own, so that its replies can be counted."""

import asyncio
import contextlib
import hashlib
import json
from collections import Counter

import aiohttp
import discord
from aiohttp import web

from adapters.web.platform import PagePlatform
from bot.storage import outbox
from tests.adapters.conversations import ALLOCATOR
from tests.adapters.discord.test_runner import BOT, Api, message
from tests.adapters.host.process import report
from tests.adapters.telegram.bot_api import BOT as TELEGRAM_BOT
from tests.adapters.telegram.bot_api import too_many_requests
from tests.adapters.telegram.group import People

GUILD = "1"
ANSWER_SECONDS = 0.05
"""How long Discord takes to answer a send that it has accepted."""


class Telegram:
    def __init__(self, api):
        self._api, self._people, self._chats = api, People(api), []

    async def report(self):
        self._chats.append(report(self._people, f"member{len(self._chats)}"))

    def rate_limit(self):
        self._api.faults["sendMessage"].append(too_many_requests(1))

    def replies(self):
        sent = Counter(chat for (chat, _), stored in self._api.messages.items() if stored["from"] == TELEGRAM_BOT)
        return {f"telegram {chat}": sent[chat] for chat in self._chats}


class Discord(Api):
    """It replays nothing to a new session. Unlike Discord it ignores nonces, so that every repeat is counted."""

    def __init__(self):
        super().__init__()
        self._history, self._socket, self._refusals = {}, None, 0
        self._last_id = discord.utils.time_snowflake(discord.utils.utcnow())
        self.app = web.Application()
        self.app.router.add_get("/", self.gateway)
        self.app.router.add_route("*", "/api/channels/{channel}/messages", self._messages)
        self.app.router.add_route("*", "/api/{path:.*}", self.http)

    def _post(self, channel, author, text):
        self._last_id += 1
        posted = message(str(self._last_id), author, text) | {"channel_id": channel, "guild_id": GUILD}
        self._history.setdefault(channel, []).append(posted)
        return posted

    def _channel(self, channel):
        last = {"last_message_id": self._history[channel][-1]["id"]}
        return {"id": channel, "guild_id": GUILD, "type": 0, "name": channel, "position": 0, **last}

    async def _dispatch(self, name, data):
        if self._socket is not None:
            with contextlib.suppress(ConnectionError):
                await self._socket.send_json({"op": 0, "s": 1, "t": name, "d": data})

    async def report(self):
        channel = str(1000 + len(self._history))
        posted = self._post(channel, BOT | {"id": channel, "bot": False}, ALLOCATOR)
        await self._dispatch("CHANNEL_CREATE", self._channel(channel))
        await self._dispatch("MESSAGE_CREATE", posted)

    def rate_limit(self):
        self._refusals += 1

    def replies(self):
        return {f"discord {channel}": len(history) - 1 for channel, history in self._history.items()}

    async def _messages(self, request):
        channel, status = request.match_info["channel"], 200
        if request.method == "GET":
            answer = self._history[channel][::-1]
        elif self._refusals:
            self._refusals -= 1
            status, answer = 429, {"message": "You are being rate limited.", "retry_after": 0.3, "global": False}
        else:
            answer = self._post(channel, BOT, "")
            await asyncio.sleep(ANSWER_SECONDS)
        headers = {"Content-Type": "application/json", "Via": "1.1 test"}  # without Via, a 429 is taken for a ban
        return web.Response(status=status, body=json.dumps(answer).encode(), headers=headers)

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 600_000}})
        async for frame in socket:
            if frame.type is aiohttp.WSMsgType.TEXT and frame.json()["op"] == 2:
                self._socket = socket
                session = {"session_id": "s", "resume_gateway_url": "", "shard": [0, 1]}
                await self._dispatch("READY", {"user": BOT, "guilds": [{"id": GUILD, "unavailable": True}], **session})
                await self._dispatch("GUILD_CREATE", self._guild())
        return socket

    def _guild(self):
        # Older channels that have their answer are left out, or each start would read more than the last.
        recent = list(self._history)[-3:]
        listed = [channel for channel, history in self._history.items() if len(history) == 1 or channel in recent]
        return {
            "id": GUILD,
            "name": "Lab",
            "unavailable": False,
            "owner_id": BOT["id"],
            "member_count": 1,
            "roles": [{"id": GUILD, "name": "@everyone"}],
            "members": [{"user": BOT, "roles": [], "flags": 0, "joined_at": None}],
            "channels": [self._channel(channel) for channel in listed],
        }


class Page:
    """Its visitors send the same form again until it is accepted."""

    def __init__(self, forks):
        self._forks, self._visitors = forks, {}

    async def report(self):
        visitor = f"visitor{len(self._visitors)}"
        self._visitors[visitor] = asyncio.create_task(self._send(visitor))

    async def _send(self, visitor):
        form, cookies = {"text": ALLOCATOR, "csrf": _derived("csrf", visitor)}, {"tracemedic_visitor": visitor}
        while True:
            with contextlib.suppress(aiohttp.ClientError):
                address = self._forks.address
                async with aiohttp.request("POST", address, data=form, cookies=cookies, allow_redirects=False) as page:
                    if page.status // 100 == 3:
                        return
            await asyncio.sleep(0.3)

    @property
    def is_accepted(self):
        return all(task.done() for task in self._visitors.values())

    def close(self):
        for task in self._visitors.values():
            task.cancel()

    def replies(self, session):
        places = {visitor: PagePlatform().place_of(_derived("id", visitor)) for visitor in self._visitors}
        return {visitor: len(outbox.posts(session, place)) for visitor, place in places.items()}


def _derived(purpose, visitor):
    return hashlib.sha256(f"{purpose}:{visitor}".encode()).hexdigest()[:32]
