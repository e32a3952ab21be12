"""Shows what a lesson would change before it is published, and refuses one that would change too much."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.context import Context
from bot.conversation.case import OPEN, Case, Status
from bot.conversation.events import digest
from bot.conversation.problems import Problem, Rejected
from bot.diagnosis.candidate import TAUGHT_FILE
from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.quotation import Quotation
from bot.diagnosis.result import Diagnosis, Verdict
from bot.diagnosis.writeups.taught_questions import example_questions
from bot.learning.words import words_of
from bot.locales import say
from bot.markup import shorten
from bot.triage import breadth, lesson_checks, lesson_drafts, lesson_text, recipients
from bot.triage.access import Moderation
from bot.triage.breadth import Breadth
from bot.triage.deciding_line import matching
from bot.triage.lesson_form import HOW_TO
from bot.triage.lesson_trials import Fit, Trial, Trials
from bot.triage.recipients import Recipient
from knowledge.errors import WriteupError
from knowledge.parser import parse_writeup
from knowledge.writeup import Language, Writeup

MAX_LESSON = 20_000
_NEAR_CASES = 15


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
    warnings: tuple[Problem, ...] = ()
    cases: tuple[tuple[Case, Trial], ...] = ()
    """Those that it matches, and those near it that it does not."""
    threads: tuple[tuple[Quotation, Trial], ...] = ()
    breadth: Breadth = field(default_factory=Breadth)
    recipients: tuple[Recipient, ...] = ()
    """Those who got the live version, and for whom this one is different."""
    untried: tuple[int, ...] = ()
    """The cases that have its signature, and were too many to diagnose."""

    @property
    def waiting(self) -> int:
        """How many open cases would get the answer now."""
        return sum(change.status in OPEN for change in self.changes)

    def summary(self, language: Language) -> str:
        """In words, how many stored cases it answers, and how many are told when it is published."""
        matched = sum(trial.fit is Fit.MATCH for _, trial in self.cases)
        counts = {"summary_waiting": self.waiting, "untried": len(self.untried)}
        more = [say(f"teaching.{key}", language, count=count) for key, count in counts.items() if count]
        return " ".join([say("teaching.summary", language, checked=self.checked, matched=matched), *more])

    @property
    def stamp(self) -> str:
        """A hash of the warnings and of who would be told, which a moderator must have seen before publishing."""
        told = [change.case_id for change in self.changes if change.status in OPEN]
        corrected = [(recipient.case_id, recipient.news) for recipient in self.recipients]
        return digest(list(map(str, self.warnings)), told, corrected, length=8)


def parse(text: str) -> Writeup:
    """Parses a lesson's text. Raises Rejected with its first mistake."""
    if len(text) > MAX_LESSON:
        raise Rejected("teaching.too_long", limit=MAX_LESSON)
    try:
        return parse_writeup(text, TAUGHT_FILE)
    except WriteupError as error:
        first = error.problems[0]
        raise Rejected("teaching.invalid", line=first.line, message=shorten(first.message, 300)) from None


def _diagnoser_with(moderation: Moderation, writeup: Writeup) -> Diagnoser:
    return moderation.runtime.diagnosers.with_draft(moderation.session, moderation.community, writeup)


def trials_of(moderation: Moderation, writeup: Writeup) -> Trials:
    """Tries the lesson as if it were live."""
    return Trials(moderation, writeup, _diagnoser_with(moderation, writeup))


def try_out(moderation: Moderation, text: str, report: str) -> Diagnosis:
    """How a report would be diagnosed if this writeup were live."""
    return _diagnoser_with(moderation, parse(text)).diagnose(report, Context(addressed=True))


def replay(moderation: Moderation, text: str) -> Replay:
    """Checks a lesson against its own examples, the other writeups, the stored cases and the nearest threads."""
    problems = lesson_checks.gaps(text)
    # What it would match is worth seeing before the fix is written.
    lacks_only_fix = [problem.key for problem in problems] == ["teaching.needs_fix"]
    try:
        writeup = parse(lesson_text.put(text, "fix", "…") if lacks_only_fix else text)
    except Rejected as problem:
        return Replay(None, tuple(problems) if problems and not lacks_only_fix else (problem,))
    diagnoser = _diagnoser_with(moderation, writeup)
    trials, stored = Trials(moderation, writeup, diagnoser), lesson_drafts.recent_cases(moderation)
    rules = (*writeup.messages, *writeup.told, *writeup.hints)
    matched = matching(rules, stored, lambda case: case.text)
    tried = [(case, trials.on_case(case)) for case in (*matched, *_near(writeup, stored, matched))]
    cases, threads = [(case, trial) for case, trial in tried if trial], trials.on_threads()
    errors = [*(case.diagnosis.error for case in matched), *(trial.error for _, trial in threads)]
    reach = breadth.measure(rules, diagnoser, writeup.id, errors)
    changes = [_change(case) for case, trial in cases if trial.fit is Fit.MATCH and _is_new_to(case, writeup.id)]
    problems += [*lesson_checks.problems(writeup, diagnoser), *_breadth_problems(reach, changes, diagnoser)]
    warnings = list(lesson_checks.warnings(writeup, diagnoser))
    if reach.rivals and not reach.is_too_broad:
        warnings.append(Problem("teaching.overlaps", names=shorten(", ".join(one.id for one in reach.rivals), 200)))
    if writeup.id in moderation.runtime.diagnosers.shared.writeups:
        warnings.append(Problem("teaching.replaces_shipped", name=writeup.id))
    return Replay(
        writeup,
        tuple(problems),
        tuple(changes),
        len(stored),
        tuple(warnings),
        tuple(cases),
        tuple(threads),
        reach,
        recipients.affected(moderation, writeup.id, trials),
        tuple(case.id for case, trial in tried[: len(matched)] if trial is None),
    )


def _near(writeup: Writeup, stored: Sequence[Case], matched: Sequence[Case]) -> list[Case]:
    """The cases without its signature that one might expect it to answer."""
    ids = {case.id for case in matched}
    others = [case for case in stored if case.id not in ids]
    if writeup.kind != HOW_TO:
        return lesson_drafts.with_same_error(others, "".join(writeup.examples[:1]))[:_NEAR_CASES]
    words = set(words_of("\n".join(example_questions(writeup))))
    shared = {case.id: len(words.intersection(words_of(case.text[:1000]))) for case in others}
    asking = [case for case in others if shared[case.id] and not case.diagnosis.error]
    return sorted(asking, key=lambda case: -shared[case.id])[:_NEAR_CASES]


def _is_new_to(case: Case, writeup_id: str) -> bool:
    is_stated = case.diagnosis.offered[:1] == (writeup_id,) and case.diagnosis.verdict is not Verdict.POSSIBLE
    return not is_stated and writeup_id not in case.feedback.rejected


def _change(case: Case) -> Change:
    before = case.diagnosis.offered[0] if case.diagnosis.offered else None
    return Change(case.id, case.diagnosis.fingerprint, case.diagnosis.headline, case.status, before)


def _breadth_problems(reach: Breadth, changes: Sequence[Change], diagnoser: Diagnoser) -> list[Problem]:
    if reach.is_too_broad:
        count = reach.different_errors
        return [Rejected("teaching.broad_many", count=count) if count > 1 else Rejected("teaching.broad_family")]
    causes = {key for key, writeup in diagnoser.writeups.items() if writeup.kind == "cause"} - diagnoser.muted
    settled = [change for change in changes if change.status is Status.SOLVED and change.before in causes]
    return [Rejected("teaching.broad_solved", number=one.case_id, name=one.before) for one in settled[:1]]
