import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from adapters.host import health


async def test_the_health_check_follows_the_settings_and_the_status(monkeypatch):
    statuses = [200, 503]

    async def healthz(request):
        return web.Response(status=statuses.pop(0))

    def failure():
        with pytest.raises(SystemExit) as raised:
            health.main()
        return str(raised.value)

    app = web.Application()
    app.router.add_get("/healthz", healthz)
    async with TestServer(app) as server:
        monkeypatch.setenv("TRACEMEDIC_HOST", "0.0.0.0")
        monkeypatch.setenv("TRACEMEDIC_PORT", str(server.port))
        await asyncio.to_thread(health.main)
        assert "503" in await asyncio.to_thread(failure)
    assert "Nothing answers" in failure()
