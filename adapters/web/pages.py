"""Renders a template in the reader's language."""

import re
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

import jinja2
from aiohttp import web

from adapters.web import security
from adapters.web.markdown import is_web_address, to_html
from adapters.web.state import SERVICE, SETTINGS
from bot.clock import DAY
from bot.dialogue.wording import duration
from bot.locales import catalogue, say
from knowledge.writeup import LANGUAGES, Language

FOLDER = Path(__file__).parent
_SHOWN_CHARACTERS = 40_000


def language_of(request: web.Request) -> Language:
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("Accept-Language", "").lower())
    wishes = (request.query.get("lang"), security.cookie(request, "language"), *accepted)
    return next((one for wish in wishes for one in LANGUAGES if one == wish), "en")


def as_number(text: str | None, default: int = 0) -> int:
    return int(text) if text and re.fullmatch(r"[0-9]{1,9}", text) else default


def page_index(request: web.Request) -> int:
    """Addresses count pages from 1, and the core from 0."""
    return max(as_number(request.query.get("page")) - 1, 0)


def _clipped(text: str) -> str:
    half = _SHOWN_CHARACTERS // 2
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:half]}\n[…]\n{text[-half:]}"


def _label(key: str, language: Language, fallback: str) -> str:
    """For names from stored data, which may have no wording."""
    area, name = key.split(".", 1)
    return say(key, language) if name in catalogue(area) else fallback


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(FOLDER / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters |= {
    "markdown": to_html,
    "clipped": _clipped,
    "utc": lambda at: datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%d %H:%M UTC"),
}
_TEMPLATES.tests["web_address"] = is_web_address


def root_of(request: web.Request) -> str:
    """The path of `public_url`, which a proxy strips from requests."""
    return urlsplit(request.app[SETTINGS].public_url or "").path.rstrip("/")


def _query_with(request: web.Request, **changes: object) -> str:
    query = {**request.query, "done": None, "lang": None, **changes}
    return "?" + urlencode({name: value for name, value in query.items() if value}, errors="replace")


def render(request: web.Request, template: str, /, *, status: int = 200, **values: Any) -> web.Response:
    language = language_of(request)
    names = {key: one.name for key, one in request.app[SERVICE].diagnoser.frameworks.items()}
    shared = {
        "language": language,
        "root": root_of(request),
        "here": root_of(request) + request.rel_url.raw_path,
        "query_with": partial(_query_with, request),
        "t": lambda key, **slots: say(key if "." in key else f"web.{key}", language, **slots),
        "label": lambda key, fallback: _label(key, language, fallback),
        "duration": lambda seconds: duration(seconds, language),
        "frameworks": names,
        "done": _label(f"web.done_{request.query.get('done')}", language, "") if request.method == "GET" else "",
        "problem": "",
    }
    html = _TEMPLATES.get_template(template).render(shared | values)
    response = web.Response(
        body=html.encode(errors="replace"), status=status, content_type="text/html", charset="utf-8"
    )
    security.remember_visitor(request, response)
    if request.query.get("lang") == language:
        security.set_cookie(request, response, "language", language, 365 * DAY)
    return response


def redirect(request: web.Request, path: str) -> web.Response:
    return web.Response(status=303, headers={"Location": root_of(request) + path})
