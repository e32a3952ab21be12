"""Reads what people type in answer to a question: "3060", "win10, 3.8", "yes", "不知道"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from bot.conversation.case import CONFIRM, Case, Part
from bot.conversation.case_events import Answers, Said
from bot.conversation.events import digest
from bot.locales import say_in_all
from bot.reading.environment import EnvironmentReader
from bot.reading.environment.packages import COMMON_PACKAGES
from bot.reading.facts import Environment, Origin
from bot.reading.frames import installed_packages
from bot.replies.answer import Answer
from knowledge.phrases import squash

FREE_TEXT = ("log", "steps", "code", "expected")
YES_OR_NO = ("has_gpu", "non_ascii_path")
LONGEST_BARE_ANSWER = 120
_LONGEST_NUMBERED = 400
_NUMBER = r"(?:第\s*([1-3一二三])\s*[问题][:：]?|[Qq(（]?([1-3])(?:\.(?!\d)|[:：)）、]))\s*"
_NUMBERED = re.compile(rf"{_NUMBER}(.+)")
_BEFORE_NUMBER = re.compile(rf"(?<![A-Za-z\d.(（第+-])(?<!第 )(?={_NUMBER}\S)")
_SEPARATOR = re.compile(r"[\n,;，；。]|(?<!^[1-3])、|(?<=\d)\s+(?=\d+\.\d)")
_NAME_WITH_VERSION = re.compile(r"([a-z][\w-]*+)(?: version| is|[ :=v版本是为的]){0,5}\d+\.\d", re.ASCII)
_ERRORS_PACKAGE = re.compile(r"^([a-z]\w*)\.[\w.]+:")
# Which question a bare version most likely answers, when several are open.
_LOOKS_LIKE = {
    "python": re.compile(r"3\.([6-9]|1\d)(\.\d+)?"),
    "cuda": re.compile(r"1[0-3]\.\d(\.\d+)?"),
    "cudnn": re.compile(r"[7-9]\.\d+(\.\d+)*"),
    "driver": re.compile(r"[3-6]\d\d\.\d+(\.\d+)?"),
}


@cache
def _phrases(meaning: str) -> frozenset[str]:
    return frozenset(map(squash, "|".join(say_in_all(f"conversation.words_{meaning}").values()).split("|")))


def means(meaning: str, text: str) -> bool:
    """Whether the whole text is a stock phrase for yes, no, unknown, greeting or thanks."""
    if len(text) > 60 or text.rstrip().endswith(("?", "？")):
        return False
    clauses = {squash(one) for one in re.split(r"[,.!，。！]", text)} - {""}
    wanted = _phrases(meaning)
    return squash(text) in wanted or (bool(clauses & wanted) and clauses <= wanted | _phrases("thanks"))


def is_yes_or_no(question: str) -> bool:
    """Whether the question is answered with yes or no."""
    return question.startswith(CONFIRM) or question in YES_OR_NO


def facts_of(environment: Environment, at_least: Origin = Origin.INFERRED) -> dict[str, str]:
    """The facts and package versions that are known at least that well, by name."""
    packages = {f"packages.{name}": fact for name, fact in environment.packages.items()}
    return {name: fact.value for name, fact in {**environment.facts, **packages}.items() if fact.origin >= at_least}


def read_field(question: str, text: str, reader: EnvironmentReader) -> Answers:
    """Reads the answer to one question."""
    if means("unknown", text):
        return Answers(unknown=frozenset({question}))
    if is_yes_or_no(question) and (means("yes", text) or means("no", text)):
        return Answers({question: "true" if means("yes", text) else "false"})
    value = None if question in FREE_TEXT or question.startswith(CONFIRM) else reader.read_answer(question, text)
    return Answers({question: value} if value else {})


def read_reply(asked: Sequence[str], text: str, reader: EnvironmentReader) -> Answers:
    """Reads what a message says to the open questions."""
    if means("unknown", text):
        return Answers(unknown=frozenset(asked))
    stated = facts_of(reader.read(text), Origin.STATED)
    values = {question: stated[question] for question in asked if question in stated}
    unknown: frozenset[str] = frozenset()
    if len(text) > (_LONGEST_NUMBERED if _NUMBERED.match(text) else LONGEST_BARE_ANSWER):
        return Answers(values)
    pieces = (piece.strip() for item in _BEFORE_NUMBER.sub("\n", text).split("\n") for piece in _SEPARATOR.split(item))
    for piece in filter(None, pieces):
        still_open = [one for one in asked if one not in values and one not in unknown]
        numbered = _NUMBERED.fullmatch(piece)
        if numbered and (index := "123一二三".index(numbered[1] or numbered[2]) % 3) < len(asked):
            still_open, piece = [asked[index]], numbered[3]
        elif facts_of(reader.read(piece), Origin.STATED).keys() - set(still_open):
            continue  # "python 3.8" is no answer to which CUDA
        for question in sorted(still_open, key=lambda one: not _looks_like(one, piece)):
            answer = read_field(question, piece, reader)
            if answer.values or answer.unknown:
                values, unknown = {**values, **answer.values}, unknown | answer.unknown
                break
    return Answers(values, unknown)


def _looks_like(question: str, text: str) -> bool:
    return question in _LOOKS_LIKE and bool(_LOOKS_LIKE[question].fullmatch(text))


def read_message(case: Case, part: Part, reader: EnvironmentReader) -> Said:
    """Reads the author's message for answers to the open questions."""
    if not case.reply.shown or not case.parts or part.id == case.parts[0].id:
        return Said(part)
    questions = case.questions
    reply = read_reply(questions.asked, part.whole, reader)
    settled = questions.skipped.union(questions.answered)
    values = {name: value for name, value in reply.values.items() if name not in settled}
    if any(earlier.id == part.id for earlier in case.parts):  # an edit replaces what the message answered
        stated = facts_of(reader.read(part.whole), Origin.STATED)
        values |= {name: value for name, value in stated.items() if name in questions.answered}
    is_long = part.attached or len(part.text) > LONGEST_BARE_ANSWER
    unknown = frozenset(FREE_TEXT).intersection(questions.asked) if is_long else reply.unknown - settled
    if "framework" in questions.asked and "framework" not in values and _names_own_package(case, part.text):
        unknown |= {"framework"}
    return Said(part, answers=Answers(values, unknown))


