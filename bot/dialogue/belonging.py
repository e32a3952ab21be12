"""Decides whether a message adds to its author's case, or is about something else."""

from typing import Protocol

from bot.clock import DAY, MINUTE
from bot.conversation.case import Case, Part, Role, Status
from bot.conversation.case_events import Said
from bot.conversation.meanings import CLOSING, EXPLAINING, OPENING, Action, Meaning
from bot.diagnosis.result import Verdict
from bot.dialogue import answers
from bot.dialogue.fingerprint import fingerprint
from bot.reading.report import Report

JOIN_SECONDS = 30 * MINUTE
"""Outside a thread, how long after a case's last activity an unrelated-looking message still joins it."""
CONTINUATION_SECONDS = 2 * MINUTE
"""How long a further message counts as the rest of the one before."""
ENDED = (Status.SOLVED, Status.DUPLICATE, Status.UPSTREAM)
"""Any further message reopens a stale case, but these need a reason."""


class MessageAlone(Protocol):
    """The message without the case. Its verdict and offers cost a diagnosis, so they are asked for last."""

    @property
    def report(self) -> Report: ...

    @property
    def verdict(self) -> Verdict: ...

    @property
    def offered(self) -> tuple[str, ...]: ...


def continues(case: Case, part: Part) -> bool:
    """Whether the message is the rest of one that the platform split."""
    return any(last.may_continue for last in case.own_parts[-1:]) and part.at - case.updated_at < CONTINUATION_SECONDS


def shows_same_error(case: Case, report: Report) -> bool:
    """Whether the report holds the error that the case is about."""
    return report.root is not None and fingerprint(report, None, "") == case.diagnosis.fingerprint


def belongs(case: Case, said: Said, alone: MessageAlone, *, is_reply: bool, is_addressed: bool) -> bool:
    """Whether the message adds to the case. `is_reply` means that it replies to one of the case's messages."""
    action, idle = said.action, said.part.at - case.updated_at
    if continues(case, said.part) and not case.is_closed:
        return True
    if _talks_to_moderator(case, said, is_reply, is_addressed):
        return True
    if action in OPENING or (action is not Action.CALL_HUMAN and _is_another_problem(case, said, alone)):
        return False
    is_pointed = is_reply or bool(case.place.thread)
    is_to_bot = is_addressed or case.place.is_direct
    if case.status in ENDED:
        return _follows_ending(case, said, alone, is_pointed or (is_to_bot and idle < DAY))
    if is_pointed:
        return True
    # Trying a fix takes a while.
    if action in (Action.CALL_HUMAN, Action.NEXT_FIX, *CLOSING) and (is_to_bot or idle < DAY):
        return True
    if action is Action.EXPLAIN or Meaning.LATER in said.meanings:
        return idle < (DAY if is_to_bot else JOIN_SECONDS)
    return _adds_detail(case, said, alone, is_addressed)


def _talks_to_moderator(case: Case, said: Said, is_reply: bool, is_addressed: bool) -> bool:
    """What a member shows a moderator who is helping them stays in that case, where the bot keeps quiet."""
    if not case.is_with_moderator or case.is_closed or said.action is Action.CLOSE_AND_OPEN:
        return False
    if is_addressed and not (is_reply or case.place.is_direct):
        return False
    written = (part.at for part in case.parts if part.role is Role.MODERATOR)
    silence = said.part.at - max(written, default=case.handling.human_at or 0)
    if is_reply or case.place.thread:
        return silence < DAY
    return silence < JOIN_SECONDS and not said.is_to_member


def _follows_ending(case: Case, said: Said, alone: MessageAlone, is_about_it: bool) -> bool:
    if said.action in (Action.CALL_HUMAN, Action.NEXT_FIX):
        return is_about_it or said.part.at - case.updated_at < JOIN_SECONDS
    if not is_about_it or said.action in (Action.WAIT, Action.CLOSE):
        return is_about_it and case.place.is_direct
    return said.action in EXPLAINING or alone.verdict is Verdict.CHAT


def _adds_detail(case: Case, said: Said, alone: MessageAlone, is_addressed: bool) -> bool:
    part, asked = said.part, case.questions.asked
    is_answer = said.answers.values or (said.answers.unknown and said.answers.unknown.isdisjoint(answers.FREE_TEXT))
    is_answer = is_answer or answers.means("unknown", part.whole)
    if asked and part.at - case.quiet_since < DAY and (is_answer or case.place.is_direct or alone.report.root):
        return True
    if part.at - case.updated_at >= JOIN_SECONDS:
        return bool(asked) and is_addressed and alone.verdict is Verdict.CHAT
    return bool(
        is_addressed
        or case.place.is_direct
        or is_answer
        or (said.action is Action.ASK and case.has_fix)
        or part.attached
        or answers.facts_of(alone.report.environment)
        or alone.report.code
        or alone.verdict is not Verdict.CHAT
    )


def _is_another_problem(case: Case, said: Said, alone: MessageAlone) -> bool:
    """Fixing one error often reveals the next, and joined to the first it would only get the first's answer."""
    if shows_same_error(case, alone.report):
        return False
    was_answered = case.diagnosis.verdict is Verdict.KNOWN and case.reply.shown is not None
    is_over = case.status in ENDED or bool(case.feedback.failed_fixes and not case.diagnosis.leading)
    if is_over and alone.report.has_real_error:
        return True
    is_unplaced = said.action is Action.ASK or (said.action is Action.DIAGNOSE and Meaning.MORE_LOG in said.meanings)
    answerable = (Verdict.KNOWN, Verdict.GUIDE) if is_over else (Verdict.KNOWN,)
    if _shows_another_error(case, alone.report, was_answered, said.part.at - case.updated_at) or (
        (was_answered or is_over) and is_unplaced and alone.verdict in answerable
    ):
        return set(alone.offered).isdisjoint([*case.diagnosis.offered, *case.feedback.rejected])
    return False


def _shows_another_error(case: Case, report: Report, was_answered: bool, idle: float) -> bool:
    root = report.root
    if root is None or root.is_warning or root.is_wrapper or not case.diagnosis.error:
        return False
    if was_answered or (report.framework and case.framework and report.framework != case.framework):
        return True
    expects_more = "log" in case.questions.asked or case.diagnosis.verdict is Verdict.GUIDE or case.place.thread
    return not expects_more and idle > CONTINUATION_SECONDS
