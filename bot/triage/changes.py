"""Tells whether a case has changed since a moderator was shown it, and how."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.conversation.case import Case, Role, Status
from bot.conversation.events import digest
from bot.conversation.problems import Problem, Rejected
from bot.locales import say
from bot.triage.access import Moderation, Moderator
from knowledge.writeup import Language

_HASH_LENGTH = 4
# The moderator's own replies and claim are no news to them.
_ASPECTS: Mapping[str, Callable[[Case, Moderator], object]] = {
    "author": lambda case, _: [(part.id, part.whole) for part in case.own_parts],
    "moderator": lambda case, who: [
        (part.id, part.whole) for part in case.parts if part.role is Role.MODERATOR and part.person.id != who.person.id
    ],
    "answer": lambda case, _: (case.diagnosis.leading, case.diagnosis.chosen_by),
    "status": lambda case, _: case.status.value if case.is_closed or case.status is Status.WANTS_HUMAN else "",
    "owner": lambda case, who: "" if case.handling.owner_key == who.key else case.handling.owner,
}


class Changed(Rejected):
    """The case is no longer as the moderator saw it."""

    def __init__(self, case: Case, aspects: list[str]) -> None:
        super().__init__("triage.changed")
        self._case, self._aspects = case, aspects

    def changes(self, language: Language) -> str:
        """What changed, as plain text."""
        status = say(f"triage.status_{self._case.status}", language)
        clauses = (say(f"triage.changed_{aspect}", language, status=status) for aspect in self._aspects)
        return say("triage.changed_joint", language).join(clauses)

    def text(self, language: Language) -> str:
        """Why nothing was done."""
        return say(self.key, language, changes=self.changes(language))


def marker(moderation: Moderation, case: Case) -> str:
    """Stands for the case as it is shown now. It goes into the page's form or the screen's buttons."""
    return "".join(digest(read(case, moderation.moderator), length=_HASH_LENGTH) for read in _ASPECTS.values())


def since(moderation: Moderation, case: Case, seen: str) -> Changed | None:
    """What has changed since that marker was made. With no marker, nothing has."""
    now, starts = marker(moderation, case), range(0, len(_ASPECTS) * _HASH_LENGTH, _HASH_LENGTH)
    aspects = [
        aspect
        for aspect, start in zip(_ASPECTS, starts, strict=True)
        if now[start : start + _HASH_LENGTH] != seen[start : start + _HASH_LENGTH]
        and not (aspect == "answer" and case.diagnosis.chosen_by == moderation.moderator.name)
    ]
    return Changed(case, aspects) if seen and aspects else None


def check(moderation: Moderation, case_id: int, seen: str) -> None:
    """Raises Changed unless the case is as the moderator saw it. Call it before anything that its author will see."""
    if changed := since(moderation, moderation.case(case_id), seen):
        raise changed


@dataclass(frozen=True)
class Batch:
    done: tuple[int, ...]
    skipped: Mapping[int, Problem]


def for_each(moderation: Moderation, seen: Mapping[int, str], act: Callable[[int], object]) -> Batch:
    """Acts on each case that is still as its marker says. A case that is refused is left whole, and stops no other."""
    skipped: dict[int, Problem] = {}
    for case_id in sorted(seen):  # one order, so that two batches cannot deadlock
        try:
            with moderation.session.begin_nested():
                check(moderation, case_id, seen[case_id])
                act(case_id)
        except Problem as problem:
            skipped[case_id] = problem
    return Batch(tuple(sorted(seen.keys() - skipped.keys())), skipped)
