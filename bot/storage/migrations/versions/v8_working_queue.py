"""Who has claimed a case, what came of the bot's answer, and why a message was refused."""

import json

import sqlalchemy as sa
from alembic import op

revision = "working_queue"
down_revision = "reply_times"

_FEEDBACK = """
UPDATE cases SET feedback = CASE
    WHEN writeup IS NOT NULL AND status = 'solved' AND human_at IS NULL
        AND NOT EXISTS (SELECT 1 FROM actions WHERE case_id = cases.id AND action IN ('close', 'mark_solution'))
        THEN 'confirmed'
    WHEN EXISTS (SELECT 1 FROM actions WHERE case_id = cases.id AND action = 'retract') THEN 'retracted'
    WHEN was_wrong OR status = 'fix_failed' THEN 'rejected'
    WHEN writeup IS NOT NULL THEN 'unconfirmed'
END
"""
_CLAIMS = """
SELECT cases.id, cases.state, actions.moderator FROM cases JOIN actions ON actions.case_id = cases.id
WHERE cases.state != '' AND actions.id IN (SELECT max(id) FROM actions WHERE action = 'claim' GROUP BY case_id)
"""


def upgrade() -> None:
    op.add_column("cases", sa.Column("owner", sa.Text(), nullable=True))
    op.add_column("cases", sa.Column("feedback", sa.Text(), nullable=True))
    op.add_column("cases", sa.Column("is_asked", sa.Boolean(), nullable=True))
    op.add_column("outbox", sa.Column("refusal", sa.Text(), nullable=True))
    op.create_index("ix_outbox_refusal", "outbox", ["refusal"])
    connection = op.get_bind()
    connection.execute(sa.text(_FEEDBACK))
    # A case held only its owner's name. The log has their id.
    for case_id, stored, moderator in connection.execute(sa.text(_CLAIMS)).all():
        state = json.loads(stored)
        if state.get("handling", {}).get("owner"):
            state["handling"]["owner_key"] = moderator
            connection.execute(
                sa.text("UPDATE cases SET state = :state, owner = :owner WHERE id = :id"),
                {"state": json.dumps(state, ensure_ascii=False), "owner": moderator, "id": case_id},
            )
