"""The dialogue's two entry points: what to diagnose for an event, and the case and replies that follow."""

from dataclasses import replace

from bot.context import Context
from bot.conversation.case import Case
from bot.conversation.case_events import CaseEvent, LessonPublished
from bot.conversation.events import Place
from bot.diagnosis.result import Diagnosis, Verdict
from bot.dialogue import offers, outgoing, wording
from bot.dialogue.context import DialogueContext
from bot.dialogue.responding import respond
from bot.dialogue.status import with_reply_status
from bot.dialogue.transitions import exhausted, record


def audience_of(place: Place, community: int | None) -> Context:
    """The context that decides which learned entries may be shown in a place. A private chat is in no community."""
    return Context(community=community if place.space else None, channel=place.channel_key)


def diagnosis_input(case: Case, context: DialogueContext) -> tuple[str, Context]:
    """The arguments with which to diagnose the case as it stands."""
    return case.text, replace(
        audience_of(case.place, case.community),
        framework=case.opening.tagged_framework or context.channel.framework,
        language=context.channel.language or case.author.language,
        saved=context.saved,
        answered=case.questions.answered,
        confirmed=case.feedback.confirmed,
        rejected=case.feedback.rejected,
        # Once the bot has replied, an edit that takes the report away must still change that reply.
        addressed=case.opening.is_addressed or case.reply.shown is not None,
    )


def to_diagnose(case: Case, event: CaseEvent, context: DialogueContext) -> tuple[str, Context] | None:
    """The arguments of the diagnosis that `step` needs for this event, if it needs one."""
    recorded, needs_diagnosis = record(_as_muted(case, context), event, context.now)
    return diagnosis_input(recorded, context) if needs_diagnosis else None


def step(
    case: Case, event: CaseEvent, diagnosis: Diagnosis | None, context: DialogueContext
) -> tuple[Case, list[outgoing.Outgoing]]:
    """Returns the case after the event, and what to send."""
    before = _as_muted(case, context)
    after, needs_diagnosis = record(before, event, context.now)
    if needs_diagnosis:
        if diagnosis is None:
            raise ValueError(f"{type(event).__name__} needs a diagnosis")
        after = _responded(before, after, event, diagnosis, context)
    if before is not case and not after.handling.human_at:  # the thread's mute is not stored in the case
        after = replace(after, handling=replace(after.handling, is_bot_silent=case.handling.is_bot_silent))
    after, changes = outgoing.changes(before, with_reply_status(after), event, context)
    after, withdrawals = offers.with_history(before, after, event)
    return after, [*withdrawals, *changes]


def _as_muted(case: Case, context: DialogueContext) -> Case:
    if context.channel.is_muted and not case.opening.is_private:
        return replace(case, handling=replace(case.handling, is_bot_silent=True))
    return case


def _responded(before: Case, case: Case, event: CaseEvent, diagnosis: Diagnosis, context: DialogueContext) -> Case:
    if isinstance(event, LessonPublished):
        # A moderator wrote this answer for these very people, so it needs no second approval.
        case = respond(case, diagnosis, replace(context, channel=replace(context.channel, mode="help")))
        is_stated = case.diagnosis.verdict in (Verdict.KNOWN, Verdict.GUIDE)
        is_answer = is_stated and case.diagnosis.offered[:1] == (event.writeup_id,)
        return case if is_answer else replace(before, updated_at=context.now)
    case = respond(case, diagnosis, context)
    has_just_failed = case.feedback.failed_fixes > before.feedback.failed_fixes
    # "I don't know this one" would contradict the fixes that were offered for it.
    was_exhausted = before.reply.shown == wording.exhausted(before)
    return exhausted(case) if (has_just_failed or was_exhausted) and not case.diagnosis.leading else case
