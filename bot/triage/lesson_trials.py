"""Tries one version of a lesson on stored cases and learned threads, and says why it does not answer one."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.casework.diagnosers import limiting_packages
from bot.casework.loading import dialogue_context
from bot.context import Context
from bot.conversation.case import Case
from bot.conversation.problems import Problem
from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.quotation import EntryKind, Quotation
from bot.diagnosis.result import Diagnosis, Verdict
from bot.diagnosis.writeups.rules import lookup_for
from bot.dialogue.step import diagnosis_input
from bot.learning.learned import WORTH_LISTING
from bot.learning.ranking import Hit
from bot.markup import shorten
from bot.reading.condense import condense
from bot.triage import lesson_drafts
from bot.triage.access import Moderation
from bot.triage.deciding_line import matching
from bot.triage.lesson_limits import SYSTEMS, TOOLS
from knowledge.conditions import EITHER
from knowledge.phrases import squash
from knowledge.writeup import Writeup

MAX_DIAGNOSES = 80
"""A moderator is waiting, so cases with the same error and versions share a diagnosis, and there are no more."""
_NEAREST_THREADS = 8


class Fit(StrEnum):
    MATCH = "match"
    CANDIDATE = "candidate"  # offered as unconfirmed
    MISS = "miss"


@dataclass(frozen=True)
class Trial:
    fit: Fit
    note: Problem | None = None
    """Why it is a miss, or which version a match has."""
    error: str = ""


class Trials:
    def __init__(self, moderation: Moderation, writeup: Writeup, diagnoser: Diagnoser) -> None:
        """`diagnoser` must know this version of the lesson."""
        self.writeup = writeup
        self._moderation = moderation
        self._diagnoser = diagnoser
        self._rules = (*writeup.messages, *writeup.told, *writeup.hints)
        self._packages = sorted(limiting_packages([writeup]))
        self._tried: dict[Hashable, Trial] = {}

    def on_case(self, case: Case, limit: float = MAX_DIAGNOSES) -> Trial | None:
        """How the lesson fits the case, whether or not it failed there before. None past `limit` diagnoses."""
        writeup, moderation = self.writeup, self._moderation
        is_limited = writeup.applies or writeup.fixed_in or any(rule.conditions for rule in self._rules)
        facts = frozenset(case.diagnosis.environment.items()) if is_limited else case.framework
        key = (
            case.diagnosis.fingerprint,
            facts,
            self._versions(case),
            case.feedback.rejected,
            self._has_signature(case.text),
        )
        if key not in self._tried and len(self._tried) < limit:
            text, context = diagnosis_input(case, dialogue_context(moderation.runtime, moderation.transaction, case))
            context = replace(context, rejected=context.rejected - {writeup.id})
            self._tried[key] = self._trial(self._diagnoser.diagnose(text, context))
        return self._tried.get(key)

    def _versions(self, case: Case) -> tuple[str | None, ...]:
        """A case that came before the lesson was read without looking for the lesson's packages."""
        if not self._packages:
            return ()
        environment = self._diagnoser.reader.environment.read(condense(case.text))
        return tuple(environment.get(f"packages.{name}") for name in self._packages)

    def on_threads(self) -> list[tuple[Quotation, Trial]]:
        """How it fits the opening posts of the learned threads nearest to its first example and to its signature."""
        phrases = [rule.phrases[0].source for rule in self.writeup.messages]
        found = [hit for text in (*phrases[:1], *self.writeup.examples[:1]) for hit in self._nearest(text)]
        hits = list({hit.quotation.id: hit for hit in found if hit.quotation.kind is EntryKind.THREAD}.values())
        questions = lesson_drafts.thread_questions(self._moderation, [hit.quotation.id for hit in hits])
        tried = []
        for hit in (hit for hit in hits if hit.quotation.id in questions):
            question = questions[hit.quotation.id]
            _, trial = self.on_text(question)
            if trial.fit is not Fit.MISS or hit.confidence >= WORTH_LISTING or self._has_signature(question):
                tried.append((hit.quotation, trial))
        return tried

    def _nearest(self, text: str) -> list[Hit]:
        diagnoser, context = self._diagnoser, Context(community=self._moderation.community)
        return self._moderation.runtime.learned.find(
            diagnoser.reader.read(text), context, lambda words: diagnoser.embed([words])[0], _NEAREST_THREADS
        )

    def _has_signature(self, text: str) -> bool:
        return bool(matching(self._rules, [text], str))

    def on_text(self, text: str) -> tuple[Diagnosis, Trial]:
        """The diagnosis of a message to the bot, and how the lesson fared in it."""
        diagnosis = self._diagnoser.diagnose(text, Context(addressed=True, community=self._moderation.community))
        return diagnosis, self._trial(diagnosis)

    def _trial(self, diagnosis: Diagnosis) -> Trial:
        offered = [match.id for match in diagnosis.offered]
        error = diagnosis.report.root.text if diagnosis.report.root else ""
        if self.writeup.id not in offered:
            return Trial(Fit.MISS, self._why_not(diagnosis), error)
        is_stated = offered[0] == self.writeup.id and diagnosis.verdict is not Verdict.POSSIBLE
        return Trial(Fit.MATCH if is_stated else Fit.CANDIDATE, self._limited_fact(diagnosis, (None, True)), error)

    def _why_not(self, diagnosis: Diagnosis) -> Problem:
        writeup, report = self.writeup, diagnosis.report
        if self._rules and not self._has_signature(report.text):
            return Problem("teaching.miss_wording")
        if note := self._limited_fact(diagnosis, (False,)):
            return note
        retracted = set(self._diagnoser.writeups[writeup.id].near_misses).difference(writeup.near_misses)
        if any(squash(text) in squash(report.text) for text in retracted):
            return Problem("teaching.miss_retracted")
        framework = self._diagnoser.frameworks.get(report.framework or "")
        if (
            framework
            and not writeup.is_for_any_framework
            and report.environment.frameworks.isdisjoint(writeup.frameworks)
        ):
            return Problem("teaching.has_fact", fact=framework.name)
        if diagnosis.offered:
            return Problem("teaching.miss_other", name=diagnosis.offered[0].id)
        return Problem("teaching.miss_ruled_out" if self._rules else "teaching.miss_meaning")

    def _limited_fact(self, diagnosis: Diagnosis, results: tuple[bool | None, ...]) -> Problem | None:
        """What the report has for the first of the lesson's limits whose check gives one of these results."""
        frameworks = self._diagnoser.frameworks
        lookup = lookup_for(self.writeup, diagnosis.report, frameworks)
        own = frameworks.get(self.writeup.frameworks[0])
        for condition in (condition for condition in self.writeup.applies if condition.check(lookup) in results):
            names = {"framework_version": own.name if own else "", "os": "", **TOOLS}
            name = names.get(condition.field, condition.field.removeprefix("packages."))
            if (value := lookup(condition.field)) is None:
                return Problem("teaching.lacks_version", name=name) if name else Problem("teaching.lacks_os")
            ends = dict.fromkeys([value.split(EITHER)[0], value.split(EITHER)[-1]])
            return Problem(
                "teaching.has_fact", fact=f"{name} {SYSTEMS.get(value, shorten('–'.join(ends), 40))}".strip()
            )
        return None
