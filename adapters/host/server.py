"""Starts everything, keeps it running, and drains it on a signal."""

import asyncio
import gc
import logging
import signal
import socket
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from aiohttp import web

from adapters.host.listening import address_of
from adapters.host.metrics import metrics_route
from adapters.web.app import create_app
from bot.clock import HOUR
from bot.delivery.limits import backoff
from bot.diagnosis.diagnoser import Diagnoser
from bot.errors import UserError
from bot.learning.learner import Learner
from bot.learning.refresh import Refresher
from bot.service import Service
from bot.settings import Settings
from bot.storage import sources
from bot.storage.database import Unavailable
from bot.triage.sessions import SIGN_IN_PATH

if TYPE_CHECKING:
    from adapters.telegram.runner import TelegramRunner

log = logging.getLogger(__name__)
Adapter = Callable[[], Awaitable[None]]
HTTP_DRAIN_SECONDS = 10
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


async def serve(settings: Settings, diagnoser: Diagnoser, listener: socket.socket) -> None:
    stop = _stop_signal()
    service = Service(settings, diagnoser)
    address = address_of(listener)
    service.address = settings.public_url or address
    app = create_app(settings, service)
    app.add_routes([metrics_route(settings, service)])
    adapters: dict[str, Adapter] = {}
    if settings.discord_token:
        # Imported only when used, since each library costs a second and tens of megabytes.
        from adapters.discord.runner import run_discord

        adapters["discord"] = partial(run_discord, settings, service)
    if telegram := _telegram(settings, service):
        app.add_routes(telegram.routes)
        adapters["telegram"] = telegram.run
    # No access log, since an address may hold a sign-in token.
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=HTTP_DRAIN_SECONDS / 2)
    await runner.setup()
    await web.SockSite(runner, listener, backlog=1024).start()
    tasks = [asyncio.create_task(supervise(name, run, service)) for name, run in adapters.items()]
    tasks.append(asyncio.create_task(service.run()))
    refresher = Refresher(settings, Learner(settings, service.database, diagnoser.encoder))
    tasks.append(asyncio.create_task(refresher.run()))
    gc.freeze()  # what was loaded stays, so later collections need not walk it
    print(f"tracemedic is at {address}", flush=True)
    await _invite_to_learn(service, _console_command(settings, listener))
    if not (settings.discord_token or settings.telegram_token):
        log.info("No bot token is set, so only the web pages run. `tracemedic init` writes a settings file.")
    try:
        await stop.wait()
        log.info("Stopping: finishing the work in hand. A second signal stops at once.")
        await asyncio.gather(runner.cleanup(), *([telegram.drain()] if telegram else []))
        # The adapters outlive the service, which sends its last replies through them.
        await service.close()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    log.info("Stopped.")


def _console_command(settings: Settings, listener: socket.socket) -> str:
    """That command reads the port from the settings, so it must be told of another."""
    port = listener.getsockname()[1]
    return "tracemedic console" + ("" if settings.public_url or port == settings.port else f" --port {port}")


async def _invite_to_learn(service: Service, command: str) -> None:
    """Tells the operator of a bot that has learned nothing where to start. A sign-in link never goes to a log."""
    with suppress(Unavailable):
        if await service.database.read(sources.listed):
            return
        if sys.stdout.isatty():
            link = f"{(service.address or '').rstrip('/')}{SIGN_IN_PATH}?token={await service.sessions.operator_link()}"
            print(f"To teach it your project, open this link, or a new one from `{command}`:\n{link}", flush=True)
        else:
            log.info("Nothing is learned yet. `%s` prints a link to the page where you add sources.", command)


def _telegram(settings: Settings, service: Service) -> "TelegramRunner | None":
    if not settings.telegram_token:
        return None
    from adapters.telegram.runner import TelegramRunner

    try:
        return TelegramRunner(settings, service)
    except UserError as error:
        log.error("%s", error)
        service.metrics.adapter_up.labels("telegram").set(0)
        return None


async def supervise(
    name: str, run: Adapter, service: Service, pause: Callable[[float], Awaitable[None]] = asyncio.sleep
) -> None:
    """Restarts an adapter that crashed. One that needs the operator says why, and stays down."""
    is_up = service.metrics.adapter_up.labels(name)
    failures = 0
    while True:
        started = time.monotonic()
        try:
            await run()
            return
        except UserError as error:
            log.error("%s", error)
            return
        except Exception:
            failures = 1 if time.monotonic() - started > HOUR else failures + 1
            log.exception("The %s adapter failed. It starts again in %d seconds.", name, backoff(failures))
        finally:
            is_up.set(0)
            service.detach(name)
        await pause(backoff(failures))


def _stop_signal() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def handle(*_: object) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(stop.set)

    for number in _STOP_SIGNALS:
        try:
            loop.add_signal_handler(number, handle)
        except NotImplementedError:  # Windows
            signal.signal(number, handle)
    return stop
