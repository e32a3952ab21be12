"""Readings of sources that run in the background."""

import sqlalchemy as sa
from alembic import op

revision = "source_jobs"
down_revision = "working_queue"


def upgrade() -> None:
    op.create_table(
        "source_jobs",
        sa.Column("source", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("upload", sa.Text(), nullable=False),
        sa.Column("requested_at", sa.Double(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("lease", sa.Text(), nullable=False),
        sa.Column("leased_until", sa.Double(), nullable=False),
        sa.Column("finished_at", sa.Double(), nullable=True),
        sa.Column("progress", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("source", name="pk_source_jobs"),
    )
