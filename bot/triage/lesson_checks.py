"""What must be mended in a lesson before it is published, and what a moderator should know first."""

from collections.abc import Iterator
from dataclasses import replace

from bot.context import Context
from bot.conversation.problems import Problem, Rejected
from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.writeups.taught_questions import MAX_QUESTIONS, example_questions, topic_of
from bot.lint import CARD_LIMIT, check_behaviour
from bot.markup import shorten
from bot.reading.redaction.cuts import MASK
from bot.reading.redaction.personal import EMAIL_MASK
from bot.replies.card_text import PLACEHOLDER
from bot.replies.compose import whole_card
from bot.triage import lesson_form
from bot.triage.deciding_line import matching
from bot.triage.lesson_form import HOW_TO
from bot.triage.solving_message import MASKED_LINK
from knowledge.lints.safety import unsafe_advice
from knowledge.situations import term_names
from knowledge.writeup import ANY_FRAMEWORK, Writeup


def gaps(text: str) -> list[Problem]:
    """The fields that are still empty, named as the form does and not by their line in the file."""
    try:
        form = lesson_form.read(text)
    except Rejected:
        return []
    needed = {"questions": form.questions} if form.kind == HOW_TO else {"line": form.line}
    return [Rejected(f"teaching.needs_{name}") for name, value in (needed | {"fix": form.fix}).items() if not value]


def problems(writeup: Writeup, diagnoser: Diagnoser) -> Iterator[Problem]:
    """What keeps the lesson from being published, apart from its breadth. `diagnoser` must know it."""
    rules = (*writeup.messages, *writeup.told, *writeup.hints)
    if writeup.draft or not (rules or writeup.kind == HOW_TO):
        yield Rejected("teaching.inert")
    for name in sorted(set(writeup.frameworks) - {ANY_FRAMEWORK, *diagnoser.frameworks}):
        yield Rejected("teaching.unknown_framework", name=shorten(name, 40), names=", ".join(diagnoser.frameworks))
    if writeup.kind == HOW_TO:
        yield from _question_problems(writeup)
    elif writeup.examples and rules:
        first_phrases = [replace(rule, phrases=rule.phrases[:1], patterns=(), absent=()) for rule in rules]
        if not matching(first_phrases, writeup.examples[:1], str):
            yield Rejected("teaching.not_in_line", line=shorten(writeup.examples[0], 120))
    for problem in check_behaviour(replace(writeup, examples=()), diagnoser):
        yield Rejected("teaching.near_miss_matches", message=shorten(problem.message, 300))
    for language in writeup.cards:
        if (excess := len(whole_card(writeup, language).markdown()) - CARD_LIMIT) > 0:
            yield Rejected("teaching.too_long_to_send", excess=excess)


def _question_problems(writeup: Writeup) -> Iterator[Problem]:
    if len({*writeup.symptoms, *writeup.examples}) > MAX_QUESTIONS:
        yield Rejected("teaching.too_many_questions", limit=MAX_QUESTIONS)
    for question in example_questions(writeup):
        if topic_of(question) in ("", "help"):
            yield Rejected("teaching.empty_question", question=shorten(question, 80))


def warnings(writeup: Writeup, diagnoser: Diagnoser) -> Iterator[Problem]:
    """What may be meant, and should be seen before it is published."""
    phrases = " ".join(phrase.source for rule in writeup.messages for phrase in rule.phrases)
    for card in writeup.cards.values():
        text = "\n".join([card.title, card.cause, card.affects, card.check, *(fix.text for fix in card.fixes)])
        for words, url in dict.fromkeys(MASKED_LINK.findall(text)):
            if url and words != url:
                yield Problem("teaching.masked_link", words=shorten(words, 60), url=shorten(url, 200))
        if masks := [mask for mask in (MASK, EMAIL_MASK) if mask in text]:
            yield Problem("teaching.masked_value", mask=masks[0])
        for name in sorted(set(PLACEHOLDER.findall(text)) - {*PLACEHOLDER.findall(phrases), *term_names()}):
            yield Problem("teaching.unfilled", name=f"{{{{{name}}}}}")
        if any(unsafe_advice(card)):
            yield Problem("teaching.unsafe")
    if writeup.id in diagnoser.muted:
        yield Problem("teaching.is_muted")
    elif writeup.examples and all(len(rule.phrases) == 1 for rule in writeup.messages):
        diagnosis = diagnoser.diagnose(writeup.examples[0], Context(addressed=True))
        offered, root = diagnosis.offered, diagnosis.report.root
        if root and root.is_wrapper:
            yield Problem("teaching.only_a_wrapper")
        if offered and offered[0].id != writeup.id:
            yield Problem("teaching.loses_to", name=offered[0].id)
