"""Shows what a lesson would change before it is published, and refuses one that would change too much."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.casework.diagnosers import TAUGHT_FILE
from bot.casework.loading import dialogue_context
from bot.context import Context
from bot.conversation.case import Case, Status
from bot.conversation.problems import Problem, Rejected
from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.result import Diagnosis, Verdict
from bot.dialogue.step import diagnosis_input
from bot.lint import check_behaviour
from bot.markup import shorten
from bot.storage import cases
from bot.storage.tables import CaseRow
from bot.triage.access import Moderation
from knowledge.errors import WriteupError
from knowledge.parser import parse_writeup
from knowledge.phrases import Text, squash
from knowledge.rules import Rule
from knowledge.writeup import Writeup

MAX_LESSON = 20_000
RECENT_CASES = 2000
MAX_DIAGNOSES = 40
"""A moderator is waiting, so the replay diagnoses one case for each error and no more than this."""
MIN_LETTERS = 12
MAX_LOOSE_GROUPS = 2
"""How many different errors a signature may match while spelling out less than half of their line."""
_SAYS_NOTHING = re.compile(r"\w*(?:error|exception|warning)\b|traceback|most recent call last|failed|报错|错误", re.I)


@dataclass(frozen=True)
class Change:
    case_id: int
    fingerprint: str
    headline: str
    status: Status
    before: str | None
    """The writeup that it was offered."""


@dataclass(frozen=True)
class Replay:
    writeup: Writeup | None
    """None if the text does not parse."""
    problems: tuple[Problem, ...] = ()
    """It can be published only if there are none."""
    changes: tuple[Change, ...] = ()
    """The stored cases that it would answer, and did not."""
    checked: int = 0


def parse(text: str) -> Writeup:
    """Parses a lesson's text. Raises Rejected with its first mistake."""
    if len(text) > MAX_LESSON:
        raise Rejected("triage.lesson_too_long", limit=MAX_LESSON)
    try:
        return parse_writeup(text, TAUGHT_FILE)
    except WriteupError as error:
        first = error.problems[0]
        raise Rejected("triage.lesson_invalid", line=first.line, message=shorten(first.message, 300)) from None


def _diagnoser_with(moderation: Moderation, writeup: Writeup) -> Diagnoser:
    return moderation.runtime.diagnosers.build(moderation.session, moderation.community, writeup)


def try_out(moderation: Moderation, text: str, report: str) -> Diagnosis:
    """How a report would be diagnosed if this writeup were live."""
    return _diagnoser_with(moderation, parse(text)).diagnose(report, Context(addressed=True))


def replay(moderation: Moderation, text: str) -> Replay:
    """Checks a lesson against its own examples, the other writeups and the stored cases."""
    try:
        writeup = parse(text)
    except Rejected as problem:
        return Replay(None, (problem,))
    rules = (*writeup.messages, *writeup.told)
    if writeup.draft or not (rules or writeup.hints):
        return Replay(writeup, (Rejected("triage.lesson_inert"),))
    if vague := [rule for rule in (*rules, *writeup.hints) if _letters(rule) < MIN_LETTERS]:
        return Replay(writeup, (Rejected("triage.broad_short", signature=shorten(str(vague[0]), 100)),))
    diagnoser = _diagnoser_with(moderation, writeup)
    problems: list[Problem] = [
        Rejected("triage.lesson_invalid", line=one.line, message=shorten(one.message, 300))
        for one in check_behaviour(writeup, diagnoser)
    ]
    if taken := list(_taken_over(moderation, writeup, diagnoser)):
        problems.append(Rejected("triage.broad_takes_over", names=shorten(", ".join(taken), 200)))
    stored = cases.find(moderation.session, CaseRow.community == moderation.community, limit=RECENT_CASES, lock=False)
    matched = [case for case in stored if _holds(writeup, case.text)]
    longest = max(map(_letters, rules), default=0)
    loose = {
        case.diagnosis.fingerprint
        for case in matched
        if case.diagnosis.error and longest * 2 < min(len(squash(case.diagnosis.error)), 100)
    }
    if len(loose) > MAX_LOOSE_GROUPS:
        problems.append(Rejected("triage.broad_many", count=len(loose)))
    changes = tuple(_changes(moderation, writeup, diagnoser, matched))
    if settled := [one for one in changes if one.status is Status.SOLVED and one.before in _causes(moderation)]:
        problems.append(Rejected("triage.broad_solved", number=settled[0].case_id, name=settled[0].before))
    return Replay(writeup, tuple(problems), changes, len(stored))


def _letters(rule: Rule) -> int:
    """How much the rule spells out in its vaguest wording. A Chinese character says as much as three letters."""

    def weight(source: str) -> int:
        return len(squash(_SAYS_NOTHING.sub("", re.sub(r"\{\{\w+\}\}", "", source))).encode())

    return sum(min(weight(wording.source) for wording in phrase.wordings) for phrase in rule.phrases)


def _holds(writeup: Writeup, report: str) -> bool:
    text = Text(report)
    return any(rule.find(text) for rule in (*writeup.messages, *writeup.told))


def _answer(diagnosis: Diagnosis) -> str | None:
    return (
        diagnosis.offered[0].id if diagnosis.verdict in (Verdict.KNOWN, Verdict.GUIDE) and diagnosis.offered else None
    )


def _causes(moderation: Moderation) -> dict[str, Writeup]:
    """Guides are left out: a lesson is meant to improve on them."""
    diagnoser = moderation.diagnoser
    return {key: one for key, one in diagnoser.writeups.items() if one.kind == "cause" and key not in diagnoser.muted}


def _taken_over(moderation: Moderation, writeup: Writeup, diagnoser: Diagnoser) -> Iterator[str]:
    """Other causes whose own examples the signature matches."""
    others = (one for one in _causes(moderation).values() if one.id != writeup.id)
    hits = [(one.id, text) for one in others for text in one.examples[:1] if _holds(writeup, text)]
    for name, example in hits:
        if len(hits) > MAX_LOOSE_GROUPS or _answer(diagnoser.diagnose(example)) != name:
            yield name


def _changes(moderation: Moderation, writeup: Writeup, diagnoser: Diagnoser, matched: list[Case]) -> Iterator[Change]:
    wins: dict[tuple[str, str | None], bool] = {}
    for case in matched:
        kind = (case.diagnosis.fingerprint, case.framework)
        if kind not in wins and len(wins) < MAX_DIAGNOSES:
            context = dialogue_context(moderation.runtime, moderation.transaction, case)
            wins[kind] = _answer(diagnoser.diagnose(*diagnosis_input(case, context))) == writeup.id
        before = case.diagnosis.offered[0] if case.diagnosis.offered else None
        if wins.get(kind) and (before != writeup.id or case.diagnosis.verdict is Verdict.POSSIBLE):
            yield Change(case.id, case.diagnosis.fingerprint, case.diagnosis.headline, case.status, before)
