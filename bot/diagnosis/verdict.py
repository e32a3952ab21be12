"""Decides the verdict: every candidate is scored, and the best one's chance says what the reply may claim."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.diagnosis.candidate import ASKED_FOR, Basis, Candidate, Change, Location, Strength, live
from bot.diagnosis.precedence import proves_a_cause, speaks_for_itself
from bot.diagnosis.result import Verdict
from bot.diagnosis.scope import is_about_deep_learning, is_plainly_off_topic, other_software
from bot.diagnosis.scorer import Scored, is_own, model, score
from bot.diagnosis.source import Query
from bot.diagnosis.writeups.search import WriteupSearch

MAX_CANDIDATES = 3
DOUBTS = frozenset({"tied", "outranked", "other_complaint", "release_assumed"})
"""The features with which a cause is never stated."""
_RUNNER_UP_SHARE = 0.6


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    offered: Sequence[Scored]
    ranked: Sequence[Scored]
    """Every candidate, best first."""
    changes: tuple[Change, ...] = ()


def decide_report(query: Query, search: WriteupSearch, nominated: Sequence[Candidate]) -> Decision:
    """Decide a problem report. `nominated` is the advice of every source but the writeups."""
    if other := other_software(query.report):
        found = [*search.candidates, *search.nearest(search.by_words, _ids(search.candidates), MAX_CANDIDATES)]
        lost = [candidate.lost(f"the report is about other software ({other})") for candidate in found]
        return Decision(Verdict.UNKNOWN, (), score(lost, search.report, query.context, search.by_words))
    candidates = _apply_replacements([*search.candidates, *(found for found in nominated if found.strength)])
    ranked = _rank(query, search, _tie_conflicts(query, search, candidates))
    changes = tuple(dict.fromkeys(change for candidate in live(nominated) for change in candidate.changes))
    return Decision(*_choose(query, ranked), ranked, changes)


def decide_question(query: Query, search: WriteupSearch, nominated: Sequence[Candidate]) -> Decision | None:
    """Answer a message that reports no problem, if a how-to or a version conflict fits it."""
    how_tos = [candidate for candidate in search.candidates if candidate.kind == "how-to"]
    conflicts = [candidate for candidate in nominated if candidate.basis is Basis.VERSIONS]
    candidates = _tie_conflicts(query, search, [*how_tos, *conflicts])
    is_evident = any(proves_a_cause(found) or ASKED_FOR in found.scores for found in live(candidates))
    if not is_evident and not _resembles_a_how_to(query, search):
        return None
    ranked = _rank(query, search, candidates)
    verdict, offered = _choose(query, ranked)
    fitting = [scored for scored in offered if scored.candidate.kind == "how-to" or proves_a_cause(scored.candidate)]
    return Decision(verdict, fitting, ranked) if fitting and fitting[0] is offered[0] else None


def _resembles_a_how_to(query: Query, search: WriteupSearch) -> bool:
    """Most questions are small talk, so their words must point to a how-to before the encoder runs."""
    is_asked = bool(query.intent.cues & {"how", "question"})
    return is_asked and any(found.kind == "how-to" for found in search.nearest(search.by_words, (), MAX_CANDIDATES))


def rank_writeups(query: Query, search: WriteupSearch, limit: int) -> list[str]:
    """Return the ids of the writeups that have evidence in a search's words, or resemble them, best first."""
    similarity = search.by_meaning
    near = [
        candidate
        for candidate in search.nearest(similarity, _ids(search.candidates), limit)
        if search.resembles(candidate.id)
    ]
    ranked = score([*search.candidates, *near], search.report, query.context, similarity)
    evident = [scored.candidate.id for scored in ranked if scored.chance and scored.candidate.strength > Strength.HINT]
    quoting = search.quoting()
    found = [*evident, *filter(quoting.__contains__, similarity.order), *sorted(quoting)]
    found += [scored.candidate.id for scored in ranked]
    return [id_ for id_ in dict.fromkeys(found) if id_ not in query.context.rejected]


def _ids(candidates: Sequence[Candidate]) -> set[str]:
    return {candidate.id for candidate in candidates}


