"""One lesson as a screen in chat: what it matches, what stands in its way, and its reply."""

from collections.abc import Iterable
from contextlib import suppress

from bot.conversation.problems import Problem, Rejected
from bot.conversation.replies import FORM_PREFIX, Button, Response
from bot.dialogue import wording
from bot.dialogue.presentation import button
from bot.handlers.request import Request
from bot.handlers.screens import screen
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.replies.compose import compose_card
from bot.storage import lessons
from bot.storage.lessons import Stage
from bot.triage import lesson_form, lesson_limits, replay
from bot.triage.lesson_form import HOW_TO, LessonForm
from bot.triage.lesson_trials import Fit
from bot.triage.replay import Replay
from bot.triage.teaching import Lesson

QUIETLY = "quietly"
_LISTED = 3


def stage_of(request: Request, lesson: Lesson) -> str:
    """The lesson's stage in words. A live one that is muted answers nobody."""
    is_muted = lesson.stage is Stage.LIVE and lesson.writeup_id in lessons.muted(
        request.session, request.moderation.community
    )
    return request.say("triage.muted" if is_muted else f"triage.stage_{lesson.stage}")


def title_of(request: Request, lesson: Lesson) -> str:
    """The heading of the lesson's screens and forms."""
    return request.say("teaching.title", number=lesson.id, stage=stage_of(request, lesson))


def lesson_screen(request: Request, lesson: Lesson, result: Replay | None, *news: Section) -> Response:
    """`result` is None for a live lesson. What matters most comes first, since a long screen loses its end."""
    form = lesson_form.read(lesson.text)
    part = "questions" if form.kind == HOW_TO else "signature"
    matched = fence("\n+ ".join(filter(None, [getattr(form, part), form.also])) or " ", 400)
    sections = [*news, Section(request.say(f"teaching.field_{part}"), matched), _limits(request, form)]
    sections += _replay(request, result) if result else [Section("", request.say("teaching.roll_back_note"))]
    with suppress(Rejected):
        card = compose_card(replay.parse(lesson.text), request.language)
        sections += [Section(request.say("teaching.field_title"), wording.escape(card.title)), *card.sections]
    answer = Answer(title_of(request, lesson), tuple(sections))
    return screen(request, answer, *_edits(request, lesson, form), _actions(request, lesson, result))


def _limits(request: Request, form: LessonForm) -> Section:
    frameworks = request.runtime.diagnosers.shared.in_community(request.moderation.community).frameworks
    names = lesson_limits.framework_names(form, frameworks) if form.framework != "any" else ""
    limits = lesson_limits.describe(form, frameworks, request.language)
    text = limits if limits.startswith(names) else " · ".join(filter(None, (names, limits)))
    return Section(request.say("teaching.step_where"), wording.escape(text) or request.say("teaching.any"))


def _replay(request: Request, result: Replay) -> list[Section]:
    def said(problems: Iterable[Problem]) -> str:
        text = "\n".join(problem.text(request.language) for problem in problems)
        return text and fence(text, 700)

    def listed(lines: list[str]) -> str:
        more = [request.say("teaching.and_more", count=len(lines) - _LISTED)] if len(lines) > _LISTED else []
        return "\n".join(f"- {line}" for line in (*lines[:_LISTED], *more))

    tried = [(f"#{case.id} {code(case.diagnosis.headline, 60)}", trial) for case, trial in result.cases]
    tried += [(f"{request.say('teaching.thread')} {code(thread.title, 60)}", trial) for thread, trial in result.threads]
    rows: dict[bool, list[str]] = {True: [], False: []}
    for label, trial in tried:
        notes = [request.say("teaching.as_candidate")] if trial.fit is Fit.CANDIDATE else []
        notes += [wording.escape(trial.note.text(request.language))] if trial.note else []
        rows[trial.fit is not Fit.MISS].append(" · ".join([label, *notes]))
    summary = result.summary(request.language)
    told = f"{request.say('teaching.recipients', count=len(result.recipients))}\n{request.say('teaching.tell_in_chat')}"
    bodies = {
        "cannot_publish": said(result.problems),
        "other_errors": listed([code(overlap.line, 90) for overlap in result.breadth.overlaps]),
        "before_publishing": said(result.warnings),
        "preview": "" if result.problems else f"{summary}\n{told}" if result.recipients else summary,
        "would_match": listed(rows[True]),
        "would_not_match": listed(rows[False]),
    }
    return [Section(request.say(f"teaching.{name}"), body) for name, body in bodies.items() if body]


def _edits(request: Request, lesson: Lesson, form: LessonForm) -> list[list[Button]]:
    def opening(*parts: str) -> list[Button]:
        return [button(f"teaching.field_{part}", language, FORM_PREFIX + "lesson", lesson.id, part) for part in parts]

    language, is_how_to = request.language, form.kind == HOW_TO
    matching = opening("questions", "near_misses") if is_how_to else opening("signature", "also")
    if lesson.case_id and not is_how_to:
        matching.insert(0, button("teaching.field_line", language, "lessonline", lesson.id))
    other_kind = "teaching.to_cause" if is_how_to else "teaching.to_how_to"
    matching.append(button(other_kind, language, "lessonkind", lesson.id, lesson.stamp))
    return [matching, opening("framework", "versions", "os"), opening("title", "cause", "fix")]


def _actions(request: Request, lesson: Lesson, result: Replay | None) -> list[Button]:
    language, actions = request.language, []
    if lesson.stage is Stage.LIVE:
        actions.append(button("teaching.roll_back", language, "rollback", lesson.id))
        actions.append(button("teaching.roll_back_quietly", language, "rollback", lesson.id, QUIETLY))
    elif result and not result.problems:
        actions.append(button("teaching.publish", language, "publish", lesson.id, lesson.stamp, is_primary=True))
        if result.recipients:
            actions.append(button("teaching.publish_quietly", language, "publish", lesson.id, lesson.stamp, QUIETLY))
    if lesson.stage is Stage.DRAFT:
        actions.append(button("teaching.delete_draft", language, "undraft", lesson.id, lesson.stamp))
    return [*actions, button("teaching.all_lessons", language, "lessons", request.moderation.community, 0)]
