"""Cookies, response headers, and the check that a form came from one of our own pages."""

import asyncio
import hashlib
import hmac
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from adapters.web.limits import UPLOAD_SECONDS, Refusal
from adapters.web.state import SETTINGS
from bot.clock import DAY
from bot.conversation.masking import storable

TYPED = web.RequestKey("typed", str)
"""What the person wrote in a form, so that an error page can hand it back."""
_WRITTEN_FIELDS = ("signature", "questions", "title", "cause", "fix", "text")
"""What an error page hands back: the fields of a lesson, and the text box of any form."""
FORM_ERRORS = (ValueError, LookupError, AssertionError, HttpProcessingError, web.RequestPayloadError)
"""What aiohttp raises for a body that is no form."""
_VISITOR = web.RequestKey("visitor", str)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # With no-referrer, browsers would send "Origin: null" on our own forms.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if request.path.startswith("/static/"):
        response.headers["Cache-Control"] = "no-cache"
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)


def _is_https(request: web.Request) -> bool:
    return request.secure or (request.app[SETTINGS].public_url or "").startswith("https:")


def _cookie_name(request: web.Request, name: str) -> str:
    # The prefix stops a sibling subdomain from planting the cookie.
    return f"{'__Host-' if _is_https(request) else ''}tracemedic_{name}"


def cookie(request: web.Request, name: str) -> str:
    return request.cookies.get(_cookie_name(request, name), "")


def set_cookie(request: web.Request, response: web.StreamResponse, name: str, value: str, seconds: float) -> None:
    full_name, is_secure = _cookie_name(request, name), _is_https(request)
    response.set_cookie(full_name, value, max_age=int(seconds), httponly=True, samesite="Lax", secure=is_secure)


@dataclass(frozen=True)
class Visitor:
    """Someone who has not signed in. Neither value gives away their cookie."""

    id: str
    csrf_token: str


def visitor(request: web.Request) -> Visitor:
    secret = request.setdefault(_VISITOR, cookie(request, "visitor") or secrets.token_urlsafe(32))

    def derived(purpose: str) -> str:
        return hashlib.sha256(f"{purpose}:{secret}".encode(errors="replace")).hexdigest()[:32]

    return Visitor(derived("id"), derived("csrf"))


def remember_visitor(request: web.Request, response: web.StreamResponse) -> None:
    if _VISITOR in request:
        set_cookie(request, response, "visitor", request[_VISITOR], request.app[SETTINGS].retention_days * DAY)


@dataclass(frozen=True)
class Posted:
    values: dict[str, str]
    files: list[tuple[str, bytes]]
    chosen: list[str]
    """The ticked boxes named `chosen`."""

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, "")


async def read_form(request: web.Request, csrf_token: str | None, max_bytes: int = 1024 * 1024) -> Posted:
    """Every form but a source's comes through here. With no token, its sender's session has ended."""
    check_origin(request)
    form = await _parse(request, max_bytes)
    request[TYPED] = "\n\n".join(filter(None, (form[name] for name in _WRITTEN_FIELDS)))
    if csrf_token is None:
        raise Refusal(401, "signed_out")
    check_token(form["csrf"], csrf_token)
    return form


def check_origin(request: web.Request) -> None:
    """Refuse a form that another site sent."""
    if _is_cross_site(request):
        raise Refusal(403, "cross_site")


def check_token(sent: str, csrf_token: str) -> None:
    """Refuse a form without its sender's token."""
    if not hmac.compare_digest(sent.encode(), csrf_token.encode()):
        raise Refusal(403, "stale_form")


def _is_cross_site(request: web.Request) -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("Origin")
    ours = (request.host, urlsplit(request.app[SETTINGS].public_url or "").netloc or request.host)
    return origin is not None and origin.partition("://")[2] not in ours


async def _parse(request: web.Request, max_bytes: int) -> Posted:
    too_large = Refusal(413, "form_too_large", limit=max_bytes // 2**20)
    if (request.content_length or 0) > max_bytes:
        raise too_large
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            fields = await request.clone(client_max_size=max_bytes).post()
    except web.HTTPRequestEntityTooLarge:
        raise too_large from None
    except TimeoutError:
        raise Refusal(408, "too_slow") from None
    except FORM_ERRORS:
        raise Refusal(400, "bad_form") from None
    form = Posted({}, [], [])
    for name, value in fields.items():
        if isinstance(value, web.FileField):
            with value.file:
                form.files.append((value.filename, await asyncio.to_thread(value.file.read)))
        elif isinstance(value, str) and name == "chosen":
            form.chosen.append(value)
        elif isinstance(value, str):
            form.values[name] = storable(value).replace("\r\n", "\n")
    return form
