"""Loads and saves cases."""

from dataclasses import replace
from enum import StrEnum

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from bot.conversation.case import Case, Part, Status
from bot.conversation.events import Place
from bot.storage.communities import person_key
from bot.storage.tables import CaseRow, OutboxRow, PartRow

_JSON = TypeAdapter(Case)
LARGEST_ID = 2**31 - 1


class Result(StrEnum):
    """What came of the bot's own answers to a case. The first that holds is stored."""

    CONFIRMED = "confirmed"  # the author marked it solved, and no person had answered
    REJECTED = "rejected"  # the author said that one did not help, and it has not been retracted
    RETRACTED = "retracted"
    UNCONFIRMED = "unconfirmed"


def _result(case: Case) -> Result | None:
    handling, offers = case.handling, [offer for offer in case.offers if not offer.chosen_by]
    had_help = handling.human_at or handling.solution or handling.is_closed_by_other
    if case.status is Status.SOLVED and case.has_fix and not had_help:
        return Result.CONFIRMED
    if any(offer.is_rejected and not offer.is_retracted for offer in offers):
        return Result.REJECTED
    if any(offer.is_retracted for offer in offers):
        return Result.RETRACTED
    if not case.reply.earlier and (case.feedback.was_wrong or case.feedback.failed_fixes):
        return Result.REJECTED  # stored by a release that kept no earlier answers
    return Result.UNCONFIRMED if offers else None


def create(session: Session, case: Case) -> Case:
    """Gives a new case its row and its id. `save` then fills the row."""
    row = CaseRow(
        community=case.community,
        place=case.place,
        author=person_key(case.place.platform, case.author.id),
        status=case.status,
        opened_at=case.opened_at,
        updated_at=case.updated_at,
    )
    session.add(row)
    session.flush()
    return replace(case, id=row.id)


def save(session: Session, case: Case) -> None:
    """Stores the case, and the columns that queries use."""
    row = session.get_one(CaseRow, case.id)
    row.status, row.fingerprint, row.headline = case.status, case.diagnosis.fingerprint, case.diagnosis.headline
    row.updated_at, row.human_at, row.was_wrong = case.updated_at, case.handling.human_at, case.feedback.was_wrong
    row.writeup = (
        case.diagnosis.offered[0] if case.diagnosis.offered and case.reply.shown and not case.reply.held else None
    )
    row.place, row.framework = case.place, case.framework
    row.feedback, row.owner, row.is_asked = _result(case), case.handling.owner_key or None, case.handling.is_asked
    row.waiting_since = case.quiet_since if case.status is Status.WAITING else None
    row.state = _JSON.dump_json(case, exclude_defaults=True).decode()


def _from_row(row: CaseRow) -> Case:
    # Linking and moving a space change only the columns.
    return replace(_JSON.validate_json(row.state), community=row.community, place=row.place)


def find(
    session: Session, *conditions: ColumnElement[bool], limit: int = 1, oldest: bool = False, lock: bool = True
) -> list[Case]:
    """The cases that meet the conditions, newest first. In a write transaction they are locked."""
    query = select(CaseRow).where(CaseRow.state != "", *conditions)
    query = query.order_by(CaseRow.id if oldest else CaseRow.id.desc()).limit(limit)
    if lock and session.info["writes"]:
        query = query.with_for_update().execution_options(populate_existing=True)
    return [_from_row(row) for row in session.scalars(query)]


def get(session: Session, case_id: int | None) -> Case | None:
    """The case with this id, if there is one."""
    if case_id is None or not 0 < case_id <= LARGEST_ID:
        return None
    return next(iter(find(session, CaseRow.id == case_id)), None)


def latest(session: Session, place: Place, person_id: str) -> Case | None:
    """The person's newest case in the place."""
    conditions = (CaseRow.place == place, CaseRow.author == person_key(place.platform, person_id))
    return next(iter(find(session, *conditions)), None)


def origin_of(session: Session, place: Place) -> Case | None:
    """The case of the message that a thread was started from, whose id the thread shares."""
    return holding(session, replace(place, thread=""), place.thread or None)


def of_thread(session: Session, place: Place) -> Case | None:
    """The latest case of whoever the thread was started for, or reported first there."""
    if origin := origin_of(session, place):
        return latest(session, place, origin.author.id) or origin
    first = find(session, CaseRow.place == place, oldest=True) if place.thread else []
    return latest(session, place, first[0].author.id) if first else None


def holding(session: Session, place: Place, message_id: str | None) -> Case | None:
    """The case that a message went into, or that it is the bot's reply to."""
    if message_id is None:
        return None
    if part := session.get(PartRow, (place, message_id)):
        return get(session, part.case_id)
    query = select(OutboxRow.case_id).where(OutboxRow.message_id == message_id, OutboxRow.place == place)
    return get(session, session.scalars(query).first())


def of_post(session: Session, key: str) -> Case | None:
    """The case that the bot's message with this key belongs to."""
    return get(session, session.scalars(select(OutboxRow.case_id).where(OutboxRow.key == key)).first())


def note_message(session: Session, case: Case, place: Place, part: Part) -> None:
    """Records which case a message went into."""
    key = person_key(place.platform, part.person.id)
    session.merge(PartRow(place=place, message_id=part.id, case_id=case.id, person=key))


def remove(session: Session, case_id: int) -> None:
    """Deletes the case and the records of its messages."""
    session.execute(delete(PartRow).where(PartRow.case_id == case_id))
    session.execute(delete(CaseRow).where(CaseRow.id == case_id))
