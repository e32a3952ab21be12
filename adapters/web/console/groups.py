"""The queue, and one group of it."""

from typing import Any

from aiohttp import web

from adapters.web.console.cases import ACTIONS, teach
from adapters.web.console.visit import PREFIX, Visit, signed_in
from adapters.web.limits import Refusal
from adapters.web.pages import as_number, page_index
from bot.conversation.case import CLOSED, OPEN, Status
from bot.conversation.masking import storable
from bot.conversation.problems import Rejected
from bot.triage import queue
from bot.triage.access import Moderation
from bot.triage.views import VIEWS

routes = web.RouteTableDef()
_GROUP = PREFIX + r"/groups/{fingerprint:[0-9a-f]{1,64}}"
_GROUP_SIZE = 50
_FOR_MANY = ("answer", "send_writeup", "request_environment", "close")
_SIMILAR_ENOUGH = 0.75


@routes.get(PREFIX + "/queue")
@signed_in
async def show_queue(visit: Visit) -> web.Response:
    query = visit.request.query
    shown = query["show"] if query.get("show") in VIEWS else "all"
    words, framework = (storable(query.get(name, "")).strip()[:200] for name in ("q", "framework"))
    if words.startswith("#") and (number := as_number(words[1:])):
        return visit.redirect(f"cases/{number}")
    page = await visit.read(
        lambda moderation: queue.groups(
            moderation, page_index(visit.request), words=words, framework=framework, view=shown
        )
    )
    return visit.render("queue.html", page=page, filters=VIEWS, shown=shown, words=words, framework=framework)


async def _group_page(visit: Visit, **values: Any) -> web.Response:
    fingerprint, is_closed = visit.request.match_info["fingerprint"], visit.request.query.get("show") == "closed"

    def read(moderation: Moderation) -> dict[str, Any]:
        first = queue.cases_in(moderation, fingerprint, size=1, statuses=list(Status)).items
        if not first:
            raise Refusal(404, "not_found")
        statuses = CLOSED if is_closed else OPEN
        return {
            "first": first[0],
            "page": queue.cases_in(moderation, fingerprint, page_index(visit.request), _GROUP_SIZE, statuses),
            "similar": [
                one for one, cosine in queue.similar_groups(moderation, fingerprint) if cosine >= _SIMILAR_ENOUGH
            ],
            "nearest": moderation.diagnoser.search(first[0].diagnosis.headline, 3),
        }

    return visit.render("group.html", is_closed=is_closed, form=visit.form, **await visit.read(read), **values)


@routes.get(_GROUP)
@signed_in
async def show_group(visit: Visit) -> web.Response:
    return await _group_page(visit)


@routes.post(_GROUP)
@signed_in
async def act_on_group(visit: Visit) -> web.Response:
    """All of the ticked cases, or none."""
    form = visit.form
    name, _, argument = form["do"].partition(":")
    if name == "teach":
        return await teach(visit, as_number(argument))

    def act(moderation: Moderation) -> None:
        if name not in _FOR_MANY or len(form.chosen) > _GROUP_SIZE:
            raise Refusal(400, "bad_form")
        if not form.chosen:
            raise Rejected("web.nothing_chosen")
        for number in dict.fromkeys(map(as_number, form.chosen)):
            ACTIONS[name](moderation, number, argument, form)

    try:
        await visit.write(act)
    except Rejected as problem:
        return await _group_page(visit, status=422, problem=problem.text(visit.language))
    return visit.redirect(f"groups/{visit.request.match_info['fingerprint']}", name)
