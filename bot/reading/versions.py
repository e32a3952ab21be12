"""The versions that a report gives, also of software that the bot has no file for."""

import re
from collections.abc import Mapping

from bot.reading.report import Report

_NAMED_VERSION = re.compile(r"(?im)^\W{0,4}([a-z][\w-]{1,30}) version\W{1,5}(?:[a-z]+ ?){0,2}(\d+\.\d+(?:\.\d+)?)")
_MOST_VERSIONS = 40


def versions_of(report: Report) -> dict[str, str]:
    """Return the versions that a report gives, the main ones first."""
    environment = report.environment
    versions = {name.lower(): version for name, version in _NAMED_VERSION.findall(report.text[:3000])}
    if report.framework and (version := environment.get("framework_version")):
        versions[report.framework] = version
    versions |= {name: fact.value for name, fact in environment.packages.items()}
    versions |= {name: value for name in ("cuda", "python") if (value := environment.get(name))}
    return dict(list(versions.items())[:_MOST_VERSIONS])


def differences(theirs: Mapping[str, str], yours: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """Return by name both versions, where their first two numbers differ."""
    shared = ((name, version, yours[name]) for name, version in theirs.items() if name in yours)
    found = {name: (old, new) for name, old, new in shared if old.split(".")[:2] != new.split(".")[:2]}
    # A framework is listed under its package's name too, as pytorch is under torch.
    return {
        name: pair
        for index, (name, pair) in enumerate(found.items())
        if not any(found[other] == pair and (other in name or name in other) for other in list(found)[:index])
    }
