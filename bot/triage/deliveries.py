"""What a moderator can do about a message that the platform refused."""

from bot.conversation.case import Case
from bot.conversation.problems import Rejected
from bot.dialogue.status import with_moderator_heard
from bot.storage import cases, deliveries, outbox
from bot.storage.deliveries import Delivery, State
from bot.triage.access import Moderation


def failed(moderation: Moderation, case: Case) -> list[Delivery]:
    """The case's messages that were refused, oldest first."""
    return [delivery for delivery in deliveries.of_cases(moderation.session, [case.id])[case.id] if delivery.has_failed]


def retry(moderation: Moderation, case_id: int, key: str = "") -> Case:
    """Sends the refused message with this key again, or with no key, all of the case's."""
    case = moderation.case(case_id)
    keys = [delivery.key for delivery in failed(moderation, case) if key in ("", delivery.key)]
    if not keys:
        raise Rejected("triage.nothing_failed")
    for failed_key in keys:
        outbox.retry(moderation.transaction, failed_key)
        case = with_moderator_heard(case, failed_key, True)
    cases.save(moderation.session, case)
    moderation.log("retry", case.id)
    return case


def give_up(moderation: Moderation, case_id: int, key: str) -> Case:
    """Stops listing a message that was never posted as a failure. Its text stays in the case."""
    case = moderation.case(case_id)
    if not any((delivery.key, delivery.state) == (key, State.FAILED) for delivery in failed(moderation, case)):
        raise Rejected("triage.nothing_failed")
    outbox.forget_refusal(moderation.session, key)
    moderation.log("give_up", case.id)
    return case
