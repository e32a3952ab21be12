"""Keeps one client, or one large report, from delaying the others."""

import asyncio
import ipaddress
import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from aiohttp import web

from adapters.web.state import SETTINGS
from bot.clock import MINUTE
from bot.conversation.problems import Problem
from bot.delivery.limits import Rate
from bot.settings import Settings

T = TypeVar("T")
SMALL_BYTES = 32 * 1024
UPLOAD_SECONDS = 120
LARGE_DEPTH = 8
"""Large bodies are held in memory while they wait."""


class Refusal(Problem):
    """A request that is turned away. `code` is the API's name for the reason, and the key of its wording."""

    def __init__(self, status: int, code: str, *, retry_after: int | None = None, **values: object) -> None:
        super().__init__(f"web.error_{code}", **values)
        self.status, self.code = status, code
        self.headers = {"Retry-After": str(retry_after)} if retry_after else {}


def unavailable(*, is_damaged: bool) -> Refusal:
    """The refusal for a database that failed. Only an outage is worth trying again."""
    return Refusal(503, "damaged") if is_damaged else Refusal(503, "unavailable", retry_after=5)


class Lane:
    """Threads of its own, and a bounded number of requests waiting for them."""

    def __init__(self, threads: int, depth: int) -> None:
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="web")
        self._free = depth

    @contextmanager
    def place(self) -> Iterator[None]:
        if not self._free:
            raise Refusal(503, "busy", retry_after=1)
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._pool, work)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class ClientRate:
    def __init__(self, per_minute: int) -> None:
        self._rate, self._wait = Rate(per_minute), math.ceil(MINUTE / per_minute)

    def check(self, request: web.Request) -> None:
        if not self._rate.take(client_of(request), time.monotonic()):
            raise Refusal(429, "rate_limited", retry_after=self._wait)


@dataclass(frozen=True)
class Limits:
    small: Lane
    large: Lane
    requests: ClientRate
    chat: ClientRate

    @classmethod
    def of(cls, settings: Settings) -> "Limits":
        depth = settings.http_queue_depth
        # A visitor can drop their cookie, so the page's chat is also limited by address, as one busy chat would be.
        rates = ClientRate(settings.http_rate), ClientRate(min(settings.chat_rate, settings.http_rate))
        return cls(Lane(2, depth), Lane(1, min(depth, LARGE_DEPTH)), *rates)

    def lane_for(self, request: web.Request) -> Lane:
        size = request.content_length
        is_small = size is not None and size <= SMALL_BYTES and "Content-Encoding" not in request.headers
        return self.small if is_small else self.large

    def lane_for_size(self, size: int) -> Lane:
        return self.small if size <= SMALL_BYTES else self.large


LIMITS = web.AppKey("limits", Limits)


def client_of(request: web.Request) -> str:
    name = request.remote or ""
    if request.app[SETTINGS].behind_proxy:
        # Only the last entry is the proxy's own word. The client may have written the others.
        name = request.headers.getall("X-Forwarded-For", [name])[-1].rpartition(",")[2].strip()
    try:
        address = ipaddress.IPv6Address(name)
    except ValueError:
        return name[:64]
    # One IPv6 customer has a whole /64.
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
