"""What a posted editor holds, and what its preview shows."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from adapters.web.security import Posted
from bot.conversation.events import digest
from bot.conversation.problems import Problem, Rejected
from bot.reading.report import Report
from bot.replies.compose import compose, whole_card
from bot.replies.explanation import explain
from bot.triage import lesson_drafts, lesson_form, lesson_text, replay, teaching
from bot.triage.access import Moderation
from bot.triage.lesson_form import LessonForm
from bot.triage.lesson_trials import Fit
from bot.triage.replay import Replay
from bot.triage.teaching import Lesson
from knowledge.writeup import Language

_SAMPLE_CHARACTERS = 20_000


@dataclass(frozen=True)
class Edit:
    text: str
    form: LessonForm | None
    """None if the file is shown instead."""
    opened: str
    stamp: str
    """The stored text that the edit goes on from, and its stamp."""
    problem: Problem | None = None
    """Why the form's values are not in `text`."""

    @property
    def fields_of(self) -> str:
        """Posted fields count only for the text that they were made from."""
        return digest(self.text, length=8)

    def as_form(self) -> "Edit":
        """The same with its form, if the file is whole enough for one."""
        with suppress(Rejected):
            return replace(self, form=self.form or lesson_form.read(self.text))
        return self


def opened(lesson: Lesson | None, language: Language) -> Edit:
    """The editor as it first appears."""
    text = lesson.text if lesson else lesson_text.blank(language)
    return Edit(text, None, text, lesson.stamp if lesson else "").as_form()


def posted(moderation: Moderation, values: Posted, report: Report | None) -> Edit:
    """The posted file, with the posted fields in it if the form was shown."""
    edit = Edit(values["text"], None, values["opened"], values["stamp"][: teaching.STAMP_LENGTH])
    if values["fields_of"] != edit.fields_of or not (shown := edit.as_form().form):
        return edit
    return _filled_in(moderation, replace(edit, form=shown.with_typed(values.values)), report)


def _filled_in(moderation: Moderation, edit: Edit, report: Report | None) -> Edit:
    assert edit.form is not None
    try:
        if edit.form == lesson_form.read(edit.text):
            return edit
        text = teaching.storable_text(lesson_drafts.filled_in(moderation, edit.text, edit.form, report))
        return replace(edit, text=text, form=lesson_form.read(text))
    except Rejected as problem:
        return replace(edit, problem=problem)


def merged(
    moderation: Moderation, edit: Edit, values: Posted, theirs: Lesson, report: Report | None
) -> tuple[Edit, dict[str, str]]:
    """Carries an edit over to the text that someone else has saved. Also returns what they changed, by field."""
    rebased = replace(edit, opened=theirs.text, stamp=theirs.stamp)
    # Changes made in the file itself cannot be carried over field by field.
    if edit.form and _is_made_of_fields(moderation, values["text"], edit.opened):
        with suppress(Rejected):
            before, their_form = lesson_form.read(edit.opened), lesson_form.read(theirs.text)
            mine = edit.form.differences(before)
            if edit.form.has_made_title:
                mine.pop("title", None)
            both = their_form.with_typed(mine)
            carried = _filled_in(moderation, replace(rebased, text=theirs.text, form=both), report)
            return carried, their_form.differences(before)
    return rebased, {}


def _is_made_of_fields(moderation: Moderation, text: str, opened: str) -> bool:
    with suppress(Rejected):
        return text in (opened, lesson_form.write(opened, lesson_form.read(text), moderation.diagnoser.frameworks))
    return False


def preview(moderation: Moderation, edit: Edit, sample: str, language: Language) -> dict[str, Any]:
    """The replay, and the reply to the sample, or else to a case that the lesson matches."""
    result = Replay(None, (edit.problem,)) if edit.problem else replay.replay(moderation, edit.text)
    shown: dict[str, Any] = {"edit": edit, "result": result, "reply": None, "trial": None, "reasoning": ""}
    if not (writeup := result.writeup):
        return shown
    matched = [case.text for case, trial in result.cases if trial.fit is Fit.MATCH]
    trials = replay.trials_of(moderation, writeup)
    diagnosis, trial = trials.on_text(sample[-_SAMPLE_CHARACTERS:].strip() or [*matched, *writeup.examples, ""][0])
    if sample.strip():
        return shown | {"reply": compose(diagnosis), "trial": trial, "reasoning": explain(diagnosis)}
    language = language if language in writeup.cards else next(iter(writeup.cards))
    return shown | {"reply": compose(diagnosis, language) if trial.fit is Fit.MATCH else whole_card(writeup, language)}
