"""Reads a member's next message, and finds the answer to a question about the fix. Both use the encoder."""

from dataclasses import replace

from bot.casework.runtime import Runtime
from bot.conversation.case import Case, Part
from bot.conversation.case_events import Said
from bot.conversation.meanings import EXPLAINING
from bot.dialogue import answers
from bot.dialogue.step import audience_of
from bot.dialogue.understanding import understood
from bot.followups.lookups import lookup_for
from bot.followups.passages import passage_for
from bot.reading.report import Report
from bot.replies.answer import Answer
from bot.replies.quotations import compose_quotation
from bot.storage.transaction import Transaction

QUOTATION_NEEDS = 0.55
"""The chance of helping from which a learned entry answers a question, as for one asked outside a case."""


def read(
    runtime: Runtime,
    transaction: Transaction,
    case: Case,
    part: Part,
    report: Report,
    *,
    is_addressed: bool = True,
    is_to_member: bool = False,
) -> Said:
    """What the author's new message means for the case. Call it in a read-only transaction."""
    reader = runtime.diagnosers.shared.in_community(case.community).reader.environment
    said = replace(answers.read_message(case, part, reader), is_to_member=is_to_member)
    meanings = runtime.followups.classify(part.text, has_files=bool(part.attached))
    said = understood(case, said, meanings, report, reader, is_addressed=is_addressed)
    if said.action in EXPLAINING and not case.handling.is_bot_silent:
        return replace(said, explanation=_explanation(runtime, transaction, case, report))
    return said


def _explanation(runtime: Runtime, transaction: Transaction, case: Case, question: Report) -> Answer | None:
    """A learned entry, a command or a passage of the offered writeups, unless the author has had it already."""
    if not runtime.channel(transaction.session, case.place).allows_remarks:
        return None
    diagnoser = runtime.diagnosers.of(transaction.session, case.community)
    seen = case.feedback.rejected.union(case.diagnosis.quoted, diagnoser.muted)
    context = replace(audience_of(case.place, case.community), rejected=seen)
    hits = runtime.learned.find(question, context, lambda text: diagnoser.embed([text])[0])
    found: list[Answer | None] = [
        compose_quotation(hit.quotation, case.language)
        for hit in sorted(hits, key=lambda hit: -hit.confidence)
        if hit.confidence >= QUOTATION_NEEDS and not hit.quotation.is_unanswered
    ]
    offered = [diagnoser.writeups[name] for name in case.diagnosis.offered if name in diagnoser.writeups]
    found += [lookup_for(question.text, case.language), passage_for(question.text, offered, case, diagnoser.encoder)]
    return next((answer for answer in found if answer and answers.stamp_of(answer) not in case.reply.explained), None)
