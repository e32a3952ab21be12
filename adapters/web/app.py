"""Puts the web application together."""

from aiohttp import web

from adapters.web import api, chat, kb, security
from adapters.web.console import cases, figures, groups, lesson_editor, lessons, queue, sign_in, sources
from adapters.web.errors import explain_errors
from adapters.web.limits import LIMITS, Limits
from adapters.web.pages import FOLDER
from adapters.web.platform import PLATFORM, PagePlatform
from adapters.web.state import SERVICE, SETTINGS
from bot.service import Service
from bot.settings import Settings


def create_app(settings: Settings, service: Service) -> web.Application:
    """The host may add routes of its own, which need no cookie or CSRF token. It also runs and closes the service."""
    app = web.Application(middlewares=[explain_errors])
    app[SETTINGS], app[SERVICE], app[LIMITS], app[PLATFORM] = settings, service, Limits.of(settings), PagePlatform()
    app[sources.UPLOADING] = set()
    service.attach(app[PLATFORM])
    for area in (api, chat, kb, sign_in, queue, groups, cases, lesson_editor, lessons, sources, figures):
        app.add_routes(area.routes)
    app.router.add_static("/static", FOLDER / "static")
    app.on_response_prepare.append(security.add_headers)
    app.on_cleanup.append(_close)
    return app


async def _close(app: web.Application) -> None:
    app[LIMITS].small.close()
    app[LIMITS].large.close()
