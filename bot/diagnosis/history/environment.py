"""Adds the releases that a traceback implies to the report's environment."""

import re
from collections.abc import Mapping
from dataclasses import replace

from packaging.utils import canonicalize_name

from bot.diagnosis.history.dating import Dated, Dating, date_report
from bot.reading.facts import Fact, Origin, ReleaseRange
from bot.reading.report import Report
from knowledge.frameworks import Framework
from knowledge.history.catalog import Catalog
from knowledge.history.release import minor_version, newest, positions

_VERSION = re.compile(r"(?<![\d.])\d{1,4}\.\d{1,4}\.\d{1,4}")


def with_releases(report: Report, catalog: Catalog, frameworks: Mapping[str, Framework]) -> Report:
    """Return the report with each dated package's releases, which stand in for a version that it does not state."""
    dating = date_report(report, catalog)
    environment = report.environment
    facts, packages, releases = dict(environment.facts), dict(environment.packages), {}
    for name, dated in dating.packages.items():
        if not (versions := _versions(dated)):
            continue
        stated = packages.get(name)
        is_stated = stated is not None and stated.origin > Origin.DATED
        named = dated.history.matching(stated.value) if stated else 0
        is_ruled_out = is_stated and named and not named & dated.releases and not _mentions(report.text, versions)
        if is_ruled_out and not dated.has_code:
            # Line numbers alone do not outweigh the user's word.
            continue
        overruled = stated.value if stated and is_ruled_out else ""
        fields = _fields(name, report, frameworks)
        is_open = bool(dated.releases & 1) and not dated.history.has_source
        releases[name] = ReleaseRange(
            versions, (f"packages.{name}", *fields), overruled, _raise_link(dating, dated), is_open
        )
        if not overruled and (is_stated or named & dated.releases):
            continue
        packages.pop(name, None)
        facts = {field: fact for field, fact in facts.items() if field not in fields}
        if not is_open and (version := _shared_version(versions)):
            packages[name] = Fact(version, Origin.DATED, "the traceback's lines")
            facts |= dict.fromkeys(fields, packages[name])
    if not releases:
        return report
    return replace(report, environment=replace(environment, facts=facts, packages=packages, releases=releases))


def _versions(dated: Dated) -> tuple[str, ...]:
    history = dated.history
    fitting = list(positions(dated.releases & history.released))
    # A number that only the source ever had may never have been published.
    tagged = {minor_version(history.releases[at].version) for at in fitting if history.releases[at].kind == "tagged"}
    fitting = [
        position for position in fitting if not tagged or minor_version(history.releases[position].version) in tagged
    ]
    versions = [history.releases[position].version for position in fitting]
    # Shipped histories may skip patch releases, and those mostly have the same lines.
    if fitting and not history.has_source and versions[0].count(".") == 2 and not versions[0].endswith(".0"):
        minor = versions[0].rpartition(".")[0]
        if not history.matching(minor) & (1 << fitting[0]) - 1:
            versions.insert(0, f"{minor}.0")
    return tuple(versions)


def _mentions(text: str, versions: tuple[str, ...]) -> bool:
    """People who tried several versions name them all."""
    return not set(_VERSION.findall(text)).isdisjoint(versions)


def _shared_version(versions: tuple[str, ...]) -> str:
    """2.1.0 for one release, 2.1 for its patches, and nothing for a wider range."""
    minors = set(map(minor_version, versions))
    return versions[0] if len(versions) == 1 else minors.pop() if len(minors) == 1 else ""


def _fields(name: str, report: Report, frameworks: Mapping[str, Framework]) -> tuple[str, ...]:
    subjects = {"framework_version": report.framework or "", "project_version": report.project or ""}
    return tuple(
        field
        for field, subject in subjects.items()
        if subject in frameworks and name == canonicalize_name((*frameworks[subject].distributions, subject)[0])
    )


def _raise_link(dating: Dating, dated: Dated) -> str:
    frame = dating.raised_at
    if not frame or frame.history is not dated.history:
        return ""
    return dated.history.link(newest(dated.releases & dated.history.released), frame.path, frame.excerpt.line) or ""
