"""Where the bot may learn from chat, and who has opted out."""

import sqlalchemy as sa
from alembic import op

revision = "chat_learning"
down_revision = "case_groups"


def upgrade() -> None:
    op.add_column("channels", sa.Column("learns", sa.Boolean(), nullable=True))
    op.create_table(
        "opt_outs",
        sa.Column("person_hash", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("person_hash", name="pk_opt_outs"),
    )
