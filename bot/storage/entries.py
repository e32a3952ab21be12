"""Writing and erasing learned entries. Each change gives its segment a new stamp, which outdates its index file."""

import secrets
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.orm import Session

from bot.errors import UserError
from bot.storage import communities, sources
from bot.storage.database import note_erasure
from bot.storage.learned_tables import EntryPartRow, EntryRow, SegmentRow, SourceRow, VoteRow

SEGMENT_SIZE = 8192
"""A change rebuilds one segment's index, and a search visits every segment."""
_PERSON, _MESSAGE = "person", "message"
_IDS_A_STATEMENT = 500


@dataclass(frozen=True)
class PreparedEntry:
    """An entry that is ready to store. EntryRow explains the fields."""

    kind: str
    key: str
    digest: str
    at: float | None
    recipe: str
    quotation: str
    features: bytes
    document: str


def digests(session: Session, source: int, keys: Collection[str]) -> dict[str, str]:
    """Return the content hashes of those of the entries that the source already holds."""
    query = select(EntryRow.key, EntryRow.source, EntryRow.digest).where(EntryRow.key.in_(keys))
    return {key: digest for key, owner, digest in session.execute(query) if owner == source}


def keys_of(session: Session, source: int) -> set[str]:
    """Return the ids of all of a source's entries."""
    return set(session.scalars(select(EntryRow.key).where(EntryRow.source == source)))


def store(session: Session, source: int, batch: Sequence[PreparedEntry], channel: str | None = None) -> list[EntryRow]:
    """Add entries with distinct keys to a source, in place of those that it holds under those keys."""
    if session.get(SourceRow, source, with_for_update=True) is None:
        raise UserError("The source was forgotten while it was being learned.")
    remove(session, source, [entry.key for entry in batch])
    rows, changed = [], set()
    segment = None
    for entry in batch:
        if segment is None or segment.size >= SEGMENT_SIZE or segment.kind != entry.kind:
            segment = _segment_with_room(session, source, entry.kind, channel)
            changed.add(segment.id)
        segment.size += 1
        columns = {name: value for name, value in asdict(entry).items() if name != "kind"}
        rows.append(EntryRow(source=source, segment=segment.id, **columns))
    session.add_all(rows)
    _restamp(session, changed)
    return rows


def mark_outdated(session: Session, row: EntryRow) -> None:
    """Have an entry's quotation and features made again from its document."""
    row.recipe = ""
    _restamp(session, {row.segment})


def remove(session: Session, source: int, keys: Collection[str]) -> int:
    """Delete some of a source's entries. Return how many there were."""
    query = select(EntryRow.id, EntryRow.source).where(EntryRow.key.in_(keys))
    return _erase(session, EntryRow.id.in_([id_ for id_, owner in session.execute(query) if owner == source]))


def store_chat(
    session: Session,
    platform: str,
    space: str,
    entry: PreparedEntry,
    *,
    channel: str | None,
    people: Iterable[str],
    messages: Iterable[str],
    case_id: int | None = None,
) -> None:
    """Store a thread from a space's own chat, for its community or, with `channel`, for that channel alone."""
    community = communities.space_of(session, platform, space).community
    source = sources.register(session, sources.CHAT, sources.chat_name(platform, space), community)
    (row,) = store(session, source.id, [entry], channel)
    row.case_id = case_id
    parts = {(_PERSON, person) for person in people} | {(_MESSAGE, message) for message in messages}
    session.add_all(EntryPartRow(entry=row.id, kind=kind, value=value) for kind, value in parts)


def shown_elsewhere(session: Session, message: str, channel: str) -> list[int]:
    """Return the row ids of the entries that hold a chat message and whose segment is not for `channel`."""
    query = select(EntryRow.id).join(SegmentRow, SegmentRow.id == EntryRow.segment)
    return list(session.scalars(query.where(_holds(_MESSAGE, message), SegmentRow.channel != channel)))


def show_in(session: Session, row_ids: Iterable[int], channel: str) -> None:
    """Move entries into segments for `channel`."""
    changed = set()
    for row_id in row_ids:
        row = session.get_one(EntryRow, row_id)
        old = session.get_one(SegmentRow, row.segment)
        new = _segment_with_room(session, row.source, old.kind, channel)
        row.segment, new.size = new.id, new.size + 1
        changed |= {old.id, new.id}
    _restamp(session, changed)


def erase_person(session: Session, person: str) -> int:
    """Delete a person's votes and every entry that holds their words. Return the number of entries."""
    session.execute(delete(VoteRow).where(VoteRow.person == person))
    return _erase(session, _holds(_PERSON, person))


def erase_message(session: Session, message: str) -> int:
    """Delete the entries that hold a chat message."""
    return _erase(session, _holds(_MESSAGE, message))


def erase_case(session: Session, case_id: int) -> int:
    """Delete what was learned from a case."""
    return _erase(session, EntryRow.case_id == case_id)


def erase_older(session: Session, cutoff: float) -> int:
    """Delete the chat threads that were opened before `cutoff`."""
    chats = select(SourceRow.id).where(SourceRow.kind == sources.CHAT)
    return _erase(session, EntryRow.source.in_(chats) & (EntryRow.at < cutoff))


def erase_space(session: Session, platform: str, space: str) -> int:
    """Delete all that was learned in a space's own chat."""
    return _erase(session, EntryRow.source.in_(select(SourceRow.id).where(sources.is_chat_of(platform, space))))


def _holds(kind: str, value: str) -> ColumnElement[bool]:
    return EntryRow.id.in_(select(EntryPartRow.entry).where(EntryPartRow.kind == kind, EntryPartRow.value == value))


def _erase(session: Session, condition: ColumnElement[bool]) -> int:
    found = session.execute(select(EntryRow.id, EntryRow.segment).where(condition)).all()
    for start in range(0, len(found), _IDS_A_STATEMENT):
        note_erasure(session)
        ids = [row.id for row in found[start : start + _IDS_A_STATEMENT]]
        session.execute(delete(EntryPartRow).where(EntryPartRow.entry.in_(ids)))
        session.execute(delete(EntryRow).where(EntryRow.id.in_(ids)))
    _restamp(session, {row.segment for row in found})
    return len(found)


def _segment_with_room(session: Session, source: int, kind: str, channel: str | None) -> SegmentRow:
    same = (SegmentRow.source == source, SegmentRow.kind == kind, SegmentRow.channel == channel)
    query = select(SegmentRow).where(*same, SegmentRow.size < SEGMENT_SIZE).order_by(SegmentRow.id)
    segment = session.scalars(query.limit(1).with_for_update()).first()
    if segment is None:
        segment = SegmentRow(source=source, kind=kind, channel=channel, size=0, stamp="")
        session.add(segment)
        session.flush()
    return segment


def _restamp(session: Session, segments: Collection[int]) -> None:
    if not segments:
        return
    query = select(SegmentRow).where(SegmentRow.id.in_(segments)).order_by(SegmentRow.id).with_for_update()
    for segment in session.scalars(query).all():
        segment.size = session.scalar(select(func.count()).where(EntryRow.segment == segment.id)) or 0
        segment.stamp = secrets.token_hex(8)  # not a counter, which a restored backup would repeat
        if not segment.size:
            session.delete(segment)
    session.flush()
