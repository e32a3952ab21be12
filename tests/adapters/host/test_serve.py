import asyncio
import json
import signal
import socket
import sys

import pytest

from adapters.discord.setup import WRONG_TOKEN as WRONG_DISCORD_TOKEN
from adapters.host.server import supervise
from adapters.telegram.client import WRONG_TOKEN
from bot.errors import UserError
from bot.service import Service
from tests.adapters.conversations import ALLOCATOR
from tests.adapters.host.process import patiently, report
from tests.adapters.telegram.bot_api import TOKEN

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


async def test_it_serves_beside_a_broken_adapter_and_drains_on_sigterm(bot, api, people, monkeypatch):
    # A token that is not ASCII is turned down before anything is sent to Discord.
    server = await bot(discord_token="令牌", log_format="json").serve()
    await server.logs(WRONG_DISCORD_TOKEN)
    first = report(people, "ann")
    await patiently(api.until(lambda: api.sent(first)))
    status, body = await server.request("POST", "/v1/diagnose", json={"text": ALLOCATOR})
    assert status == 200
    for platform in ("telegram", "http"):
        assert await server.metric("reports_total", platform=platform, verdict=json.loads(body)["verdict"]) == 1
        assert await server.metric("report_seconds_count", platform=platform) == 1
    assert [await server.metric("adapter_up", platform=name) for name in ("telegram", "discord")] == [1, 0]

    release, send = asyncio.Event(), api._send_message

    async def send_slowly(**message):
        await release.wait()
        return await send(**message)

    monkeypatch.setattr(api, "_send_message", send_slowly)
    second = report(people, "bob")
    await patiently(api.until(lambda: len(api.called("sendMessage")) == 2))
    assert await server.metric("outbox_depth") == 1
    server.child.terminate()
    await server.logs("Stopping")
    release.set()
    assert await server.ended() == 0
    assert len(api.sent(second)) == 1
    assert server.query("SELECT count(*) FROM outbox WHERE due IS NOT NULL") == [0]
    errors = [record for record in map(json.loads, server.log) if record["level"] == "error"]
    assert [(one["message"], "traceback" in one) for one in errors] == [(WRONG_DISCORD_TOKEN, False)]


async def test_a_wrong_token_is_one_sentence_and_the_pages_stay_up(bot):
    server = await bot(telegram_token=TOKEN[:-1] + "x").serve()
    await server.logs(WRONG_TOKEN)
    await server.logs(f"`tracemedic console --port {server.address.rpartition(':')[2]}`")
    assert (await server.request("GET", "/healthz"))[0] == 200
    server.child.send_signal(signal.SIGINT)
    assert await server.ended() == 0
    assert "Traceback" not in "".join(server.log)


async def test_a_port_in_use_is_one_sentence(bot):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, printed = await bot().run("serve", "--port", port)
    assert (status, printed.count("\n")) == (1, 1)
    assert f"Port {port} is in use" in printed


async def test_a_crashed_adapter_starts_again_after_longer_and_longer(settings, diagnoser, caplog):
    service, pauses = Service(settings, diagnoser), []
    failures = [KeyError("one"), OSError("two"), UserError("Set the token.")]

    async def run():
        raise failures.pop(0)

    async def pause(seconds):
        pauses.append(seconds)

    await supervise("discord", run, service, pause)
    await service.close()
    assert (pauses, failures, caplog.messages[-1]) == ([2, 4], [], "Set the token.")
