"""Decides the verdict from every source's candidates. Nothing else does.

The steps, in order: a writeup that is proved, a cause computed from the error, a version conflict, a description that
fits one writeup, the best of the unproved, and last a mere resemblance.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bot.diagnosis.candidate import Basis, Candidate, Change, Location, Strength, live
from bot.diagnosis.purpose import PLAINLY_A_REPORT
from bot.diagnosis.ranking import MAX_CANDIDATES, Choice, best_computed_first, best_unproved, proved_cause
from bot.diagnosis.result import Verdict
from bot.diagnosis.scope import is_about_deep_learning, other_software
from bot.diagnosis.source import Query
from bot.diagnosis.writeups.search import WriteupSearch
from bot.diagnosis.writeups.similarity import Similarity

_SHORTEST_DESCRIPTION = 45
_LONGEST_DESCRIPTION = 700
_BOTH_SEARCHES_AGREE = 0.85
_WORDS_NEED_RESEMBLANCE = 0.3


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    offered: Sequence[Candidate]
    considered: Sequence[Candidate]
    """All that the steps looked at, as they were left."""
    similarity: Similarity
    """What orders the runners-up. It goes by words alone where printed evidence decided, to spare the encoder."""
    changes: tuple[Change, ...] = ()


def decide_report(query: Query, search: WriteupSearch, nominated: Sequence[Candidate]) -> Decision:
    """Decide a problem report. `nominated` is the advice of every source but the writeups."""
    if other := other_software(query.report):
        lost = [candidate.lost(f"the report is about other software ({other})") for candidate in search.candidates]
        return Decision(Verdict.UNKNOWN, (), lost, search.by_words)
    changes = tuple(dict.fromkeys(change for candidate in live(nominated) for change in candidate.changes))
    return replace(_weigh(query, search, _apply_replacements([*search.candidates, *nominated])), changes=changes)


def decide_question(query: Query, search: WriteupSearch, nominated: Sequence[Candidate]) -> Decision | None:
    """Answer a message that reports no problem, if a how-to or a version conflict fits it."""
    how_tos = _doubt_chance_words([candidate for candidate in search.candidates if candidate.kind == "how-to"], search)
    if decision := _proved(query, search, how_tos):
        return decision
    considered, stated = _weigh_conflicts(query, search, how_tos, _resting_on(Basis.VERSIONS, nominated))
    return Decision(Verdict.KNOWN, [stated], considered, search.by_meaning) if stated else None


def _weigh(query: Query, search: WriteupSearch, candidates: Sequence[Candidate]) -> Decision:
    considered = _doubt_chance_words(_resting_on(Basis.RULE, candidates), search)
    if decision := _proved(query, search, considered):
        return decision

    computed = best_computed_first(_resting_on(Basis.ERROR, candidates))
    stated = _computed_cause(computed, considered)
    considered = [*considered, *computed]
    if stated:
        return Decision(Verdict.KNOWN, [stated], considered, search.by_words)

    considered, stated = _weigh_conflicts(query, search, considered, _resting_on(Basis.VERSIONS, candidates))
    considered = [*considered, *_resting_on(Basis.SIMILARITY, candidates)]
    choice = (
        (Choice(Verdict.KNOWN, [stated]) if stated else None)
        or _described(query, search, considered)
        or best_unproved(live(considered), search.by_meaning)
        or _resemblance(query, search, considered)
        or Choice(Verdict.UNKNOWN, [])
    )
    return Decision(*choice, considered, search.by_meaning)


def _resting_on(basis: Basis, candidates: Sequence[Candidate]) -> list[Candidate]:
    return [candidate for candidate in candidates if candidate.basis is basis and candidate.strength]


def _apply_replacements(candidates: list[Candidate]) -> list[Candidate]:
    for winner in [candidate for candidate in live(candidates) if candidate.strength and candidate.replaces]:
        candidates = [
            candidate.lost(f"{winner.id} replaces it")
            if candidate is not winner and not candidate.ruled_out and winner.replaces & {candidate.id, candidate.kind}
            else candidate
            for candidate in candidates
        ]
    return candidates


def _doubt_chance_words(candidates: list[Candidate], search: WriteupSearch) -> list[Candidate]:
    """A rule's few words can occur by chance in a message about something else."""
    if any(candidate.strength is Strength.PROVED and candidate.kind != "guide" for candidate in live(candidates)):
        return candidates
    return [
        candidate.weakened("the message as a whole is about something else")
        if candidate.strength is Strength.TOLD and search.by_meaning.of(candidate.id) < _WORDS_NEED_RESEMBLANCE
        else candidate
        for candidate in candidates
    ]


