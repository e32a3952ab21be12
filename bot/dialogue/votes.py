"""What a step of the dialogue says about the answers that were offered."""

from bot.conversation.case import Case, Status


def votes_cast(before: Case, after: Case) -> dict[str, bool | None]:
    """By answer, whether it helped the author. None takes an earlier vote back."""
    # Anyone can start any number of private chats or visits to the page, so those could stuff the count.
    if before.place.is_direct or before.reply.shown is None or before.reply.held:
        return {}
    leading = before.diagnosis.leading
    if failed := (after.feedback.rejected - before.feedback.rejected).intersection(leading):
        return dict.fromkeys(sorted(failed), False)
    if after.handling.solution and not before.handling.solution and not before.is_with_moderator:
        return dict.fromkeys(leading[:1]) if before.status is Status.SOLVED else {}  # a person's message solved it
    if before.is_with_moderator or (before.status is Status.SOLVED) == (after.status is Status.SOLVED):
        return {}
    if after.handling.is_closed_by_other:
        return {}
    is_one_of_several = not before.diagnosis.leads_with_quotations and len(before.diagnosis.offered) > 1
    return {} if is_one_of_several else dict.fromkeys(leading[:1], True if after.status is Status.SOLVED else None)