def _names_own_package(case: Case, text: str) -> bool:
    """Someone who is asked for the framework and names the package that failed has answered, though not with ours."""
    if len(text) > LONGEST_BARE_ANSWER:
        return False
    failed = installed_packages(case.text).union(_ERRORS_PACKAGE.findall(case.diagnosis.error))
    named = {text.strip().lower(), *_NAME_WITH_VERSION.findall(text.lower())}.difference(COMMON_PACKAGES)
    return any(name.replace("-", "_") in failed for name in named)


def stamp_of(answer: Answer) -> str:
    """A short hash of an answer's text."""
    return digest(answer.markdown(), length=8)


def with_answers(case: Case, answers: Answers) -> Case:
    """Stores the answers in the case."""
    judged = {name.removeprefix(CONFIRM): value for name, value in answers.values.items() if name.startswith(CONFIRM)}
    facts = {name: value for name, value in answers.values.items() if not name.startswith(CONFIRM)}
    questions = replace(
        case.questions,
        answered={**case.questions.answered, **facts},
        skipped=case.questions.skipped | answers.unknown | {CONFIRM + name for name in judged},
    )
    feedback = replace(
        case.feedback,
        confirmed=case.feedback.confirmed | {name for name, value in judged.items() if value == "true"},
        rejected=case.feedback.rejected | {name for name, value in judged.items() if value != "true"},
    )
    return replace(case, questions=questions, feedback=feedback)
