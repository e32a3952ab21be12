"""One group of the queue, and what a moderator can do to several of its cases at once."""

import secrets
from collections.abc import Collection
from typing import Any
from urllib.parse import urlencode

from aiohttp import web

from adapters.web.console.case_actions import ACTIONS, ON_MESSAGE, leaves_text, pressed
from adapters.web.console.cases import teach
from adapters.web.console.visit import PREFIX, Visit, signed_in
from adapters.web.limits import Refusal
from adapters.web.pages import as_number, page_index
from bot.conversation.case import Status
from bot.conversation.problems import Rejected
from bot.locales import say
from bot.storage import deliveries
from bot.triage import changes, claims, queue
from bot.triage.access import Moderation
from bot.triage.deliveries import case_of
from bot.triage.views import VIEWS

routes = web.RouteTableDef()
_GROUP = PREFIX + r"/groups/{fingerprint:[0-9a-f]{1,64}}"
_GROUP_SIZE = 50
_FOR_MANY = ("answer", "answer_and_close", "send_writeup", "request_environment", "close")
_SIMILAR_ENOUGH = 0.75


async def _page(visit: Visit, ticked: Collection[int] | None, **values: Any) -> web.Response:
    """With `ticked` None, every case is ticked that no other moderator has claimed."""
    fingerprint, asked = visit.request.match_info["fingerprint"], visit.request.query.get("show", "")

    def read(moderation: Moderation) -> dict[str, Any]:
        first = queue.cases_in(moderation, fingerprint, size=1, statuses=list(Status)).items
        if not first:
            raise Refusal(404, "not_found")
        names = dict.fromkeys((asked if asked in VIEWS and asked != "closed" else "open", "open", "closed"))
        tabs = {name: queue.cases_in(moderation, fingerprint, size=0, view=name).total for name in names}
        shown = asked if asked in VIEWS else "open" if tabs["open"] else "closed"
        page = queue.cases_in(moderation, fingerprint, page_index(visit.request), _GROUP_SIZE, view=shown)
        sent = deliveries.of_cases(moderation.session, [case.id for case in page.items])
        free = [case.id for case in page.items if not case.handling.owner or claims.is_own(moderation, case)]
        similar = queue.similar_groups(moderation, fingerprint)
        return {
            "first": first[0],
            "page": page,
            "tabs": tabs,
            "shown": shown,
            "ticked": free if ticked is None else ticked,
            "markers": {case.id: changes.marker(moderation, case) for case in page.items},
            "deliveries": {number: deliveries.most_telling(messages) for number, messages in sent.items()},
            "similar": [group for group, cosine in similar if cosine >= _SIMILAR_ENOUGH],
            "nearest": moderation.diagnoser.search(first[0].diagnosis.headline, 3),
        }

    values = {"skipped": {}, "form": visit.form, "nonce": secrets.token_hex(8), **values}
    return visit.render("group.html", **await visit.read(read), **values)


@routes.get(_GROUP)
@signed_in
async def show_group(visit: Visit) -> web.Response:
    ticked = visit.request.query.get("ticked")
    return await _page(visit, None if ticked is None else set(map(as_number, ticked.split("-"))))


@routes.post(_GROUP)
@signed_in
async def act_on_group(visit: Visit) -> web.Response:
    """Acts on each ticked case that has not changed, and names the others."""
    form, (name, argument) = visit.form, pressed(visit.form)
    if name == "teach":
        return await teach(visit, as_number(argument))
    if name not in (*_FOR_MANY, *ON_MESSAGE) or len(form.chosen) > _GROUP_SIZE:
        raise Refusal(400, "bad_form")
    ticked = sorted(set(map(as_number, form.chosen)))

    def act(moderation: Moderation) -> changes.Batch:
        if name in ON_MESSAGE:
            seen = {case_of(moderation, argument).id: ""}
        elif not (seen := {number: form[f"seen_{number}"] for number in ticked}):
            raise Rejected("web.nothing_chosen")
        return changes.for_each(moderation, seen, lambda number: ACTIONS[name](moderation, number, argument, form))

    try:
        batch = await visit.write(act)
    except Rejected as problem:
        return await _page(visit, ticked, status=422, problem=problem.text(visit.language))
    if batch.skipped:
        return await _partly_done(visit, name, batch)
    if leaves_text(name, form):
        return await _page(visit, ticked, done=say(f"web.done_{name}", visit.language))
    query = {**visit.request.query, "done": name, "ticked": "-".join(map(str, ticked))}
    return visit.redirect(f"groups/{visit.request.match_info['fingerprint']}?{urlencode(query, errors='replace')}")


async def _partly_done(visit: Visit, name: str, batch: changes.Batch) -> web.Response:
    """Only the cases that were left stay ticked, so that pressing again repeats nothing."""
    language = visit.language
    skipped = {
        number: problem.changes(language) if isinstance(problem, changes.Changed) else problem.text(language)
        for number, problem in batch.skipped.items()
    }
    if not batch.done:
        return await _page(visit, skipped, status=422, skipped=skipped)
    numbers = ", ".join(f"#{number}" for number in batch.done)
    done = say("triage.batch_done", language, cases=numbers, result=say(f"web.done_{name}", language))
    return await _page(visit, skipped, skipped=skipped, done=done)
