"""One case, and all that a moderator can do to it."""

from collections.abc import Callable
from typing import Any

from aiohttp import web

from adapters.web.console.visit import NUMBER, PREFIX, Visit, signed_in
from adapters.web.limits import Refusal
from adapters.web.pages import as_number
from adapters.web.security import Posted
from bot.conversation.case import CLOSED, Status
from bot.conversation.problems import NotFound, Rejected
from bot.dialogue.wording import SHOWN_FACTS
from bot.learning.learned import WORTH_LISTING
from bot.locales import say
from bot.replies.compose import compose_card
from bot.replies.explanation import explain
from bot.replies.quotations import compose_quotation
from bot.triage import actions, casefile, queue, quotations, teaching
from bot.triage.access import Moderation

routes = web.RouteTableDef()
_QUOTATIONS = 4
_CASE = f"{PREFIX}/cases/{NUMBER}"


def _close(moderation: Moderation, number: int, outcome: str, form: Posted) -> None:
    if outcome not in CLOSED:
        raise Rejected("triage.bad_outcome")
    typed = form["original"].strip().lstrip("#") if outcome == Status.DUPLICATE else ""
    if typed and not as_number(typed):
        raise Rejected("conversation.bad_number")
    actions.close(moderation, number, Status(outcome), as_number(typed) or None)


# A button's value is `name` or `name:argument`.
ACTIONS: dict[str, Callable[[Moderation, int, str, Posted], object]] = {
    "claim": lambda moderation, number, *_: actions.claim(moderation, number),
    "answer": lambda moderation, number, _, form: actions.answer(moderation, number, form["text"]),
    "send_writeup": lambda moderation, number, writeup_id, _: actions.send_writeup(moderation, number, writeup_id),
    "send_quotation": lambda moderation, number, entry_id, _: quotations.send(moderation, number, entry_id),
    "hide_quotation": lambda moderation, number, entry_id, _: quotations.hide(moderation, number, entry_id),
    "request_environment": lambda moderation, number, *_: actions.request_environment(moderation, number),
    "close": _close,
    "reopen": lambda moderation, number, *_: actions.reopen(moderation, number),
    "retract": lambda moderation, number, *_: actions.retract(moderation, number),
    "approve": lambda moderation, number, stamp, _: actions.approve(moderation, number, stamp),
    "discard": lambda moderation, number, stamp, _: actions.discard(moderation, number, stamp),
    "mute": lambda moderation, number, *_: actions.mute_case(moderation, number),
    "unmute": lambda moderation, number, *_: actions.mute_case(moderation, number, False),
    "mute_writeup": lambda moderation, _, writeup_id, form: actions.mute_writeup(moderation, writeup_id),
}


async def _page(visit: Visit, report: str = "", **values: Any) -> web.Response:
    words = visit.form["words"].strip()

    def read(moderation: Moderation) -> dict[str, Any]:
        file = casefile.open_file(moderation, visit.number)
        case, diagnoser = file.case, moderation.diagnoser
        writeups = diagnoser.search(words, 5) if words else file.nearest
        nearest = [related.quotation for related in file.diagnosis.related if related.confidence >= WORTH_LISTING]
        entries = quotations.search(moderation, case.id, words) if words else nearest[:_QUOTATIONS]
        offered = case.diagnosis.offered[0] if case.diagnosis.offered else ""
        facts, packages = file.diagnosis.report.environment.facts, file.diagnosis.report.environment.packages
        return {
            "main_facts": [(name, facts[name]) for name in SHOWN_FACTS if name in facts],
            "other_facts": [*packages.items(), *(one for one in facts.items() if one[0] not in SHOWN_FACTS)],
            "file": file,
            "case": case,
            "cards": [(one, compose_card(one, visit.language)) for one in writeups],
            "quotations": [(entry, compose_quotation(entry, visit.language)) for entry in entries],
            "reasoning": explain(file.diagnosis),
            "is_muted": actions.is_muted(moderation, case),
            "mutable": offered if offered in diagnoser.writeups and offered not in diagnoser.muted else "",
            "group_size": queue.cases_in(moderation, case.diagnosis.fingerprint, size=0).total,
        }

    return visit.render("case.html", form=visit.form, report=report, **await visit.read(read), **values)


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
    number, (name, _, argument) = visit.number, visit.form["do"].partition(":")
    if name == "search":
        return await _page(visit)
    if name == "escalate":
        return await _page(visit, await visit.write(actions.escalate, number))
    if name == "teach":
        return await teach(visit, number)
    if name not in (*ACTIONS, "teach_quotation"):
        raise Refusal(400, "bad_form")
    try:
        if name == "teach_quotation":
            return visit.redirect(f"lessons/{(await visit.write(quotations.draft_lesson, number, argument)).id}")
        await visit.write(lambda moderation: ACTIONS[name](moderation, number, argument, visit.form))
    except (Rejected, NotFound) as problem:
        return await _page(visit, status=422, problem=problem.text(visit.language))
    if visit.form["text"].strip() and name != "answer":
        # A reply that is half written outlives the other buttons.
        return await _page(visit, done=say(f"web.done_{name}", visit.language))
    return visit.redirect(f"cases/{number}", name)
