"""Shows what a lesson would change before it is published, and refuses one that would change too much."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.context import Context
from bot.conversation.case import Case, Status
from bot.conversation.problems import Problem, Rejected
from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.result import Diagnosis, Verdict
from bot.lint import check_behaviour
from bot.markup import shorten
from bot.storage import cases
from bot.storage.tables import CaseRow
from bot.triage.access import Desk
from bot.triage.taught import TAUGHT_FILE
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
    if len(text) > MAX_LESSON:
        raise Rejected("triage.lesson_too_long", limit=MAX_LESSON)
    try:
        return parse_writeup(text, TAUGHT_FILE)
    except WriteupError as error:
        first = error.problems[0]
        raise Rejected("triage.lesson_invalid", line=first.line, message=shorten(first.message, 300)) from None


def _with(desk: Desk, writeup: Writeup) -> Diagnoser:
    shelf = desk.work.shelf
    return shelf.shipped.with_writeups(shelf.own_writeups(desk.work.session, desk.community, writeup))


def try_out(desk: Desk, text: str, report: str) -> Diagnosis:
    """How a report would be diagnosed if this writeup were live."""
    return _with(desk, parse(text)).diagnose(report, Context(rejected=desk.knowledge.muted, addressed=True))


def replay(desk: Desk, text: str) -> Replay:
    return desk.work.unlocked(("replay", text), lambda work: _replay(replace(desk, work=work), text))


def _replay(desk: Desk, text: str) -> Replay:
    try:
        writeup = parse(text)
    except Rejected as problem:
        return Replay(None, (problem,))
    rules = (*writeup.messages, *writeup.told)
    if writeup.draft or not (rules or writeup.hints):
        return Replay(writeup, (Rejected("triage.lesson_inert"),))
    if vague := [rule for rule in (*rules, *writeup.hints) if _letters(rule) < MIN_LETTERS]:
        return Replay(writeup, (Rejected("triage.broad_short", signature=shorten(str(vague[0]), 100)),))
    diagnoser = _with(desk, writeup)
    problems: list[Problem] = [
        Rejected("triage.lesson_invalid", line=one.line, message=shorten(one.message, 300))
        for one in check_behaviour(writeup, diagnoser)
    ]
    if taken := list(_taken_over(desk, writeup, diagnoser)):
        problems.append(Rejected("triage.broad_takes_over", names=shorten(", ".join(taken), 200)))
    stored = cases.find(desk.work.session, CaseRow.community == desk.community, limit=RECENT_CASES, lock=False)
    matched = [case for case in stored if _holds(writeup, case.text)]
    longest = max(map(_letters, rules), default=0)
    loose = {case.fingerprint for case in matched if case.error and longest * 2 < min(len(squash(case.error)), 100)}
    if len(loose) > MAX_LOOSE_GROUPS:
        problems.append(Rejected("triage.broad_many", count=len(loose)))
    changes = tuple(_changes(desk, writeup, diagnoser, matched))
    if settled := [one for one in changes if one.status is Status.SOLVED and one.before in _causes(desk)]:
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


def _causes(desk: Desk) -> dict[str, Writeup]:
    """Guides are left out: a lesson is meant to improve on them."""
    knowledge = desk.knowledge
    return {
        key: one
        for key, one in knowledge.diagnoser.writeups.items()
        if one.kind == "cause" and key not in knowledge.muted
    }


def _taken_over(desk: Desk, writeup: Writeup, diagnoser: Diagnoser) -> Iterator[str]:
    """Other causes whose own examples the signature matches."""
    others = (one for one in _causes(desk).values() if one.id != writeup.id)
    hits = [(one.id, text) for one in others for text in one.examples[:1] if _holds(writeup, text)]
    for name, example in hits:
        if len(hits) > MAX_LOOSE_GROUPS or _answer(diagnoser.diagnose(example)) != name:
            yield name


def _changes(desk: Desk, writeup: Writeup, diagnoser: Diagnoser, matched: list[Case]) -> Iterator[Change]:
    wins: dict[tuple[str, str | None], bool] = {}
    for case in matched:
        kind = (case.fingerprint, case.framework)
        if kind not in wins and len(wins) < MAX_DIAGNOSES:
            wins[kind] = _answer(replace(desk.work.world(case), diagnoser=diagnoser).diagnose(case)) == writeup.id
        before = case.offered[0] if case.offered else None
        if wins.get(kind) and (before != writeup.id or case.verdict is Verdict.POSSIBLE):
            yield Change(case.id, case.fingerprint, case.headline, case.status, before)
