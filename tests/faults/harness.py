"""The real server and its three adapters under kills, 429s and database outages. Counts what is lost or doubled."""

import asyncio
import contextlib
import json
import random
import signal
from collections import Counter, defaultdict
from dataclasses import dataclass

import aiohttp
from aiohttp.test_utils import TestServer
from pydantic import SecretStr
from sqlalchemy import text

from bot.settings import Settings
from bot.storage import inbox, outbox
from bot.storage.database import Database
from tests.adapters.discord.test_runner import TOKEN as DISCORD_TOKEN
from tests.adapters.telegram.bot_api import TOKEN, BotApi
from tests.faults.chats import Discord, Page, Telegram
from tests.faults.forks import Forks
from tests.faults.outages import outages_of

PATIENCE = 120
LEARNED_THREADS = 40
_FIRST_BURST, _LARGEST_BURST = 30, 12


@dataclass
class Counts:
    kills: int = 0
    kills_with_work_stored: int = 0
    rate_limits: int = 0
    outages: int = 0
    reports: int = 0
    lost: int = 0
    extra_cases: int = 0
    doubled: int = 0
    most_doubled_by_a_kill: int = 0
    doubled_without_a_kill: int = 0
    threads_learned_before_the_kill: int = 0
    threads_lost_or_doubled: int = 0


async def run(folder, kills, seed=0, database_url=None):
    """`database_url` names an empty PostgreSQL database. Without it, SQLite is used."""
    discord = Discord()
    async with BotApi() as api, TestServer(discord.app) as discord_server, Forks() as forks:
        settings = {"data_dir": str(folder), "default_mode": "help", "chat_rate": 10_000}
        settings |= {"telegram_token": TOKEN, "telegram_api_url": api.url, "discord_token": DISCORD_TOKEN}
        settings |= {"database_url": database_url} if database_url else {}
        # Not Settings(...), where a variable that names a real database would win.
        own = Settings.model_construct(data_dir=folder, database_url=SecretStr(database_url) if database_url else None)
        with contextlib.closing(Database(own)) as database, contextlib.closing(Page(forks)) as page:
            harness = _Harness(forks, settings, database, [Telegram(api), discord], page, random.Random(seed))
            try:
                return await harness.run(folder, kills, str(discord_server.make_url("")).rstrip("/"))
            except Exception as error:
                error.add_note(f"{harness.counts}\n{''.join(forks.log[-40:])}")
                raise


async def _until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110 (it watches another process)
            await asyncio.sleep(0.02)


class _Harness:
    def __init__(self, forks, settings, database, chats, page, dice):
        self._forks, self._settings, self._database = forks, settings, database
        self._chats, self._page, self._dice = chats, page, dice
        self.counts = Counts()
        self._kills_before = defaultdict(list)
        """For each copy of a chat's reply, how many kills came before it."""

    async def run(self, folder, kills, discord_address):
        for number in range(kills):
            await self._forks.start(self._settings, discord=discord_address)
            await self._burst(self._dice.randint(3, _LARGEST_BURST) if number else _FIRST_BURST)
            await self._kill_in_the_burst()
        await self._forks.start(self._settings, discord=discord_address)
        await self._settle()
        for outage in outages_of(self._database, self._forks.pid):
            await self._outlast(outage)
        self._count_replies()
        await self._forks.kill()
        await self._kill_learning(folder / "threads.jsonl")
        return self.counts

    def _read(self, query):
        return self._database.run(query, writes=False)

    def _rows(self, table):
        return self._read(lambda session: session.scalar(text(f"SELECT count(*) FROM {table}")))

    def _waiting(self):
        return self._read(lambda session: inbox.depth(session) + outbox.depth(session))

    def _replies(self):
        return {chat: count for platform in self._chats for chat, count in platform.replies().items()}

    def _unanswered(self):
        return sum(not count for count in self._replies().values())

    def _note_copies(self):
        for chat, count in self._replies().items():
            self._kills_before[chat] += [self.counts.kills] * (count - len(self._kills_before[chat]))

    async def _burst(self, size):
        for number in range(size):
            await (self._page if number % 6 == 2 else self._chats[number % 2]).report()
        self.counts.reports += size
        if not self.counts.kills or self._dice.random() < 0.3:
            for platform in self._chats:
                platform.rate_limit()
                self.counts.rate_limits += 1

    async def _kill_in_the_burst(self):
        if self.counts.kills and self._dice.random() < 0.25:  # while reports are being stored
            stored = self._rows("inbox")
            await _until(lambda: self._rows("inbox") > stored)
        else:
            left = self._dice.randrange(1, max(2, self._unanswered()))
            await _until(lambda: self._unanswered() <= left)
        await asyncio.sleep(self._dice.uniform(0, 0.05))
        assert await self._forks.kill() == -signal.SIGKILL
        await asyncio.sleep(0.05)  # the servers read what was sent last
        self._note_copies()
        self.counts.kills += 1
        self.counts.kills_with_work_stored += bool(self._waiting())

    async def _settle(self):
        with contextlib.suppress(TimeoutError):  # what is still unanswered then counts as lost
            await _until(lambda: not self._unanswered() and self._page.is_accepted and not self._waiting())

    async def _until_health(self, status):
        async with asyncio.timeout(PATIENCE):
            while True:
                async with aiohttp.request("GET", f"{self._forks.address}/healthz") as response:
                    if response.status == status:
                        return
                await asyncio.sleep(0.1)

    async def _outlast(self, outage):
        await self._burst(6)
        await _until(lambda: self._unanswered() < 5)
        with outage():
            await self._burst(3)
            await self._until_health(503)
        await self._until_health(200)
        await self._settle()
        self.counts.outages += 1

    def _count_replies(self):
        self._note_copies()
        counts, replies = self.counts, [*self._replies().values(), *self._read(self._page.replies).values()]
        counts.lost = replies.count(0)
        counts.doubled = sum(count - 1 for count in replies if count)
        counts.extra_cases = self._rows("cases") - counts.reports
        # A copy that was sent again is charged to the kill that followed it.
        charged = Counter(kill for copies in self._kills_before.values() for kill in copies[:-1] if kill < counts.kills)
        counts.most_doubled_by_a_kill = max(charged.values(), default=0)
        counts.doubled_without_a_kill = counts.doubled - charged.total()

    async def _kill_learning(self, export):
        export.write_text("\n".join(json.dumps(_thread(number)) for number in range(LEARNED_THREADS)))
        arguments = ["learn", "threads", str(export)]
        await self._forks.start(self._settings, arguments=arguments)
        await _until(lambda: self._rows("entries"))
        await self._forks.kill()
        self.counts.threads_learned_before_the_kill = self._rows("entries")
        await self._forks.start(self._settings, arguments=arguments)
        assert await self._forks.wait() == 0
        self.counts.threads_lost_or_doubled = abs(self._rows("entries") - LEARNED_THREADS)


def _thread(number):
    question = {"author": "ann", "at": "2024-03-01T09:30:00Z", "text": f"RuntimeError: ledger{number} refused a shard"}
    answer = {"author": "bob", "at": "2024-03-01T10:05:00Z", "text": "Rebuild the ledger once.", "accepted": True}
    return {"url": f"https://forum.example.org/t/{number}", "title": f"Ledger {number}", "posts": [question, answer]}
