"""The sentence that says which release a traceback comes from, and how the bot knows."""

from collections.abc import Iterator

from packaging.version import Version

from bot.diagnosis.result import Diagnosis
from bot.locales import say
from bot.markup import code
from bot.reading.facts import ReleaseRange
from bot.replies.answer import Section
from knowledge.writeup import Advice, Language, Writeup

_MOST_PACKAGES = 2


def about_releases(diagnosis: Diagnosis, language: Language) -> list[Section]:
    """Name the releases that bear on the answer, and any that contradict what the user said."""
    sentences = [*_dated(diagnosis, language), *_changed(diagnosis, language)]
    return [Section("", say("history.space", language).join(sentences))] if sentences else []


def _dated(diagnosis: Diagnosis, language: Language) -> Iterator[str]:
    releases = diagnosis.report.environment.releases
    advice = [match.advice for match in diagnosis.offered]
    changed = {change.package for change in diagnosis.changes}
    names = [
        name
        for name, found in reversed(list(releases.items()))
        if found.overruled or name in changed or not advice or any(_depends_on(entry, name, found) for entry in advice)
    ][:_MOST_PACKAGES]
    if names:
        spans = say("history.and", language).join(_span(name, diagnosis, language) for name in names)
        yield say("history.dated", language, releases=spans)
    for name in names:
        if stated := releases[name].overruled:
            yield say("history.overruled", language, package=name, stated=code(stated, 30))
        if not advice and (url := releases[name].raised_at):
            yield say("history.raised_at", language, package=name, url=f"<{url}>")


def _changed(diagnosis: Diagnosis, language: Language) -> Iterator[str]:
    """A writeup covers many releases, and the history knows which one this user needs."""
    if not diagnosis.offered or not isinstance(diagnosis.offered[0].advice, Writeup):
        return
    environment = diagnosis.report.environment
    for change in diagnosis.changes[:_MOST_PACKAGES]:
        if change.kind == "fixed" or (
            change.kind == "added" and environment.for_conditions(f"packages.{change.package}")
        ):
            yield say(f"history.{change.kind}_since", language, package=change.package, version=change.release)


def _span(name: str, diagnosis: Diagnosis, language: Language) -> str:
    found = diagnosis.report.environment.releases[name]
    # The error itself rules out the releases that have its cure.
    cures = [
        Version(change.release) for change in diagnosis.changes if change.package == name and change.kind != "removed"
    ]
    last = next(
        (version for version in found.versions[::-1] if all(Version(version) < cure for cure in cures)), found.last
    )
    key = "up_to_release" if found.is_open else "one_release" if found.first == last else "release_range"
    return say(f"history.{key}", language, package=name, first=found.first, last=last)


def _depends_on(advice: Advice, name: str, found: ReleaseRange) -> bool:
    if not isinstance(advice, Writeup):
        return name in advice.card("en").title
    rules = (*advice.messages, *advice.told)
    fixes = advice.card("en").fixes
    conditions = (*advice.applies, *(c for rule in rules for c in rule.conditions), *(c for f in fixes for c in f.when))
    fields = {condition.field for condition in conditions} | ({"framework_version"} if advice.fixed_in else set())
    return not fields.isdisjoint(found.fields)
