"""When each of the bot's messages was first written, which an edit does not change."""

import sqlalchemy as sa
from alembic import op

revision = "reply_times"
down_revision = "help_forum"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("created_at", sa.Double(), nullable=True))
