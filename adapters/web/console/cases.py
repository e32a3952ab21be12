"""One case, and all that a moderator can do to it."""

import secrets
from typing import Any

from aiohttp import web

from adapters.web.console.case_actions import ACTIONS, ON_WHOLE_CASE, leaves_text, pressed
from adapters.web.console.visit import NUMBER, PREFIX, Visit, signed_in
from adapters.web.limits import Refusal
from adapters.web.pages import as_number
from bot.conversation.problems import NotFound, Rejected
from bot.dialogue.wording import SHOWN_FACTS
from bot.learning.learned import WORTH_LISTING
from bot.locales import say
from bot.replies.compose import compose_card
from bot.replies.explanation import explain
from bot.replies.quotations import compose_quotation
from bot.triage import actions, casefile, changes, claims, deliveries, queue, quotations, teaching
from bot.triage.access import Moderation

routes = web.RouteTableDef()
_QUOTATIONS = 4
_POLLED_CASES = 50
_CASE = f"{PREFIX}/cases/{NUMBER}"


async def _page(visit: Visit, report: str = "", seen: str = "", **values: Any) -> web.Response:
    """`seen` is the marker of the page that this one follows, so that it can say what has changed since."""
    words = visit.form["words"].strip()

    def read(moderation: Moderation) -> dict[str, Any]:
        file = casefile.open_file(moderation, visit.number)
        case, diagnoser = file.case, moderation.diagnoser
        writeups = diagnoser.search(words, 5) if words else file.nearest
        nearest = [related.quotation for related in file.diagnosis.related if related.confidence >= WORTH_LISTING]
        entries = quotations.search(moderation, case.id, words) if words else nearest[:_QUOTATIONS]
        facts, packages = file.diagnosis.report.environment.facts, file.diagnosis.report.environment.packages
        return {
            "main_facts": [(name, facts[name]) for name in SHOWN_FACTS if name in facts],
            "other_facts": [*packages.items(), *(one for one in facts.items() if one[0] not in SHOWN_FACTS)],
            "file": file,
            "case": case,
            "marker": changes.marker(moderation, case),
            "changed": changes.since(moderation, case, seen),
            "is_own": claims.is_own(moderation, case),
            "owner_stamp": claims.owner_stamp(case),
            "cards": [(one, compose_card(one, visit.language)) for one in writeups],
            "quotations": [(entry, compose_quotation(entry, visit.language)) for entry in entries],
            "reasoning": explain(file.diagnosis),
            "is_muted": actions.is_muted(moderation, case),
            "mutable": diagnoser.writeups.keys() - diagnoser.muted,
            "group_size": queue.cases_in(moderation, case.diagnosis.fingerprint, size=0).total,
        }

    values = await visit.read(read) | values
    return visit.render("case.html", form=visit.form, report=report, nonce=secrets.token_hex(8), **values)


async def teach(visit: Visit, number: int) -> web.Response:
    """Opens the case's lesson. An answer that was typed and not sent is its fix."""
    return visit.redirect(f"lessons/{(await visit.write(teaching.draft, number, visit.form['text'])).id}")


@routes.get(_CASE)
@signed_in
async def show(visit: Visit) -> web.Response:
    return await _page(visit)


@routes.post(_CASE)
@signed_in
async def act(visit: Visit) -> web.Response:
    form, number, (name, argument) = visit.form, visit.number, pressed(visit.form)
    if name == "search":
        return await _page(visit, seen=form["seen"])
    if name == "escalate":
        return await _page(visit, await visit.write(actions.escalate, number), form["seen"])
    if name == "teach":
        return await teach(visit, number)
    if name not in (*ACTIONS, "teach_quotation"):
        raise Refusal(400, "bad_form")

    def write(moderation: Moderation) -> changes.Changed | None:
        changed = changes.since(moderation, moderation.case(number), form["seen"])
        if changed and name in ON_WHOLE_CASE:
            raise changed
        ACTIONS[name](moderation, number, argument, form)
        return changed

    try:
        if name == "teach_quotation":
            return visit.redirect(f"lessons/{(await visit.write(quotations.draft_lesson, number, argument)).id}")
        changed = await visit.write(write)
    except changes.Changed as problem:
        return await _page(visit, status=409, problem=problem.text(visit.language))
    except (Rejected, NotFound) as problem:
        return await _page(visit, seen=form["seen"], status=422, problem=problem.text(visit.language))
    if changed or leaves_text(name, form):
        return await _page(visit, changed=changed, done=say(f"web.done_{name}", visit.language))
    return visit.redirect(f"cases/{number}", name)


@routes.get(PREFIX + "/deliveries")
@signed_in
async def show_deliveries(visit: Visit) -> web.Response:
    """How each message of the cases in `?cases=1-2` stands now, for a page that shows one as still on its way."""
    numbers = set(map(as_number, visit.request.query.get("cases", "").split("-")[:_POLLED_CASES]))
    found = await visit.read(lambda moderation: deliveries.of_cases(moderation, numbers))
    return visit.render("deliveries.html", deliveries=found)
