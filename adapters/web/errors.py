"""Turns whatever went wrong into JSON for programs, or a page for people."""

import logging

from aiohttp import web
from aiohttp.typedefs import Handler

from adapters.web.api import json_response
from adapters.web.limits import Refusal, unavailable
from adapters.web.pages import language_of, render
from adapters.web.security import TYPED
from bot.conversation.problems import NotAllowed, NotFound, Problem
from bot.storage.database import Damaged, Unavailable

log = logging.getLogger(__name__)


@web.middleware
async def explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    problem: Problem
    try:
        return await handler(request)
    except Problem as raised:
        problem = raised
    except web.HTTPNotFound:
        problem = Refusal(404, "not_found")
    except web.HTTPMethodNotAllowed as error:
        problem = Refusal(405, "bad_method")
        problem.headers["Allow"] = error.headers["Allow"]
    except (web.HTTPException, ConnectionError):
        raise
    except Unavailable as error:
        log.warning("%s", error)
        problem = unavailable(is_damaged=isinstance(error, Damaged))
    except Exception:
        # The path alone, since a query may hold a sign-in token.
        log.exception("%s %r failed.", request.method, request.path)
        problem = Refusal(500, "internal")
    return _respond(request, problem)


def _respond(request: web.Request, problem: Problem) -> web.Response:
    if not isinstance(problem, Refusal):
        status = 403 if isinstance(problem, NotAllowed) else 404 if isinstance(problem, NotFound) else 422
        return _page(request, problem, status)
    if request.path.startswith(("/v1/", "/healthz")):
        response = json_response({"error": problem.text("en"), "code": problem.code}, problem.status)
    else:
        response = _page(request, problem, problem.status)
    response.headers.update(problem.headers)
    return response


def _page(request: web.Request, problem: Problem, status: int) -> web.Response:
    message, in_console = problem.text(language_of(request)), request.path.startswith("/console")
    typed = request.get(TYPED, "")
    return render(
        request, "error.html", status=status, code=status, message=message, typed=typed, in_console=in_console
    )
