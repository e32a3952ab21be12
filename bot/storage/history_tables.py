"""The schema of learned release histories. A change here needs a migration in migrations/versions."""

from typing import Any

from sqlalchemy import JSON, LargeBinary
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage.tables import Row


class HistoryRow(Row):
    """The history of one distribution, read from a source's repository."""

    __tablename__ = "histories"
    source: Mapped[int] = mapped_column(primary_key=True)
    package: Mapped[str] = mapped_column(primary_key=True)
    stamp: Mapped[str]
    """Changes with its content, and names its parts and its cached file."""
    learned_at: Mapped[float]
    releases: Mapped[int]
    about: Mapped[dict[str, Any]] = mapped_column(JSON)
    """What is needed before the file is opened: import names, address and dependencies."""


class HistoryPartRow(Row):
    """A piece of a history file, small enough to write without holding up the bot."""

    __tablename__ = "history_parts"
    stamp: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    source: Mapped[int] = mapped_column(index=True)
    package: Mapped[str]
    data: Mapped[bytes] = mapped_column(LargeBinary)
