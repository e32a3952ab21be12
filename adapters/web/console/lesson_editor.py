"""The lesson editor: a form, or the file behind it, beside a preview."""

from dataclasses import replace
from typing import Any

from aiohttp import web

from adapters.web.console import lesson_edits
from adapters.web.console.lesson_edits import Edit
from adapters.web.console.lessons import done_notice
from adapters.web.console.visit import NUMBER, PREFIX, Visit, signed_in
from adapters.web.limits import Refusal
from adapters.web.pages import as_number
from bot.conversation.problems import Rejected
from bot.reading.frames import installed_packages
from bot.reading.report import Report
from bot.storage import lessons
from bot.storage.lessons import Stage
from bot.triage import deciding_line, lesson_drafts, lesson_form, lesson_limits, teaching
from bot.triage.access import Moderation
from bot.triage.replay import Replay
from bot.triage.teaching import EditConflict, Lesson

routes = web.RouteTableDef()
_LESSON, _NEW = f"{PREFIX}/lessons/{NUMBER}", f"{PREFIX}/lessons/new"
_VERSIONS_NAMED = 8


def _load(visit: Visit, moderation: Moderation) -> tuple[Lesson | None, Report | None, Edit]:
    number = as_number(visit.request.match_info.get("number") or visit.form["lesson"], -1)
    lesson = teaching.lesson(moderation, number) if number >= 0 else None
    report = lesson_drafts.report_of(moderation, lesson.case_id) if lesson else None
    if "text" not in visit.form.values:
        return lesson, report, lesson_edits.opened(lesson, visit.language)
    return lesson, report, lesson_edits.posted(moderation, visit.form, report)


async def _page(visit: Visit, theirs: Lesson | None = None, **values: Any) -> web.Response:
    def read(moderation: Moderation) -> dict[str, Any]:
        lesson, report, edit = _load(visit, moderation)
        their_changes: dict[str, str] = {}
        if theirs:
            edit, their_changes = lesson_edits.merged(moderation, edit, visit.form, theirs, report)
        elif visit.form["do"] == "as_file" and not edit.problem:
            edit = replace(edit, form=None)
        elif visit.form["do"] == "as_form":
            edit = edit.as_form()
        shown = lesson_edits.preview(moderation, edit, visit.form["sample"], visit.language)
        return (
            shown
            | _choices(moderation, edit, report, shown["result"])
            | _about(moderation, lesson)
            | {
                "title": lesson.title if lesson else "",
                "their_changes": their_changes,
            }
        )

    return visit.render("editor.html", form=visit.form, theirs=theirs, **await visit.read(read), **values)


def _about(moderation: Moderation, lesson: Lesson | None) -> dict[str, Any]:
    latest = teaching.latest(moderation, lesson.id) if lesson else None
    return {
        "lesson": lesson,
        "newer": latest if latest != lesson else None,
        "is_muted": lesson and lesson.writeup_id in lessons.muted(moderation.session, moderation.community),
    }


def _choices(moderation: Moderation, edit: Edit, report: Report | None, result: Replay) -> dict[str, Any]:
    """What the form offers: the report's lines, the frameworks, and the versions and packages that cases name."""
    if not (form := edit.form):
        return {}
    known = moderation.diagnoser.frameworks
    errors, others = (deciding_line.error_lines(report), deciding_line.other_lines(report)) if report else ([], [])
    facts = [case.diagnosis.environment for case, _ in result.cases]
    versions = (
        f"{known[fact['framework']].name} {fact['framework_version']}"
        for fact in facts
        if fact.get("framework") in known and "framework_version" in fact
    )
    packages = {name.removeprefix("packages.") for fact in facts for name in fact if name.startswith("packages.")}
    packages |= installed_packages(report.text) if report else set()
    return {
        "lines": list(dict.fromkeys(filter(None, [*errors, form.line]))) if report else [],
        "other_lines": [line for line in others if line != form.line],
        "framework_choices": {key: framework.name for key, framework in known.items()},
        "os_choices": lesson_limits.SYSTEMS | {"linux,macos": "Linux / macOS"},
        "packages": [*lesson_limits.TOOLS, *sorted(packages)],
        "versions_seen": ", ".join(sorted(set(versions))[:_VERSIONS_NAMED]),
        "holds_more": lesson_form.holds_more(edit.text),
    }


@routes.get(_NEW)
@routes.get(_LESSON)
@signed_in
async def show(visit: Visit) -> web.Response:
    return await _page(visit, None, **done_notice(visit), **_refusal(visit))


def _refusal(visit: Visit) -> dict[str, str]:
    key = visit.request.query.get("unpublished")
    is_known = key in ("read_first", "saved_with_problems")
    return {"problem": Rejected(f"teaching.{key}").text(visit.language)} if is_known else {}


@routes.post(PREFIX + "/lessons/test")
@signed_in
async def live_preview(visit: Visit) -> web.Response:
    def read(moderation: Moderation) -> dict[str, Any]:
        return lesson_edits.preview(moderation, _load(visit, moderation)[2], visit.form["sample"], visit.language)

    return visit.render("trial.html", form=visit.form, **await visit.read(read))


@routes.post(_NEW)
@routes.post(_LESSON)
@signed_in
async def act(visit: Visit) -> web.Response:
    name = visit.form["do"]
    try:
        if name in ("test", "as_file", "as_form"):
            return await _page(visit)
        if name in ("save", "publish"):
            return await _save(visit, publishes=name == "publish")
        if "number" not in visit.request.match_info or name not in ("delete", "roll_back", "roll_back_quietly"):
            raise Refusal(400, "bad_form")
        if name == "delete":
            await visit.write(teaching.delete_draft, visit.number, visit.form["stamp"])
            return visit.redirect("lessons", name)
        await visit.write(teaching.roll_back, visit.number, name == "roll_back")
        return visit.redirect(f"lessons/{visit.number}", "roll_back")
    except Rejected as problem:
        theirs = problem.theirs if isinstance(problem, EditConflict) else None
        return await _page(visit, theirs, status=422, problem=problem.text(visit.language))


async def _save(visit: Visit, publishes: bool) -> web.Response:
    lesson, _, edit = await visit.read(lambda moderation: _load(visit, moderation))
    if edit.problem:
        raise edit.problem
    is_unchanged = lesson is not None and (edit.text, edit.stamp) == (lesson.text, lesson.stamp)
    if lesson is None or not is_unchanged:
        lesson = await visit.write(teaching.save, lesson.id if lesson else None, edit.text, edit.stamp)
    if not publishes or lesson.stage is Stage.LIVE:
        return visit.redirect(f"lessons/{lesson.id}", "unchanged" if is_unchanged else "save")
    # An edit may be published at once if it reaches the people whom the preview named, with the same warnings.
    seen = visit.form["seen"] or (None if is_unchanged else "")
    try:
        await visit.write(teaching.publish, lesson.id, visit.form["tell"] != "no", (lesson.stamp, seen))
    except Rejected as problem:
        if is_unchanged:
            raise
        reason = "read_first" if problem.key == "teaching.read_first" else "saved_with_problems"
        return visit.redirect(f"lessons/{lesson.id}?unpublished={reason}")
    return visit.redirect(f"lessons/{lesson.id}", "publish")
