"""Stored jobs. Those of one person in one place form a lane and run in order; lanes run side by side."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.conversation.events import Deletion, Message, Person, Place, digest
from bot.conversation.masking import Extras
from bot.storage.communities import person_key
from bot.storage.tables import InboxRow
from bot.storage.transaction import Transaction
from knowledge.writeup import Language

LEASE_SECONDS = 30
# Not IS NOT NULL, for which SQLite may read the whole table and not the index.
_IS_WAITING = InboxRow.due >= 0


@dataclass(frozen=True)
class Received:
    message: Message
    extras: Extras
    kind: Literal["message"] = "message"


@dataclass(frozen=True)
class Deleted:
    deletion: Deletion
    kind: Literal["deletion"] = "deletion"


@dataclass(frozen=True)
class Recheck:
    """A writeup was published or rolled back, and this case may be affected."""

    case_id: int
    writeup_id: str
    is_rollback: bool = False
    tells: bool = False
    """Its author got the earlier version, and is to hear of the change even if the case is closed."""
    kind: Literal["recheck"] = "recheck"


@dataclass(frozen=True)
class LearnCase:
    """A case was solved, or a solved one changed, in a channel that the bot learns from."""

    case_id: int
    kind: Literal["learn_case"] = "learn_case"


@dataclass(frozen=True)
class LearnHistory:
    """A moderator asked the bot to read a channel's past."""

    asked_in: Place
    moderator: Person
    language: Language
    kind: Literal["learn_history"] = "learn_history"

    @property
    def channel(self) -> Place:
        return replace(self.asked_in, thread="")


Job = Received | Deleted | Recheck | LearnCase | LearnHistory
_JSON: TypeAdapter[Job] = TypeAdapter(Annotated[Job, Field(discriminator="kind")])


@dataclass(frozen=True)
class LeasedJob:
    id: int
    place: Place
    job: Job
    attempts: int
    """Counting this one."""
    received_at: float
    is_last: bool
    was_interrupted: bool
    """Its last lease was never released, as after a kill."""


def has(session: Session, key: str) -> bool:
    """Whether the event with this key was seen before."""
    return session.scalars(select(InboxRow.id).where(InboxRow.key == key)).first() is not None


def remember(transaction: Transaction, key: str) -> bool:
    """Records the key of an event that needs no job. False if it was seen before."""
    if has(transaction.session, key):
        return False
    transaction.session.add(InboxRow(key=key, received_at=transaction.now))
    transaction.session.flush()
    return True


def add(transaction: Transaction, key: str, place: Place, person_id: str, job: Job) -> None:
    """Stores a job in the person's lane."""
    lane, person = digest(place.key, person_id), person_key(place.platform, person_id)
    payload = _JSON.dump_json(job).decode()
    transaction.session.add(
        InboxRow(
            key=key,
            received_at=transaction.now,
            due=transaction.now,
            lane=lane,
            place=place,
            person=person,
            payload=payload,
        )
    )
    transaction.lanes_to_run.add((place, lane))


def depth(session: Session) -> int:
    """How many jobs wait."""
    return session.scalar(select(func.count()).where(_IS_WAITING)) or 0


def depth_of(session: Session, place: Place, person_id: str) -> int:
    """How many of one person's jobs wait."""
    theirs = InboxRow.person == person_key(place.platform, person_id)
    return session.scalar(select(func.count()).where(_IS_WAITING, theirs)) or 0


def authors_waiting(session: Session, place: Place, message_ids: tuple[str, ...]) -> list[str]:
    """Whose messages among these, or in the whole place if none is named, have not been read yet."""
    payloads = session.scalars(select(InboxRow.payload).where(_IS_WAITING, InboxRow.place == place))
    messages = [job.message for one in payloads if isinstance(job := _JSON.validate_json(one or ""), Received)]
    return sorted({one.author.id for one in messages if not message_ids or one.id in message_ids})


def claim(session: Session, lane: str, owner: str, now: float) -> LeasedJob | None:
    """Leases the lane's next job. No attempt is counted, since it may yet wait for its turn."""
    query = select(InboxRow).where(InboxRow.lane == lane).order_by(InboxRow.id).limit(2)
    rows = session.scalars(query.with_for_update()).all()
    row = rows[0] if rows else None
    if row is None or row.due is None or row.due > now or (row.owner not in (None, owner) and row.leased_until > now):
        return None
    was_interrupted = row.owner is not None
    row.owner, row.leased_until = owner, now + LEASE_SECONDS
    job = _JSON.validate_json(row.payload or "")
    assert row.place is not None  # only a finished job has none
    if isinstance(job, Received):  # the group may have a new id by now
        job = replace(job, message=replace(job.message, place=row.place))
    return LeasedJob(row.id, row.place, job, row.attempts + 1, row.received_at, len(rows) == 1, was_interrupted)


def count_attempt(session: Session, leased: LeasedJob) -> bool:
    """Counts the attempt before it is made, in case it kills the process. False if the job is already done."""
    row = session.get(InboxRow, leased.id, with_for_update=True)
    if row is None or row.due is None:
        return False
    row.attempts = leased.attempts
    return True


def finish(session: Session, leased: LeasedJob) -> bool:
    """Marks the job done. False if it already was, which keeps a job from being committed twice."""
    row = session.get(InboxRow, leased.id, with_for_update=True)
    if row is None or row.due is None:
        return False
    row.due = row.lane = row.place = row.person = row.payload = row.owner = None
    return True


def postpone(session: Session, leased: LeasedJob, until: float) -> None:
    """Counts a failed attempt, and releases the job until a later time."""
    row = session.get(InboxRow, leased.id, with_for_update=True)
    if row and row.due is not None:
        row.due, row.owner, row.attempts = until, None, leased.attempts


def due_lanes(session: Session, now: float) -> list[tuple[Place, str]]:
    """The lanes with a job that is due."""
    rows = session.execute(select(InboxRow.place, InboxRow.lane).where(InboxRow.due <= now).distinct())
    return [(place, lane) for place, lane in rows if place and lane]
