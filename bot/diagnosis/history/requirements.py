"""A dependency that the user's release of a package did not expect."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from bot.diagnosis.candidate import Candidate
from bot.diagnosis.families.cards import finding, lines, pip_install
from bot.diagnosis.families.installed import installed
from bot.diagnosis.history.cards import words
from bot.diagnosis.history.failure import Failure
from bot.markup import code
from knowledge.conditions import in_range
from knowledge.history.catalog import Catalog
from knowledge.history.history import History
from knowledge.history.release import newest, oldest, positions

_LONG_AFTER_DAYS = 540
_WRONG_ARGUMENTS = re.compile(r"TypeError: .{0,200}(?:positional|keyword) argument")


def explain_requirements(failure: Failure, catalog: Catalog) -> Iterator[Candidate]:
    """Only where the package fails at the dependency's API: any environment has some unmet requirement."""
    dependency = _asked(failure, catalog)
    if not dependency or dependency == failure.history.package.name:
        return
    environment = failure.report.environment
    found = environment.releases.get(dependency)
    stated = installed(dependency, failure.report).version
    versions = (stated,) if stated else found.versions if found else ()
    if versions:
        yield from _outside_range(failure, dependency, versions)
    if versions and (history := catalog.by_name(dependency)):
        yield from _released_long_after(failure, history, versions)


def _asked(failure: Failure, catalog: Catalog) -> str | None:
    lookup = failure.lookup
    if failure.called and _WRONG_ARGUMENTS.search(failure.error.text):
        return failure.called.package.name
    if not lookup or lookup.is_obstructed or not lookup.owner:
        return None
    if lookup.kind in ("module", "import", "attribute"):
        return catalog.roots.get(lookup.top, lookup.top.replace("_", "-").lower()) if failure.is_innermost else None
    called = lookup.owner.partition(".")[0]
    required = failure.history.dependencies()
    owners = [name for name in required if (history := catalog.by_name(name)) and history.names.definitions(called)]
    is_own = bool(failure.history.names.definitions(called))
    return owners[0] if len(owners) == 1 and failure.is_innermost and not is_own else None


def _outside_range(failure: Failure, dependency: str, versions: tuple[str, ...]) -> Iterator[Candidate]:
    history = failure.history
    declared = [(wanted, mask) for wanted, mask in history.requirements(dependency) if not wanted.marker]
    refusing = [
        (str(wanted.specifier), mask & failure.releases)
        for wanted, mask in declared
        if mask & failure.releases and all(in_range(version, str(wanted.specifier)) is False for version in versions)
    ]
    if not refusing or sum(mask for _, mask in refusing) != failure.releases:
        return
    needed, _ = max(refusing, key=lambda pair: pair[1])
    names = {"package": history.package.name, "dependency": dependency}
    candidate = finding(
        "history-requirement",
        "cause",
        failure.error.text,
        title=words("requirement_title", **names),
        cause=words("requirement", **names, needed=f"`{dependency}{needed}`", have=_span(versions)),
        fix=lines(words("requirement_fix", **names), pip_install(dependency + needed)),
    )
    yield replace(candidate, weight=candidate.weight + 5, reason="release history: a declared requirement is not met")


def _released_long_after(failure: Failure, dependency: History, versions: tuple[str, ...]) -> Iterator[Candidate]:
    theirs = dependency.around(versions[0]) & dependency.released
    own = failure.history.releases[newest(failure.releases)]
    days = {position: dependency.releases[position].date for position in positions(dependency.released)}
    if not theirs or not own.date or not all(days.values()):
        return
    gap = (date.fromisoformat(days[oldest(theirs)]) - date.fromisoformat(own.date)).days
    contemporary = max((position for position, day in days.items() if day <= own.date), default=None)
    if gap < _LONG_AFTER_DAYS or contemporary is None:
        return
    names = {"package": failure.history.package.name, "dependency": dependency.package.name}
    yield finding(
        "history-age-gap",
        "guide",
        failure.error.text,
        title=words("gap_title", **names),
        cause=words("gap", **names, date=own.date, have=_span(versions), months=gap // 30),
        fix=lines(
            words("gap_fix", **names),
            pip_install(f"{dependency.package.name}<={dependency.releases[contemporary].version}"),
        ),
    )


def _span(versions: tuple[str, ...]) -> str:
    return code(versions[0] if len(versions) == 1 else f"{versions[0]} - {versions[-1]}", 60)
