"""What the bot says to a diagnosis."""

from dataclasses import replace

from bot.conversation.case import Case
from bot.diagnosis.result import Diagnosis, Verdict
from bot.dialogue import answers, wording
from bot.dialogue.asking import next_questions
from bot.dialogue.context import DialogueContext
from bot.dialogue.fingerprint import fingerprint
from bot.dialogue.offers import reasons_for
from bot.dialogue.transitions import MAX_FIXES, without_offer, without_questions
from bot.markup import shorten
from bot.reading.facts import Origin


def respond(case: Case, diagnosis: Diagnosis, context: DialogueContext) -> Case:
    """Stores the diagnosis in the case, and words the reply unless the bot should keep silent."""
    case = _with_report(case, diagnosis)
    if case.is_closed or case.handling.is_bot_silent or case.feedback.failed_fixes >= MAX_FIXES:
        return case
    case = _with_offers(case, diagnosis, context.channel.mode)
    if not _should_speak(case, context.channel.mode):
        return without_questions(case)
    questions, rounds = next_questions(case, diagnosis, context)
    asked = tuple(question.field for question in questions)
    case = replace(case, questions=replace(case.questions, asked=asked, rounds=rounds))
    answer = wording.diagnosed(case, replace(diagnosis, questions=questions))
    if context.channel.mode != "draft" or answer == case.reply.shown:
        return replace(case, reply=replace(case.reply, shown=answer, held=None))
    held = replace(case, reply=replace(case.reply, held=answer))
    return without_offer(case) if held.stamp == case.reply.discarded else held


def _with_report(case: Case, diagnosis: Diagnosis) -> Case:
    report = diagnosis.report
    error = report.root.text if report.root else ""
    cause = diagnosis.offered[0].id if diagnosis.verdict is Verdict.KNOWN else None
    summary = replace(
        case.diagnosis,
        environment=answers.facts_of(report.environment, Origin.DEFAULT),
        error=shorten(error, 1000),
        fingerprint=fingerprint(report, cause, f"{case.place.key} {case.parts[0].id if case.parts else case.id}"),
        headline=shorten(" ".join((error or report.prose or report.text)[:1000].split()), 200),
    )
    # An English log pasted later must not switch a Chinese conversation to English.
    return replace(case, diagnosis=summary, language=case.language if case.reply.shown else report.language)


def _with_offers(case: Case, diagnosis: Diagnosis, mode: str) -> Case:
    verdict, leads = diagnosis.verdict, diagnosis.leads_with_quotations
    quoted = tuple(related.quotation.id for related in diagnosis.quoted if not related.quotation.is_unanswered)
    if verdict is Verdict.CHAT:
        # A how-to question is no report, but in a help channel an earlier answer to it is worth giving.
        verdict, quoted, leads = (Verdict.UNKNOWN, quoted, True) if leads and mode != "watch" else (verdict, (), False)
    offered = tuple(match.id for match in diagnosis.offered)
    summary = replace(case.diagnosis, verdict=verdict, offered=offered, quoted=quoted, leads_with_quotations=leads)
    reasons = reasons_for(summary.leading, diagnosis, case.language)
    return replace(case, diagnosis=replace(summary, reasons=reasons, chosen_by=""))


def _should_speak(case: Case, mode: str) -> bool:
    if case.diagnosis.verdict is Verdict.CHAT:
        return False
    if case.opening.is_addressed or case.reply.shown or mode in ("help", "draft"):
        return True
    return mode == "watch" and bool(case.diagnosis.leading)
