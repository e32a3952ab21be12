"""What the service hands to adapters."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.conversation.events import Person, Place
from bot.replies.answer import Answer

MAX_REPLY = 3500
"""No reply's Markdown is longer, so that it fits one Discord embed and one Telegram message."""
MAX_FIELD = 4000
FORM_PREFIX = "form:"


class Tone(StrEnum):
    """For a colour or an icon. The words say the same."""

    PLAIN = "plain"
    SURE = "sure"
    UNSURE = "unsure"
    WARNING = "warning"


class Tag(StrEnum):
    """How far a forum post has come. `say("commands.tag_<value>", language)` is the name of its forum tag."""

    WAITING = "waiting"
    ANSWERED = "answered"
    NEEDS_HUMAN = "needs_human"
    SOLVED = "solved"
    CLOSED = "closed"


@dataclass(frozen=True)
class Button:
    label: str
    """Plain text, at most 80 characters."""
    data: str = ""
    """At most 64 ASCII characters, unique in its reply. It comes back in a `Press`, after a restart too."""
    url: str = ""
    """A link button has this instead of `data`."""
    is_primary: bool = False


@dataclass(frozen=True)
class TextFile:
    name: str
    text: str


@dataclass(frozen=True)
class Reply:
    answer: Answer
    buttons: tuple[tuple[Button, ...], ...] = ()
    """At most five rows of five."""
    tone: Tone = Tone.PLAIN
    file: TextFile | None = None
    """Only in responses, never in posts."""
    mention: Person | None = None
    """The one person whom it is for, to ping."""
    wants_text: bool = False
    """The person's next message is the answer (Telegram's ForceReply). Such a reply has no buttons."""
    pinged_roles: tuple[str, ...] = ()
    pinged_people: tuple[Person, ...] = ()
    """Those whom a moderator chose with /ping. Nobody else is ever pinged."""

    def fitted(self) -> "Reply":
        """Drops whole sections from the end, in the rare case that every optional one is present and long."""
        answer = self.answer
        while len(answer.markdown()) > MAX_REPLY and len(answer.sections) > 1:
            answer = replace(answer, sections=answer.sections[:-1])
        return replace(self, answer=answer)


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    """At most 45 characters."""
    value: str = ""
    hint: str = ""
    """A placeholder, at most 100 characters."""
    is_long: bool = False
    is_required: bool = False


@dataclass(frozen=True)
class Form:
    id: str
    """At most 64 ASCII characters. It comes back in a `Submission`, after a restart too."""
    title: str
    """At most 45 characters."""
    fields: tuple[Field, ...]
    """One to four."""
    files_label: str = ""
    """When set, the form also takes files, under this label."""


@dataclass(frozen=True)
class Response:
    """For the person who interacted, privately where the platform allows. At most one of the first three is set."""

    reply: Reply | None = None
    form: Form | None = None
    notice: str = ""
    """Plain text of at most 200 characters: a toast, or a short private message."""
    is_receipt: bool = False
    """The notice only says that a post follows, so it may be dropped where it could not be private."""
    replaces: bool = False
    """The reply takes the place of the message whose button was pressed."""
    is_confidential: bool = False
    """The reply must never be shown in a group: without private replies, send it to the person's private chat."""


@dataclass(frozen=True)
class Post:
    """A message for everyone in a place."""

    id: str
    """24 characters, the same on every attempt: use it as a nonce."""
    place: Place
    reply: Reply
    reply_to: str | None = None
