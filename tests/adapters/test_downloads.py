import asyncio
import gzip
import traceback

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from adapters.downloads import fetch_file, fetch_link
from bot.conversation.platform import Gone, Redirect, Refused, TooLarge, TryLater

LIMIT = 1000


@pytest.fixture
async def host():
    async def answer(request):
        server.asked.append(name := request.match_info["name"])
        if name.isdecimal():
            return web.Response(status=int(name), headers={"Retry-After": "7", "Location": "/full"})
        if name == "compressed":
            return web.Response(body=gzip.compress(b"x" * 100 * LIMIT), headers={"Content-Encoding": "gzip"})
        if name in ("full", "over"):
            return web.Response(body=b"x" * (LIMIT + (name == "over")))
        response = web.StreamResponse()
        await response.prepare(request)
        await response.write(b"x" * (2 * LIMIT if name == "endless" else 1))
        if name == "cut":
            request.transport.close()
        return await asyncio.Event().wait()

    app = web.Application()
    app.router.add_get("/{name}", answer)
    async with TestServer(app) as server:
        server.asked = []
        server.url = lambda name: str(server.make_url(f"/{name}"))
        yield server


async def test_a_file_of_exactly_the_limit_arrives(host):
    assert await fetch_file(host.url("full"), LIMIT) == b"x" * LIMIT


@pytest.mark.parametrize("name", ["over", "endless", "compressed"])
async def test_a_larger_one_is_refused_whatever_it_declares(host, name):
    with pytest.raises(TooLarge):
        await fetch_link(host.url(name), LIMIT)


async def test_a_redirect_is_never_followed(host):
    assert await fetch_link(host.url("302"), LIMIT) == Redirect("/full")
    with pytest.raises(Refused, match="redirects"):
        await fetch_file(host.url("302"), LIMIT)
    assert host.asked == ["302", "302"]


async def test_a_stalled_download_ends(host):
    with pytest.raises(TryLater, match="too long"):
        await fetch_link(host.url("stalled"), LIMIT, seconds=0.05)


@pytest.mark.parametrize(
    ("name", "kind"), [("404", Gone), ("403", Refused), ("429", TryLater), ("503", TryLater), ("cut", TryLater)]
)
async def test_failures_say_whether_to_try_again_and_keep_the_address_secret(host, name, kind):
    url = host.url(name) + "?token=hunter2"
    with pytest.raises(kind) as caught:
        await fetch_file(url, LIMIT)
    assert caught.type is kind
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))
    if name == "429":
        assert caught.value.retry_after == 7


async def test_only_web_addresses_are_fetched(tmp_path):
    with pytest.raises(Refused, match="not a web address"):
        await fetch_link(tmp_path.as_uri(), LIMIT)
