"""What each event changes in a case before any diagnosis, and whether one must follow."""

from dataclasses import replace
from typing import assert_never

from bot.conversation import case_events as events
from bot.conversation.case import Case, Part, Role, Status
from bot.conversation.meanings import CLOSING, Action, Meaning
from bot.diagnosis.result import Verdict
from bot.dialogue import wording
from bot.dialogue.answers import stamp_of, with_answers

MAX_FIXES = 3
"""How many answers may fail before only a human is offered."""
MAX_PARTS = 60
MAX_CASE_TEXT = 200_000


def record(case: Case, event: events.CaseEvent, now: float) -> tuple[Case, bool]:
    """Returns the case after the event, and whether it must now be diagnosed."""
    case = replace(case, updated_at=now)
    match event:
        case events.Said(part) if part.role is Role.AUTHOR:
            return _author_said(case, event)
        case events.Said(part):
            case = _with_part(case, part)
            return _moderator_answered(case) if part.role is Role.MODERATOR else case, False
        case events.MessagesDeleted(message_ids):
            return replace(case, parts=tuple(part for part in case.parts if part.id not in message_ids)), True
        case events.Answered(answers, said):
            case = with_answers(case, answers)
            if case.handling.is_asked and case.status is Status.HELPED and not said:
                case = replace(case, status=Status.UNANSWERED)
            case = _asked(case, False)
            return _author_said(case, said) if said else (case, True)
        case events.DidNotHelp():
            return _fix_failed(case)
        case events.WantsHuman():
            return replace(_reopened(case), status=Status.WANTS_HUMAN), False
        case events.Closed(outcome, note, is_by_other):
            return _closed(case, outcome, note, is_by_other), False
        case events.SolutionMarked(part, note, is_by_other):
            case = _closed(_with_part(case, part) if part else case, Status.SOLVED, note, is_by_other)
            return replace(case, handling=replace(case.handling, solution=part.id if part else None)), False
        case events.Reopened(diagnoses_again):
            return _reopened(case), diagnoses_again
        case events.DiagnosisRequested():
            return _reopened(_addressed(replace(case, reply=replace(case.reply, undelivered="")))), True
        case events.LessonPublished(writeup_id, is_correction):
            rejected = case.feedback.rejected - {writeup_id} if is_correction else case.feedback.rejected
            return _restarted(replace(case, feedback=replace(case.feedback, rejected=rejected))), True
        case events.LessonRolledBack():
            return _withdrawn(case), True
        case events.WriteupChosen(writeup, moderator):
            case = _moderator_answered(case)
            reply = replace(case.reply, shown=wording.chosen(writeup, case.language))
            diagnosis = replace(case.diagnosis.offering(writeup.id), verdict=Verdict.KNOWN, chosen_by=moderator)
            return replace(case, reply=reply, diagnosis=diagnosis), False
        case events.QuotationChosen(quotation, moderator):
            case = _moderator_answered(case)
            reply = replace(case.reply, shown=wording.chosen_quotation(quotation, case.language))
            diagnosis = replace(
                case.diagnosis.offering(), verdict=Verdict.UNKNOWN, quoted=(quotation.id,), leads_with_quotations=True
            )
            return replace(case, reply=reply, diagnosis=replace(diagnosis, chosen_by=moderator)), False
        case events.Retracted(stamp):
            return _retracted(case, stamp), False
        case events.VersionsRequested():
            return _asked(case, True), False
        case events.Reviewed(True):
            return replace(case, reply=replace(case.reply, shown=case.reply.held or case.reply.shown, held=None)), False
        case events.Reviewed():
            return without_offer(replace(case, reply=replace(case.reply, discarded=case.stamp))), False
        case _:
            assert_never(event)


def without_questions(case: Case) -> Case:
    """Drops the open questions and any held reply."""
    return replace(case, questions=replace(case.questions, asked=()), reply=replace(case.reply, held=None))


def without_offer(case: Case) -> Case:
    """Drops the offered answers too."""
    return without_questions(replace(case, diagnosis=case.diagnosis.offering()))


def exhausted(case: Case) -> Case:
    """Tells the author that the bot has no more fixes."""
    case = without_offer(case)
    reply = replace(case.reply, shown=wording.exhausted(case))
    return replace(case, reply=reply, diagnosis=replace(case.diagnosis, verdict=Verdict.UNKNOWN))


def is_follow_up(case: Case, said: events.Said) -> bool:
    """Whether it is a further message of the author's, and neither the report nor an edit."""
    return said.part.role is Role.AUTHOR and bool(case.parts) and all(part.id != said.part.id for part in case.parts)


def _author_said(case: Case, said: events.Said) -> tuple[Case, bool]:
    case = _asked(_addressed(case) if said.is_request else case, False)
    if not is_follow_up(case, said):
        return with_answers(_with_part(case, said.part), said.answers), True
    case = _with_part(_reopened(case) if _reopens(case, said) else case, said.part)
    if said.explanation:
        case = replace(case, reply=replace(case.reply, explained=(*case.reply.explained, stamp_of(said.explanation))))
    if case.is_closed:
        return case, False
    action = said.action
    if action in CLOSING:
        return _closed(case, Status.SOLVED, ""), False
    if case.status is Status.HELPED and action is not Action.WAIT:
        case = replace(case, status=Status.UNANSWERED)
    has_answers = bool(said.answers.values or said.answers.unknown)
    case = with_answers(case, said.answers)
    if action is Action.CALL_HUMAN or (action is Action.EXPLAIN and not (said.explanation or case.is_with_moderator)):
        case = replace(case, status=Status.WANTS_HUMAN)
    # After a moderator's answer, "that didn't work" is about that answer.
    if Meaning.FAILED in said.meanings and case.has_fix and not case.is_with_moderator:
        return _fix_failed(case)
    # What looks like small talk can still hold the word that settles an open diagnosis.
    is_open = action is Action.WAIT and Meaning.LATER not in said.meanings and not case.has_fix
    return case, has_answers or is_open or action in (Action.DIAGNOSE, Action.ASK)


