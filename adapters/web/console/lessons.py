"""The community's own writeups: the list, and the editor with its live test and replay."""

from collections.abc import Callable
from typing import Any

from aiohttp import web

from adapters.web.console.visit import NUMBER, PREFIX, Visit, signed_in
from adapters.web.limits import Refusal
from adapters.web.pages import as_number
from bot.conversation.case import OPEN
from bot.conversation.events import digest
from bot.conversation.problems import NotFound, Rejected
from bot.locales import say
from bot.replies.compose import compose, whole_card
from bot.replies.explanation import explain
from bot.storage import cases
from bot.storage.lessons import Stage
from bot.triage import actions, quotations, replay, teaching
from bot.triage.access import Moderation, TwoStepAction
from bot.triage.teaching import Lesson
from knowledge.writeup import Language

routes = web.RouteTableDef()
_LESSON, _NEW = f"{PREFIX}/lessons/{NUMBER}", f"{PREFIX}/lessons/new"
_SAMPLE_CHARACTERS = 20_000


def _title(lesson: Lesson) -> str:
    """Found without parsing, since a draft may be broken."""
    body = lesson.text.partition("\n---")[2]
    return next((line[2:] for line in body.splitlines() if line.startswith("# ")), lesson.writeup_id)


async def _list_page(visit: Visit, **values: Any) -> web.Response:
    def read(moderation: Moderation) -> dict[str, Any]:
        return {
            "lessons": [(lesson, _title(lesson)) for lesson in teaching.lessons(moderation)],
            "corrections": teaching.corrections(moderation),
            "hidden": quotations.hidden(moderation),
        }

    return visit.render("lessons.html", form=visit.form, **await visit.read(read), **values)


@routes.get(PREFIX + "/lessons")
@signed_in
async def show_list(visit: Visit) -> web.Response:
    return await _list_page(visit)


@routes.post(PREFIX + "/lessons")
@signed_in
async def correct(visit: Visit) -> web.Response:
    name, _, argument = visit.form["do"].partition(":")
    try:
        if name == "drop_correction":
            await visit.write(lambda moderation: teaching.drop_correction(moderation, as_number(argument)))
        elif name == "unhide_quotation":
            await visit.write(quotations.unhide, argument)
        elif name == "mute_writeup":
            await visit.write(lambda moderation: actions.mute_writeup(moderation, visit.form["writeup"].strip()))
        else:
            raise Refusal(400, "bad_form")
    except NotFound as problem:
        return await _list_page(visit, status=422, problem=problem.text(visit.language))
    return visit.redirect("lessons", name)


def _trial(moderation: Moderation, text: str, sample: str, language: Language) -> dict[str, Any]:
    """What the bot would say to the sample, or with no sample, the writeup by itself."""
    try:
        writeup = replay.parse(text)
    except Rejected as problem:
        return {"outcome": "invalid", "message": problem.text(language)}
    if not sample.strip():
        return {"outcome": "untested", "answer": whole_card(writeup, language), "reasoning": ""}
    diagnosis = replay.try_out(moderation, text, sample)
    offered = [one.id for one in diagnosis.offered]
    is_answer = offered[:1] == [writeup.id] and diagnosis.verdict != "possible"
    outcome = "match" if is_answer else "candidate" if writeup.id in offered else "miss"
    return {"outcome": outcome, "answer": compose(diagnosis), "reasoning": explain(diagnosis)}


def _first_sample(moderation: Moderation, lesson: Lesson | None) -> str:
    case = cases.get(moderation.session, lesson.case_id) if lesson else None
    return case.text[-_SAMPLE_CHARACTERS:] if case and case.community == moderation.community else ""


def _current(visit: Visit, moderation: Moderation) -> Lesson | None:
    return teaching.lesson(moderation, visit.number) if "number" in visit.request.match_info else None


async def _editor(visit: Visit, **values: Any) -> web.Response:
    def read(moderation: Moderation) -> dict[str, Any]:
        lesson, typed = _current(visit, moderation), visit.form.values
        text = typed.get("text", lesson.text if lesson else say("web.new_lesson_text", visit.language))
        sample = typed["sample"] if "sample" in typed else _first_sample(moderation, lesson)
        # Publishing is offered only under the replay of the very text that is stored.
        is_replayed = lesson is not None and lesson.stage is not Stage.LIVE and text == lesson.text
        result = replay.replay(moderation, text) if is_replayed else None
        return {
            "lesson": lesson,
            "title": _title(lesson) if lesson else "",
            "text": text,
            "sample": sample,
            # Testing must not hide that someone else has saved meanwhile.
            "stamp": typed["stamp"] if typed.get("do") == "test" and "stamp" in typed else _stamp(lesson),
            "trial": _trial(moderation, text, sample, visit.language),
            "replay": result,
            "waiting": sum(one.status in OPEN for one in result.changes) if result else 0,
        }

    return visit.render("editor.html", **await visit.read(read), **values)


def _stamp(lesson: Lesson | None) -> str:
    return digest(lesson.text) if lesson else ""


@routes.get(_NEW)
@routes.get(_LESSON)
@signed_in
async def show(visit: Visit) -> web.Response:
    return await _editor(visit)


@routes.post(PREFIX + "/lessons/test")
@signed_in
async def live_test(visit: Visit) -> web.Response:
    trial = await visit.read(
        lambda moderation: _trial(moderation, visit.form["text"], visit.form["sample"], visit.language)
    )
    return visit.render("trial.html", trial=trial)


@routes.post(_NEW)
@routes.post(_LESSON)
@signed_in
async def edit(visit: Visit) -> web.Response:
    form = visit.form

    @TwoStepAction
    def apply(moderation: Moderation) -> Callable[[Moderation], tuple[int, str]]:
        lesson = _current(visit, moderation)
        is_publishing = form["do"] == "publish" and form["stamp"] == _stamp(lesson)
        if lesson is None or not is_publishing or form["text"] != lesson.text:
            return change
        publish = teaching.publish.prepare(moderation, lesson.id)

        def commit(writing: Moderation) -> tuple[int, str]:
            publish(writing)
            return lesson.id, "publish"

        return commit

    def change(moderation: Moderation) -> tuple[int, str]:
        lesson = _current(visit, moderation)
        if lesson and form["do"] == "roll_back":
            return teaching.roll_back(moderation, lesson.id).id, "roll_back"
        if form["do"] not in ("save", "publish"):
            raise Refusal(400, "bad_form")
        if form["stamp"] != _stamp(lesson):
            raise Rejected("web.edit_conflict")
        if lesson is None or form["text"] != lesson.text:
            return teaching.save(moderation, lesson.id if lesson else None, form["text"]).id, "save"
        return lesson.id, "unchanged"

    if form["do"] == "test":
        return await _editor(visit)
    try:
        number, done = await visit.write(apply)
    except Rejected as problem:
        return await _editor(visit, status=422, problem=problem.text(visit.language))
    return visit.redirect(f"lessons/{number}", done)
