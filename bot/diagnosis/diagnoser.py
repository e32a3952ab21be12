"""Text to Diagnosis: read the message, ask the sources, decide."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bot.context import NO_CONTEXT, Context
from bot.diagnosis.candidate import Candidate, Strength, live
from bot.diagnosis.compatibility import VersionConflicts
from bot.diagnosis.families import FAMILIES
from bot.diagnosis.history.environment import with_releases
from bot.diagnosis.history.source import HistorySource
from bot.diagnosis.matches import list_matches
from bot.diagnosis.purpose import Purpose, read_purpose
from bot.diagnosis.questions import choose_questions
from bot.diagnosis.quotation import Quotation
from bot.diagnosis.related import choose_related, without_sources_of
from bot.diagnosis.result import Diagnosis, Verdict
from bot.diagnosis.source import Query, Source
from bot.diagnosis.verdict import decide_question, decide_report, rank_writeups
from bot.diagnosis.writeups.index import WriteupIndex
from bot.diagnosis.writeups.search import WriteupSearch
from bot.reading.reader import Reader
from bot.reading.repair import clean
from bot.reading.report import Report
from embeddings.encoder import Encoder, Vectors
from knowledge.frameworks import Framework
from knowledge.history.catalog import Catalog, shipped_catalog
from knowledge.writeup import Writeup

_MAX_QUERY = 500


class Projects(NamedTuple):
    """What learned repositories add to the shipped histories and frameworks."""

    histories: Catalog
    frameworks: Mapping[str, Framework]
    reader: Reader


class Diagnoser:
    """Never changes once built, so threads can share it. The `with_` methods return a new one."""

    def __init__(
        self,
        index: WriteupIndex,
        encoder: Encoder,
        frameworks: Mapping[str, Framework],
        reader: Reader | None = None,
    ) -> None:
        self.encoder = encoder
        self.frameworks = frameworks
        self.reader = reader or Reader(frameworks)
        self.writeups = index.writeups
        self.muted: frozenset[str] = frozenset()
        """The ids that it never offers."""
        self.histories = shipped_catalog()
        self._indexes: tuple[WriteupIndex, ...] = (index,)
        self._sources: tuple[Source, ...] = (*FAMILIES, HistorySource(), VersionConflicts())
        self._find_projects: Callable[[int | None], Projects | None] = lambda community: None

    def with_writeups(self, extra: Iterable[Writeup], muted: frozenset[str] = frozenset()) -> "Diagnoser":
        """Return a diagnoser that also knows `extra` and never offers `muted`. It shares this one's indexes."""
        extended = copy(self)
        extended.muted = self.muted | muted
        if writeups := list(extra):
            index = WriteupIndex(writeups, self.encoder, projection=self._indexes[0].projection)
            extended._indexes = (*self._indexes, index)
            extended.writeups = self.writeups | index.writeups
        return extended

    def with_sources(self, *sources: Source) -> "Diagnoser":
        """Return a diagnoser that also asks `sources`."""
        extended = copy(self)
        extended._sources = (*self._sources, *sources)
        return extended

    def with_projects(self, find: Callable[[int | None], Projects | None]) -> "Diagnoser":
        """Return a diagnoser that asks `find` what each community has learned from repositories."""
        extended = copy(self)
        extended._find_projects = lambda community: find(community) or self._find_projects(community)
        return extended

    def in_community(self, community: int | None) -> "Diagnoser":
        """Return a diagnoser whose `histories`, `frameworks` and `reader` hold a community's learned projects."""
        if not (projects := self._find_projects(community)):
            return self
        extended = copy(self)
        extended._find_projects = lambda community: None
        extended.histories, extended.frameworks, extended.reader = projects
        return extended

    def diagnose(self, text: str, context: Context = NO_CONTEXT) -> Diagnosis:
        """Diagnose one message. Raises TextTooLong."""
        return self.in_community(context.community)._diagnose(text, context)

    def _diagnose(self, text: str, context: Context) -> Diagnosis:
        if self.muted:
            context = replace(context, rejected=context.rejected | self.muted)
        embed = cache(self._vector)
        report = self.reader.read(text, context)
        search = self._search(report, context, embed)
        # A saved environment must not make a report of what would be chat from anyone else.
        unsaved = self._search(self.reader.without_saved(report, context), context, embed) if context.saved else search
        purpose = read_purpose(unsaved.report, unsaved.intent, unsaved.candidates)
        is_report = context.addressed or purpose is Purpose.REPORT
        query = Query(
            search.report,
            context,
            unsaved.intent,
            Purpose.REPORT if is_report else purpose,
            any(found.strength is Strength.PROVED and found.kind != "guide" for found in live(search.candidates)),
            embed,
            self.histories,
        )
        nominated = self._nominate(query)
        advice = [candidate for candidate in nominated if not isinstance(candidate.content, Quotation)]
        answered = decide_question(query, unsaved, advice) if purpose is Purpose.QUESTION else None
        decision = decide_report(query, search, advice) if is_report else answered
        if not decision:
            related = choose_related(Verdict.CHAT, nominated, query.report)
            return Diagnosis(Verdict.CHAT, query.report, tone=str(query.intent), related=related)
        matches, losers = list_matches(decision)
        nominated = without_sources_of([scored.candidate for scored in decision.offered], nominated)
        diagnosis = Diagnosis(
            decision.verdict,
            query.report,
            matches,
            choose_questions(
                decision.verdict, [scored.candidate for scored in decision.offered], query.report, self.frameworks
            ),
            losers,
            str(query.intent),
            reads_as_report=purpose is Purpose.REPORT or answered is not None,
            related=choose_related(decision.verdict, nominated, query.report),
            changes=decision.changes,
        )
        # Asking for logs and versions can wait until the quoted answer has not helped.
        is_answered = diagnosis.verdict is Verdict.UNKNOWN and diagnosis.leads_with_quotations
        return replace(diagnosis, questions=()) if is_answered else diagnosis

    def search(self, query: str, limit: int = 5) -> list[Writeup]:
        """Return the writeups that bear on the query, found as for a report. There may be none."""
        text = clean(query[:_MAX_QUERY]).strip()
        if not text:
            return []
        context, embed = Context(rejected=self.muted, addressed=True), cache(self._vector)
        search = self._search(self.reader.read(text, context), context, embed)
        found = rank_writeups(
            Query(search.report, context, search.intent, Purpose.REPORT, False, embed, self.histories), search, limit
        )
        named = [text] if text in self.writeups and text not in self.muted else []
        return [self.writeups[id_] for id_ in dict.fromkeys([*named, *found])][:limit]

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Return one vector of unit length for each text."""
        return self.encoder.encode(texts)

    def _vector(self, text: str) -> Vectors:
        vector: Vectors = self.encoder.encode([text])[0]
        return vector

    def _search(self, report: Report, context: Context, embed: Callable[[str], Vectors]) -> WriteupSearch:
        report = with_releases(report, self.histories, self.frameworks)
        return WriteupSearch(report, context, self._indexes, self.writeups, self.frameworks, embed)

    def _nominate(self, query: Query) -> list[Candidate]:
        nominated = (candidate for source in self._sources for candidate in source.nominate(query))
        return [candidate for candidate in nominated if candidate.id not in query.context.rejected]
