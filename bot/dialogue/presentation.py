"""A case as its author sees it: the reply, its buttons, its form and its tag."""

from dataclasses import replace

from bot.conversation.case import CLOSED, CONFIRM, NEEDS_MODERATOR, Case, Status
from bot.conversation.events import Person, digest
from bot.conversation.replies import FORM_PREFIX, Button, Field, Form, Reply, Tag, Tone
from bot.diagnosis.result import Verdict
from bot.dialogue import answers, wording
from bot.dialogue.context import DialogueContext
from bot.locales import say
from bot.markup import code
from bot.replies.answer import Answer, Section
from knowledge.writeup import Language

SYSTEMS = {"windows": "Windows", "linux": "Linux", "macos": "macOS"}
_ROW_LENGTH = 5
_CHOICE_ROWS = 3
_PROJECT_BUTTONS = 2


def button(key: str, language: Language, *data: object, is_primary: bool = False) -> Button:
    """A button with the label `key`, whose data is the other arguments joined by colons."""
    return Button(say(key, language), ":".join(map(str, data)), is_primary=is_primary)


def question_stamp(question: str) -> str:
    """A short name for the question, to go in a button or a form."""
    return digest(question, length=8)


def choices(question: str, context: DialogueContext, language: Language) -> dict[str, str]:
    """Labels by value, for a question with few possible answers."""
    if answers.is_yes_or_no(question):
        return {"true": say("conversation.button_yes", language), "false": say("conversation.button_no", language)}
    if question == "framework":
        projects = [entry for entry in context.frameworks.values() if entry.is_project][:_PROJECT_BUTTONS]
        frameworks = [entry for entry in context.frameworks.values() if not entry.is_project]
        return {entry.id: entry.name[:80] for entry in (*projects, *frameworks) if len(entry.id) <= 30}
    return SYSTEMS if question == "os" else {}


def reply_for(case: Case, context: DialogueContext) -> Reply | None:
    """The reply as it should now stand, or None if the bot has said nothing."""
    if case.reply.shown is None:
        return None
    reminder = say("learning.reminder", case.language) if context.channel.learns and not case.is_closed else ""
    line = f"{_status_line(case, context)}\n{reminder}".strip()
    answer: Answer = (
        replace(case.reply.shown, sections=(*case.reply.shown.sections, Section("", line)))
        if line
        else case.reply.shown
    )
    if case.is_closed:
        tone = Tone.SURE if case.status is Status.SOLVED else Tone.PLAIN
        return Reply(answer, ((button("conversation.button_reopen", case.language, "reopen", case.id),),), tone)
    rows = [*_question_rows(case, context), _feedback_row(case, context)]
    is_sure = case.diagnosis.verdict is Verdict.KNOWN and not case.reply.held
    return Reply(answer, tuple(row for row in rows if row), Tone.SURE if is_sure else Tone.UNSURE)


def _status_line(case: Case, context: DialogueContext) -> str:
    status = case.status
    if status in CLOSED:
        return f"{say(f'conversation.closed_{status}', case.language)} {case.handling.closing_note}".strip()
    if status is Status.UNANSWERED and case.handling.is_bot_silent:
        return ""
    if status in (Status.UNANSWERED, Status.FIX_FAILED, Status.WANTS_HUMAN):
        if not context.has_moderators:
            return say("conversation.no_moderators", case.language)
        return say("conversation.handed_over", case.language, number=case.id)
    return say("conversation.how_to_answer", case.language) if status is Status.WAITING else ""


def _question_rows(case: Case, context: DialogueContext) -> list[tuple[Button, ...]]:
    if not case.questions.asked or case.reply.held:
        return []
    rows = []
    for question in case.questions.asked:
        which = wording.question_label(case, question) if answers.is_yes_or_no(question) else ""
        rows.append(
            tuple(
                Button(which + label, f"pick:{case.id}:{question_stamp(question)}:{value}")
                for value, label in choices(question, context, case.language).items()
            )
        )
    # The rows that other questions leave free take the choices that do not fit into one.
    room = _ROW_LENGTH * (1 + _CHOICE_ROWS - sum(map(bool, rows)))
    split = [row[at : at + _ROW_LENGTH] for row in rows for at in range(0, min(len(row), room), _ROW_LENGTH)]
    fill_in = button("conversation.button_answer", case.language, FORM_PREFIX + "answer", case.id, is_primary=True)
    skip = button("conversation.button_unknown", case.language, "skip", case.id, digest(case.questions.asked, length=8))
    return [*split, (skip,) if all(rows) else (fill_in, skip)]


def _feedback_row(case: Case, context: DialogueContext) -> tuple[Button, ...]:
    language = case.language
    row = [button("conversation.button_solved", language, "solved", case.id, is_primary=not case.questions.asked)]
    if case.diagnosis.leading and not case.reply.held:
        row.append(button("conversation.button_no_help", language, "nohelp", case.id, case.stamp))
    if not (case.status is Status.WANTS_HUMAN and context.has_moderators):
        row.append(button("conversation.button_human", language, "human", case.id))
    writeup_id = case.diagnosis.offered[0] if case.diagnosis.offered and not case.reply.held else None
    if context.public_url and writeup_id in context.public_writeups:
        url = f"{context.public_url.rstrip('/')}/kb/{writeup_id}"
        row.append(Button(say("conversation.button_more", language), url=url))
    return tuple(row)


def answer_form(case: Case) -> Form:
    """The form with a field for each open question."""
    fields = [
        Field(question_stamp(question), wording.field_label(question, case.language))
        for question in case.questions.asked
        if question not in answers.FREE_TEXT and not question.startswith(CONFIRM)
    ]
    fields.append(Field("text", say("conversation.form_output", case.language), is_long=True))
    title, files = say("conversation.form_answer", case.language), say("conversation.form_files", case.language)
    return Form(f"answer:{case.id}", title, tuple(fields), files)


def tag_for(case: Case) -> Tag | None:
    """The tag that the forum post should have, if any."""
    status = case.status
    if status is Status.QUIET or (case.reply.shown is None and not case.is_closed):
        return None
    if status in CLOSED:
        return Tag.SOLVED if status is Status.SOLVED else Tag.CLOSED
    if status in NEEDS_MODERATOR:
        return Tag.NEEDS_HUMAN
    return Tag.WAITING if status is Status.WAITING else Tag.ANSWERED


def leak_warning(secrets: tuple[str, ...], language: Language, person: Person) -> Reply:
    """Tells someone which kinds of secret they pasted."""
    kinds = ", ".join(code(kind) for kind in secrets[:5])
    return Reply(wording.plain("conversation.leak", language, kinds=kinds), tone=Tone.WARNING, mention=person)
