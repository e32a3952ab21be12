"""A report and everything added to it. Cases are stored as JSON, so a new field needs a default."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from bot.conversation.events import Person, Place, digest
from bot.conversation.offer import Offer, Reason
from bot.diagnosis.result import Verdict
from bot.replies.answer import Answer
from knowledge.writeup import Language


class Status(StrEnum):
    QUIET = "quiet"  # not a report so far
    UNANSWERED = "unanswered"
    FIX_FAILED = "fix_failed"
    WANTS_HUMAN = "wants_human"
    HELD = "held"  # its reply awaits approval
    WAITING = "waiting"  # for the user's answer to a question
    GUIDED = "guided"  # it got a guide or a quotation, and its cause is still unknown
    ANSWERED = "answered"  # by the bot, and not confirmed
    HELPED = "helped"  # by a moderator, and not confirmed
    SOLVED = "solved"
    DUPLICATE = "duplicate"
    UPSTREAM = "upstream"
    STALE = "stale"


NEEDS_MODERATOR = (Status.WANTS_HUMAN, Status.FIX_FAILED, Status.HELD, Status.UNANSWERED)
QUEUED = (*NEEDS_MODERATOR, Status.WAITING, Status.GUIDED)
OPEN = (*QUEUED, Status.ANSWERED, Status.HELPED)
CLOSED = (Status.SOLVED, Status.DUPLICATE, Status.UPSTREAM, Status.STALE)
CONFIRM = "confirm:"
NO_MESSAGE = "~"
"""Starts the id of a part that came in a command or a form, and so cannot be replied to."""


class Role(StrEnum):
    AUTHOR = "author"
    MEMBER = "member"
    MODERATOR = "moderator"  # or one of the channel's helpers
    BOT = "bot"


Unread = Mapping[Language, str]
"""Why a file or link gave no text, as Markdown."""


@dataclass(frozen=True)
class Part:
    """One message, redacted."""

    id: str
    person: Person
    at: float
    text: str
    role: Role = Role.AUTHOR
    attached: str = ""
    """The text of its files and links."""
    has_screenshot: bool = False
    unread: tuple[Unread, ...] = ()
    may_continue: bool = False

    @property
    def whole(self) -> str:
        """The message's text, followed by that of its files."""
        return f"{self.text}\n{self.attached}".strip()


@dataclass(frozen=True)
class Opening:
    """How the case reached the bot."""

    message_id: str | None = None
    """The message that the bot replies to."""
    is_post: bool = False
    """It is in a forum post, which the bot tags."""
    is_addressed: bool = False
    """The author asked the bot, so it answers even when it does not know."""
    is_private: bool = False
    """Its reply is a response to its author, because the bot may not post there."""
    tagged_framework: str | None = None


@dataclass(frozen=True)
class Questions:
    """What the bot asked, and what the author answered."""

    asked: tuple[str, ...] = ()
    """Those that are open now."""
    rounds: int = 0
    answered: Mapping[str, str] = field(default_factory=dict)
    skipped: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Feedback:
    """What people said about the answers that were offered."""

    confirmed: frozenset[str] = frozenset()
    rejected: frozenset[str] = frozenset()
    failed_fixes: int = 0
    was_wrong: bool = False
    """A stated cause did not help, or an answer was retracted."""


