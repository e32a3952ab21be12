"""Loads a community's lessons and corrections."""

from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.storage.tables import CorrectionRow, LessonRow


class Stage(StrEnum):
    DRAFT = "draft"
    LIVE = "live"
    REPLACED = "replaced"
    ROLLED_BACK = "rolled_back"


def live(session: Session, community: int) -> list[LessonRow]:
    """The published lessons, oldest first."""
    query = select(LessonRow).where(LessonRow.community == community, LessonRow.stage == Stage.LIVE)
    return list(session.scalars(query.order_by(LessonRow.changed_at, LessonRow.id)))


def live_ids(session: Session, community: int) -> set[str]:
    """The writeup ids of the published lessons."""
    query = select(LessonRow.writeup).where(LessonRow.community == community, LessonRow.stage == Stage.LIVE)
    return set(session.scalars(query))


def corrections(session: Session, community: int) -> list[CorrectionRow]:
    """The near misses and muted writeups, oldest first."""
    query = select(CorrectionRow).where(CorrectionRow.community == community)
    return list(session.scalars(query.order_by(CorrectionRow.id)))


def versions(session: Session, community: int, writeup_id: str, *stages: Stage) -> list[LessonRow]:
    """One lesson's versions in these stages, newest first. In a write transaction they are locked."""
    conditions = (LessonRow.community == community, LessonRow.writeup == writeup_id, LessonRow.stage.in_(stages))
    query = select(LessonRow).where(*conditions).order_by(LessonRow.id.desc())
    return list(session.scalars(query.with_for_update() if session.info["writes"] else query))


def muted(session: Session, community: int) -> set[str]:
    """The ids of the muted writeups."""
    return {row.writeup for row in corrections(session, community) if row.text is None}
