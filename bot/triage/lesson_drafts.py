"""Fills in a lesson from a case or a learned thread, and completes what a moderator typed into its form."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.conversation.case import Case, Status
from bot.conversation.problems import NotFound, Rejected
from bot.diagnosis.quotation import Quotation
from bot.diagnosis.result import Verdict
from bot.diagnosis.writeups.taught_questions import topic_of
from bot.dialogue import wording
from bot.dialogue.answers import facts_of
from bot.learning import documents
from bot.learning.words import words_of
from bot.locales import say
from bot.markup import shorten
from bot.reading.report import Report
from bot.replies.quoted_text import with_markers_worded
from bot.storage import cases, entry_queries
from bot.storage.tables import CaseRow
from bot.triage import breadth, deciding_line, lesson_form, lesson_text, solving_message
from bot.triage.access import Moderation
from bot.triage.breadth import Breadth
from bot.triage.lesson_form import HOW_TO, LessonForm
from knowledge.rules import Rule
from knowledge.threads.passages import split_passages
from knowledge.threads.thread import Thread
from knowledge.writeup import ANY_FRAMEWORK, Language

RECENT_CASES = 2000
_LONGEST_QUESTION = 200
_FEWEST_WORDS = 2
_OPENS_A_QUESTION = re.compile(r"(?i)(?:how|what|where|which|can|is there)\b|如何|怎么|怎样|请问")
_REPORTS_COMPARED = 100


def report_of(moderation: Moderation, case_id: int | None) -> Report | None:
    """The report that a lesson was taught from, if its case is still stored."""
    case = cases.get(moderation.session, case_id)
    return moderation.diagnoser.reader.read(case.text) if case and case.community == moderation.community else None


def recent_cases(moderation: Moderation) -> list[Case]:
    """The community's latest cases, newest first."""
    return cases.find(moderation.session, CaseRow.community == moderation.community, limit=RECENT_CASES, lock=False)


def with_same_error(stored: Sequence[Case], line: str) -> list[Case]:
    """The cases that show this line, or one that differs only in its names, paths and numbers."""
    rule = deciding_line.as_rule(deciding_line.without_names(line))
    return deciding_line.matching([rule], stored, lambda case: case.text) if rule else []


def _signature(moderation: Moderation, line: str, alike: Sequence[Case], own_id: str) -> str:
    def has_other_cause(case: Case) -> bool:
        return case.diagnosis.verdict is Verdict.KNOWN and case.diagnosis.offered[:1] not in ((), (own_id,))

    reports = [case.text for case in alike if not has_other_cause(case)][:_REPORTS_COMPARED]

    def reach(rule: Rule | None) -> Breadth:
        return breadth.measure([rule] if rule else [], moderation.diagnoser, own_id)

    signature = deciding_line.generalised(line, reports, lambda rule: bool(reach(rule).overlaps))
    if reach(deciding_line.as_rule(signature)).is_too_broad:
        return deciding_line.literal(deciding_line.with_file_names(line))
    return signature


def from_case(moderation: Moderation, case: Case) -> str:
    """A lesson for the case's error or question, with the answer that was given there or to the same error."""
    report = moderation.diagnoser.reader.read(case.text)
    text, group = _for_report(moderation, report, case.language, case.diagnosis.environment)
    others = sorted(group, key=lambda other: other.status is not Status.SOLVED)
    return with_answer(text, next(filter(None, map(solving_message.answer_in, [case, *others])), ""))


def from_thread(moderation: Moderation, entry_id: str) -> str:
    """A lesson for a learned thread's question, with its answer. Raises NotFound, or Rejected if it has no answer."""
    quotations = moderation.runtime.learned.of_community([entry_id], moderation.community)
    if not quotations or entry_id not in (questions := thread_questions(moderation, [entry_id])):
        raise NotFound("learning.no_such_entry")
    report = moderation.diagnoser.reader.read(questions[entry_id])
    text, _ = _for_report(moderation, report, report.language, facts_of(report.environment))
    return with_quotation(text, quotations[0])


def thread_questions(moderation: Moderation, entry_ids: Sequence[str]) -> dict[str, str]:
    """By id, the title and opening post of each entry that is a thread."""
    stored = entry_queries.documents_by_key(moderation.session, entry_ids, moderation.community)
    loaded = {entry_id: documents.from_json(text) for entry_id, text in stored.items()}
    return {key: f"{one.title}\n{one.question.text}" for key, one in loaded.items() if isinstance(one, Thread)}


