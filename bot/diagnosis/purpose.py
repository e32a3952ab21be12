"""Decides whether a message is a report, a question or chat. Nothing else does."""

from collections.abc import Sequence
from enum import StrEnum

from bot.diagnosis.candidate import Candidate, Strength, live
from bot.diagnosis.intent import Intent
from bot.diagnosis.scope import is_about_deep_learning
from bot.reading.report import Report

PLAINLY_A_REPORT = 1.5
_PLAINLY_CHAT = -1.5
_UNDECIDED = 0.75


class Purpose(StrEnum):
    REPORT = "report"
    QUESTION = "question"  # no problem is reported, but it may ask how to do a thing or whether versions fit
    CHAT = "chat"


def read_purpose(report: Report, intent: Intent, writeups: Sequence[Candidate]) -> Purpose:
    """Classify a message by its wording, its errors and the writeups whose evidence it holds."""
    # Wording that could be either is settled by a known problem that the message spells out.
    is_known = not (intent.talks or report.is_reply) and any(map(_is_a_problem, live(writeups)))
    if intent.score > -_UNDECIDED * is_known and _shows_a_problem(report, intent, writeups):
        return Purpose.REPORT
    if intent.cues & {"question", "how"} or intent.score >= _PLAINLY_CHAT:
        return Purpose.QUESTION
    return Purpose.CHAT


def _is_a_problem(found: Candidate) -> bool:
    return found.strength >= Strength.TOLD and found.kind != "how-to" and not found.advice.harmless


def _shows_a_problem(report: Report, intent: Intent, writeups: Sequence[Candidate]) -> bool:
    if intent.asks:
        return True
    # Pasted source code may hold the text of an error that it raises or catches.
    code = " ".join(report.code.split())
    found = [
        candidate
        for candidate in live(writeups)
        if not (candidate.evidence and candidate.evidence[0].strip("…") in code)
    ]
    if any(candidate.strength >= Strength.PENDING and not candidate.advice.harmless for candidate in found):
        return True
    if intent.shows_progress and (not report.root or any(candidate.advice.harmless for candidate in found)):
        # Healthy logs have warnings too, so they are explained only when the user asks about them.
        return bool(found and report.prose and intent.cues & {"question", "trouble"})
    if "trouble" in intent.cues and intent.score >= PLAINLY_A_REPORT:
        return True
    return bool(report.root or found or intent.cues & {"symptom", "wrong_output"}) or (
        bool(report.prose) and is_about_deep_learning(report)
    )