def _rank(query: Query, search: WriteupSearch, candidates: Sequence[Candidate]) -> list[Scored]:
    is_printed = any(speaks_for_itself(found, search.report) for found in live(candidates))
    # The project's own writeups may be about anything, but the shipped ones are about deep learning.
    is_out_of_scope = not live(candidates) and not search.has_own_writeups and is_plainly_off_topic(search.report)
    similarity = search.by_words if is_printed or is_out_of_scope else search.by_meaning
    near = search.nearest(similarity, _ids(candidates), MAX_CANDIDATES - is_printed)
    return score([*candidates, *near], search.report, query.context, similarity)


def _choose(query: Query, ranked: Sequence[Scored]) -> tuple[Verdict, list[Scored]]:
    least = model().thresholds
    is_on_topic = is_about_deep_learning(query.report)
    field = [scored for scored in ranked if scored.chance and (is_on_topic or _holds_off_topic(scored))]
    if not field:
        return Verdict.UNKNOWN, []
    best = field[0]
    if best.candidate.kind == "guide":
        return (Verdict.GUIDE, [best]) if best.chance >= least["guide"] else (Verdict.UNKNOWN, [])
    if best.chance >= least["known"] and _can_be_stated(best):
        return Verdict.KNOWN, [best]
    close = [scored for scored in field if scored.chance >= _RUNNER_UP_SHARE * best.chance]
    causes = [scored for scored in close if scored.candidate.kind != "guide"][:MAX_CANDIDATES]
    guides = [scored for scored in close if scored.candidate.kind == "guide" and scored.chance >= least["guide"]][:1]
    # Causes that print the same message exclude each other, so their chances add up.
    shared = sum(scored.chance for scored in causes if _shares_a_message(scored.candidate))
    if max(best.chance, shared) >= least["possible"]:
        return Verdict.POSSIBLE, causes if len(causes) > 1 else [*causes, *guides]
    return (Verdict.GUIDE, guides) if guides else (Verdict.UNKNOWN, [])


def _holds_off_topic(scored: Scored) -> bool:
    """A loose resemblance to a shipped writeup says nothing of a message that may be about anything."""
    return bool(scored.candidate.strength) or is_own(scored.candidate) or "meaning_close" in scored.features


def _shares_a_message(candidate: Candidate) -> bool:
    return candidate.strength >= Strength.PENDING and candidate.location > Location.ASIDE


def _can_be_stated(scored: Scored) -> bool:
    """However likely it is, a cause is stated only on evidence that is complete and that nothing speaks against."""
    return proves_a_cause(scored.candidate) and scored.features.keys().isdisjoint(DOUBTS)


def _apply_replacements(candidates: list[Candidate]) -> list[Candidate]:
    for winner in [candidate for candidate in live(candidates) if candidate.replaces]:
        candidates = [
            candidate.lost(f"{winner.id} replaces it")
            if candidate is not winner and not candidate.ruled_out and winner.replaces & {candidate.id, candidate.kind}
            else candidate
            for candidate in candidates
        ]
    return candidates


def _tie_conflicts(query: Query, search: WriteupSearch, candidates: Sequence[Candidate]) -> list[Candidate]:
    """A version conflict is a cause if a writeup ties it to the symptom, or if there is no symptom."""
    tied = [candidate for candidate in candidates if candidate.basis is not Basis.VERSIONS]
    has_symptom = bool(query.report.root or live(tied) or "trouble" in query.intent.cues)
    is_explained = any(speaks_for_itself(found, search.report) for found in live(tied))
    for conflict in live(candidate for candidate in candidates if candidate.basis is Basis.VERSIONS):
        if not is_explained and (refined := _refinement(conflict, search, tied)):
            tied = [*(candidate for candidate in tied if candidate.content is not refined.content), refined]
        else:
            tied.append(conflict.weakened("it may not be behind this symptom") if has_symptom else conflict)
    return tied


def _refinement(conflict: Candidate, search: WriteupSearch, candidates: Sequence[Candidate]) -> Candidate | None:
    near = [] if search.report.has_real_error else search.nearest(search.by_meaning, _ids(candidates), MAX_CANDIDATES)
    with_evidence = sorted(candidates, key=lambda found: (found.location, found.strength), reverse=True)
    for candidate in live([*with_evidence, *near]):
        explains = candidate.location > Location.ASIDE or not search.report.has_real_error
        if conflict.id in candidate.advice.refines and explains:
            return replace(
                candidate,
                basis=Basis.VERSIONS,
                strength=conflict.strength,
                location=max(candidate.location, conflict.location),
                missing=conflict.missing,
                reason=f"the versions show {conflict.id}",
            )
    return None
