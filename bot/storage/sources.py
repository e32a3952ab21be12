"""The sources that the bot learns from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, case, delete, func, select, update
from sqlalchemy.orm import Session

from bot.storage.database import note_erasure
from bot.storage.history_tables import HistoryPartRow, HistoryRow
from bot.storage.learned_tables import EntryPartRow, EntryRow, SegmentRow, SourceJobRow, SourceRow, VoteRow

CHAT = "chat"
OWNED_TABLES: list[Any] = [EntryRow, SegmentRow, HistoryRow, HistoryPartRow, SourceJobRow]
"""Tables with a `source` column, whose rows go when their source is forgotten."""


@dataclass(frozen=True)
class Source:
    id: int
    kind: str
    name: str
    community: int | None
    options: Mapping[str, Any]
    cursor: str
    refreshed_at: float | None
    refresh_after: float | None
    error: str
    entries: int

    @property
    def is_moderators(self) -> bool:
        """Whether a moderator added it, so that it may reach only public addresses."""
        return bool(self.options.get("is_moderators"))

    @property
    def is_upload(self) -> bool:
        """Whether its files were uploaded. Its name is then no path."""
        return bool(self.options.get("is_upload"))


def register(
    session: Session, kind: str, name: str, community: int | None = None, options: Mapping[str, Any] | None = None
) -> SourceRow:
    """Return the source with this kind, name and community, adding it if it is new. `options` replace its own."""
    same = (SourceRow.kind == kind, SourceRow.name == name, SourceRow.community == community)
    row = session.scalars(select(SourceRow).where(*same).order_by(SourceRow.id)).first()
    if row is None:
        row = SourceRow(kind=kind, name=name, community=community)
        session.add(row)
    if options is not None:
        row.options = dict(options)
    session.flush()
    return row


def listed(session: Session, *conditions: ColumnElement[bool]) -> list[Source]:
    """Return every source that meets the conditions, oldest first."""
    size = select(func.coalesce(func.sum(SegmentRow.size), 0)).where(SegmentRow.source == SourceRow.id)
    releases = select(func.coalesce(func.sum(HistoryRow.releases), 0)).where(HistoryRow.source == SourceRow.id)
    entries = (size.scalar_subquery() + releases.scalar_subquery()).label("entries")
    query = select(*SourceRow.__table__.columns, entries).where(*conditions).order_by(SourceRow.id)
    return [Source(**row) for row in session.execute(query).mappings()]


def get(session: Session, source: int) -> Source | None:
    """Return one source."""
    return next(iter(listed(session, SourceRow.id == source)), None)


def vote_counts(session: Session, community: int | None) -> dict[int, tuple[int, int]]:
    """Return by source how often its entries helped and did not: in one community, or with None, in all."""
    helped = func.sum(case((VoteRow.helped, 1), else_=0))
    query = select(EntryRow.source, helped, func.count()).select_from(VoteRow)
    query = query.join(EntryRow, EntryRow.key == VoteRow.key).join(SourceRow, SourceRow.id == EntryRow.source)
    query = query.where(SourceRow.community.is_(None) | (SourceRow.community == VoteRow.community))
    if community is not None:
        query = query.where(VoteRow.community == community)
    return {source: (yes, total - yes) for source, yes, total in session.execute(query.group_by(EntryRow.source))}


def forget(session: Session, source: int) -> bool:
    """Delete a source with all that was learned from it. Return whether there was one."""
    row = session.get(SourceRow, source, with_for_update=True)
    if row is None:
        return False
    note_erasure(session)
    own = select(EntryRow.id).where(EntryRow.source == source)
    session.execute(delete(EntryPartRow).where(EntryPartRow.entry.in_(own)))
    for table in OWNED_TABLES:
        session.execute(delete(table).where(table.source == source))
    session.delete(row)
    return True


def serves(community: int | None) -> ColumnElement[bool]:
    """Return the condition that a source may answer in a community."""
    return SourceRow.community.is_(None) | (SourceRow.community == community)


def chat_name(platform: str, space: str) -> str:
    """Return the name of the source that holds what was learned in a space's own chat."""
    return f"{platform}:{space}"


def is_chat_of(platform: str, space: str) -> ColumnElement[bool]:
    """Return the condition that a source is a space's own chat."""
    return (SourceRow.kind == CHAT) & (SourceRow.name == chat_name(platform, space))


def find_chat(session: Session, platform: str, space: str) -> int | None:
    """Return the id of the source that holds what was learned in a space's own chat, if there is one."""
    return session.scalars(select(SourceRow.id).where(is_chat_of(platform, space))).first()


def move_chat(session: Session, platform: str, space: str, **values: object) -> None:
    """Give what was learned in a space's chat another `community` or `name`."""
    session.execute(update(SourceRow).where(is_chat_of(platform, space)).values(values))
