"""Signing in and out, and choosing a community."""

from aiohttp import web

from adapters.web import security
from adapters.web.console.visit import session_of
from adapters.web.limits import LIMITS, Refusal
from adapters.web.pages import redirect, render
from adapters.web.state import SERVICE
from bot.triage.sessions import SESSION_SECONDS, SIGN_IN_PATH

routes = web.RouteTableDef()


@routes.get(SIGN_IN_PATH)
async def offer(request: web.Request) -> web.Response:
    """Chat apps fetch links for previews, so only the button on this page uses the link up."""
    token = request.query.get("token", "")
    return render(request, "sign_in.html", token=token, csrf=security.visitor(request).csrf_token if token else "")


@routes.post(SIGN_IN_PATH)
async def sign_in(request: web.Request) -> web.Response:
    request.app[LIMITS].chat.check(request)
    form, sessions = (
        await security.read_form(request, security.visitor(request).csrf_token),
        request.app[SERVICE].sessions,
    )
    value = await sessions.sign_in(form["token"])
    if earlier := security.cookie(request, "session"):
        await sessions.sign_out(earlier)
    response = redirect(request, "/console")
    security.set_cookie(request, response, "session", value, SESSION_SECONDS)
    return response


@routes.post("/console/sign-out")
async def sign_out(request: web.Request) -> web.Response:
    response = redirect(request, f"{SIGN_IN_PATH}?done=sign_out")
    if session := await session_of(request):
        await security.read_form(request, session.csrf_token)
        await request.app[SERVICE].sessions.sign_out(security.cookie(request, "session"))
        security.set_cookie(request, response, "session", "", 0)
    return response


@routes.get("/console")
@routes.get("/console/")
async def entrance(request: web.Request) -> web.Response:
    session = await session_of(request)
    if session is None:
        raise Refusal(401, "signed_out")
    if not session.is_operator:
        return redirect(request, f"/console/{session.moderator.community}/queue")
    found = await request.app[SERVICE].sessions.communities()
    if not found and "list" not in request.query:
        return redirect(request, "/console/sources")  # a new bot has nothing else to show
    return render(request, "communities.html", communities=found, session=session, csrf=session.csrf_token)
