"""One database transaction, and the work to start once it has committed."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sqlalchemy.orm import Session

from bot.conversation.events import Place


class Conflict(Exception):
    """Someone else changed a row after it was loaded. Nothing is written, and the work is prepared again."""


@dataclass(frozen=True)
class Transaction:
    session: Session
    now: float
    places_to_send: set[Place] = field(default_factory=set)
    """The places whose outbox it changed."""
    lanes_to_run: set[tuple[Place, str]] = field(default_factory=set)
    """The lanes of the inbox that it added a job to."""
    after_commit: list[Callable[[], None]] = field(default_factory=list)
