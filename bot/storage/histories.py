"""Stores learned release histories."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from bot.errors import UserError
from bot.storage.history_tables import HistoryPartRow, HistoryRow
from bot.storage.learned_tables import SourceRow

KIND = "repo"


@dataclass(frozen=True)
class StoredHistory:
    source_name: str
    community: int | None
    package: str
    stamp: str
    about: dict[str, Any]


def listed(session: Session) -> list[StoredHistory]:
    """Return every history, oldest first."""
    columns = (SourceRow.name, SourceRow.community, HistoryRow.package, HistoryRow.stamp, HistoryRow.about)
    query = select(*columns).join(SourceRow, SourceRow.id == HistoryRow.source).order_by(HistoryRow.learned_at)
    return [StoredHistory(*row) for row in session.execute(query)]


def read_part(session: Session, stamp: str, number: int) -> bytes | None:
    """Return a piece of a history file, or None after the last."""
    wanted = (HistoryPartRow.stamp == stamp, HistoryPartRow.number == number)
    return session.scalar(select(HistoryPartRow.data).where(*wanted))


def add_part(session: Session, history: HistoryRow, number: int, data: bytes) -> None:
    """Store a piece of a history that is not published yet."""
    session.add(
        HistoryPartRow(stamp=history.stamp, number=number, source=history.source, package=history.package, data=data)
    )


def publish(session: Session, history: HistoryRow, parts: int) -> None:
    """Put a history whose parts are all stored in place of its earlier reading."""
    source = session.get(SourceRow, history.source, with_for_update=True)
    stored = session.scalar(select(func.count()).where(HistoryPartRow.stamp == history.stamp))
    if source is None or stored != parts:
        raise UserError("The repository was forgotten or learned by another run meanwhile. Run the command again.")
    same = (HistoryPartRow.source == history.source, HistoryPartRow.package == history.package)
    session.execute(delete(HistoryPartRow).where(*same, HistoryPartRow.stamp != history.stamp))
    session.merge(history)
    source.refreshed_at, source.error = history.learned_at, ""
