"""/teach and /lessons."""

from dataclasses import asdict, replace

from bot.conversation.case import Case
from bot.conversation.events import digest
from bot.conversation.problems import NotFound, Rejected
from bot.conversation.replies import MAX_FIELD, Button, Field, Form, Response
from bot.dialogue import wording
from bot.dialogue.presentation import button
from bot.handlers.lesson_screens import QUIETLY, lesson_screen, stage_of, title_of
from bot.handlers.request import Outcome, Request, as_number
from bot.handlers.screens import PAGE, pager, screen
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.storage.lessons import Stage
from bot.storage.transaction import Conflict
from bot.triage import deciding_line, lesson_drafts, lesson_form, lesson_limits, replay, teaching
from bot.triage.lesson_form import HOW_TO, LessonForm
from bot.triage.teaching import Lesson

_LONG_PARTS = ("signature", "questions", "near_misses", "cause", "fix")
_PARTS = (*_LONG_PARTS, "also", "title", "framework", "versions", "os")
_NOTHING = ("-", "any", "none", "不限", "无")
"""What empties a part, since a form in chat cannot be sent empty."""
_LINES_OFFERED = 10


def teach_here(request: Request) -> Outcome:
    """/teach: drafts a lesson from the case that is named or at hand."""
    moderation = request.moderation
    case = moderation.case(as_number(number)) if (number := request.value("case")) else request.case_here()
    if case is None:
        raise NotFound("triage.teach_what")
    return _teach(request, case)


def teach_case(request: Request) -> Outcome:
    """The Teach button."""
    return _teach(request, request.case())


def _teach(request: Request, case: Case) -> Outcome:
    if existing := teaching.of_case(request.moderation, case):
        return _shown(request, existing)
    text = teaching.with_free_id(request.moderation, lesson_drafts.from_case(request.moderation, case))
    result = replay.replay(request.moderation, text)
    return lambda writing: lesson_screen(writing, teaching.store_draft(writing.moderation, text, case), result)


def _named_lesson(request: Request) -> Lesson:
    return teaching.lesson(request.moderation, as_number(request.argument(0)))


def _latest(request: Request) -> Lesson:
    return teaching.latest(request.moderation, as_number(request.argument(0)))


def _shown(request: Request, lesson: Lesson, *news: Section) -> Response:
    result = None if lesson.stage is Stage.LIVE else replay.replay(request.moderation, lesson.text)
    return lesson_screen(request, lesson, result, *news)


def _changed_meanwhile(request: Request, lesson: Lesson) -> Response:
    return _shown(request, lesson, Section("", request.say("triage.draft_changed")))


def show(request: Request) -> Response:
    """One lesson, with its replay if it is not live."""
    return _shown(request, _named_lesson(request))


def show_from_alert(request: Request) -> Response:
    """As `show`, leaving the public alert as it is."""
    return replace(show(request), replaces=False)


def _value(form: LessonForm, part: str) -> str:
    if part not in _PARTS:
        raise NotFound("conversation.out_of_date")
    return lesson_limits.versions_line(form) if part == "versions" else str(getattr(form, part))


def show_form(request: Request) -> Response:
    """Opens the form for one part of a lesson."""
    lesson, part = _latest(request), request.argument(1)
    value = _value(lesson_form.read(lesson.text), part)
    label, hint = request.say(f"teaching.field_{part}"), request.say(f"teaching.{part}_hint")
    field = Field("text", label, value[:MAX_FIELD], hint, part in _LONG_PARTS, is_required=True)
    form_id = f"lesson:{lesson.id}:{part}:{digest(value, length=8)}"
    return Response(form=Form(form_id, title_of(request, lesson), (field,)))


def take_form(request: Request) -> Outcome:
    """Saves that part, unless someone else has changed it since the form was opened."""
    lesson, part, typed = _latest(request), request.argument(1), request.value("text")
    form = lesson_form.read(lesson.text)
    theirs = _value(form, part)
    if not typed:
        raise Rejected("conversation.form_empty")
    if request.argument(2) not in ("", digest(theirs, length=8)) and typed != theirs:
        return _shown(request, lesson, *_both_texts(request, lesson, part, theirs))
    typed = "" if typed.lower() in _NOTHING else typed
    changes = asdict(lesson_limits.with_versions(form.limits, typed)) if part == "versions" else {part: typed}
    return _edit(request, lesson, form.with_typed(changes))


def _both_texts(request: Request, lesson: Lesson, part: str, theirs: str) -> list[Section]:
    name, label = lesson.teacher, request.say(f"teaching.field_{part}")
    news = [
        request.say("teaching.conflict", name=wording.escape(name)),
        request.say("teaching.conflict_in_chat", label=label),
    ]
    return [
        Section("", "\n".join(news)),
        Section(request.say("teaching.yours"), fence(request.value("text"), 1600)),
        Section(request.say("teaching.theirs", name=name), fence(theirs or " ", 1400)),
    ]