def _proved(query: Query, search: WriteupSearch, considered: Sequence[Candidate]) -> Decision | None:
    choice = proved_cause(live(considered), bool(query.report.framework))
    if not choice:
        return None
    is_printed = choice.offered[0].strength is Strength.PROVED
    return Decision(*choice, considered, search.by_words if is_printed else search.by_meaning)


def _computed_cause(computed: Sequence[Candidate], writeups: Sequence[Candidate]) -> Candidate | None:
    best = next(iter(live(computed)), None)
    if not best or best.kind != "cause" or best.strength is not Strength.PROVED:
        return None
    # A writeup that waits for one fact is more specific than a computed answer.
    waiting = (candidate for candidate in live(writeups) if candidate.strength is Strength.PENDING)
    return None if any(candidate.location >= best.location for candidate in waiting) else best


def _weigh_conflicts(
    query: Query, search: WriteupSearch, considered: list[Candidate], conflicts: Sequence[Candidate]
) -> tuple[list[Candidate], Candidate | None]:
    """Add the conflicts. One is the cause if a writeup ties it to the symptom, or if there is no symptom."""
    has_symptom = bool(query.report.root or live(considered) or "trouble" in query.intent.cues)
    for conflict in live(conflicts):
        if refined := _refinement(conflict, search, considered):
            considered = [*(candidate for candidate in considered if candidate.content is not refined.content), refined]
        else:
            considered = [
                *considered,
                conflict.weakened("it may not be behind this symptom") if has_symptom else conflict,
            ]
        if considered[-1].strength is Strength.PROVED:
            return considered, considered[-1]
    return considered, None


def _refinement(conflict: Candidate, search: WriteupSearch, considered: Sequence[Candidate]) -> Candidate | None:
    for candidate in islice(search.nearest(considered, search.by_meaning), MAX_CANDIDATES):
        explains = candidate.location > Location.ASIDE or not search.report.has_real_error
        if conflict.id in candidate.advice.refines and explains and not candidate.ruled_out:
            return replace(
                candidate,
                strength=conflict.strength,
                location=max(candidate.location, conflict.location),
                missing=conflict.missing,
                reason=f"the versions show {conflict.id}",
            )
    return None


def _described(query: Query, search: WriteupSearch, considered: Sequence[Candidate]) -> Choice | None:
    """No rule can list every paraphrase. A hint in words is enough if it has no rival and both searches agree."""
    causes = [candidate for candidate in live(considered) if candidate.kind == "cause"]
    if query.report.errors or len(causes) != 1 or causes[0].missing or len(query.report.text) > _LONGEST_DESCRIPTION:
        return None
    if search.by_meaning.of(causes[0].id) < 1:
        return None
    reason = f"{causes[0].reason}, and the description resembles it most"
    return Choice(Verdict.KNOWN, [replace(causes[0], strength=Strength.TOLD, reason=reason)])


def _resemblance(query: Query, search: WriteupSearch, considered: Sequence[Candidate]) -> Choice | None:
    """Symptoms in words have no message to prove them, so a close resemblance is offered as a guess."""
    report = query.report
    if report.has_real_error or not is_about_deep_learning(report):
        return None
    is_doubtful = query.intent.score < PLAINLY_A_REPORT and not query.context.addressed
    if is_doubtful or len(report.text.encode()) < _SHORTEST_DESCRIPTION:
        return None
    nearest = next(search.nearest(considered, search.by_meaning), None)
    if not nearest or nearest.ruled_out or search.by_meaning.of(nearest.id) < _BOTH_SEARCHES_AGREE:
        return None
    return Choice(Verdict.GUIDE if nearest.kind == "guide" else Verdict.POSSIBLE, [nearest])
