"""Keeps the answers that a case was given before its current one, so that each can be read and retracted."""

from dataclasses import replace

from bot.conversation.case import Case
from bot.conversation.case_events import CaseEvent, Retracted
from bot.conversation.offer import Offer, Reason
from bot.conversation.replies import Reply
from bot.diagnosis.result import Diagnosis
from bot.dialogue import wording
from bot.dialogue.outgoing import Send
from bot.markup import shorten
from knowledge.writeup import Language

MAX_EARLIER = 6


def reasons_for(answer_ids: tuple[str, ...], diagnosis: Diagnosis, language: Language) -> tuple[Reason, ...]:
    """What the diagnosis says for each of these answers."""
    reasons = [
        Reason(
            match.id,
            match.advice.card(language).title,
            match.confidence,
            match.reason,
            tuple(shorten(line, 200) for line in match.evidence[:3]),
        )
        for match in diagnosis.offered
    ]
    reasons += [
        Reason(related.quotation.id, related.quotation.title, related.confidence, related.reason)
        for related in diagnosis.quoted
    ]
    return tuple(reason for reason in reasons if reason.answer_id in answer_ids)


def with_history(before: Case, case: Case, event: CaseEvent) -> tuple[Case, list[Send]]:
    """Records what became of the offers in this step. Returns the edits that withdraw a retracted one's message."""
    earlier, last, current = list(before.reply.earlier), before.offer, case.offer
    if last and not (current and (current.stamp, current.outbox_key) == (last.stamp, last.outbox_key)):
        is_rejected = not isinstance(event, Retracted) and not case.feedback.rejected.isdisjoint(last.answer_ids)
        earlier.append(replace(last, is_rejected=is_rejected))
    kept, edits = [], []
    for offer in earlier:
        is_own_message = offer.outbox_key != case.reply.outbox_key
        if isinstance(event, Retracted) and offer.stamp == event.stamp and not offer.is_retracted:
            if offer.outbox_key and is_own_message:
                edits.append(Send(offer.outbox_key, Reply(wording.withdrawn(case.language))))
            kept.append(replace(offer, is_retracted=True))
        elif is_own_message or _is_still_shown(offer, case):
            kept.append(offer)
        elif offer.is_rejected or offer.is_retracted:  # a newer reply has overwritten its message
            kept.append(replace(offer, outbox_key=None))
    return replace(case, reply=replace(case.reply, earlier=tuple(kept[-MAX_EARLIER:]))), edits


def _is_still_shown(offer: Offer, case: Case) -> bool:
    """The next reply awaits approval, or the message holds the notice that withdrew this one."""
    shown = wording.withdrawn(case.language) if offer.is_retracted else offer.text
    return case.offer is None and case.reply.shown == shown
