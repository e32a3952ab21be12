"""What adapters hand to the service. docs/adapters.md says how each platform fills these in."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import quote, unquote

from knowledge.writeup import Language


def digest(*parts: object, length: int = 24) -> str:
    """A short, stable hash of the values."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:length]


@dataclass(frozen=True)
class Place:
    platform: str
    space: str
    """What has moderators: a Discord server or a Telegram group. Empty in a private chat."""
    channel: str
    """What has a mode: a Discord channel or forum, or a Telegram topic (empty outside topics). Or the private chat."""
    thread: str = ""
    """A Discord thread or forum post."""
    is_direct: bool = False
    """One person is alone here with the bot."""

    @property
    def key(self) -> str:
        ids = (self.platform, self.space, self.channel, self.thread, "direct" if self.is_direct else "")
        return "/".join(quote(one, safe="") for one in ids)

    @property
    def channel_key(self) -> str:
        """The key of the channel, which its threads share."""
        return replace(self, thread="").key

    @property
    def space_prefix(self) -> str:
        """What the keys of all places in this space start with."""
        return f"{quote(self.platform, safe='')}/{quote(self.space, safe='')}/"

    @classmethod
    def from_key(cls, key: str) -> "Place":
        """The place whose `key` this is."""
        platform, space, channel, thread, direct = map(unquote, key.split("/"))
        return cls(platform, space, channel, thread, bool(direct))


@dataclass(frozen=True)
class Person:
    id: str
    name: str = ""
    language: Language | None = None
    """The language of their app, where the platform tells it."""


@dataclass(frozen=True)
class RemoteFile:
    name: str
    ref: str
    """Whatever `Platform.fetch_file` needs. It is stored, so it must not hold the bot's token."""
    size: int | None = None


@dataclass(frozen=True)
class Message:
    place: Place
    author: Person
    id: str
    text: str = ""
    files: tuple[RemoteFile, ...] = ()
    title: str = ""
    """Set on the opening message of a forum post only."""
    tags: tuple[str, ...] = ()
    """The names of that post's tags."""
    reply_to: str | None = None
    mentions: tuple[str, ...] = ()
    """The ids of the people that it mentions."""
    is_addressed: bool = False
    """It mentions the bot or replies to it."""
    may_continue: bool = False
    """The platform may have split it off a longer text or an album."""
    revision: str = ""
    """Set on an edit, to anything that differs from one edit to the next, such as its time."""
    sent_at: float | None = None
    """Unix time. Rates are counted by it, so that a backlog after downtime is not taken for a flood."""

    @property
    def key(self) -> str:
        edit = (self.revision, self.text, self.title) if self.revision else ()
        return digest("message", self.place.key, self.id, *edit)


@dataclass(frozen=True)
class Deletion:
    place: Place
    message_ids: tuple[str, ...] = ()
    """Empty when the whole thread was deleted."""
    is_whole_channel: bool = False
    """The channel was deleted, with its threads."""

    @property
    def key(self) -> str:
        return digest("deletion", self.place.key, "all" if self.is_whole_channel else self.message_ids)


@dataclass(frozen=True)
class Interaction:
    """Something that a person does to the bot, and that gets a `Response`."""

    place: Place
    person: Person
    id: str
    """The platform's id for it. A second delivery has no effect."""
    can_post: bool = field(default=True, kw_only=True)
    """False when the bot may not write here. The diagnosis then comes in the response."""

    @property
    def key(self) -> str:
        return digest("interaction", self.place.key, self.id)


@dataclass(frozen=True)
class Command(Interaction):
    name: str
    options: Mapping[str, str] = field(default_factory=dict)
    """The text and choice options that were given, by their English names."""
    files: tuple[RemoteFile, ...] = ()
    target: Message | None = None
    """The message that a context menu was opened on, or that the command replies to."""
    member: Person | None = None
    """The value of a member option, or the person that a context menu was opened on."""
    message_id: str | None = None
    """Where a command is itself a message: its id, for the bot to reply to."""
    may_continue: bool = False


@dataclass(frozen=True)
class Press(Interaction):
    data: str
    """The button's `data`."""


@dataclass(frozen=True)
class Submission(Interaction):
    form: str
    """The form's `id`."""
    values: Mapping[str, str] = field(default_factory=dict)
    files: tuple[RemoteFile, ...] = ()
    message_id: str | None = None
    """Set by the service when a message stood in for the form."""
    may_continue: bool = False
