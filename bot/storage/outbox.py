"""The bot's messages as they should be. Changes that come before one is sent merge into a single send."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from bot.conversation.events import Person, Place, digest
from bot.conversation.replies import Post, Reply, Tag
from bot.storage.communities import person_key
from bot.storage.tables import OutboxRow
from bot.storage.transaction import Transaction

SEND_SECONDS = 60
LEASE_SECONDS = SEND_SECONDS + 15
_JSON = TypeAdapter(Reply)
_ARCHIVE = "archive"


@dataclass(frozen=True)
class PlatformCall:
    """One send, edit, deletion or change of tag, leased to this replica."""

    key: str
    place: Place
    revision: int
    attempts: int
    changed_at: float
    post: Post | None
    tag: Tag | None
    message_id: str | None
    case_id: int | None
    archives: bool = False
    thread_title: str | None = None


def _row(session: Session, key: str) -> OutboxRow | None:
    return session.scalars(select(OutboxRow).where(OutboxRow.key == key).with_for_update()).first()


def _row_or_new(transaction: Transaction, key: str, place: Place) -> OutboxRow:
    row = _row(transaction.session, key)
    if row is None:
        row = OutboxRow(
            key=key, place=place, revision=0, attempts=0, created_at=transaction.now, changed_at=transaction.now
        )
        transaction.session.add(row)
    return row


def _changed(transaction: Transaction, row: OutboxRow, delay: float = 0) -> None:
    row.revision += 1
    row.changed_at, row.refusal = transaction.now, None
    if not (row.attempts and row.due):  # a change does not cut short the wait that the platform asked for
        row.due, row.attempts = transaction.now + delay, 0
    transaction.places_to_send.add(row.place)


def put(
    transaction: Transaction,
    key: str,
    place: Place,
    reply: Reply,
    about: Person | str,
    *,
    reply_to: str | None = None,
    case_id: int | None = None,
    delay: float = 0,
) -> None:
    """Sends the reply, or edits the message that has this key. `about` is whose /forget removes it."""
    row = _row_or_new(transaction, key, place)
    if row.reply and not row.message_id:
        reply = replace(reply, mention=reply.mention or _JSON.validate_json(row.reply).mention)
    text = _JSON.dump_json(reply.fitted(), exclude_defaults=True).decode()
    is_on_hold = row.due is not None and not row.attempts
    if text != row.reply or is_on_hold:
        row.reply, row.reply_to, row.case_id = text, row.reply_to or reply_to, case_id
        row.person = row.person or (about if isinstance(about, str) else person_key(place.platform, about.id))
        _changed(transaction, row, delay)


def retire(transaction: Transaction, key: str) -> None:
    """Takes the buttons off a reply that a newer one replaces. One that was never sent is dropped."""
    row = _row(transaction.session, key)
    if row and row.reply:
        bare = replace(_JSON.validate_json(row.reply), buttons=())
        row.reply = _JSON.dump_json(bare, exclude_defaults=True).decode() if row.message_id else None
        _changed(transaction, row)


def retry(transaction: Transaction, key: str) -> None:
    """Sends a refused message again."""
    if row := _row(transaction.session, key):
        _changed(transaction, row)


def forget_refusal(session: Session, key: str) -> None:
    """Leaves a refused message unsent, and no longer a failure."""
    if row := _row(session, key):
        row.refusal = None


def remove(transaction: Transaction, which: ColumnElement[bool]) -> None:
    """Has the matching messages deleted from their chats."""
    for row in transaction.session.scalars(select(OutboxRow).where(which).with_for_update()).all():
        row.reply = row.person = row.case_id = row.reply_to = row.thread_title = None
        _changed(transaction, row)


def tag(transaction: Transaction, place: Place, value: Tag) -> None:
    """Has the forum post's tag set."""
    row = _row_or_new(transaction, digest("tag", place.key), place)
    row.tag = value
    _changed(transaction, row)


def archive(transaction: Transaction, place: Place) -> None:
    """Has the thread archived, after what else is due there."""
    row = _row_or_new(transaction, digest(_ARCHIVE, place.key), place)
    row.tag = _ARCHIVE
    _changed(transaction, row)


def set_thread_title(session: Session, key: str, title: str) -> None:
    """Has the thread opened under this title before the message is first sent."""
    if row := _row(session, key):
        row.thread_title = title


