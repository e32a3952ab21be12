"""Compares the evidence of two candidates: which explains the report more directly."""

import re
from collections.abc import Iterable

from bot.diagnosis.candidate import Basis, Candidate, Location, Strength
from bot.reading.report import Report
from knowledge.writeup import Writeup

_EQUIVALENT_SHARE = 0.7
# The start of an error line, up to the first value that may vary.
_OPENING = re.compile(r"""[^'"\d]{8,40}""")


def proves_a_cause(candidate: Candidate) -> bool:
    """Tell whether it is a cause or a how-to whose evidence is complete."""
    return candidate.strength >= Strength.TOLD and candidate.kind != "guide"


def speaks_for_itself(candidate: Candidate, report: Report) -> bool:
    """Tell whether a cause is proved by the error itself, so that it needs no support from similarity."""
    is_printed = proves_a_cause(candidate) and candidate.strength is Strength.PROVED
    return is_printed and not is_beside_the_error(candidate, report)


def is_beside_the_error(candidate: Candidate, report: Report) -> bool:
    """Tell whether the run ended in an error that is neither its evidence nor, by its examples, known to follow."""
    if not (report.root and report.has_real_error) or candidate.location >= Location.ERROR:
        return False
    examples = candidate.content.examples if isinstance(candidate.content, Writeup) else ()
    opening = _OPENING.match(report.root.text)
    follows = opening and any(opening[0] in example for example in examples)
    return candidate.location is Location.ASIDE or not follows


def assumes_a_release(candidate: Candidate, report: Report) -> bool:
    """Tell whether it blames a library's release, although the report shows no version at all."""
    environment = report.environment
    has_versions = environment.packages or environment.releases or environment.get("framework_version")
    return candidate.id.startswith("api-") and proves_a_cause(candidate) and not has_versions


def is_outranked(candidate: Candidate, rivals: Iterable[Candidate], report: Report) -> bool:
    """Tell whether some rival has more direct evidence."""
    sound = (rival for rival in rivals if not (is_beside_the_error(rival, report) or assumes_a_release(rival, report)))
    return any(_outranks(rival, candidate) for rival in sound)


def is_tied(candidate: Candidate, rivals: Iterable[Candidate], report: Report) -> bool:
    """Tell whether a writeup's cause is proved, and the report cannot tell it from another's."""
    if not proves_a_cause(candidate) or candidate.basis is not Basis.RULE:
        return False
    return any(
        (proves_a_cause(rival) and _order(rival) == _order(candidate))
        or (not report.framework and _is_same_in_another_framework(rival, candidate))
        for rival in rivals
    )


def _outranks(rival: Candidate, candidate: Candidate) -> bool:
    if not proves_a_cause(candidate):
        return proves_a_cause(rival) or _is_narrower(rival, candidate)
    if rival.strength is Strength.PENDING and rival.basis is Basis.RULE:
        # A writeup that waits for one fact is more specific than a computed answer, and surer than a description.
        if candidate.basis is Basis.ERROR:
            return rival.location >= candidate.location
        return candidate.strength is Strength.TOLD and rival.location > candidate.location
    return proves_a_cause(rival) and _order(rival) > _order(candidate)


def _is_narrower(rival: Candidate, candidate: Candidate) -> bool:
    if rival.advice.last_resort:
        # A computed answer knows who asked whom for what, which a catch-all for any framework does not.
        is_generic = candidate.basis is Basis.RULE and candidate.advice.is_for_any_framework
        return rival.basis is Basis.ERROR and is_generic and candidate.advice.last_resort
    if rival.kind == candidate.kind == "guide" and min(rival.strength, candidate.strength) >= Strength.TOLD:
        is_for_the_framework = candidate.advice.is_for_any_framework and not rival.advice.is_for_any_framework
        if is_for_the_framework and rival.evidence == candidate.evidence:
            return True
    is_written_for_it = rival.basis is Basis.RULE and rival.strength in (Strength.PENDING, Strength.PROVED)
    return candidate.advice.last_resort or (is_written_for_it and candidate.basis is Basis.ERROR)


def _order(candidate: Candidate) -> tuple[int, ...]:
    advice = candidate.advice
    return (
        candidate.basis is Basis.RULE,
        candidate.basis is Basis.ERROR,
        candidate.strength,
        not advice.harmless,
        candidate.location,
        candidate.is_taught,  # often because the shipped answer to this error is wrong there
        not advice.is_for_any_framework,
        candidate.weight,
    )


def _is_same_in_another_framework(rival: Candidate, candidate: Candidate) -> bool:
    return (
        rival.kind == "cause"
        and rival.strength >= Strength.PENDING
        and not (rival.advice.is_for_any_framework or candidate.advice.is_for_any_framework)
        and set(rival.advice.frameworks).isdisjoint(candidate.advice.frameworks)
        and rival.evidence == candidate.evidence
        and rival.weight >= _EQUIVALENT_SHARE * candidate.weight
    )
