"""The queue's views, and the list of what to teach next."""

from typing import Any

from aiohttp import web

from adapters.web.console.visit import PREFIX, Visit, signed_in
from adapters.web.pages import as_number, page_index
from bot.conversation.masking import storable
from bot.replies.quotations import compose_quotation
from bot.triage import gaps, queue, views
from bot.triage.access import Moderation

routes = web.RouteTableDef()


def _tabs(moderation: Moderation) -> dict[str, int | None]:
    counts = views.counts(moderation)
    return {name: counts.get(name) for name in views.VIEWS}


@routes.get(PREFIX + "/queue")
@signed_in
async def show_queue(visit: Visit) -> web.Response:
    query = visit.request.query
    shown = query["show"] if query.get("show") in views.VIEWS else "all"
    words, framework = (storable(query.get(name, "")).strip()[:200] for name in ("q", "framework"))
    if words.startswith("#") and (number := as_number(words[1:])):
        return visit.redirect(f"cases/{number}")

    def read(moderation: Moderation) -> dict[str, Any]:
        page = queue.groups(moderation, page_index(visit.request), words=words, framework=framework, view=shown)
        return {"page": page, "tabs": _tabs(moderation)}

    return visit.render("queue.html", shown=shown, words=words, framework=framework, **await visit.read(read))


@routes.get(PREFIX + "/queue/to-teach")
@signed_in
async def show_gaps(visit: Visit) -> web.Response:
    found, tabs = await visit.read(lambda moderation: (gaps.to_teach(moderation), _tabs(moderation)))
    quoted = {
        related.quotation.id: compose_quotation(related.quotation, visit.language)
        for gap in found
        for related in gap.nearest
    }
    return visit.render("gaps.html", gaps=found, quoted=quoted, tabs=tabs, shown="", days=gaps.DAYS)
