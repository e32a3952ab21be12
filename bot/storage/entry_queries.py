"""Reading learned entries."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from bot.storage import sources
from bot.storage.entries import PreparedEntry
from bot.storage.learned_tables import EntryRow, SegmentRow, SourceRow

# Every question runs these two, so they are built once.
_SEGMENTS = (
    select(SegmentRow.id, SegmentRow.stamp, SegmentRow.kind, SourceRow.community, SegmentRow.channel, SegmentRow.size)
    .join(SourceRow, SourceRow.id == SegmentRow.source)
    .order_by(SegmentRow.id)
)
_QUOTATIONS = select(EntryRow.key, EntryRow.segment, EntryRow.quotation).where(EntryRow.key.in_(bindparam("keys")))


class SegmentState(NamedTuple):
    id: int
    stamp: str
    kind: str
    community: int | None
    channel: str | None
    size: int

    def may_show(self, community: int | None, channel: str | None) -> bool:
        """Return whether its entries may show in this community and channel."""
        return self.community in (None, community) and (channel or "").startswith(self.channel or "")


def segments(session: Session) -> tuple[SegmentState, ...]:
    """Return every segment as it is now."""
    return tuple(SegmentState(*row) for row in session.connection().execute(_SEGMENTS))


def quotations(session: Session, keys: Collection[str], visible: Collection[int]) -> dict[str, str]:
    """Return by id the stored quotations of those entries that lie in the visible segments."""
    rows = session.connection().execute(_QUOTATIONS, {"keys": list(keys)})
    return {key: quotation for key, segment, quotation in rows if segment in visible}


def first_quotation(session: Session, source: int) -> str | None:
    """Return the stored quotation of a source's oldest entry."""
    return session.scalar(select(EntryRow.quotation).where(EntryRow.source == source).order_by(EntryRow.id).limit(1))


def documents_by_key(session: Session, keys: Collection[str], community: int | None) -> dict[str, str]:
    """Return the stored documents of those entries that serve a community. Another's may have the same id."""
    query = select(EntryRow.key, EntryRow.document).join(SourceRow, SourceRow.id == EntryRow.source)
    rows = session.execute(query.where(EntryRow.key.in_(keys), sources.serves(community)))
    return {row.key: row.document for row in rows}


def outdated(session: Session, segment: int, recipe: str) -> list[tuple[int, str]]:
    """Return the row id and document of each entry that another model or release prepared."""
    query = select(EntryRow.id, EntryRow.document).where(EntryRow.segment == segment, EntryRow.recipe != recipe)
    return [(row.id, row.document) for row in session.execute(query)]


def current_features(session: Session, segment: int, recipe: str) -> list[bytes]:
    """Return the features of a segment's entries that were prepared by this recipe."""
    query = select(EntryRow.features).where(EntryRow.segment == segment, EntryRow.recipe == recipe)
    return list(session.scalars(query.order_by(EntryRow.id)))


def renew(session: Session, renewed: dict[int, PreparedEntry]) -> None:
    """Replace what was derived from entries' documents. The documents are the same, so no stamp changes."""
    for row_id, entry in renewed.items():
        values = {"recipe": entry.recipe, "quotation": entry.quotation, "features": entry.features}
        session.execute(update(EntryRow).where(EntryRow.id == row_id).values(values))


def whole_entries(session: Session, segment: int) -> list[tuple[str, str, bytes, str]]:
    """Return the document, quotation, features and recipe of each of a segment's entries."""
    query = select(EntryRow.document, EntryRow.quotation, EntryRow.features, EntryRow.recipe)
    rows = session.execute(query.where(EntryRow.segment == segment).order_by(EntryRow.id))
    return [(document, quotation, features, recipe) for document, quotation, features, recipe in rows]
