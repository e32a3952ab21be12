"""Masks again what is stored, for secrets that an earlier release did not recognise."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import inspect, select
from sqlalchemy.orm import Session

from bot.reading.redaction import redact
from bot.storage import communities, entries
from bot.storage.database import Database, note_erasure
from bot.storage.learned_tables import EntryRow
from bot.storage.tables import CaseRow, CorrectionRow, EnvironmentRow, InboxRow, LessonRow, OutboxRow, Row

_BATCH = 100
# The addresses of files and pastes that a waiting message has yet to fetch must keep working.
_UNMASKED_FIELDS = ("ref", "links")


def _edit_posted(session: Session, row: OutboxRow) -> None:
    row.revision += 1
    row.due = row.due or row.changed_at


def _reload_lessons(session: Session, row: LessonRow | CorrectionRow) -> None:
    communities.new_edition(session, row.community)


@dataclass(frozen=True)
class _Table:
    label: str
    rows: type[Row]
    texts: tuple[str, ...] = ()
    json_texts: tuple[str, ...] = ()
    after_change: Callable[[Session, Any], None] = lambda session, row: None


_TABLES = (
    _Table("cases", CaseRow, ("headline",), ("state",)),
    _Table("replies", OutboxRow, ("thread_title",), ("reply",), _edit_posted),
    _Table("waiting messages", InboxRow, (), ("payload",)),
    _Table("saved environments", EnvironmentRow, ("facts",)),
    _Table("lessons", LessonRow, ("text",), (), _reload_lessons),
    _Table("retractions", CorrectionRow, ("text",), (), _reload_lessons),
    _Table("learned threads and pages", EntryRow, (), ("document", "quotation"), entries.mark_outdated),
)


def mask_stored(database: Database) -> dict[str, int]:
    """Masks credentials in every stored text, in short transactions. Returns how many rows of each kind changed."""
    changed = Counter[str]()
    for table in _TABLES:
        last = None
        while batch := database.run(partial(_mask_batch, table=table, after=last)):
            last, changed[table.label] = batch[0], changed[table.label] + batch[1]
    return {table.label: changed[table.label] for table in _TABLES}


def _mask_batch(session: Session, table: _Table, after: object) -> tuple[object, int] | None:
    """Returns the last row's key and the number changed, or None at the end."""
    (key,) = inspect(table.rows).primary_key
    query = select(table.rows).order_by(key).limit(_BATCH).with_for_update()
    rows = session.scalars(query if after is None else query.where(key > after)).all()
    changed = [row for row in rows if _mask_row(row, table)]
    for row in changed:
        table.after_change(session, row)
        note_erasure(session)
    return (getattr(rows[-1], key.name), len(changed)) if rows else None


def _mask_row(row: Row, table: _Table) -> bool:
    is_changed = False
    for name in (*table.texts, *table.json_texts):
        is_json, stored = name in table.json_texts, getattr(row, name)
        value = json.loads(stored) if is_json and stored else stored
        if (masked := _masked(value)) != value:
            setattr(row, name, json.dumps(masked, ensure_ascii=False) if is_json else masked)
            is_changed = True
    return is_changed


def _masked(value: object) -> object:
    if isinstance(value, dict):
        return {name: part if name in _UNMASKED_FIELDS else _masked(part) for name, part in value.items()}
    if isinstance(value, list):
        return [_masked(part) for part in value]
    return redact(value, keeps_personal=True).text if isinstance(value, str) else value
