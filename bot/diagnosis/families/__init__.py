"""Answers for whole families of errors, worked out from the fact tables. docs/fact-tables.md describes them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from bot.diagnosis.candidate import Candidate, Location, Strength
from bot.diagnosis.families.api_calls import explain_extra_argument, explain_keyword, explain_member
from bot.diagnosis.families.api_hints import explain_rare_name
from bot.diagnosis.families.api_names import explain_name
from bot.diagnosis.families.exit_codes import explain_exit_code
from bot.diagnosis.families.gpu_errors import explain_gpu_error
from bot.diagnosis.families.libraries import explain_missing_library
from bot.diagnosis.families.lookups import read_lookup
from bot.diagnosis.families.modules import explain_shadowing, explain_shadowing_frame
from bot.diagnosis.families.own_advice import explain_own_advice
from bot.diagnosis.families.pairs import explain_pair
from bot.diagnosis.families.upgrades import explain_upgrade
from bot.diagnosis.purpose import Purpose
from bot.diagnosis.source import Query
from bot.reading.report import Report
from knowledge.history.catalog import Catalog


@dataclass(frozen=True)
class Family:
    """The source for one family of errors."""

    explain: Callable[[Report, Catalog], Iterable[Candidate]]
    names_changes: bool = False
    """It also runs when a writeup has proved the cause, to say which release changed."""

    def nominate(self, query: Query) -> list[Candidate]:
        """Explain a report that no writeup has proved. Other messages are not worth loading a table for."""
        if query.purpose is not Purpose.REPORT or (query.has_proved_writeup and not self.names_changes):
            return []
        location = Location.ROOT if query.report.has_real_error else Location.OUTPUT
        found = [replace(candidate, location=location) for candidate in self.explain(query.report, query.histories)]
        return [replace(entry, strength=Strength.NONE) for entry in found] if query.has_proved_writeup else found


def _explain_lookup(report: Report, histories: Catalog) -> Iterator[Candidate]:
    lookup = read_lookup(report)
    if lookup is None:
        yield from explain_extra_argument(report, histories)
    elif lookup.kind in ("member", "keyword"):
        explain = explain_member if lookup.kind == "member" else explain_keyword
        yield from list(explain(lookup, report, histories)) or explain_rare_name(lookup, report, histories)
    elif shadowed := explain_shadowing(lookup, histories):
        yield shadowed
    else:
        yield from explain_name(lookup, report, histories)


def _from_tables(explain: Callable[[Report], Iterable[Candidate]]) -> Family:
    return Family(lambda report, _: explain(report))


FAMILIES = (
    *map(_from_tables, (explain_shadowing_frame, explain_pair, explain_own_advice)),
    Family(_explain_lookup, names_changes=True),
    *map(_from_tables, (explain_missing_library, explain_gpu_error, explain_exit_code, explain_upgrade)),
)
