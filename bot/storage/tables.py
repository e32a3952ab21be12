"""The schema. A change here needs a migration in migrations/versions. Times are Unix seconds."""

from typing import Any, ClassVar

from sqlalchemy import JSON, BigInteger, Dialect, Double, Index, Integer, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from bot.conversation.events import Place


class PlaceKey(TypeDecorator[Place]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Place | None, dialect: Dialect) -> str | None:
        return value.key if value else None

    def process_result_value(self, value: str | None, dialect: Dialect) -> Place | None:
        return Place.from_key(value) if value else None


Serial = BigInteger().with_variant(Integer, "sqlite")
# Buttons carry these ids, so SQLite must never give a deleted row's id to another.
_IDS_NEVER_REUSED = {"sqlite_autoincrement": True}


class Row(DeclarativeBase):
    metadata = MetaData(naming_convention={"ix": "ix_%(table_name)s_%(column_0_name)s", "pk": "pk_%(table_name)s"})
    type_annotation_map: ClassVar[dict[Any, Any]] = {str: Text, float: Double, Place: PlaceKey}


class CommunityRow(Row):
    __tablename__ = "communities"
    __table_args__ = _IDS_NEVER_REUSED
    id: Mapped[int] = mapped_column(primary_key=True)
    edition: Mapped[str] = mapped_column(default="")
    """Changes with what it has taught, which tells every replica to reload."""
    alerts: Mapped[Place | None]
    alerts_language: Mapped[str] = mapped_column(default="en")
    templates: Mapped[dict[str, str]] = mapped_column(JSON, default=dict)


class SpaceRow(Row):
    __tablename__ = "spaces"
    platform: Mapped[str] = mapped_column(primary_key=True)
    space: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(default="")
    community: Mapped[int] = mapped_column(index=True)


class ChannelRow(Row):
    __tablename__ = "channels"
    place: Mapped[Place] = mapped_column(primary_key=True)
    mode: Mapped[str | None]
    framework: Mapped[str | None]
    language: Mapped[str | None]
    learns: Mapped[bool | None]
    forum: Mapped[str | None]
    """ForumSettings as JSON."""


class OptOutRow(Row):
    """Someone whose messages are never learned. It outlasts /forget, so it holds only a hash of their id."""

    __tablename__ = "opt_outs"
    person_hash: Mapped[str] = mapped_column(primary_key=True)


class CaseRow(Row):
    """`state` is the case. The other columns repeat what queries need, and outlive it for the statistics."""

    __tablename__ = "cases"
    __table_args__ = (
        Index("ix_cases_queue", "community", "fingerprint", "status", "opened_at", "author"),
        Index("ix_cases_opened", "community", "opened_at"),
        Index("ix_cases_place", "place", "author"),
        Index("ix_cases_expiry", "is_erased", "updated_at"),
        _IDS_NEVER_REUSED,
    )
    id: Mapped[int] = mapped_column(primary_key=True)
    community: Mapped[int]
    place: Mapped[Place]
    author: Mapped[str] = mapped_column(index=True)
    status: Mapped[str]
    fingerprint: Mapped[str] = mapped_column(default="")
    opened_at: Mapped[float]
    updated_at: Mapped[float]
    human_at: Mapped[float | None]
    waiting_since: Mapped[float | None] = mapped_column(index=True)
    """Set while the author owes an answer, and may yet be reminded or be taken to have left."""
    ping_at: Mapped[float | None] = mapped_column(index=True)
    writeup: Mapped[str | None]
    was_wrong: Mapped[bool] = mapped_column(default=False)
    feedback: Mapped[str | None]
    """What came of the bot's own answers, if it gave any: a `cases.Result`."""
    owner: Mapped[str | None]
    is_asked: Mapped[bool | None]
    is_erased: Mapped[bool] = mapped_column(default=False)
    framework: Mapped[str | None]
    headline: Mapped[str] = mapped_column(default="")
    state: Mapped[str] = mapped_column(default="")


class PartRow(Row):
    """Which case a message went into."""

    __tablename__ = "parts"
    place: Mapped[Place] = mapped_column(primary_key=True)
    message_id: Mapped[str] = mapped_column(primary_key=True)
    case_id: Mapped[int] = mapped_column(index=True)
    person: Mapped[str] = mapped_column(index=True)


