"""/teach and /lessons."""

from dataclasses import replace

from bot.conversation.case import OPEN, Case
from bot.conversation.events import digest
from bot.conversation.problems import NotFound, Rejected
from bot.conversation.replies import FORM_PREFIX, MAX_FIELD, Button, Field, Form, Response
from bot.dialogue import wording
from bot.dialogue.presentation import button
from bot.handlers.request import Outcome, Request, as_number
from bot.handlers.screens import PAGE, pager, screen
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.replies.compose import compose_card
from bot.storage.lessons import Stage
from bot.storage.transaction import Conflict
from bot.triage import lesson_text, replay, teaching
from bot.triage.teaching import Lesson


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
    result = _replay(request, teaching.draft_text(request.moderation, case))
    return lambda writing: _lesson_screen(writing, teaching.draft(writing.moderation, case.id), result)


def _named_lesson(request: Request) -> Lesson:
    return teaching.lesson(request.moderation, as_number(request.argument(0)))


def _replay(request: Request, text: str) -> replay.Replay | None:
    """None for a lesson that has no fix yet."""
    return replay.replay(request.moderation, text) if lesson_text.get(text, "fix") else None


def _lesson_screen(request: Request, lesson: Lesson, result: replay.Replay | None, news: str = "") -> Response:
    language = request.language
    sections = [Section("", news)] if news else []
    sections.append(
        Section(request.say("triage.part_signature"), fence(lesson_text.get(lesson.text, "signature"), 400))
    )
    actions = []
    if lesson.stage is Stage.LIVE:
        sections += _preview(request, lesson)
        actions.append(button("triage.button_roll_back", language, "rollback", lesson.id))
    elif result is None:
        sections.append(Section("", request.say("triage.lesson_needs_fix")))
    else:
        sections += [*(_preview(request, lesson) if result.writeup else ()), _replay_section(request, result)]
        if not result.problems:
            stamp = digest(lesson.text, length=8)
            actions.append(button("triage.button_publish", language, "publish", lesson.id, stamp, is_primary=True))
    edits = [
        button(f"triage.part_{part}", language, FORM_PREFIX + "lesson", lesson.id, part) for part in lesson_text.PARTS
    ]
    title = request.say("triage.lesson_title", number=lesson.id, stage=request.say(f"triage.stage_{lesson.stage}"))
    actions.append(button("triage.button_lessons", language, "lessons", request.moderation.community, 0))
    return screen(request, Answer(title, tuple(sections)), edits, actions)


def _preview(request: Request, lesson: Lesson) -> list[Section]:
    card = compose_card(replay.parse(lesson.text), request.language)
    return [Section(request.say("triage.part_title"), wording.escape(card.title)), *card.sections]


def _replay_section(request: Request, result: replay.Replay) -> Section:
    if result.problems:
        return Section(
            request.say("triage.cannot_publish"),
            fence("\n".join(one.text(request.language) for one in result.problems), 600),
        )
    waiting = sum(change.status in OPEN for change in result.changes)
    lines = [request.say("triage.replay_result", checked=result.checked, changed=len(result.changes), waiting=waiting)]
    lines += [f"- {change.case_id}: {code(change.headline, 80)}" for change in result.changes[:PAGE]]
    return Section(request.say("triage.replay"), "\n".join(lines))


def show(request: Request) -> Response:
    """One lesson, with its replay if it is not live."""
    lesson = _named_lesson(request)
    return _lesson_screen(request, lesson, None if lesson.stage is Stage.LIVE else _replay(request, lesson.text))


def show_from_alert(request: Request) -> Response:
    """As `show`, leaving the public alert as it is."""
    return replace(show(request), replaces=False)


def show_form(request: Request) -> Response:
    """Opens the form for one part of a lesson."""
    lesson, part = _named_lesson(request), request.argument(1)
    if part not in lesson_text.PARTS:
        raise NotFound("conversation.out_of_date")
    label, hint = (
        request.say(f"triage.part_{part}"),
        request.say("triage.signature_hint") if part == "signature" else "",
    )
    field = Field(
        "text", label, lesson_text.get(lesson.text, part)[:MAX_FIELD], hint, part != "title", is_required=True
    )
    title = request.say("triage.lesson_title", number=lesson.id, stage=request.say("triage.stage_draft"))
    return Response(form=Form(f"lesson:{lesson.id}:{part}", title, (field,)))


def take_form(request: Request) -> Outcome:
    """Saves that part."""
    lesson, part = _named_lesson(request), request.argument(1)
    if part not in lesson_text.PARTS or not request.value("text"):
        raise Rejected("conversation.form_empty")
    text = teaching.storable_text(lesson_text.put(lesson.text, part, request.value("text")))
    result = _replay(request, text)

    def write(writing: Request) -> Response:
        if _named_lesson(writing) != lesson:
            raise Conflict
        return _lesson_screen(writing, teaching.save(writing.moderation, lesson.id, text), result)

    return write


def publish(request: Request) -> Outcome:
    """The Publish button, which holds only for the text that was shown."""
    lesson = _named_lesson(request)
    if request.argument(1) != digest(lesson.text, length=8):
        return _lesson_screen(request, lesson, _replay(request, lesson.text), request.say("triage.draft_changed"))
    commit = teaching.publish.prepare(request.moderation, lesson.id)

    def write(writing: Request) -> Response:
        waiting = sum(change.status in OPEN for change in commit(writing.moderation).changes)
        return _lesson_screen(writing, _named_lesson(writing), None, writing.say("triage.published", waiting=waiting))

    return write


def roll_back(request: Request) -> Outcome:
    """The Roll back button."""
    lesson, news = _named_lesson(request), request.say("triage.rolled_back")
    result = _replay(request, lesson.text)
    return lambda writing: _lesson_screen(writing, teaching.roll_back(writing.moderation, lesson.id), result, news)


def show_list(request: Request) -> Response:
    """/lessons, and its further pages."""
    return _list_screen(request, as_number(request.argument(1) or "0"))


def _list_screen(request: Request, page: int) -> Response:
    moderation = request.moderation
    entries = [
        (
            f"{code(one.writeup_id, 70)} · {request.say(f'triage.stage_{one.stage}')}",
            "button_open_lesson",
            f"lesson:{one.id}",
        )
        for one in teaching.lessons(moderation)
        if one.stage is not Stage.REPLACED
    ]
    for one in teaching.corrections(moderation):
        what = (
            request.say("triage.near_miss", text=code(one.near_miss, 80))
            if one.near_miss
            else request.say("triage.muted")
        )
        entries.append((f"{code(one.writeup_id, 70)} · {what}", "button_undo", f"undo:{moderation.community}:{one.id}"))
    shown = list(enumerate(entries, 1))[page * PAGE :][:PAGE]
    body = "\n".join(f"{index}. {line}" for index, (line, _, _) in shown) or request.say("triage.no_lessons")
    row = [Button(request.say(f"triage.{label}", index=index), data) for index, (_, label, data) in shown]
    turner = pager(request, page, (page + 1) * PAGE < len(entries), "lessons", moderation.community)
    return screen(request, Answer(request.say("triage.lessons_title"), (Section("", body),)), row, turner)


def drop_correction(request: Request) -> Response:
    """The Undo button of a near miss or a muted writeup."""
    teaching.drop_correction(request.moderation, as_number(request.argument(1)))
    return _list_screen(request, 0)