def _edit(request: Request, lesson: Lesson, form: LessonForm) -> Outcome:
    moderation = request.moderation
    report = lesson_drafts.report_of(moderation, lesson.case_id)
    text = teaching.storable_text(lesson_drafts.filled_in(moderation, lesson.text, form, report))
    result = replay.replay(moderation, text)

    def write(writing: Request) -> Response:
        try:
            return lesson_screen(writing, teaching.save(writing.moderation, lesson.id, text, lesson.stamp), result)
        except teaching.EditConflict:
            raise Conflict from None

    return write


def pick_line(request: Request) -> Outcome:
    """Lists the lines of the lesson's report, or makes the one that was picked its deciding line."""
    lesson = _latest(request)
    if (report := lesson_drafts.report_of(request.moderation, lesson.case_id)) is None:
        raise NotFound("conversation.case_gone")
    lines = [*deciding_line.error_lines(report), *reversed(deciding_line.other_lines(report))][:_LINES_OFFERED]
    stamps = {digest(line, length=8): line for line in lines}
    if picked := stamps.get(request.argument(1)):
        return _edit(request, lesson, replace(lesson_form.read(lesson.text), line=picked, signature=""))
    listed = "\n".join(f"{index}. {code(line, 200)}" for index, line in enumerate(stamps.values(), 1))
    buttons = [
        Button(request.say("teaching.button_line", index=index), f"lessonline:{lesson.id}:{stamp}")
        for index, stamp in enumerate(stamps, 1)
    ]
    answer = Answer(title_of(request, lesson), (Section(request.say("teaching.line_hint"), listed),))
    back = button("triage.button_back", request.language, "lesson", lesson.id)
    return screen(request, answer, buttons[:PAGE], buttons[PAGE:], [back])


def switch_kind(request: Request) -> Outcome:
    """Turns a lesson for an error into a how-to, or back."""
    lesson = _latest(request)
    if request.argument(1) != lesson.stamp:
        return _changed_meanwhile(request, lesson)
    form = lesson_form.read(lesson.text)
    return _edit(request, lesson, replace(form, kind="cause" if form.kind == HOW_TO else HOW_TO))


def publish(request: Request) -> Outcome:
    """The Publish buttons, which hold only for the text that was shown."""
    lesson = _named_lesson(request)
    if request.argument(1) != lesson.stamp or lesson.stage is Stage.REPLACED:
        return _changed_meanwhile(request, _latest(request))
    commit = teaching.publish.prepare(request.moderation, lesson.id, request.argument(2) != QUIETLY)

    def write(writing: Request) -> Response:
        news = Section("", writing.say("teaching.published", waiting=commit(writing.moderation).waiting))
        return lesson_screen(writing, _named_lesson(writing), None, news)

    return write


def roll_back(request: Request) -> Outcome:
    """The Roll back buttons."""
    commit = teaching.roll_back.prepare(request.moderation, _named_lesson(request).id, request.argument(1) != QUIETLY)

    def write(writing: Request) -> Response:
        commit(writing.moderation)
        return _list_screen(writing, 0, writing.say("teaching.done_roll_back"))

    return write


def delete_draft(request: Request) -> Response:
    """The Delete draft button, which holds only for the text that was shown."""
    teaching.delete_draft(request.moderation, _named_lesson(request).id, request.argument(1))
    return _list_screen(request, 0, request.say("teaching.done_delete"))


def show_list(request: Request) -> Response:
    """/lessons, and its further pages."""
    return _list_screen(request, as_number(request.argument(1) or "0"))


def _list_screen(request: Request, page: int, news: str = "") -> Response:
    moderation = request.moderation
    entries = [
        (
            lesson.title or lesson.writeup_id,
            stage_of(request, lesson),
            "open",
            f"lesson:{lesson.id}",
        )
        for lesson in teaching.current(teaching.lessons(moderation))
    ]
    for correction in teaching.corrections(moderation):
        text = correction.near_miss
        what = request.say("triage.near_miss", text=code(text, 80)) if text else request.say("triage.muted")
        entries.append((correction.writeup_id, what, "undo", f"undo:{moderation.community}:{correction.id}"))
    shown = list(enumerate(entries, 1))[page * PAGE :][:PAGE]
    body = "\n".join(f"{index}. {code(name, 70)} · {what}" for index, (name, what, _, _) in shown)
    row = [Button(request.say(f"teaching.button_{verb}", index=index), data) for index, (_, _, verb, data) in shown]
    sections = (Section("", text) for text in (news, body or request.say("teaching.none_in_chat")) if text)
    turner = pager(request, page, (page + 1) * PAGE < len(entries), "lessons", moderation.community)
    return screen(request, Answer(request.say("teaching.list_title"), tuple(sections)), row, turner)


def drop_correction(request: Request) -> Response:
    """The Undo button of a near miss or a muted writeup."""
    teaching.drop_correction(request.moderation, as_number(request.argument(1)))
    return _list_screen(request, 0)
