"""What a moderator can do with a learned thread or section of a manual: find it, send it, hide it, teach it."""

from collections.abc import Callable

from bot.conversation.case import Case
from bot.conversation.case_events import QuotationChosen
from bot.conversation.problems import NotFound
from bot.diagnosis.quotation import Quotation
from bot.dialogue.step import audience_of
from bot.storage import votes
from bot.triage import lesson_drafts, teaching
from bot.triage.access import Moderation, TwoStepAction
from bot.triage.actions import reachable_case


def search(moderation: Moderation, case_id: int, words: str, limit: int = 3) -> list[Quotation]:
    """The entries most like the words, among those that may be shown where the case is."""
    case = moderation.case(case_id)
    return moderation.runtime.learned.search(words, audience_of(case.place, case.community), limit)


def send(moderation: Moderation, case_id: int, entry_id: str) -> Case:
    """Answers the case with a quotation."""
    case = reachable_case(moderation, case_id)
    quotation = _shown_at(moderation, case, entry_id)
    moderation.log("send_quotation", case.id, quotation.id)
    return moderation.apply(case, QuotationChosen(quotation, moderation.moderator.name))


def hide(moderation: Moderation, case_id: int, entry_id: str) -> None:
    """Stops the bot from quoting the entry in this community."""
    votes.hide(moderation.session, moderation.community, _shown_at(moderation, moderation.case(case_id), entry_id).id)
    moderation.log("hide_quotation", case_id, entry_id)


def unhide(moderation: Moderation, entry_id: str) -> None:
    """Lets the bot quote a hidden entry again."""
    if entry_id not in votes.hidden(moderation.session, moderation.community):
        raise NotFound("conversation.out_of_date")
    votes.unhide(moderation.session, moderation.community, entry_id)
    moderation.log("unhide_quotation", detail=entry_id)


def hidden(moderation: Moderation) -> list[Quotation]:
    """The hidden entries that still exist."""
    return moderation.runtime.learned.of_community(
        votes.hidden(moderation.session, moderation.community), moderation.community
    )


@TwoStepAction
def draft_lesson(moderation: Moderation, case_id: int, entry_id: str) -> Callable[[Moderation], teaching.Lesson]:
    """Drafts a lesson for the case's error, with the quotation as its answer and its address as the source."""
    case = moderation.case(case_id)
    quotation = _shown_at(moderation, case, entry_id)
    return teaching.prepare_draft(moderation, case, lambda text: lesson_drafts.with_quotation(text, quotation))


def _shown_at(moderation: Moderation, case: Case, entry_id: str) -> Quotation:
    if quotation := moderation.runtime.learned.get(entry_id, audience_of(case.place, case.community)):
        return quotation
    raise NotFound("learning.no_such_entry")
