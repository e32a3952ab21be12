"""Whether a case's messages were delivered, and what a moderator can do about one that the platform refused."""

from collections.abc import Collection

from sqlalchemy import select

from bot.conversation.case import Case
from bot.conversation.problems import Rejected
from bot.dialogue.status import with_moderator_heard
from bot.storage import cases, deliveries, outbox
from bot.storage.deliveries import Delivery, State
from bot.storage.tables import CaseRow
from bot.triage.access import Moderation


def of_cases(moderation: Moderation, case_ids: Collection[int]) -> list[Delivery]:
    """The messages of those of the cases that are this community's."""
    own = select(CaseRow.id).where(CaseRow.community == moderation.community, CaseRow.id.in_(case_ids))
    found = deliveries.of_cases(moderation.session, moderation.session.scalars(own).all())
    return [delivery for messages in found.values() for delivery in messages]


def case_of(moderation: Moderation, key: str) -> Case:
    """The case of the message with this key."""
    case = cases.of_post(moderation.session, key)
    if case is None or case.community != moderation.community:
        raise Rejected("triage.nothing_failed")
    return case


def _refused(moderation: Moderation, case: Case, key: str, *states: State) -> list[str]:
    messages = of_cases(moderation, [case.id])
    if keys := [message.key for message in messages if message.state in states and key in ("", message.key)]:
        return keys
    raise Rejected("triage.nothing_failed")


def retry(moderation: Moderation, case_id: int, key: str = "") -> Case:
    """Sends the refused message with this key again, or with no key, all of the case's."""
    case = moderation.case(case_id)
    for refused in _refused(moderation, case, key, State.FAILED, State.EDIT_FAILED):
        outbox.retry(moderation.transaction, refused)
        case = with_moderator_heard(case, refused, True)
    cases.save(moderation.session, case)
    moderation.log("retry", case.id)
    return case


def give_up(moderation: Moderation, case_id: int, key: str = "") -> Case:
    """Stops listing a message that was never posted as a failure. Its text stays in the case."""
    case = moderation.case(case_id)
    for refused in _refused(moderation, case, key, State.FAILED):
        outbox.forget_refusal(moderation.session, refused)
    moderation.log("give_up", case.id)
    return case