def move_to_channel(transaction: Transaction, thread: Place) -> None:
    """Sends what was meant for a thread that could not be opened as replies to the message that it would start from."""
    channel = replace(thread, thread="")
    for row in transaction.session.scalars(select(OutboxRow).where(OutboxRow.place == thread).with_for_update()).all():
        row.place, row.reply_to, row.thread_title, row.owner = channel, thread.thread, None, None
        _changed(transaction, row)


def is_own(session: Session, place: Place, message_id: str) -> bool:
    """Whether the bot sent this message."""
    query = select(OutboxRow.id).where(OutboxRow.message_id == message_id, OutboxRow.place == place)
    return session.scalars(query).first() is not None


def person_of(transaction: Transaction, key: str) -> str | None:
    """Whom the message with this key is about, if there is such a message."""
    return transaction.session.scalars(select(OutboxRow.person).where(OutboxRow.key == key)).first()


def _post(row: OutboxRow) -> Post | None:
    return Post(row.key, row.place, _JSON.validate_json(row.reply), row.reply_to) if row.reply else None


def posts(session: Session, which: Place | ColumnElement[bool]) -> list[tuple[float, Post]]:
    """The bot's latest hundred messages there, oldest first, each with the time at which it was first written."""
    which = OutboxRow.place == which if isinstance(which, Place) else which
    rows = session.scalars(select(OutboxRow).where(which).order_by(OutboxRow.id.desc()).limit(100)).all()
    return [(row.created_at or row.changed_at, post) for row in reversed(rows) if (post := _post(row))]


def claim(session: Session, place: Place, owner: str, now: float) -> PlatformCall | None:
    """Leases the place's next call, unless another replica is sending there or the place must wait."""
    query = select(OutboxRow).where(OutboxRow.place == place, OutboxRow.due.is_not(None)).order_by(OutboxRow.id)
    rows = session.scalars(query.limit(50).with_for_update()).all()
    if any(row.owner not in (None, owner) and row.leased_until > now for row in rows):
        return None
    # Tags and archiving go last, since a message would open an archived post again.
    for row in sorted(rows, key=lambda row: (row.tag is not None, row.tag == _ARCHIVE)):
        if row.due is not None and row.due <= now:
            row.owner, row.leased_until = owner, now + LEASE_SECONDS
            value = Tag(row.tag) if row.tag and row.tag != _ARCHIVE else None
            return PlatformCall(
                row.key,
                place,
                row.revision,
                row.attempts,
                row.changed_at,
                _post(row),
                value,
                row.message_id,
                row.case_id,
                row.tag == _ARCHIVE,
                row.thread_title,
            )
        if row.attempts:
            return None  # later messages must not overtake one that is being retried
    return None


def finish(session: Session, call: PlatformCall, message_id: str | None, refusal: str | None = None) -> None:
    """Records that the call is over, which message now exists, and why if the platform refused."""
    row = _row(session, call.key)
    if row is None:
        return
    row.owner, row.attempts, row.message_id, row.thread_title = None, 0, message_id, None
    # Discord answers a repeated nonce with the message that an earlier attempt made, which may be an older revision.
    may_be_older = call.attempts and call.revision > 1 and message_id and not call.message_id
    if row.revision == call.revision and not may_be_older:
        row.due, row.refusal = None, refusal if row.reply else None
        if not (row.reply or row.tag):
            session.delete(row)


def postpone(session: Session, call: PlatformCall, until: float) -> None:
    """Counts a failed attempt, and releases the call until a later time."""
    if row := _row(session, call.key):
        row.owner, row.attempts, row.due = None, row.attempts + 1, until


def has_waiting(session: Session, place: Place) -> bool:
    """Whether a call waits in the place, due or not."""
    query = select(OutboxRow.id).where(OutboxRow.place == place, OutboxRow.due.is_not(None))
    return session.scalars(query.limit(1)).first() is not None


def depth(session: Session) -> int:
    """How many calls wait."""
    return session.scalar(select(func.count()).where(OutboxRow.due.is_not(None))) or 0


def due_places(session: Session, now: float) -> list[Place]:
    """The places with a call that is due."""
    # With DISTINCT, SQLite would walk the index of places, which holds every reply ever sent.
    return list(dict.fromkeys(session.scalars(select(OutboxRow.place).where(OutboxRow.due <= now))))
