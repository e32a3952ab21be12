"""Decides whether a message adds to its author's open case, or is about something else."""

from typing import Protocol

from bot.clock import DAY, MINUTE
from bot.conversation.case import Case
from bot.conversation.case_events import Said
from bot.diagnosis.result import Verdict
from bot.dialogue import answers
from bot.dialogue.fingerprint import fingerprint
from bot.reading.report import Report

JOIN_SECONDS = 30 * MINUTE
"""Outside a thread, how long after a case's last activity an unrelated-looking message still joins it."""
CONTINUATION_SECONDS = 2 * MINUTE
"""How long a further message counts as the rest of the one before."""


class MessageAlone(Protocol):
    """The message without the case. Its verdict and offers cost a diagnosis, so they are asked for last."""

    @property
    def report(self) -> Report: ...

    @property
    def verdict(self) -> Verdict: ...

    @property
    def offered(self) -> tuple[str, ...]: ...


def belongs(case: Case, said: Said, alone: MessageAlone, *, is_reply: bool, is_addressed: bool) -> bool:
    """Whether the message adds to the case. `is_reply` means that it replies to one of the case's messages."""
    part, asked = said.part, case.questions.asked
    idle = part.at - case.updated_at
    if any(last.may_continue for last in case.own_parts[-1:]) and idle < CONTINUATION_SECONDS:
        return True
    if not said.meanings and _is_another_problem(case, alone, idle):
        return False
    if is_reply or case.place.thread:
        return True
    is_answer = said.answers.values or (said.answers.unknown and said.answers.unknown.isdisjoint(answers.FREE_TEXT))
    is_answer = is_answer or answers.means("unknown", part.whole)
    if asked and part.at - case.quiet_since < DAY and (is_answer or case.place.is_direct or alone.report.root):
        return True
    if idle >= JOIN_SECONDS:
        return bool(asked) and is_addressed and alone.verdict is Verdict.CHAT
    return bool(
        is_addressed
        or case.place.is_direct
        or said.meanings
        or part.attached
        or answers.facts_of(alone.report.environment)
        or alone.report.code
        or alone.verdict is not Verdict.CHAT
    )


def _is_another_problem(case: Case, alone: MessageAlone, idle: float) -> bool:
    """Fixing one error often reveals the next, and joined to the first it would only get the first's answer."""
    was_answered = case.diagnosis.verdict is Verdict.KNOWN and case.reply.shown is not None
    if _shows_another_error(case, alone.report, was_answered, idle) or (
        was_answered and alone.verdict is Verdict.KNOWN
    ):
        return not case.diagnosis.offered or set(alone.offered).isdisjoint(case.diagnosis.offered)
    return False


def _shows_another_error(case: Case, report: Report, was_answered: bool, idle: float) -> bool:
    root = report.root
    if root is None or root.is_warning or root.is_wrapper or not case.diagnosis.error:
        return False
    if fingerprint(report, None, "") == case.diagnosis.fingerprint:
        return False
    if was_answered or (report.framework and case.framework and report.framework != case.framework):
        return True
    expects_more = (
        {"log", "expected"} & set(case.questions.asked) or case.diagnosis.verdict is Verdict.GUIDE or case.place.thread
    )
    return not expects_more and idle > CONTINUATION_SECONDS
