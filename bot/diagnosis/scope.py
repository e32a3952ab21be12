"""Recognises reports about other software, which get no framework's cause."""

from functools import cache
from typing import Any

import re2

from bot.reading.facts import Origin
from bot.reading.report import Report
from knowledge.files import DATA, read_yaml
from knowledge.import_names import provider_of

_PYTHONS_OWN = ("stdlib", "pip", "_distutils_hack", "conda", "PyInstaller")
_SEVERAL_SENTENCES = 200


def names_a_framework(report: Report) -> bool:
    """Whether the report itself shows a framework or a registered project."""
    facts = (report.environment.facts.get(name) for name in ("framework", "project"))
    return any(fact and fact.origin > Origin.SAVED for fact in facts)


def is_about_deep_learning(report: Report) -> bool:
    """Tell whether the report has a framework or uses the field's words."""
    return bool(report.framework or report.project or _scope()[0].search(report.text.encode()))


def is_plainly_off_topic(report: Report) -> bool:
    """Tell whether it shows no error, and goes on for several sentences without one of the field's words."""
    return not report.errors and len(report.prose) > _SEVERAL_SENTENCES and not is_about_deep_learning(report)


def other_software(report: Report) -> str | None:
    """Return the word that shows the report to be about other software, if any."""
    inside, outside = _scope()
    text = report.text.encode()
    if names_a_framework(report) or inside.search(text):
        return None
    found = outside.search(text)
    return str(found[0].decode()) if found else None


def unrelated_package(report: Report) -> str | None:
    """Return a package that the traceback runs through, if neither it nor anything else points to deep learning."""
    packages = (frame.package for error in report.errors for frame in error.frames)
    unknown = next((name for name in packages if name and name not in _PYTHONS_OWN and not provider_of(name)), None)
    return unknown if unknown and not is_about_deep_learning(report) else None


@cache
def _scope() -> tuple[Any, Any]:
    scope = read_yaml(DATA / "scope.yaml")
    inside, outside = (re2.compile(f"(?i){'|'.join(scope[side])}".encode()) for side in ("inside", "outside"))
    return inside, outside
