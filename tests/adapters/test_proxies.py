import asyncio
import os
import socket

import huggingface_hub
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import Route
from pydantic import SecretStr

from adapters.discord.setup import check_discord
from adapters.downloads import fetch_link
from adapters.proxies import UNUSABLE_PROXY, normalise_variables, proxy_for
from adapters.telegram.setup import check_telegram
from bot.conversation.platform import TryLater
from tests.adapters.telegram.bot_api import BotApi
from tests.adapters.telegram.group import pointed_at


@pytest.fixture(autouse=True)
def _no_proxy_variables(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
async def socks():
    """A SOCKS5 proxy's address, and the hosts asked of it. It relays to 127.0.0.1 and refuses the rest."""
    hosts = []

    async def relay(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def handle(reader, writer):
        await reader.readexactly((await reader.readexactly(2))[1])
        writer.write(b"\5\0")
        if (await reader.readexactly(4))[3] == 1:
            hosts.append(socket.inet_ntoa(await reader.readexactly(4)))
        else:
            hosts.append((await reader.readexactly((await reader.readexactly(1))[0])).decode())
        port, is_loopback = int.from_bytes(await reader.readexactly(2)), hosts[-1] == "127.0.0.1"
        writer.write(bytes([5, 0 if is_loopback else 2, 0, 1]) + bytes(6))
        if is_loopback:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(relay(reader, far_writer), relay(far_reader, writer))
        writer.close()

    async with await asyncio.start_server(handle, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}", hosts


def test_the_usual_proxy_variables_apply(monkeypatch):
    monkeypatch.setenv("all_proxy", "socks5://localhost:1080")
    monkeypatch.setenv("https_proxy", "localhost:3128")
    monkeypatch.setenv("no_proxy", "inside.example")
    assert proxy_for("https://outside.example/a") == "http://localhost:3128"
    assert proxy_for("https://inside.example/a") is None


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
async def test_both_platforms_and_downloads_go_through_a_socks_proxy(socks, settings, monkeypatch, scheme):
    address, hosts = socks
    monkeypatch.setenv("all_proxy", f"{scheme}://{address}/")
    monkeypatch.setattr(Route, "BASE", "https://discord.example/api")
    normalise_variables()
    async with BotApi() as api:
        assert all(passed for passed, _ in await check_telegram(pointed_at(api, settings)))
    ((_, sentence),) = await check_discord(settings.model_copy(update={"discord_token": SecretStr("made.up")}))
    assert "cannot be reached" in sentence
    with pytest.raises(TryLater):
        await fetch_link("https://paste.example/a", 100)
    assert set(hosts) == {"127.0.0.1", "discord.example", "paste.example"}


async def test_the_models_download_goes_through_a_socks_proxy(socks, monkeypatch):
    address, hosts = socks
    monkeypatch.setenv("all_proxy", f"socks5://{address}")
    huggingface_hub.close_session()
    try:
        async with TestServer(web.Application()) as hub:
            response = await asyncio.to_thread(huggingface_hub.get_session().get, str(hub.make_url("/")))
    finally:
        huggingface_hub.close_session()
    assert (response.status_code, hosts) == (404, ["127.0.0.1"])


async def test_an_unusable_proxy_gets_one_sentence(settings, monkeypatch):
    monkeypatch.setenv("all_proxy", "ftp://localhost:21")
    async with BotApi() as api:
        assert await check_telegram(pointed_at(api, settings)) == [(False, UNUSABLE_PROXY)]
    with_token = settings.model_copy(update={"discord_token": SecretStr("made.up")})
    assert await check_discord(with_token) == [(False, UNUSABLE_PROXY)]
