"""Deleting what people wrote: on request, with their message, or when it has expired."""

from dataclasses import replace

from sqlalchemy import delete, false, select, update

from bot.clock import DAY
from bot.conversation.case import CLOSED, Status
from bot.conversation.events import Place
from bot.settings import Settings
from bot.storage import cases, chat_learning, communities, entries, outbox, tables
from bot.storage.database import note_erasure
from bot.storage.lessons import Stage
from bot.storage.tables import CaseRow, CorrectionRow, InboxRow, LessonRow, OutboxRow, PartRow
from bot.storage.transaction import Transaction

KEY_SECONDS = 7 * DAY
LOG_SECONDS = 365 * DAY
BATCH = 200


def erase_case(transaction: Transaction, case_id: int) -> None:
    """Deletes a case, and the bot's replies too, since they quote the report."""
    note_erasure(transaction.session)
    outbox.remove(transaction, OutboxRow.case_id == case_id)
    transaction.session.execute(delete(LessonRow).where(LessonRow.case_id == case_id, LessonRow.stage == Stage.DRAFT))
    entries.erase_case(transaction.session, case_id)
    cases.remove(transaction.session, case_id)


def erase_channel(transaction: Transaction, place: Place) -> None:
    """Deletes the cases of a channel and its threads, and what was learned there."""
    session = transaction.session
    prefix = place.key.removesuffix("/")
    inside = CaseRow.is_erased == false(), communities.starts_with(CaseRow.place, prefix)
    for case_id in session.scalars(select(CaseRow.id).where(*inside)).all():
        erase_case(transaction, case_id)
    note_erasure(session)
    # The messages went with the channel, so there is nothing to ask the platform to delete.
    session.execute(delete(OutboxRow).where(communities.starts_with(OutboxRow.place, prefix)))
    chat_learning.erase_place(session, place)


def forget(transaction: Transaction, platform: str, person_id: str) -> int:
    """Deletes all that is kept about a person. Returns how many cases of theirs there were."""
    session, person = transaction.session, communities.person_key(platform, person_id)
    note_erasure(session)
    own = session.scalars(select(CaseRow.id).where(CaseRow.author == person)).all()
    for case_id in own:
        erase_case(transaction, case_id)
    for case_id in session.scalars(select(PartRow.case_id).where(PartRow.person == person).distinct()).all():
        if case := cases.get(session, case_id):
            cases.save(session, replace(case, parts=tuple(one for one in case.parts if one.person.id != person_id)))
    outbox.remove(transaction, OutboxRow.person == person)
    for community in session.scalars(select(CorrectionRow.community).where(CorrectionRow.person == person)).all():
        communities.new_edition(session, community)
    for table in (PartRow, CorrectionRow, tables.EnvironmentRow, tables.PromptRow):
        session.execute(delete(table).where(table.person == person))
    # Otherwise reading a channel's history would bring their words back.
    chat_learning.set_opted_out(session, person, True)
    waiting = update(InboxRow).where(InboxRow.due.is_not(None), InboxRow.person == person)
    session.execute(waiting.values(due=None, lane=None, place=None, person=None, payload=None))
    return len(own)


def expire(transaction: Transaction, settings: Settings) -> bool:
    """Deletes one batch of expired text, so that nobody waits long for the database. Returns whether there is more."""
    session, now = transaction.session, transaction.now
    note_erasure(session)
    cutoff = now - settings.retention_days * DAY
    # A message that was only kept in case it was the start of a report goes after a day.
    is_old = (CaseRow.updated_at < cutoff) | (CaseRow.status == Status.QUIET)
    query = select(CaseRow).where(CaseRow.is_erased == false(), CaseRow.updated_at < now - DAY, is_old)
    rows = session.scalars(query.limit(BATCH).with_for_update()).all()
    for row in rows:
        if row.status == Status.QUIET:
            session.delete(row)
            continue
        # The counts outlive the text, with nothing that leads back to the person.
        row.status = row.status if row.status in CLOSED else Status.STALE
        row.state, row.headline, row.author, row.fingerprint, row.is_erased = "", "", "", "", True
        row.owner = None
        row.place, row.waiting_since, row.ping_at = replace(row.place, channel="", thread=""), None, None
    ids = [row.id for row in rows]
    session.execute(delete(PartRow).where(PartRow.case_id.in_(ids)))
    session.execute(delete(OutboxRow).where(OutboxRow.case_id.in_(ids)))
    for old in (
        delete(OutboxRow).where(OutboxRow.changed_at < cutoff, OutboxRow.case_id.is_(None)),
        delete(InboxRow).where(InboxRow.received_at < now - KEY_SECONDS, InboxRow.due.is_(None)),
        delete(InboxRow).where(InboxRow.received_at < cutoff, InboxRow.due.is_not(None)),
        delete(LessonRow).where(LessonRow.changed_at < cutoff, LessonRow.stage == Stage.DRAFT),
        delete(tables.EnvironmentRow).where(tables.EnvironmentRow.saved_at < cutoff),
        delete(tables.PromptRow).where(tables.PromptRow.expires_at < now),
        delete(tables.TokenRow).where(tables.TokenRow.expires_at < now),
        delete(tables.SurgeRow).where(tables.SurgeRow.announced_at < now - 30 * DAY),
        delete(tables.ActionRow).where(tables.ActionRow.at < now - LOG_SECONDS),
    ):
        session.execute(old)
    entries.erase_older(session, now - settings.chat_learning_days * DAY)
    return len(rows) == BATCH
