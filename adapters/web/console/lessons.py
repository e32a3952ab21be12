"""The list of the community's lessons and corrections."""

from typing import Any

from aiohttp import web

from adapters.web.console.visit import PREFIX, Visit, signed_in
from adapters.web.limits import Refusal
from adapters.web.pages import as_number
from bot.context import Context
from bot.conversation.masking import storable
from bot.conversation.problems import NotFound, Rejected
from bot.diagnosis.quotation import EntryKind
from bot.locales import catalogue, say
from bot.triage import actions, quotations, teaching
from bot.triage.access import Moderation

routes = web.RouteTableDef()


def done_notice(visit: Visit) -> dict[str, str]:
    """The wording of what a redirect says was done to a lesson, if it says so."""
    key = f"done_{visit.request.query.get('done')}"
    is_ours = visit.request.method == "GET" and key in catalogue("teaching")
    return {"done": say(f"teaching.{key}", visit.language)} if is_ours else {}


async def _page(visit: Visit, **values: Any) -> web.Response:
    words = storable(visit.request.query.get("q", "")).strip()[:200]

    def read(moderation: Moderation) -> dict[str, Any]:
        every = teaching.lessons(moderation)
        current = {lesson.id: lesson for lesson in teaching.current(every)}
        corrections = teaching.corrections(moderation)
        found = moderation.runtime.learned.search(words, Context(community=moderation.community), 8)
        return {
            "lessons": current.values(),
            "earlier": [lesson for lesson in every if lesson.id not in current],
            "corrections": corrections,
            "muted": {correction.writeup_id for correction in corrections if correction.near_miss is None},
            "hidden": quotations.hidden(moderation),
            "threads": [entry for entry in found if entry.kind is EntryKind.THREAD and entry.basis and entry.quote],
        }

    shown = await visit.read(read) | done_notice(visit) | values
    return visit.render("lessons.html", form=visit.form, words=words, **shown)


@routes.get(PREFIX + "/lessons")
@signed_in
async def show_list(visit: Visit) -> web.Response:
    return await _page(visit)


@routes.post(PREFIX + "/lessons")
@signed_in
async def act(visit: Visit) -> web.Response:
    name, _, argument = visit.form["do"].partition(":")
    try:
        if name == "teach_thread":
            return visit.redirect(f"lessons/{(await visit.write(teaching.draft_from_thread, argument)).id}")
        if name == "drop_correction":
            await visit.write(lambda moderation: teaching.drop_correction(moderation, as_number(argument)))
        elif name == "unhide_quotation":
            await visit.write(quotations.unhide, argument)
        elif name == "mute_writeup":
            await visit.write(lambda moderation: actions.mute_writeup(moderation, visit.form["writeup"].strip()))
        else:
            raise Refusal(400, "bad_form")
    except (NotFound, Rejected) as problem:
        return await _page(visit, status=422, problem=problem.text(visit.language))
    return visit.redirect("lessons", name)
