"""Who was given a lesson, and what a change to it means for each of them."""

from dataclasses import dataclass
from typing import Literal

from bot.conversation.case import Case, Status
from bot.storage import cases, lessons
from bot.storage.tables import CaseRow
from bot.triage.access import Moderation
from bot.triage.lesson_trials import MAX_DIAGNOSES, Fit, Trials
from knowledge.writeup import Writeup

_MOST_RECIPIENTS = 5000


@dataclass(frozen=True)
class Recipient:
    case_id: int
    headline: str
    status: Status
    news: Literal["changed", "withdrawn"]
    """The lesson has another text for them, or no longer applies to them."""
    did_not_help: bool


def affected(moderation: Moderation, writeup_id: str, after: Trials | None) -> tuple[Recipient, ...]:
    """Those for whom it matters that the live lesson gives way to `after`, or with None, to nothing."""
    diagnoser = moderation.diagnoser
    if writeup_id not in lessons.live_ids(moderation.session, moderation.community) & diagnoser.writeups.keys():
        return ()
    before = Trials(moderation, diagnoser.writeups[writeup_id], diagnoser)
    has_new_text = after is not None and _advice(after.writeup) != _advice(before.writeup)
    mentions_it = CaseRow.state.contains(f'"{writeup_id}"', autoescape=True)
    found = []
    for case in cases.find(
        moderation.session, CaseRow.community == moderation.community, mentions_it, limit=_MOST_RECIPIENTS, lock=False
    ):
        did_not_help = writeup_id in case.feedback.rejected
        has_it = writeup_id in case.diagnosis.offered and case.has_fix
        if case.opening.is_private or not (has_it or did_not_help):
            continue
        applied, applies = _applies(before, case), _applies(after, case)
        # One that has it although it never applied was sent it by a moderator.
        if applies or (has_it and not applied and after):
            if has_new_text:
                found.append(Recipient(case.id, case.diagnosis.headline, case.status, "changed", did_not_help))
        elif applied or has_it:
            found.append(Recipient(case.id, case.diagnosis.headline, case.status, "withdrawn", did_not_help))
    return tuple(found)


def _applies(trials: Trials | None, case: Case) -> bool:
    # A case that was left untried would be told that the answer is withdrawn.
    trial = trials.on_case(case, _MOST_RECIPIENTS + MAX_DIAGNOSES) if trials else None
    return trial is not None and trial.fit is not Fit.MISS


def _advice(writeup: Writeup) -> list[object]:
    return [(card.cause, card.fixes, card.check) for card in writeup.cards.values()]