def _for_report(
    moderation: Moderation, report: Report, language: Language, facts: Mapping[str, str]
) -> tuple[str, list[Case]]:
    """The lesson without its answer, and the cases that its signature matches."""
    text, frameworks = lesson_text.blank(language), moderation.diagnoser.frameworks
    if not (line := deciding_line.likeliest(report)):
        return lesson_form.write(text, LessonForm(kind=HOW_TO, questions=_question(report)), frameworks), []
    alike = with_same_error(recent_cases(moderation), line)
    signature = _signature(moderation, line, alike, "")
    rule = deciding_line.as_rule(signature)
    group = deciding_line.matching([rule], alike, lambda case: case.text) if rule else []
    seen = {facts.get("framework"), *(case.framework for case in group)} & frameworks.keys()
    form = LessonForm(",".join(sorted(map(str, seen))) or ANY_FRAMEWORK, line=line, signature=signature)
    text = lesson_form.write(text, form, frameworks)
    if environment := wording.facts_line(facts, language):
        text = lesson_text.put(text, "affects", say("teaching.seen_with", language, facts=environment))
    return text, group


def _question(report: Report) -> str:
    sentences = [passage for passage in split_passages(report.prose or report.text) if not passage.is_code]
    # "Any ideas?" and "Hello all" do not say what is asked.
    telling = [passage for passage in sentences[:4] if len(words_of(topic_of(passage.text))) >= _FEWEST_WORDS]
    asking = [passage for passage in telling if _OPENS_A_QUESTION.match(passage.text)]
    return shorten((asking or telling or sentences)[0].text, _LONGEST_QUESTION) if sentences else ""


def with_answer(text: str, message: str) -> str:
    """The lesson with the cause and the fix that someone's message gives."""
    cause, fix = solving_message.cause_and_fix(message)
    text = lesson_text.put(text, "cause", cause) if cause else text
    return lesson_text.put(text, "fix", fix) if fix else text


def with_quotation(text: str, quotation: Quotation) -> str:
    """The lesson with a learned entry as its answer and its source."""
    if not quotation.quote or quotation.is_unanswered:
        raise Rejected("teaching.thread_unanswered")
    answer = with_markers_worded(quotation.quote, lesson_text.language_of(text))
    return lesson_text.with_source(with_answer(text, answer), quotation.url)


def filled_in(moderation: Moderation, text: str, form: LessonForm, report: Report | None) -> str:
    """The file for a form that was made from `text`. `report` is the case's, if the lesson has one.

    A new deciding line gets its signature, unless one was typed with it. Raises Rejected for a mistyped limit.
    """
    before, diagnoser = lesson_form.read(text), moderation.diagnoser
    if before.has_made_title and form.title == before.title:
        form = replace(form, title="")
    if form.kind == HOW_TO:
        questions = form.questions or (_question(report) if report else "")
        return lesson_form.write(text, replace(form, questions=questions), diagnoser.frameworks)
    if before.kind == HOW_TO and not form.line and report:
        form = replace(form, line=deciding_line.likeliest(report))
    if form.line != before.line and "\n" in form.line:
        report = diagnoser.reader.read(form.line)
        form = replace(form, line=deciding_line.likeliest(report) or "".join(deciding_line.other_lines(report)[-1:]))
    if form.line and (not form.signature or (form.line != before.line and form.signature == before.signature)):
        alike = with_same_error(recent_cases(moderation), form.line)
        form = replace(form, signature=_signature(moderation, form.line, alike, lesson_text.id_of(text)))
    form = replace(form, line=form.line or re.sub(r"\{\{\w+\}\}|\.\.\.", "x", form.signature.partition("\n")[0]))
    text = lesson_form.write(text, form, diagnoser.frameworks)
    if form.line != before.line and report and report.root and report.root.text[:80] not in form.line:
        # A line above the error decides only where an example shows that this error follows it.
        error = shorten(report.root.text, deciding_line.LONGEST_LINE)
        text = lesson_text.with_fields(
            text, examples=lesson_form.with_also([form.line, f"{form.line}\n{error}"], form.also)
        )
    return text
