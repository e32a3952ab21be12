"""Whether each of a case's messages reached its chat."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.storage.tables import OutboxRow

# The comparison lets the index skip the rows with no refusal, which are nearly all.
UNDELIVERED = select(OutboxRow.case_id).where(OutboxRow.refusal > "", OutboxRow.message_id.is_(None))
"""The ids of the cases with a message that was refused and never posted."""


class State(StrEnum):
    SENDING = "sending"
    DELAYED = "delayed"  # an attempt failed, and another is due
    DELIVERED = "delivered"
    FAILED = "failed"
    EDIT_FAILED = "edit_failed"  # the chat shows an earlier text
    ABSENT = "absent"  # deleted from the chat, or given up on


@dataclass(frozen=True)
class Delivery:
    case_id: int
    key: str
    state: State
    refusal: str

    @property
    def has_failed(self) -> bool:
        return self.state in (State.FAILED, State.EDIT_FAILED)

    @property
    def is_pending(self) -> bool:
        return self.state in (State.SENDING, State.DELAYED)


def _state(row: OutboxRow) -> State:
    if row.due is not None:
        return State.DELAYED if row.attempts else State.SENDING
    if row.refusal:
        return State.EDIT_FAILED if row.message_id else State.FAILED
    return State.DELIVERED if row.message_id else State.ABSENT


def of_cases(session: Session, case_ids: Collection[int]) -> dict[int, list[Delivery]]:
    """Each case's messages, oldest first."""
    found: dict[int, list[Delivery]] = {case_id: [] for case_id in case_ids}
    query = select(OutboxRow).where(OutboxRow.case_id.in_(case_ids), OutboxRow.reply.is_not(None))
    for row in session.scalars(query.order_by(OutboxRow.id)):
        case_id = row.case_id or 0
        found[case_id].append(Delivery(case_id, row.key, _state(row), row.refusal or ""))
    return found


def most_telling(deliveries: list[Delivery]) -> Delivery | None:
    """The one that stands for a case in a list: a failure, or else the latest."""
    failed = [delivery for delivery in deliveries if delivery.has_failed]
    return next(reversed(failed or deliveries), None)
