"""Keeps the bot connected to Telegram, by polling or by webhook."""

import asyncio
import itertools
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import web

from adapters.telegram import webhook
from adapters.telegram.client import WANTED_UPDATES, WRONG_TOKEN, BadToken, Client, Pause, translated
from adapters.telegram.menus import publish_menus
from adapters.telegram.platform import TelegramPlatform
from adapters.telegram.polling import Poller
from adapters.telegram.setup import PRIVACY_MODE_ON
from adapters.telegram.updates import Updates
from bot.conversation.platform import Refused, TryLater
from bot.delivery.limits import backoff
from bot.errors import UserError
from bot.service import Service
from bot.settings import Settings

log = logging.getLogger(__name__)
DRAIN_SECONDS = 5


class TelegramRunner:
    """Add `routes` to the web application and start `run`. To stop: `drain`, `service.close`, then cancel `run`.

    The constructor and `run` raise UserError for what the operator must put right.
    """

    def __init__(self, settings: Settings, service: Service, pause: Pause = asyncio.sleep) -> None:
        self._service = service
        self._pause = pause
        self._client = Client(settings)
        self._webhook_url = settings.telegram_webhook_url
        self._webhook = webhook.Webhook(self._client.token)
        self._updates: Updates | None = None
        self._receiving: asyncio.Task[None] | None = None
        self._is_draining = False
        self.platform = TelegramPlatform(self._client, service)
        self.routes = [web.post(webhook.PATH, self._webhook.handle)] if self._webhook_url else []
        self.ready = asyncio.Event()
        """Set once Telegram has accepted the token, the menus and any webhook."""

    async def run(self) -> None:
        """Runs until it is cancelled."""
        try:
            await self._insist(self._client.initialize, "the bot")
            self._service.attach(self.platform)
            self._updates = Updates(self._client, self.platform, self._service, self._pause)
            if not self._is_draining:
                self._receiving = asyncio.create_task(self._receive(self._updates))
                await asyncio.wait([self._receiving])
                if not self._receiving.cancelled():
                    self._receiving.result()
            await asyncio.Future()
        finally:
            await self._stop_receiving()
            if self._updates:
                await self._updates.lanes.cancel()
            await self._client.shutdown()

    async def drain(self, seconds: float = DRAIN_SECONDS) -> None:
        """Takes no more updates and finishes those in hand. The service can still send."""
        self._is_draining = True
        await self._stop_receiving()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), seconds)

    async def idle(self) -> None:
        """Waits until every update taken is stored, and its response shown."""
        if self._updates:
            await self._updates.lanes.idle()

    async def _stop_receiving(self) -> None:
        self._webhook.updates = None
        if self._receiving:
            self._receiving.cancel()
            await asyncio.wait([self._receiving])

    async def _receive(self, updates: Updates) -> None:
        client = self._client
        try:
            await publish_menus(client, self._service.commands)
        except (Refused, TryLater) as error:
            log.warning("Telegram's command menus stay as they were until the next start: %s", error)
        if not client.can_read_all_group_messages:
            log.warning(PRIVACY_MODE_ON)
        if url := self._webhook_url:
            self._webhook.updates = updates
            await self._insist(
                lambda: client.set_webhook(url, allowed_updates=WANTED_UPDATES, secret_token=self._webhook.secret),
                "telegram_webhook_url",
            )
        log.info("Connected to Telegram as @%s.", client.username)
        is_up = self._service.metrics.adapter_up.labels(self.platform.name)
        is_up.set(1)
        self.ready.set()
        if not url:
            await Poller(client, updates, self._pause, is_up.set).run()

    async def _insist(self, call: Callable[[], Awaitable[object]], what: str) -> None:
        """A network failure at the start is waited out like any other."""
        for attempt in itertools.count(1):
            try:
                with translated():
                    await call()
                return
            except BadToken:
                raise UserError(WRONG_TOKEN) from None
            except Refused as error:
                raise UserError(f"Telegram rejected {what}: {error}.") from None
            except TryLater as error:
                wait = error.retry_after or backoff(attempt)
                log.warning("Telegram has not accepted %s yet: %s. Trying again in %d seconds.", what, error, wait)
            await self._pause(wait)
