"""The schema of what is learned. A change here needs a migration in migrations/versions. Times are Unix seconds."""

from typing import Any

from sqlalchemy import JSON, Index, LargeBinary
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage.tables import Row

# A running bot remembers these ids, so SQLite must never give a deleted row's id to another.
_IDS_NEVER_REUSED = {"sqlite_autoincrement": True}


class SourceRow(Row):
    """Somewhere that the bot learns from. With no community, it serves all of them."""

    __tablename__ = "sources"
    __table_args__ = _IDS_NEVER_REUSED
    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    name: Mapped[str]
    """Its location: a path, a repository, a site, or for a chat, `platform:space`."""
    community: Mapped[int | None]
    options: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    cursor: Mapped[str] = mapped_column(default="")
    """How far a remote source has been read."""
    refreshed_at: Mapped[float | None]
    refresh_after: Mapped[float | None]
    error: Mapped[str] = mapped_column(default="")


class SourceJobRow(Row):
    """A source's reading in the background."""

    __tablename__ = "source_jobs"
    source: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    upload: Mapped[str]
    """Names the folder of its uploaded files, if it has any."""
    requested_at: Mapped[float]
    attempts: Mapped[int]
    lease: Mapped[str]
    leased_until: Mapped[float]
    finished_at: Mapped[float | None]
    progress: Mapped[dict[str, Any]] = mapped_column(JSON)


class SegmentRow(Row):
    """The entries that share one index file: all of one source, kind and audience."""

    __tablename__ = "segments"
    __table_args__ = _IDS_NEVER_REUSED
    id: Mapped[int] = mapped_column(primary_key=True)
    source: Mapped[int] = mapped_column(index=True)
    kind: Mapped[str]
    channel: Mapped[str | None]
    """If set, its entries show only in the channels whose keys start with it: one channel, or one space."""
    size: Mapped[int] = mapped_column(default=0)
    stamp: Mapped[str]
    """Changes with its entries, and names its index file."""


class EntryRow(Row):
    """One thread, or one section of a manual. All its text is redacted."""

    __tablename__ = "entries"
    __table_args__ = (Index("ix_entries_key", "key", "source", unique=True), _IDS_NEVER_REUSED)
    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str]
    """Follows from its address, so votes outlast a change to its text."""
    source: Mapped[int] = mapped_column(index=True)
    segment: Mapped[int] = mapped_column(index=True)
    digest: Mapped[str]
    case_id: Mapped[int | None] = mapped_column(index=True)
    at: Mapped[float | None]
    """When the thread was opened."""
    recipe: Mapped[str]
    """The model and the version of the code that made `quotation` and `features` from `document`."""
    quotation: Mapped[str]
    features: Mapped[bytes] = mapped_column(LargeBinary)
    document: Mapped[str]


class EntryPartRow(Row):
    """A person or a chat message whose words an entry holds."""

    __tablename__ = "entry_parts"
    entry: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str] = mapped_column(primary_key=True, index=True)


class VoteRow(Row):
    __tablename__ = "votes"
    community: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    person: Mapped[str] = mapped_column(primary_key=True, index=True)
    helped: Mapped[bool]


class HiddenRow(Row):
    __tablename__ = "hidden_entries"
    community: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
