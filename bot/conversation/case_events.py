"""Everything that can happen to a case."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.conversation.case import Part, Status
from bot.conversation.events import Place
from bot.conversation.meanings import DETAIL, Action, Meaning, action_for
from bot.diagnosis.quotation import Quotation
from bot.replies.answer import Answer
from knowledge.writeup import Writeup


@dataclass(frozen=True)
class Answers:
    values: Mapping[str, str] = field(default_factory=dict)
    """By question. A yes/no question takes "true" or "false"."""
    unknown: frozenset[str] = frozenset()
    """The questions that the author cannot answer."""


@dataclass(frozen=True)
class Said:
    """A new message, or an edit of one."""

    part: Part
    meanings: frozenset[Meaning] = DETAIL
    """Empty when the bot is unsure."""
    answers: Answers = field(default_factory=Answers)
    is_request: bool = False
    """It came with /diagnose, so the bot answers even if it had gone silent."""
    is_to_member: bool = False
    """It is meant for another person, so the bot makes no remark."""
    explanation: Answer | None = None
    """What answers its question about the fix."""
    place: Place | None = None
    """Where it was written, which may be a thread of the case's channel."""

    @property
    def action(self) -> Action:
        """What the bot does about it."""
        return action_for(self.meanings)


@dataclass(frozen=True)
class MessagesDeleted:
    message_ids: tuple[str, ...]


@dataclass(frozen=True)
class Answered:
    """The author used a button or a form."""

    answers: Answers
    said: Said | None = None
    """The text that came with the answers."""


@dataclass(frozen=True)
class DidNotHelp:
    pass


@dataclass(frozen=True)
class WantsHuman:
    pass


@dataclass(frozen=True)
class Closed:
    outcome: Status
    note: str = ""
    is_by_other: bool = False
    """A moderator or a helper closes it, and not its author."""


@dataclass(frozen=True)
class SolutionMarked:
    part: Part | None
    """None if it is the bot's own message."""
    note: str
    is_by_other: bool = False


@dataclass(frozen=True)
class Reopened:
    diagnoses_again: bool = False


@dataclass(frozen=True)
class DiagnosisRequested:
    """Someone used /diagnose on a message that is already in the case."""


@dataclass(frozen=True)
class LessonPublished:
    """It may answer this case, even if the bot had gone silent."""

    writeup_id: str
    is_correction: bool = False
    """The author got an earlier version, so this one is offered even if that did not help."""


@dataclass(frozen=True)
class LessonRolledBack:
    """The lesson that this case was offered no longer stands."""


@dataclass(frozen=True)
class WriteupChosen:
    """A moderator sends a writeup."""

    writeup: Writeup
    moderator: str


@dataclass(frozen=True)
class QuotationChosen:
    """A moderator sends a learned thread or section of a manual."""

    quotation: Quotation
    moderator: str


@dataclass(frozen=True)
class Retracted:
    """A moderator withdraws one of the case's offers as wrong."""

    stamp: str


@dataclass(frozen=True)
class VersionsRequested:
    """A moderator asks the author for their environment."""


@dataclass(frozen=True)
class Reviewed:
    """A moderator approves or discards the held reply."""

    is_approved: bool


CaseEvent = (
    Said
    | MessagesDeleted
    | Answered
    | DidNotHelp
    | WantsHuman
    | Closed
    | SolutionMarked
    | Reopened
    | DiagnosisRequested
    | LessonPublished
    | LessonRolledBack
    | WriteupChosen
    | QuotationChosen
    | Retracted
    | VersionsRequested
    | Reviewed
)
