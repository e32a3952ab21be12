"""The queue of sources to read in the background. A source has one row: its reading in hand, or else its last."""

import secrets
from collections.abc import Mapping
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from bot.storage.learned_tables import SourceJobRow, SourceRow

LEASE_SECONDS = 30


def request(session: Session, source: int, now: float, upload: str = "") -> bool:
    """Queue a reading. Return False if one is already waiting or running, or the source is gone."""
    if session.get(SourceRow, source, with_for_update=True) is None:
        return False
    row = session.get(SourceJobRow, source)
    if row and row.finished_at is None:
        return False
    unclaimed = {"attempts": 0, "lease": "", "leased_until": 0, "finished_at": None, "progress": {}}
    session.merge(SourceJobRow(source=source, upload=upload, requested_at=now, **unclaimed))
    return True


def listed(session: Session) -> dict[int, SourceJobRow]:
    """Return each source's job."""
    return {row.source: row for row in session.scalars(select(SourceJobRow))}


def waiting(session: Session, now: float) -> list[SourceJobRow]:
    """Return the jobs that no replica is doing, oldest first."""
    query = select(SourceJobRow).where(SourceJobRow.finished_at.is_(None), SourceJobRow.leased_until <= now)
    return list(session.scalars(query.order_by(SourceJobRow.requested_at)))


def claim(session: Session, job: SourceJobRow, now: float) -> str | None:
    """Lease a waiting job, unless another replica was first. Return the lease."""
    same = (SourceJobRow.source == job.source, SourceJobRow.requested_at == job.requested_at)
    is_free = (SourceJobRow.finished_at.is_(None), SourceJobRow.leased_until <= now)
    change = update(SourceJobRow).where(*same, *is_free).returning(SourceJobRow.lease)
    lease = {"lease": secrets.token_hex(8), "leased_until": now + LEASE_SECONDS, "attempts": SourceJobRow.attempts + 1}
    return session.scalar(change.values(lease))


def renew(session: Session, lease: str, progress: Mapping[str, Any], now: float) -> bool:
    """Extend a lease and save how far the reading is. Return False if the job is no longer this replica's."""
    return _change(session, lease, progress=progress, leased_until=now + LEASE_SECONDS) is not None


def release(session: Session, lease: str) -> None:
    """Hand a job back at a shutdown, which does not count as an attempt."""
    _change(session, lease, leased_until=0, attempts=SourceJobRow.attempts - 1)


def finish(session: Session, lease: str, progress: Mapping[str, Any], error: str, now: float) -> bool:
    """End a job, and record on its source why it failed, if it did. Return False if it is no longer this replica's."""
    # The source's row is locked first, as everywhere else.
    own = select(SourceJobRow.source).where(SourceJobRow.lease == lease)
    session.execute(update(SourceRow).where(SourceRow.id.in_(own)).values(error=error))
    return _change(session, lease, progress=progress, finished_at=now, leased_until=0) is not None


def _change(session: Session, lease: str, **values: object) -> int | None:
    change = update(SourceJobRow).where(SourceJobRow.lease == lease).returning(SourceJobRow.source)
    return session.scalar(change.values(values))
