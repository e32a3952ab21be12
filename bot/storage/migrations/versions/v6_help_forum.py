"""A channel's help-forum settings, when a case is due a ping, and the thread that a reply opens."""

import sqlalchemy as sa
from alembic import op

revision = "help_forum"
down_revision = "chat_learning"


def upgrade() -> None:
    op.add_column("channels", sa.Column("forum", sa.Text(), nullable=True))
    op.add_column("cases", sa.Column("ping_at", sa.Double(), nullable=True))
    op.create_index("ix_cases_ping_at", "cases", ["ping_at"])
    op.add_column("outbox", sa.Column("thread_title", sa.Text(), nullable=True))
