"""What happens to cases when messages are deleted."""

from sqlalchemy import delete, select

from bot.casework import updates
from bot.casework.runtime import Commit, Runtime
from bot.conversation.case import Case
from bot.conversation.case_events import MessagesDeleted
from bot.conversation.events import Deletion
from bot.storage import cases, chat_learning, erasure
from bot.storage.database import note_erasure
from bot.storage.tables import CaseRow, PartRow
from bot.storage.transaction import Transaction

_CASES_IN_A_THREAD = 1000


def prepare_deletion(runtime: Runtime, transaction: Transaction, deletion: Deletion) -> Commit[None]:
    """Erases each case that loses all of its author's messages, and diagnoses the others without the deleted ones."""
    session, place, message_ids = transaction.session, deletion.place, deletion.message_ids
    if deletion.is_whole_channel:
        return lambda writing: erasure.erase_channel(writing, place)
    is_whole_thread = not message_ids and bool(place.thread)
    if is_whole_thread:
        # Some of these went into the case of the message that the thread was started from.
        message_ids = tuple(session.scalars(select(PartRow.message_id).where(PartRow.place == place)))
    affected: dict[int, Case] = {}
    for message_id in message_ids:
        if (case := cases.holding(session, place, message_id)) and any(part.id == message_id for part in case.parts):
            affected[case.id] = case
    shortened = [
        updates.prepare(runtime, transaction, case, MessagesDeleted(message_ids))
        for case in affected.values()
        if any(part.id not in message_ids for part in case.own_parts) and not (is_whole_thread and case.place == place)
    ]

    def commit(writing: Transaction) -> None:
        if affected:
            note_erasure(writing.session)
        erased = affected.keys() - {update.case.id for update in shortened}
        if is_whole_thread:
            erased |= {
                case.id for case in cases.find(writing.session, CaseRow.place == place, limit=_CASES_IN_A_THREAD)
            }
            chat_learning.erase_place(writing.session, place)
        chat_learning.erase_messages(writing.session, place, message_ids)
        for case_id in sorted(erased):
            erasure.erase_case(writing, case_id)
        for update in shortened:
            updates.commit(writing, update)
        writing.session.execute(delete(PartRow).where(PartRow.place == place, PartRow.message_id.in_(message_ids)))

    return commit
