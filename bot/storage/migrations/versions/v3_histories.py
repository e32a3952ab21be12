"""Release histories learned from repositories."""

import sqlalchemy as sa
from alembic import op

revision = "histories"
down_revision = "learned"


def upgrade() -> None:
    op.create_table(
        "histories",
        sa.Column("source", sa.Integer(), nullable=False),
        sa.Column("package", sa.Text(), nullable=False),
        sa.Column("stamp", sa.Text(), nullable=False),
        sa.Column("learned_at", sa.Double(), nullable=False),
        sa.Column("releases", sa.Integer(), nullable=False),
        sa.Column("about", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("source", "package", name="pk_histories"),
    )
    op.create_table(
        "history_parts",
        sa.Column("stamp", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("source", sa.Integer(), nullable=False),
        sa.Column("package", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("stamp", "number", name="pk_history_parts"),
    )
    op.create_index("ix_history_parts_source", "history_parts", ["source"])
