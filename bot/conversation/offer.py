"""An answer that a case's author was given, and why."""

from dataclasses import dataclass

from bot.conversation.events import digest
from bot.replies.answer import Answer


@dataclass(frozen=True)
class Reason:
    """Why the bot gave one writeup or quotation, as it judged at the time."""

    answer_id: str
    title: str
    confidence: float
    explanation: str = ""
    """In English."""
    evidence: tuple[str, ...] = ()


@dataclass(frozen=True)
class Offer:
    """A reply that led with something to try."""

    answer_ids: tuple[str, ...]
    text: Answer
    reasons: tuple[Reason, ...] = ()
    chosen_by: str = ""
    """The moderator who sent it. Empty if it was the bot's own choice."""
    outbox_key: str | None = None
    """The message that shows it, or showed it until it was retracted."""
    is_rejected: bool = False
    """The author said that it did not help."""
    is_retracted: bool = False

    @property
    def stamp(self) -> str:
        """Names it in a button, so that Retract acts on the answer that the moderator was looking at."""
        return digest(self.answer_ids, self.chosen_by, length=8)

    @property
    def title(self) -> str:
        """Plain text."""
        return next((reason.title for reason in self.reasons), self.text.title) or self.answer_ids[0]