def _reopens(case: Case, said: events.Said) -> bool:
    if case.status is Status.STALE or said.is_request or said.action is Action.CALL_HUMAN:
        return True
    needs_help = said.action is Action.NEXT_FIX or (said.action is Action.EXPLAIN and not said.explanation)
    return needs_help and case.status is Status.SOLVED


def _with_part(case: Case, new: Part) -> Case:
    parts = [replace(new, at=part.at) if part.id == new.id else part for part in case.parts]
    if all(part.id != new.id for part in parts):
        parts.append(new)
    # The report itself and the newest additions matter most.
    while len(parts) > 2 and (len(parts) > MAX_PARTS or sum(len(part.whole) for part in parts) > MAX_CASE_TEXT):
        del parts[1]
    return replace(case, parts=tuple(parts))


def _addressed(case: Case) -> Case:
    opening, handling = replace(case.opening, is_addressed=True), replace(case.handling, is_bot_silent=False)
    return replace(case, opening=opening, handling=handling)


def _moderator_answered(case: Case) -> Case:
    return replace(
        without_questions(case),
        status=case.status if case.is_closed else Status.HELPED,
        handling=replace(case.handling, is_bot_silent=True, human_at=case.handling.human_at or case.updated_at),
        feedback=replace(case.feedback, failed_fixes=0),
    )


def _fix_failed(case: Case) -> tuple[Case, bool]:
    failed, feedback = case.diagnosis.leading, case.feedback
    feedback = replace(
        feedback,
        rejected=feedback.rejected.union(failed),
        confirmed=feedback.confirmed.difference(failed),
        failed_fixes=feedback.failed_fixes + 1,
        was_wrong=feedback.was_wrong or case.diagnosis.verdict is Verdict.KNOWN,
    )
    case = replace(case, feedback=feedback)
    may_try_another = not case.handling.is_bot_silent and feedback.failed_fixes < MAX_FIXES
    return (case, True) if may_try_another else (exhausted(case), False)


def _asked(case: Case, is_asked: bool) -> Case:
    return replace(case, handling=replace(case.handling, is_asked=is_asked))


def _retracted(case: Case, stamp: str) -> Case:
    offers = [offer for offer in case.offers if offer.stamp == stamp]
    rejected = case.feedback.rejected.union(*(offer.answer_ids for offer in offers))
    case = replace(case, feedback=replace(case.feedback, rejected=rejected, was_wrong=True))
    if case.offer not in offers:
        # While the next reply awaits approval, a rejected one is still the bot's latest message.
        is_shown = case.offer is None and any(offer.text == case.reply.shown for offer in offers)
        return replace(case, reply=replace(case.reply, shown=wording.withdrawn(case.language))) if is_shown else case
    rejected = rejected.union(case.diagnosis.offered, case.diagnosis.quoted)
    # A moderator who has written to the author is still talking to them.
    is_silent = case.handling.is_bot_silent and (
        not case.diagnosis.chosen_by or any(part.role is Role.MODERATOR for part in case.parts)
    )
    case = _withdrawn(replace(case, feedback=replace(case.feedback, rejected=rejected)))
    return replace(case, handling=replace(case.handling, is_bot_silent=is_silent))


def _closed(case: Case, outcome: Status, note: str, is_by_other: bool = False) -> Case:
    # Closing a case again does not undo its author's word that it is solved.
    is_by_other = is_by_other and (case.status is not outcome or case.handling.is_closed_by_other)
    handling = replace(case.handling, closing_note=note, is_closed_by_other=is_by_other, is_asked=False)
    return replace(without_questions(case), status=outcome, handling=handling)


def _reopened(case: Case) -> Case:
    if not case.is_closed:
        return case
    roles = [
        part.role for part in case.parts if part.at >= (case.handling.human_at or 0) and part.role is not Role.MEMBER
    ]
    has_written_back = roles[-1:] == [Role.AUTHOR]
    status = Status.HELPED if case.is_with_moderator and not has_written_back else Status.UNANSWERED
    return replace(
        case, status=status, handling=replace(case.handling, closing_note="", solution=None, is_closed_by_other=False)
    )


def _restarted(case: Case) -> Case:
    return replace(
        case,
        status=Status.UNANSWERED,
        handling=replace(case.handling, is_bot_silent=False),
        feedback=replace(case.feedback, failed_fixes=0),
        reply=replace(case.reply, undelivered=""),
    )


def _withdrawn(case: Case) -> Case:
    case = without_offer(case)
    return replace(
        case,
        diagnosis=replace(case.diagnosis, verdict=Verdict.UNKNOWN),
        handling=replace(case.handling, is_bot_silent=False),
        reply=replace(case.reply, shown=wording.withdrawn(case.language) if case.reply.shown else None),
    )