class EnvironmentRow(Row):
    __tablename__ = "environments"
    person: Mapped[str] = mapped_column(primary_key=True)
    facts: Mapped[dict[str, str]] = mapped_column(JSON)
    saved_at: Mapped[float]


class PromptRow(Row):
    """The form that a person's next message here fills in."""

    __tablename__ = "prompts"
    place: Mapped[Place] = mapped_column(primary_key=True)
    person: Mapped[str] = mapped_column(primary_key=True)
    form: Mapped[str]
    expires_at: Mapped[float]


class InboxRow(Row):
    """A job. Once done, only its key is kept."""

    __tablename__ = "inbox"
    __table_args__ = (Index("ix_inbox_key", "key", unique=True), Index("ix_inbox_lane", "lane", "id"))
    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    key: Mapped[str]
    received_at: Mapped[float] = mapped_column(index=True)
    due: Mapped[float | None] = mapped_column(index=True)
    lane: Mapped[str | None]
    place: Mapped[Place | None]
    person: Mapped[str | None]
    payload: Mapped[str | None]
    attempts: Mapped[int] = mapped_column(default=0)
    owner: Mapped[str | None]
    leased_until: Mapped[float] = mapped_column(default=0)


class OutboxRow(Row):
    """One of the bot's messages, or a post's tag, as it should be. With neither reply nor tag, it should be deleted."""

    __tablename__ = "outbox"
    __table_args__ = (Index("ix_outbox_key", "key", unique=True), Index("ix_outbox_place", "place", "due"))
    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    key: Mapped[str]
    place: Mapped[Place]
    case_id: Mapped[int | None] = mapped_column(index=True)
    person: Mapped[str | None] = mapped_column(index=True)
    """Whom it is about."""
    reply_to: Mapped[str | None]
    message_id: Mapped[str | None] = mapped_column(index=True)
    revision: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[float | None]
    """None in rows from before it was recorded."""
    changed_at: Mapped[float] = mapped_column(index=True)
    due: Mapped[float | None] = mapped_column(index=True)
    """None once the platform shows this revision, or has refused it."""
    attempts: Mapped[int] = mapped_column(default=0)
    owner: Mapped[str | None]
    leased_until: Mapped[float] = mapped_column(default=0)
    tag: Mapped[str | None]
    """A Tag, or "archive"."""
    reply: Mapped[str | None]
    thread_title: Mapped[str | None]
    """Set while the thread that it goes to has yet to be opened."""
    refusal: Mapped[str | None] = mapped_column(index=True)
    """Why the platform refused the latest revision."""


class LessonRow(Row):
    """One version of a taught writeup."""

    __tablename__ = "lessons"
    __table_args__ = _IDS_NEVER_REUSED
    id: Mapped[int] = mapped_column(primary_key=True)
    community: Mapped[int] = mapped_column(index=True)
    writeup: Mapped[str]
    stage: Mapped[str]
    case_id: Mapped[int | None]
    teacher: Mapped[str]
    changed_at: Mapped[float]
    text: Mapped[str]


class CorrectionRow(Row):
    """A near miss of a writeup, or with no text, the writeup muted."""

    __tablename__ = "corrections"
    __table_args__ = _IDS_NEVER_REUSED
    id: Mapped[int] = mapped_column(primary_key=True)
    community: Mapped[int] = mapped_column(index=True)
    writeup: Mapped[str]
    person: Mapped[str | None]
    text: Mapped[str | None]


class SurgeRow(Row):
    __tablename__ = "surges"
    community: Mapped[int] = mapped_column(primary_key=True)
    fingerprint: Mapped[str] = mapped_column(primary_key=True)
    announced_at: Mapped[float]


class ActionRow(Row):
    __tablename__ = "actions"
    id: Mapped[int] = mapped_column(primary_key=True)
    community: Mapped[int] = mapped_column(index=True)
    at: Mapped[float]
    moderator: Mapped[str]
    name: Mapped[str]
    action: Mapped[str]
    case_id: Mapped[int | None] = mapped_column(index=True)
    detail: Mapped[str]


class TokenRow(Row):
    """A sign-in link or a console session. Only a hash of its secret is kept."""

    __tablename__ = "tokens"
    hash: Mapped[str] = mapped_column(primary_key=True)
    platform: Mapped[str]
    person_id: Mapped[str]
    name: Mapped[str]
    community: Mapped[int]
    expires_at: Mapped[float]
