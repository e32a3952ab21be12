"""The source that nominates what release histories show."""

from collections.abc import Iterator
from dataclasses import replace

from bot.diagnosis.candidate import Candidate, Location
from bot.diagnosis.families.cards import finding, lines, shell
from bot.diagnosis.families.lookups import read_lookup
from bot.diagnosis.history.cards import words
from bot.diagnosis.history.dating import date_report
from bot.diagnosis.history.failure import read_failures
from bot.diagnosis.history.fixes import explain_fix
from bot.diagnosis.history.raises import explain_raise, find_by_message, may_be_withdrawn, raised_statement
from bot.diagnosis.history.requirements import explain_requirements
from bot.diagnosis.purpose import Purpose
from bot.diagnosis.source import Query
from bot.markup import code
from bot.reading.report import Report
from knowledge.history.catalog import Catalog

_MOST_PACKAGES = 2


class HistorySource:
    def nominate(self, query: Query) -> list[Candidate]:
        """Explain the root error by the history of the packages on its stack."""
        if query.purpose is not Purpose.REPORT or not query.report.root:
            return []
        found = explain_by_history(query.report, query.histories, only_changes=query.has_proved_writeup)
        return [replace(candidate, location=Location.ROOT) for candidate in found]


def explain_by_history(report: Report, catalog: Catalog, only_changes: bool = False) -> Iterator[Candidate]:
    """Return the fixes, raises, requirements and contradictions that bear on the root error."""
    dating = date_report(report, catalog)
    failures = read_failures(report, read_lookup(report), dating) if dating.packages else []
    if not dating.stack and (unframed := find_by_message(report, catalog)):
        failures.append(unframed)
    for failure in failures[:_MOST_PACKAGES]:
        is_known_raise = dating.raised_at is failure.frame
        is_needless = only_changes and is_known_raise and not may_be_withdrawn(failure)
        raised = None if is_needless else raised_statement(failure)
        is_deliberate = raised is not None or is_known_raise
        yield from explain_fix(failure, catalog, is_deliberate)
        yield from explain_raise(failure, raised) if raised else ()
        yield from () if only_changes else explain_requirements(failure, catalog)
    yield from _explain_two_environments(report, catalog)


def _explain_two_environments(report: Report, catalog: Catalog) -> Iterator[Candidate]:
    for name, found in report.environment.releases.items():
        if found.overruled and report.root and (history := catalog.by_name(name)):
            root = history.package.roots[0]
            yield finding(
                "history-two-environments",
                "guide",
                report.root.text,
                title=words("environments_title", package=name),
                cause=words("environments", package=name, stated=code(found.overruled, 30)),
                fix=lines(
                    words("environments_fix", package=name),
                    shell(
                        f"python -c \"import sys, importlib.util as u; print(sys.executable, u.find_spec('{root}'))\""
                    ),
                ),
            )