@dataclass(frozen=True)
class LastDiagnosis:
    """What is kept of the latest diagnosis."""

    verdict: Verdict = Verdict.CHAT
    offered: tuple[str, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    error: str = ""
    fingerprint: str = ""
    headline: str = ""
    quoted: tuple[str, ...] = ()
    """The learned entries that the reply quotes as answers."""
    leads_with_quotations: bool = False
    reasons: tuple[Reason, ...] = ()
    """For the answers that it leads with."""
    chosen_by: str = ""
    """The moderator who sent the answer in place of the bot's."""

    @property
    def leading(self) -> tuple[str, ...]:
        """The answers that the reply leads with, which are what Solved and Didn't help are about."""
        return self.quoted if self.leads_with_quotations else self.offered[:1]

    def offering(self, *writeup_ids: str) -> "LastDiagnosis":
        """The same with only these on offer."""
        return replace(self, offered=writeup_ids, quoted=(), leads_with_quotations=False, reasons=(), chosen_by="")


@dataclass(frozen=True)
class BotReply:
    """The message in which the bot answers the case now, and its latest remark."""

    shown: Answer | None = None
    held: Answer | None = None
    """The next text, while it awaits a moderator's approval."""
    discarded: str = ""
    """The stamp of a held text that a moderator turned down."""
    outbox_key: str | None = None
    undelivered: str = ""
    """Why the platform refused it."""
    reminded_at: float | None = None
    remark_key: str | None = None
    """The latest remark, while it has buttons."""
    asks_outcome: bool = False
    """That remark asks whether the fix worked."""
    explained: tuple[str, ...] = ()
    """The stamps of the answers to questions about the fix, so that none is given twice."""
    earlier: tuple[Offer, ...] = ()
    """The answers that were rejected, retracted or followed by another, oldest first."""


@dataclass(frozen=True)
class Handling:
    """What moderators did."""

    is_bot_silent: bool = False
    """A moderator has answered or muted the case, so the bot offers nothing new."""
    human_at: float | None = None
    """When a moderator first answered."""
    owner: str = ""
    """The name of the moderator who has claimed it."""
    owner_key: str = ""
    is_asked: bool = False
    """A moderator has asked for the author's versions, and the author has not written since."""
    is_closed_by_other: bool = False
    """A moderator or a helper closed it, so the author has confirmed nothing."""
    closing_note: str = ""
    solution: str | None = None
    """The id of the part that was marked as the solution."""


@dataclass(frozen=True)
class Case:
    id: int
    """0 until it is stored."""
    community: int
    place: Place
    author: Person
    opened_at: float
    updated_at: float
    status: Status = Status.QUIET
    """Only `bot.dialogue` changes it."""
    language: Language = "en"
    parts: tuple[Part, ...] = ()
    opening: Opening = field(default_factory=Opening)
    questions: Questions = field(default_factory=Questions)
    feedback: Feedback = field(default_factory=Feedback)
    diagnosis: LastDiagnosis = field(default_factory=LastDiagnosis)
    reply: BotReply = field(default_factory=BotReply)
    handling: Handling = field(default_factory=Handling)

    @property
    def own_parts(self) -> tuple[Part, ...]:
        """The author's messages."""
        return tuple(part for part in self.parts if part.role is Role.AUTHOR)

    @property
    def text(self) -> str:
        """All that the author wrote, which is what is diagnosed."""
        return "\n".join(part.whole for part in self.own_parts)

    @property
    def framework(self) -> str | None:
        """The framework that the latest diagnosis found."""
        return self.diagnosis.environment.get("framework")

    @property
    def is_closed(self) -> bool:
        """Whether it has an outcome."""
        return self.status in CLOSED

    @property
    def has_fix(self) -> bool:
        """Whether the author can see an answer to try."""
        return bool(self.diagnosis.leading and self.reply.shown and not self.reply.held)

    @property
    def offer(self) -> Offer | None:
        """The answer that the author has to try now."""
        if not (self.has_fix and self.reply.shown):
            return None
        diagnosis = self.diagnosis
        return Offer(diagnosis.leading, self.reply.shown, diagnosis.reasons, diagnosis.chosen_by, self.reply.outbox_key)

    @property
    def offers(self) -> tuple[Offer, ...]:
        """Every answer that the author was given, oldest first."""
        return (*self.reply.earlier, offer) if (offer := self.offer) else self.reply.earlier

    @property
    def is_with_moderator(self) -> bool:
        """Whether a moderator has answered, and the bot has kept silent since."""
        return self.handling.is_bot_silent and bool(self.handling.human_at)

    @property
    def quiet_since(self) -> float:
        """The time of the last activity or reminder."""
        return max(self.updated_at, self.reply.reminded_at or 0)

    @property
    def stamp(self) -> str:
        """A hash of what is on offer, so that a button from before it changed does nothing."""
        offers = self.diagnosis.offered + self.diagnosis.quoted
        return digest(self.reply.held.markdown() if self.reply.held else offers, length=8)

    if not TYPE_CHECKING:  # hidden from mypy, so that our own code must name the group

        def __getattr__(self, name: str) -> Any:
            """Reads a field by its ungrouped name, as programs written for release 1 do."""
            if name in _RELEASE_1_NAMES:
                return _RELEASE_1_NAMES[name](self)
            for group in vars(self).values():
                if isinstance(group, _GROUPS) and name in vars(group):
                    return getattr(group, name)
            raise AttributeError(name)


_GROUPS = (Opening, Questions, Feedback, LastDiagnosis, BotReply, Handling)
_RELEASE_1_NAMES: Mapping[str, Callable[[Case], object]] = {
    "closed": lambda case: case.status if case.is_closed else None,
    "wants_human": lambda case: case.status is Status.WANTS_HUMAN,
    "has_written_back": lambda case: case.is_with_moderator and case.status is not Status.HELPED,
    "stepped_back": lambda case: case.handling.is_bot_silent,
    "post": lambda case: case.reply.outbox_key,
}
