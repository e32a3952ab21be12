"""`POST /v1/diagnose` and `GET /healthz`."""

import asyncio
import json
from contextlib import nullcontext
from typing import Any

from aiohttp import web

from adapters.web.limits import LIMITS, UPLOAD_SECONDS, Refusal
from adapters.web.reports import BadBody, text_of
from adapters.web.state import SERVICE
from bot.diagnosis.diagnoser import Diagnoser
from bot.reading.reader import MAX_TEXT_CHARACTERS
from bot.replies.contract import as_json

routes = web.RouteTableDef()
MAX_BODY = 2 * MAX_TEXT_CHARACTERS + 1024
"""JSON's escapes can double a text that is within the limit."""


def json_response(value: Any, status: int = 200) -> web.Response:
    return web.json_response(text=json.dumps(value, ensure_ascii=False), status=status)


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    await request.app[SERVICE].health.check()
    return json_response({"status": "ok"})


@routes.post("/v1/diagnose")
async def diagnose(request: web.Request) -> web.Response:
    limits, diagnoser = request.app[LIMITS], request.app[SERVICE].diagnoser
    limits.requests.check(request)
    if (request.content_length or 0) > MAX_BODY:
        raise Refusal(413, "too_large")
    lane = limits.lane_for(request)
    # Only a body that may be large needs a place while it arrives. A chunked one shows its size at the end.
    with lane.place() if lane is limits.large else nullcontext():
        body = await _read(request)
    lane = limits.lane_for_size(len(body))
    metrics = request.app[SERVICE].metrics
    with lane.place(), metrics.latency.labels("http").time():
        answer = await lane.run(lambda: _answer(diagnoser, body))
    metrics.reports.labels("http", answer["verdict"]).inc()
    return json_response(answer)


async def _read(request: web.Request) -> bytes:
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            return await request.clone(client_max_size=MAX_BODY).read()
    except web.HTTPRequestEntityTooLarge:
        raise Refusal(413, "too_large") from None
    except TimeoutError:
        raise Refusal(408, "too_slow") from None
    except web.RequestPayloadError:
        raise Refusal(400, "bad_json") from None


def _answer(diagnoser: Diagnoser, body: bytes) -> dict[str, Any]:
    try:
        text = text_of(body, MAX_TEXT_CHARACTERS)
    except BadBody as error:
        raise Refusal(413 if str(error) == "too_large" else 400, str(error)) from None
    return as_json(diagnoser.diagnose(text))
