"""The body of a case's reply."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.clock import DAY, HOUR, MINUTE
from bot.conversation.case import Case, Unread
from bot.diagnosis.quotation import Quotation
from bot.diagnosis.result import Diagnosis
from bot.dialogue.answers import is_yes_or_no
from bot.locales import catalogue, say
from bot.markup import code, fence, shorten
from bot.reading.facts import Origin
from bot.replies.answer import Answer, Section
from bot.replies.compose import compose, compose_card
from bot.replies.quotations import compose_quotation
from knowledge.writeup import Language, Writeup

SHOWN_FACTS = (
    *("project", "project_version", "framework", "framework_version"),
    *("python", "os", "gpu", "cuda", "cudnn", "driver"),
)


def escape(text: str) -> str:
    """Escapes plain text of ours or a moderator's, such as a title, for Markdown."""
    return re.sub(r"([\\`*_~|\[\]<>])", r"\\\1", text)


def plain(key: str, language: Language, /, **values: object) -> Answer:
    """An answer that is one text from the catalogue."""
    return Answer("", (Section("", say(key, language, **values)),))


def duration(seconds: float | None, language: Language) -> str:
    """A time span in its largest fitting unit."""
    if seconds is None:
        return "–"
    unit, size = (
        ("days", DAY) if seconds >= 2 * DAY else ("hours", HOUR) if seconds >= 2 * HOUR else ("minutes", MINUTE)
    )
    return say(f"triage.{unit}", language, count=int(seconds // size) or "<1")


def field_label(name: str, language: Language) -> str:
    """A fact's name as people read it."""
    if f"field_{name}" in catalogue("conversation"):
        return say(f"conversation.field_{name}", language)
    return say("conversation.field_other", language, name=name.removeprefix("packages.")[:30])


def facts_line(facts: Mapping[str, str], language: Language) -> str:
    """The main facts, or with none of those, the first few packages."""
    names = [name for name in SHOWN_FACTS if name in facts] or [one for one in facts if one.startswith("packages.")][:5]
    return " · ".join(f"{field_label(name, language)} {code(facts[name], 40)}" for name in names)


def question_label(case: Case, question: str) -> str:
    """Empty unless a Yes or No button would leave in doubt which question it answers."""
    if len(case.questions.asked) < 2 or not any(map(is_yes_or_no, case.questions.asked)):
        return ""
    return say("conversation.question_label", case.language, number=case.questions.asked.index(question) + 1)


def unread_lines(files: Iterable[Unread], language: Language) -> str:
    """Why the first files of a message gave no text."""
    return "\n".join(shorten(one[language], 300) for one in list(files)[:2])


def diagnosed(case: Case, diagnosis: Diagnosis) -> Answer:
    """The diagnosis, with what the bot went by, so that a misreading can be corrected."""
    language, report = case.language, diagnosis.report
    questions = tuple(
        replace(one, text={language: question_label(case, one.field) + one.text[language]})
        for one in diagnosis.questions
    )
    answer = compose(replace(diagnosis, questions=questions), language)
    before, after = [], []
    if case.feedback.failed_fixes and case.diagnosis.leading:
        before.append(Section("", say("conversation.next_candidate", language)))
    if pictures := [part.attached for part in case.own_parts if part.has_screenshot]:
        evidence = [line for match in diagnosis.offered[:1] for line in match.evidence[:1]]
        lines = [*evidence, case.diagnosis.error, *reversed(pictures[-1].strip().splitlines())]
        read = next((line for line in lines if line and any(_holds(text, line) for text in pictures)), "")
        after.append(Section(say("conversation.from_screenshot", language), fence(read, 200)))
    saved = {name: fact.value for name, fact in report.environment.facts.items() if fact.origin is Origin.SAVED}
    if line := facts_line(saved, language):
        after.append(Section("", say("conversation.used_saved", language, facts=line)))
    if unread := unread_lines(case.own_parts[-1].unread if case.own_parts else (), language):
        after.append(Section("", unread))
    return replace(answer, sections=(*before, *answer.sections, *after))


def _holds(text: str, line: str) -> bool:
    return "".join(line.split())[:30] in "".join(text.split())


def chosen(writeup: Writeup, language: Language) -> Answer:
    """A writeup that a moderator sends."""
    card = compose_card(writeup, language)
    return replace(card, sections=(Section("", say("conversation.chosen", language)), *card.sections))


def chosen_quotation(quotation: Quotation, language: Language) -> Answer:
    """A learned entry that a moderator sends."""
    return Answer("", (Section("", say("learning.chosen", language)), *compose_quotation(quotation, language).sections))


def as_correction(answer: Answer, language: Language) -> Answer:
    """The answer, saying that it takes the place of one that the author got before."""
    return replace(answer, sections=(Section("", say("teaching.corrected", language)), *answer.sections))


def exhausted(case: Case) -> Answer:
    """The reply once no fix is left to offer."""
    error = (Section("", fence(case.diagnosis.error, 200)),) if case.diagnosis.error else ()
    return Answer(say("conversation.exhausted", case.language), error)


def withdrawn(language: Language) -> Answer:
    """What replaces an answer that was withdrawn."""
    return plain("conversation.withdrawn", language)
