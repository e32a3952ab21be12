"""/teach and /lessons."""

from bot.conversation import wording
from bot.conversation.case import OPEN
from bot.conversation.events import digest
from bot.conversation.presentation import button
from bot.conversation.problems import NotFound, Rejected
from bot.conversation.replies import FORM_PREFIX, MAX_FIELD, Button, Field, Form, Response
from bot.conversation.turn import Handlers, Turn, as_number
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.replies.compose import compose_card
from bot.storage.tables import LessonRow
from bot.triage import lesson_text, replay, teaching
from bot.triage.access import Desk, desk_for, desk_for_case
from bot.triage.chat_cases import PAGE, pager, screen
from bot.triage.taught import Stage
from bot.triage.teaching import Lesson


def _desk_for_lesson(turn: Turn, number: str) -> tuple[Desk, Lesson]:
    row = turn.work.session.get(LessonRow, as_number(number))
    if row is None:
        raise NotFound("triage.no_such_lesson")
    desk = desk_for(turn, row.community)
    return desk, teaching.lesson(desk, row.id)


def _teach(turn: Turn) -> Response:
    desk = desk_for(turn)
    case = desk.case(as_number(number)) if (number := turn.value("case")) else turn.case_here()
    if case is None:
        raise NotFound("triage.teach_what")
    return _lesson_screen(turn, desk, teaching.draft(desk, case.id))


def _teach_case(turn: Turn, number: str) -> Response:
    desk, case = desk_for_case(turn, number)
    return _lesson_screen(turn, desk, teaching.draft(desk, case.id))


def _lesson_screen(turn: Turn, desk: Desk, lesson: Lesson, news: str = "") -> Response:
    language = turn.language
    sections = [Section("", news)] if news else []
    sections.append(Section(turn.say("triage.part_signature"), fence(lesson_text.get(lesson.text, "signature"), 400)))
    actions = []
    if lesson.stage is Stage.LIVE:
        sections += _preview(turn, lesson)
        actions.append(button("triage.button_roll_back", language, "rollback", lesson.id))
    elif not lesson_text.get(lesson.text, "fix"):
        sections.append(Section("", turn.say("triage.lesson_needs_fix")))
    else:
        result = replay.replay(desk, lesson.text)
        sections += [*(_preview(turn, lesson) if result.writeup else ()), _replay_section(turn, result)]
        if not result.problems:
            stamp = digest(lesson.text, length=8)
            actions.append(button("triage.button_publish", language, "publish", lesson.id, stamp, is_primary=True))
    edits = [
        button(f"triage.part_{part}", language, FORM_PREFIX + "lesson", lesson.id, part) for part in lesson_text.PARTS
    ]
    title = turn.say("triage.lesson_title", number=lesson.id, stage=turn.say(f"triage.stage_{lesson.stage}"))
    actions.append(button("triage.button_lessons", language, "lessons", desk.community, 0))
    return screen(turn, Answer(title, tuple(sections)), edits, actions)


def _preview(turn: Turn, lesson: Lesson) -> list[Section]:
    card = compose_card(replay.parse(lesson.text), turn.language)
    return [Section(turn.say("triage.part_title"), wording.escape(card.title)), *card.sections]


def _replay_section(turn: Turn, result: replay.Replay) -> Section:
    if result.problems:
        return Section(
            turn.say("triage.cannot_publish"), fence("\n".join(one.text(turn.language) for one in result.problems), 600)
        )
    waiting = sum(change.status in OPEN for change in result.changes)
    lines = [turn.say("triage.replay_result", checked=result.checked, changed=len(result.changes), waiting=waiting)]
    lines += [f"- {change.case_id}: {code(change.headline, 80)}" for change in result.changes[:PAGE]]
    return Section(turn.say("triage.replay"), "\n".join(lines))


def _show(turn: Turn, number: str) -> Response:
    return _lesson_screen(turn, *_desk_for_lesson(turn, number))


def _show_form(turn: Turn, number: str, part: str) -> Response:
    _, lesson = _desk_for_lesson(turn, number)
    if part not in lesson_text.PARTS:
        raise NotFound("conversation.out_of_date")
    label, hint = turn.say(f"triage.part_{part}"), turn.say("triage.signature_hint") if part == "signature" else ""
    field = Field(
        "text", label, lesson_text.get(lesson.text, part)[:MAX_FIELD], hint, part != "title", is_required=True
    )
    title = turn.say("triage.lesson_title", number=lesson.id, stage=turn.say("triage.stage_draft"))
    return Response(form=Form(f"lesson:{lesson.id}:{part}", title, (field,)))


def _take_form(turn: Turn, number: str, part: str) -> Response:
    desk, lesson = _desk_for_lesson(turn, number)
    if part not in lesson_text.PARTS or not turn.value("text"):
        raise Rejected("conversation.form_empty")
    return _lesson_screen(
        turn, desk, teaching.save(desk, lesson.id, lesson_text.put(lesson.text, part, turn.value("text")))
    )


def _publish(turn: Turn, number: str, stamp: str) -> Response:
    desk, lesson = _desk_for_lesson(turn, number)
    if stamp != digest(lesson.text, length=8):
        return _lesson_screen(turn, desk, lesson, turn.say("triage.draft_changed"))
    waiting = sum(change.status in OPEN for change in teaching.publish(desk, lesson.id).changes)
    return _lesson_screen(turn, desk, teaching.lesson(desk, lesson.id), turn.say("triage.published", waiting=waiting))


def _roll_back(turn: Turn, number: str) -> Response:
    desk, lesson = _desk_for_lesson(turn, number)
    return _lesson_screen(turn, desk, teaching.roll_back(desk, lesson.id), turn.say("triage.rolled_back"))


def _lessons(turn: Turn, community: str | None = None, number: str = "0") -> Response:
    desk, page = desk_for(turn, community), as_number(number)
    entries = [
        (
            f"{code(one.writeup_id, 70)} · {turn.say(f'triage.stage_{one.stage}')}",
            "button_open_lesson",
            f"lesson:{one.id}",
        )
        for one in teaching.lessons(desk)
        if one.stage is not Stage.REPLACED
    ]
    for one in teaching.corrections(desk):
        what = turn.say("triage.near_miss", text=code(one.near_miss, 80)) if one.near_miss else turn.say("triage.muted")
        entries.append((f"{code(one.writeup_id, 70)} · {what}", "button_undo", f"undo:{desk.community}:{one.id}"))
    shown = list(enumerate(entries, 1))[page * PAGE :][:PAGE]
    body = "\n".join(f"{index}. {line}" for index, (line, _, _) in shown) or turn.say("triage.no_lessons")
    row = [Button(turn.say(f"triage.{label}", index=index), data) for index, (_, label, data) in shown]
    turner = pager(turn, page, (page + 1) * PAGE < len(entries), "lessons", desk.community)
    return screen(turn, Answer(turn.say("triage.lessons_title"), (Section("", body),)), row, turner)


def _undo(turn: Turn, community: str, number: str) -> Response:
    teaching.drop_correction(desk_for(turn, community), as_number(number))
    return _lessons(turn, community)


COMMANDS: Handlers = {"teach": _teach, "lessons": _lessons}
BUTTONS: Handlers = {
    "teach": _teach_case,
    "lesson": _show,
    "lessons": _lessons,
    "publish": _publish,
    "rollback": _roll_back,
    "undo": _undo,
}
FORM_BUTTONS: Handlers = {"lesson": _show_form}
FORMS: Handlers = {"lesson": _take_form}
