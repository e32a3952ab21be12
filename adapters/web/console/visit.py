"""One request by someone who has signed in."""

from collections.abc import Awaitable, Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from adapters.web import pages, security
from adapters.web.limits import Refusal
from adapters.web.state import SERVICE
from bot.storage import communities
from bot.triage.access import Moderation
from bot.triage.sessions import SignedIn

P = ParamSpec("P")
T = TypeVar("T")
PREFIX = r"/console/{community:[0-9]{1,9}}"
NUMBER = r"{number:[0-9]{1,9}}"


class Visit:
    def __init__(self, request: web.Request, session: SignedIn, form: security.Posted) -> None:
        self.request, self.session, self.form = request, session, form
        self.language = pages.language_of(request)
        self._who = session.in_community(int(request.match_info["community"]))
        self._frame: dict[str, Any] = {}

    @property
    def number(self) -> int:
        """The case or lesson in the address."""
        return int(self.request.match_info["number"])

    async def read(self, query: Callable[[Moderation], T]) -> T:
        def with_frame(moderation: Moderation) -> T:
            (community,) = communities.listed(moderation.session, moderation.community)
            self._frame = {"now": moderation.now, "community": community}
            return query(moderation)

        return await self.request.app[SERVICE].review(self._who, with_frame)

    async def write(self, action: Callable[Concatenate[Moderation, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.request.app[SERVICE].moderate(self._who, action, *args, **kwargs)

    def render(self, template: str, /, **values: Any) -> web.Response:
        """Only after `read`, so that no page is shown without a check of rights."""
        return pages.render(
            self.request,
            f"console/{template}",
            session=self.session,
            csrf=self.session.csrf_token,
            base=f"{pages.root_of(self.request)}/console/{self._who.community}",
            **self._frame,
            **values,
        )

    def redirect(self, path: str, done: str = "") -> web.Response:
        return pages.redirect(self.request, f"/console/{self._who.community}/{path}" + (done and f"?done={done}"))


async def session_of(request: web.Request) -> SignedIn | None:
    value = security.cookie(request, "session")
    return await request.app[SERVICE].sessions.find(value) if value else None


def signed_in(handler: Callable[[Visit], Awaitable[web.Response]]) -> Handler:
    async def checked(request: web.Request) -> web.Response:
        session, form = await session_of(request), security.Posted({}, [], [])
        if request.method == "POST":
            form = await security.read_form(request, session.csrf_token if session else None)
        if session is None:
            raise Refusal(401, "signed_out")
        return await handler(Visit(request, session, form))

    return checked
