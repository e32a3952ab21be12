"""One request to the Sources pages, which exist for each community and, for the operator, for all of them."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, Self, TypeVar

from aiohttp import web
from sqlalchemy.orm import Session

from adapters.web import pages, security
from adapters.web.console.visit import Visit, session_of
from adapters.web.limits import Refusal
from adapters.web.state import SERVICE
from bot.context import Context
from bot.conversation.events import Place
from bot.conversation.problems import NotAllowed
from bot.diagnosis.result import Diagnosis
from bot.learning.managing import Scope
from bot.storage import communities
from bot.triage.access import Moderation
from bot.triage.sessions import SignedIn

T = TypeVar("T")


class SourcesVisit:
    def __init__(self, request: web.Request, session: SignedIn) -> None:
        number = request.match_info.get("community")
        if number is None and not session.is_operator:
            raise NotAllowed("sources.operator_only")
        self.request, self.session = request, session
        self.language = pages.language_of(request)
        self.scope = Scope(int(number) if number else None, session.is_operator)
        self._service = request.app[SERVICE]
        self._visit = Visit(request, session, security.Posted({}, [], [])) if number else None

    @classmethod
    async def of(cls, request: web.Request) -> Self:
        """Return the visit of whoever is signed in. Their rights are checked at each read and write."""
        session = await session_of(request)
        if session is None:
            raise Refusal(401, "signed_out")
        return cls(request, session)

    async def read(self, query: Callable[[Session], T]) -> T:
        """Run a query."""
        if self._visit:
            return await self._visit.read(lambda moderation: query(moderation.session))
        return await self._service.database.read(query)

    async def write(self, action: str, change: Callable[[Session], T], detail: Callable[[T], str]) -> T:
        """Make a change, and in a community, record it in the action log."""

        def logged(moderation: Moderation) -> T:
            result = change(moderation.session)
            moderation.log(action, detail=detail(result))
            return result

        return await (self._visit.write(logged) if self._visit else self._service.database.write(change))

    async def diagnose(self, text: str) -> Diagnosis:
        """Return what the bot makes of a question there. Nothing is stored."""

        def in_community(moderation: Moderation) -> Diagnosis:
            (community,) = communities.listed(moderation.session, moderation.community)
            space = Place(*community.spaces[0], "").space_prefix
            context = Context(language=self.language, addressed=True, community=community.id, channel=space)
            return moderation.diagnoser.diagnose(text, context)

        if self._visit:
            return await self._visit.read(in_community)
        context = Context(language=self.language, addressed=True)
        return await asyncio.to_thread(lambda: self._service.diagnoser.in_community(None).diagnose(text, context))

    def render(self, template: str, /, **values: Any) -> web.Response:
        """Only after `read`, so that no page is shown without a check of rights."""
        values |= {"scope": self.scope, "clock": time.time()}
        if self._visit:
            return self._visit.render(template, **values)
        base = f"{pages.root_of(self.request)}/console"
        values |= {"session": self.session, "csrf": self.session.csrf_token, "base": base, "community": None}
        return pages.render(self.request, f"console/{template}", **values)

    def redirect(self, notice: str, anchor: str = "") -> web.Response:
        """Go back to the list."""
        community = "" if self.scope.community is None else f"/{self.scope.community}"
        return pages.redirect(self.request, f"/console{community}/sources?notice={notice}{anchor}")
