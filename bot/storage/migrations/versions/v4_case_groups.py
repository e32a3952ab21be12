"""Groups the fields of each stored case, and stores its status in it."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "case_groups"
down_revision = "histories"

_BATCH = 500
_RENAMED = {"stepped_back": "is_bot_silent", "post": "outbox_key"}
_REPLACED_BY_STATUS = ("closed", "wants_human", "has_written_back")
_GROUPS = {
    "opening": ("message_id", "is_post", "is_addressed", "is_private", "tagged_framework"),
    "questions": ("asked", "rounds", "answered", "skipped"),
    "feedback": ("confirmed", "rejected", "failed_fixes", "was_wrong"),
    "diagnosis": ("verdict", "offered", "environment", "error", "fingerprint", "headline"),
    "reply": ("shown", "held", "discarded", "post", "undelivered", "reminded_at"),
    "handling": ("stepped_back", "human_at", "owner", "closing_note"),
}


def upgrade() -> None:
    connection, last_id = op.get_bind(), 0
    batch = sa.text("SELECT id, status, state FROM cases WHERE id > :id AND state != '' ORDER BY id LIMIT :limit")
    while rows := connection.execute(batch, {"id": last_id, "limit": _BATCH}).all():
        states = [{"id": row.id, "state": _grouped(json.loads(row.state), row.status)} for row in rows]
        connection.execute(sa.text("UPDATE cases SET state = :state WHERE id = :id"), states)
        last_id = rows[-1].id


def _grouped(flat: dict[str, Any], status: str) -> str:
    groups = {
        group: {_RENAMED.get(name, name): flat.pop(name) for name in names if name in flat}
        for group, names in _GROUPS.items()
    }
    rest = {name: value for name, value in flat.items() if name not in _REPLACED_BY_STATUS}
    return json.dumps({**rest, "status": status, **groups}, ensure_ascii=False)
