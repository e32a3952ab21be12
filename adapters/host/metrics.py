"""`GET /metrics`."""

import hmac
import ipaddress

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, ProcessCollector, generate_latest

from bot.service import Service
from bot.settings import Settings
from bot.storage import inbox, outbox
from bot.storage.database import Unavailable

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP", "Via")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _may_read(settings: Settings, request: web.Request) -> bool:
    if settings.metrics_token:
        given = request.headers.get("Authorization", "").encode(errors="replace")
        return hmac.compare_digest(given, f"Bearer {settings.metrics_token.get_secret_value()}".encode())
    # A proxy makes the whole world's requests come from loopback.
    has_proxy = settings.behind_proxy or settings.public_url or settings.telegram_webhook_url
    return is_loopback(settings.host) and not has_proxy and not any(name in request.headers for name in _PROXY_HEADERS)


def metrics_route(settings: Settings, service: Service) -> web.RouteDef:
    metrics = service.metrics
    ProcessCollector(registry=metrics.registry)

    async def scrape(request: web.Request) -> web.Response:
        if not _may_read(settings, request):
            text = "Set metrics_token, and send it as `Authorization: Bearer <token>`.\n"
            return web.Response(status=401, text=text, headers={"WWW-Authenticate": "Bearer"})
        try:
            queued, unsent = await service.database.read(lambda session: (inbox.depth(session), outbox.depth(session)))
        except Unavailable:
            metrics.database_up.set(0)
        else:
            metrics.database_up.set(1)
            metrics.queue_depth.set(queued)
            metrics.outbox_depth.set(unsent)
        return web.Response(body=generate_latest(metrics.registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    return web.get("/metrics", scrape)
