"""What a report shows for and against one writeup."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from propcache import cached_property

from bot.context import Context
from bot.diagnosis.candidate import Basis, Candidate, Location, Strength
from bot.diagnosis.scope import unrelated_package
from bot.reading.facts import Origin
from bot.reading.frames import without_native_paths
from bot.reading.report import ErrorLine, Report
from knowledge.conditions import Condition, FactGetter, broken, in_range
from knowledge.frameworks import Framework
from knowledge.phrases import Hit, Text
from knowledge.rules import Rule
from knowledge.writeup import Writeup

_EVIDENCE_CHARACTERS = 240
_CONDITION_WEIGHT = 12
_TELLING_WEIGHT = 14
_SHORT_MESSAGE = 700
_LOGIC_ERRORS = ("KeyError", "IndexError", "NameError", "SyntaxError", "ZeroDivisionError", "FileNotFoundError")
_DENIAL = re.compile(
    r"(?:^|(?<=[,。;!? \n也该定]))(?:不是|并非|排除了)[^,。;!?\n]{1,12}"
    r"|\b(?:it's|it is|this is|that's|so) (?:definitely |clearly )?not (?:a|an|the|out of|due to) [^,.;!?\n]{1,40}"
    r"|\b(?:ruled out|I doubt it's) [^,.;!?\n]{1,40}",
    re.IGNORECASE,
)


def lookup_for(writeup: Writeup, report: Report, frameworks: Mapping[str, Framework]) -> FactGetter:
    """Return a look-up of the report's facts in which `framework_version` is that of the writeup's framework."""
    if _version_field(writeup, report, frameworks) == "framework_version":
        return report.for_conditions
    packages = [name for id_ in writeup.frameworks if id_ in frameworks for name in frameworks[id_].distributions]
    version = next(filter(None, (report.for_conditions(f"packages.{name}") for name in packages)), None)
    return lambda name: version if name == "framework_version" else report.for_conditions(name)


def _version_field(writeup: Writeup, report: Report, frameworks: Mapping[str, Framework]) -> str:
    """The fact to ask for when this writeup waits for its `framework_version`."""
    if writeup.is_for_any_framework or report.framework in writeup.frameworks:
        return "framework_version"
    own = [frameworks[id_] for id_ in writeup.frameworks if id_ in frameworks]
    if not report.framework and not any(framework.is_project for framework in own):
        return "framework_version"
    involved = [framework for framework in own if framework.id in report.environment.frameworks]
    return (involved or own)[0].version_field if own else f"packages.{writeup.frameworks[0]}"


class RuleMatcher:
    """Assesses writeups against one report."""

    def __init__(self, report: Report, context: Context, frameworks: Mapping[str, Framework]) -> None:
        self.report = report
        self.text = Text(report.text)
        self._context = context
        self._frameworks = frameworks
        main = report.environment.facts.get("framework")
        # A channel's default or a saved environment does not say what this report is about.
        self._involved = report.environment.frameworks if main and main.origin > Origin.SAVED else frozenset()

    def assess(self, writeup: Writeup, rules: Collection[Rule] = ()) -> Candidate:
        """Weigh the evidence for and against a writeup. `rules` are those of its rules that may hold."""
        lookup = lookup_for(writeup, self.report, self._frameworks)
        found = [
            candidate
            for strength, group in (
                (Strength.PROVED, writeup.messages),
                (Strength.TOLD, writeup.told),
                (Strength.HINT, writeup.hints),
            )
            for rule in group
            if rule in rules and (candidate := self._try(writeup, rule, strength, lookup))
        ]
        if rules and not found and writeup.id not in self._context.confirmed:
            return Candidate(writeup)
        best = self._combined(found) if found else Candidate(writeup)
        if objection := self._objection(writeup, lookup):
            return best.lost(objection)
        if writeup.id in self._context.confirmed:
            return replace(
                best,
                basis=Basis.RULE,
                strength=Strength.PROVED,
                location=Location.ROOT,
                weight=10_000,
                reason="confirmed by the user",
            )
        if best.strength > Strength.HINT and best.location is Location.ASIDE:
            return best.weakened("it does not explain the error that was pasted")
        return best

    def contradicts(self, writeup: Writeup, rules: Collection[Rule]) -> bool:
        """Tell whether the report prints one of the writeup's messages, and breaks a fact that it depends on."""
        lookup = lookup_for(writeup, self.report, self._frameworks)
        return any(
            condition.field != "situation" and self._holds(condition, lookup) is False
            for rule in writeup.messages
            if rule in rules and rule.conditions and rule.find(self.text) is not None
            for condition in rule.conditions
        )

    def concerns(self, writeup: Writeup) -> bool:
        """Tell whether the writeup is for a framework that the report may involve."""
        return not self._involved or writeup.is_for_any_framework or not self._involved.isdisjoint(writeup.frameworks)

    def _combined(self, found: list[Candidate]) -> Candidate:
        best = max(found, key=lambda candidate: (candidate.strength, candidate.location, candidate.weight))
        # A warning that proves the cause also explains the error that the same writeup lists as a hint.
        location = max(
            candidate.location for candidate in found if candidate.strength is not Strength.TOLD or candidate is best
        )
        values = {name: value for candidate in reversed(found) for name, value in candidate.values.items()}
        missing = tuple(dict.fromkeys(name for candidate in found for name in candidate.missing))
        return replace(best, location=location, values={**values, **best.values}, missing=missing)

    def _try(self, writeup: Writeup, rule: Rule, strength: Strength, lookup: FactGetter) -> Candidate | None:
        in_words = strength is Strength.TOLD
        hits = rule.find(self._words if in_words else self._symptoms if strength is Strength.HINT else self.text)
        if hits is None or (in_words and any(term.find(self.text) for term in rule.absent)):
            return None
        results = {condition: self._holds(condition, lookup) for condition in rule.conditions}
        if False in results.values():
            return None
        missing = tuple(
            _version_field(writeup, self.report, self._frameworks) if field == "framework_version" else field
            for field in (condition.field for condition, result in results.items() if result is None)
        )
        reason = f"{'hint' if strength is Strength.HINT else 'evidence'} {rule}"
        spelled_out = sum(hit.weight for hit, phrase in zip(hits, rule.phrases, strict=False) if phrase.rarity)
        # A guide asks no questions, so it cannot wait for a fact.
        if missing and writeup.kind == "guide":
            return None
        # In a loose rule the conditions carry the meaning: "fails" and an RTX 50 is a hint, and "fails" is nothing.
        if missing and strength is not Strength.PROVED and spelled_out < _TELLING_WEIGHT * len(missing):
            return None
        location, line = self._locate(rule, hits[0], in_words)
        if (
            strength is Strength.HINT
            and self.report.has_real_error
            and location is Location.OUTPUT
            and rule.find(self._words)
        ):
            location = Location.ASIDE
        if strength is Strength.PROVED and location is Location.OUTPUT and self._is_in_root_stack(hits[0]):
            location = Location.ERROR
        if missing:
            strength = Strength.PENDING if strength is Strength.PROVED else Strength.HINT
            reason += f", but {' and '.join(missing)} is not known"
        weight = sum(hit.weight for hit in hits) + _CONDITION_WEIGHT * (len(results) - len(missing))
        values = {name: value for hit in hits for name, value in hit.values.items()}
        return Candidate(writeup, Basis.RULE, strength, location, weight, (line,), values, missing, reason)

    def _holds(self, condition: Condition, lookup: FactGetter) -> bool | None:
        if condition.field == "framework" and self.report.environment.frameworks & set(condition.allowed):
            return True
        return condition.check(lookup)

    def _locate(self, rule: Rule, first: Hit, in_words: bool) -> tuple[Location, str]:
        line = _line_at((self._words if in_words else self.text).original, first)
        if not self.report.has_real_error:
            return Location.OUTPUT, line
        for location, text in self._error_texts:
            hit = rule.phrases[0].find(text)
            if in_words or not hit:
                # A later phrase must say something itself: a name such as "torch" is in many errors.
                hits = [phrase.find(text) for phrase in rule.phrases if phrase.rarity]
                hit = max(filter(None, hits), key=lambda found: found.weight, default=None)
                hit = hit if hit and (hit.weight >= _TELLING_WEIGHT or all(hits)) else None
            if hit:
                return location, _line_at(text.original, hit)
        return Location.ASIDE if in_words or self._is_aside(first) else Location.OUTPUT, line

    def _is_in_root_stack(self, hit: Hit) -> bool:
        """The start of the root error's line is part of it, and so are the frames and source lines above."""
        root, text = self.report.root, self.report.text
        if not (root and self.report.has_real_error and hit.start < root.offset):
            return False
        if root.offset - hit.start < _EVIDENCE_CHARACTERS and "\n" not in text[hit.start : root.offset]:
            return True
        if root.frames:
            start = text.rfind("Traceback (", 0, root.offset)
            return hit.start >= (start if start >= 0 else text.find("File "))
        above = text[text.rfind("\n", 0, hit.start) + 1 : root.offset]
        return above.startswith((" ", "assert ")) and above.strip(" ^~\n").count("\n") == 0

    def _is_aside(self, hit: Hit) -> bool:
        root = self.report.root
        # No line that scrolled by earlier explains a mistake in the program's own logic.
        if root and root.kind in _LOGIC_ERRORS and hit.end < self.report.text.rfind("Traceback (", 0, root.offset):
            return not any(hit.start >= error.offset and error.frames for error in self.report.errors)
        minor = (error for error in self.report.errors if error.is_warning or error.is_wrapper)
        return any(error.offset - 100 <= hit.start < error.offset + len(error.text) for error in minor)

    @cached_property
    def _unrelated_package(self) -> str | None:
        return unrelated_package(self.report)

    @cached_property
    def _symptoms(self) -> Text:
        """The text in which hints are looked for. A library that a native stack passes through is no symptom."""
        text = without_native_paths(self.report.text)
        return self.text if text == self.report.text else Text(text)

    @cached_property
    def _words(self) -> Text:
        """What the user says, less what they say it is not. The framework counts as said however it is known."""
        report = self.report
        is_all_words = not report.errors and len(report.text) < _SHORT_MESSAGE
        framework = self._frameworks.get(report.framework or "")
        names = [report.framework or "", *(framework.backends[:1] if framework else ())]
        return Text("\n".join([_DENIAL.sub(" ", report.text if is_all_words else report.prose), *names]))

    @cached_property
    def _error_texts(self) -> list[tuple[Location, Text]]:
        root = self.report.root
        others = [
            error for error in self.report.errors if error is not root and not (error.is_warning or error.is_wrapper)
        ]
        return [(Location.ROOT, _joined([root] if root else [])), (Location.ERROR, _joined(others))]

    def _objection(self, writeup: Writeup, lookup: FactGetter) -> str | None:
        if writeup.id in self._context.rejected:
            return "rejected earlier in this case"
        if not self.concerns(writeup):
            return f"it is for {', '.join(writeup.frameworks)}, and the report is about {self.report.framework}"
        if not writeup.is_for_any_framework and self._unrelated_package:
            return f"it is for {', '.join(writeup.frameworks)}, and the report shows only {self._unrelated_package}"
        if condition := broken(writeup.applies, lookup):
            return f"it needs {condition}, and the report has {lookup(condition.field) or 'another'}"
        version = lookup("framework_version")
        if writeup.fixed_in and version and in_range(version, f">={writeup.fixed_in.split('+')[0]}"):
            return f"it was fixed in {writeup.fixed_in}, and the report has {version}"
        for rule in writeup.excludes:
            if rule.find(self.text) is not None and all(
                self._holds(condition, lookup) for condition in rule.conditions
            ):
                return f"excluded by {rule}"
        return None


def _joined(errors: list[ErrorLine]) -> Text:
    return Text("\n".join(f"{error.text}\n{error.detail}" for error in errors))


def _line_at(text: str, hit: Hit) -> str:
    start = text.rfind("\n", 0, hit.start) + 1
    end = len(text) if (line_end := text.find("\n", hit.end)) < 0 else line_end
    cut = hit.end - start > _EVIDENCE_CHARACTERS and hit.start > start
    line = " ".join(text[hit.start if cut else start : min(end, hit.end + _EVIDENCE_CHARACTERS)].split())
    return ("…" if cut else "") + (line if len(line) <= _EVIDENCE_CHARACTERS else line[:_EVIDENCE_CHARACTERS] + "…")
