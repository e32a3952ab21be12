"""The home page: paste an error and talk to the bot."""

import asyncio
import contextlib
import secrets
import zlib
from dataclasses import dataclass

from aiohttp import web
from sqlalchemy.orm import Session

from adapters.web import security
from adapters.web.api import MAX_BODY
from adapters.web.limits import LIMITS, Refusal, unavailable
from adapters.web.pages import language_of, redirect, render
from adapters.web.platform import PLATFORM
from adapters.web.state import SERVICE, SETTINGS
from bot.conversation.case import Part
from bot.conversation.events import Command, Interaction, Message, Person, Place, Press, RemoteFile, Submission, digest
from bot.conversation.problems import Rejected
from bot.conversation.replies import Reply, Response
from bot.delivery.limits import is_too_long
from bot.service import Receipt
from bot.storage import cases, outbox
from bot.storage.tables import CaseRow, OutboxRow

routes = web.RouteTableDef()
READING_SECONDS = 120
_CASES_SHOWN = 10


@dataclass(frozen=True)
class Turn:
    at: float
    said: Part | None = None
    reply: Reply | None = None


def _transcript(session: Session, place: Place) -> list[Turn]:
    own = cases.find(session, CaseRow.place == place, limit=_CASES_SHOWN, lock=False)
    said = [Turn(part.at, said=part) for case in reversed(own) for part in case.own_parts]
    since = min(case.opened_at for case in own) if len(own) == _CASES_SHOWN else 0
    here = (OutboxRow.place == place) & (OutboxRow.changed_at >= since)
    replies = [Turn(at, reply=post.reply) for at, post in outbox.posts(session, here)]
    return sorted([*said, *replies], key=lambda turn: turn.at)


def _who(request: web.Request) -> tuple[Place, Person]:
    visitor_id = security.visitor(request).id
    return request.app[PLATFORM].place_of(visitor_id), Person(visitor_id, f"web-{visitor_id[:4]}", language_of(request))


async def _page(
    request: web.Request, template: str, response: Response | None = None, status: int = 200
) -> web.Response:
    service, (place, _) = request.app[SERVICE], _who(request)
    turns = await service.database.read(lambda session: _transcript(session, place))
    return render(
        request,
        template,
        status=status,
        turns=turns,
        version=digest(turns),
        response=response or Response(),
        # A form that was turned down comes back with its text.
        typed=request.get(security.TYPED, "") if response and response.notice else "",
        is_refused=bool(response and response.notice),
        csrf=security.visitor(request).csrf_token,
        nonce=secrets.token_hex(8),
        writeups=len(service.diagnoser.writeups),
        days=request.app[SETTINGS].retention_days,
    )


@routes.get("/")
async def home(request: web.Request) -> web.Response:
    return await _page(request, "home.html")


@routes.get("/transcript")
async def transcript(request: web.Request) -> web.Response:
    """The page polls this, since a moderator may answer later."""
    request.app[LIMITS].requests.check(request)
    return await _page(request, "parts/transcript.html")


@routes.post("/")
async def talk(request: web.Request) -> web.Response:
    try:
        return await _talk(request)
    except Rejected as problem:
        return await _page(request, "home.html", Response(notice=problem.text(language_of(request))), 422)


async def _talk(request: web.Request) -> web.Response:
    limits = request.app[LIMITS]
    limits.chat.check(request)
    with limits.lane_for(request).place():
        form = await security.read_form(request, security.visitor(request).csrf_token, MAX_BODY)
        with request.app[PLATFORM].holding(form.files) as files:
            response = await _hear(request, form, files)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(READING_SECONDS):
                    await request.app[SERVICE].idle(_who(request)[0])
    if response.replaces and form["press"].startswith("forget:"):
        return redirect(request, "/?done=forget")
    if response.reply or response.form or (response.notice and not response.is_receipt):
        return await _page(request, "home.html", response)
    return redirect(request, "/#latest")


async def _hear(request: web.Request, form: security.Posted, files: tuple[RemoteFile, ...]) -> Response:
    service, (place, person) = request.app[SERVICE], _who(request)
    # The same form sent twice counts once. Sent again with other content, after Back, it is new.
    key = digest(form.values, [(name, zlib.crc32(data)) for name, data in form.files])
    interaction: Interaction
    if form["press"]:
        interaction = Press(place, person, secrets.token_hex(8), form["press"][:64])
    elif form["form"]:
        interaction = Submission(place, person, key, form["form"][:64], form.values, files)
    elif command := _command_in(request, form["command"] or form["text"], key, files):
        interaction = command
    else:
        await _send(request, Message(place, person, key, form["text"], files))
        return Response()
    return await service.interact(interaction)


def _command_in(request: web.Request, text: str, key: str, files: tuple[RemoteFile, ...]) -> Command | None:
    """The bot's replies mention its commands, so they work here too."""
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    for spec in request.app[SERVICE].commands:
        if word.startswith("/") and word[1:] in spec.names.values():
            return Command(*_who(request), key, spec.name, spec.parse(rest), files)
    return None


async def _send(request: web.Request, message: Message) -> None:
    if not (message.text.strip() or message.files):
        raise Rejected("conversation.nothing_to_read")
    if is_too_long(message.text):
        raise Refusal(413, "too_large")
    receipt = await request.app[SERVICE].receive(message, keep=False)
    if receipt is Receipt.REFUSED:
        raise Refusal(429, "rate_limited", retry_after=60)
    if receipt is Receipt.NOT_STORED:
        raise unavailable(is_damaged=bool(request.app[SERVICE].database.damage))
