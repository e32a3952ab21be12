"""Fits what the classifier read in a message to the state of its case."""

from dataclasses import replace

from bot.conversation.case import Case, Role
from bot.conversation.case_events import Said
from bot.conversation.meanings import DETAIL, FACTS, Action, Meaning, action_for
from bot.dialogue import answers
from bot.dialogue.belonging import continues, shows_same_error
from bot.dialogue.corrections import corrected_facts
from bot.reading.environment import EnvironmentReader
from bot.reading.report import Report

_TALK = frozenset({Meaning.OTHER})


def understood(
    case: Case, said: Said, read: frozenset[Meaning], report: Report, reader: EnvironmentReader, *, is_addressed: bool
) -> Said:
    """The message with its meanings and corrections. `read` and `report` are of the message by itself."""
    if said.part.may_continue or continues(case, said.part):
        return said
    meanings = _with_log(case, _as_answer(case, said, read), report, bool(said.part.attached))
    meanings = _possible(case, meanings, report)
    follows_member = not is_addressed and any(part.role is Role.MEMBER for part in case.parts[-1:])
    # After another member has written, a question or an unclear remark is most likely meant for them.
    is_to_member = said.is_to_member or (follows_member and action_for(meanings) in (Action.EXPLAIN, Action.ASK))
    if is_to_member:
        kept = {Meaning.HUMAN, *FACTS, *([Meaning.WORKED, Meaning.FAILED] if case.is_with_moderator else [])}
        meanings = meanings & kept or _TALK
    given = said.answers
    # "Should I install 2.1?" and "I'll try 2.1" correct nothing.
    if Meaning.CORRECTION in meanings or action_for(meanings) in (Action.DIAGNOSE, Action.NEXT_FIX):
        facts = corrected_facts(case, said.part.whole, reader, is_explicit=Meaning.CORRECTION in meanings)
        given = replace(given, values={**given.values, **facts})
    return replace(said, meanings=meanings, answers=given, is_to_member=is_to_member)


def _as_answer(case: Case, said: Said, read: frozenset[Meaning]) -> frozenset[Meaning]:
    """A yes or no means whatever the open question makes of it."""
    text, answered = said.part.whole, said.answers.values
    if any(map(answers.is_yes_or_no, answered)) or (case.questions.asked and answers.means("unknown", text)):
        return read & {Meaning.HUMAN, Meaning.WORKED} | {Meaning.ANSWER}
    if case.reply.asks_outcome and (answers.means("yes", text) or answers.means("no", text)):
        return frozenset({Meaning.WORKED if answers.means("yes", text) else Meaning.FAILED})
    return read | {Meaning.ANSWER} if answered.keys() & set(case.questions.asked) else read


def _with_log(case: Case, meanings: frozenset[Meaning], report: Report, has_files: bool) -> frozenset[Meaning]:
    """An error in the message outweighs the words around it."""
    if not report.root or report.root.is_warning:
        return meanings | DETAIL if has_files else meanings
    if shows_same_error(case, report):
        meanings -= {Meaning.NEW_PROBLEM, Meaning.WORKED}
        return meanings | {Meaning.FAILED} if case.is_closed else meanings | DETAIL
    if Meaning.WORKED in meanings:
        return meanings | {Meaning.NEW_PROBLEM} if case.has_fix else DETAIL
    return meanings - {Meaning.FIX_QUESTION} | DETAIL


def _possible(case: Case, meanings: frozenset[Meaning], report: Report) -> frozenset[Meaning]:
    """Before an answer, complaints and questions only describe the problem further."""
    impossible: set[Meaning] = set()
    if not (case.has_fix or case.is_closed):
        impossible |= {Meaning.FAILED, Meaning.FIX_QUESTION}
    is_finished = Meaning.WORKED in meanings or case.is_closed or (case.feedback.failed_fixes and not case.has_fix)
    is_awaited = "log" in case.questions.asked if report.root else case.questions.asked or case.is_with_moderator
    if not is_finished and (is_awaited or not case.has_fix):
        impossible.add(Meaning.NEW_PROBLEM)
    if case.reply.shown is None and not case.is_with_moderator:
        impossible |= set() if case.diagnosis.error else {Meaning.WORKED, Meaning.HUMAN}
    return meanings - impossible | DETAIL if meanings & impossible else meanings
