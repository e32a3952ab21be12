"""What an adapter does for the service."""

from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, runtime_checkable

from bot.conversation.events import Message, Place, RemoteFile
from bot.conversation.replies import Post, Tag


class TryLater(Exception):
    """A rate limit, a 5xx or a time-out. An exception that is not listed here is tried only five times."""

    def __init__(self, reason: str, retry_after: float | None = None) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


class Refused(Exception):
    """Trying again will not help: a missing permission, say. Moderators are shown the message."""


class Gone(Refused):
    """The message, thread or file no longer exists."""


class TooLarge(Refused):
    """A download passed its limit."""


@dataclass(frozen=True)
class Redirect:
    location: str


@dataclass(frozen=True)
class Traits:
    has_forms: bool = True
    """Without forms, the service asks for the text in a reply instead."""
    posts_per_minute: int | None = None
    """Sends and edits in one chat."""
    paces_whole_space: bool = False
    """That rate is shared by all the channels of a space, as by a Telegram group's topics."""
    responds_privately: bool = True
    """Without it, a response in a group is there for all to read."""
    pushes: bool = True
    """False if `send` does nothing, because clients read the stored replies."""


class Platform(Protocol):
    @property
    def name(self) -> str:
        """The `platform` of its places."""

    @property
    def traits(self) -> Traits: ...

    async def send(self, post: Post) -> str:
        """Returns the new message's id."""

    async def edit(self, post: Post, message_id: str) -> None: ...

    async def delete(self, place: Place, message_id: str) -> None:
        """Only ever the bot's own message."""

    async def tag(self, place: Place, tag: Tag) -> None:
        """Replaces the bot's earlier tag on a forum post. Does nothing where there is no such tag."""

    async def fetch_file(self, file: RemoteFile, max_bytes: int) -> bytes: ...

    async def fetch_link(self, url: str, max_bytes: int) -> bytes | Redirect:
        """One GET that follows no redirect. The service checks every address and limits the time."""

    async def is_moderator(self, space: str, person_id: str) -> bool:
        """As of now. False for someone who has left."""

    def link(self, place: Place, message_id: str | None) -> str | None:
        """An address that opens the message, if there is one."""


class Audience(StrEnum):
    """Who can read a place, and so where text from it may be quoted."""

    SPACE = "space"
    CHANNEL = "channel"
    PRIVATE = "private"
    """Fewer people than can read its channel. Nothing is learned there."""


@runtime_checkable
class KnowsAudience(Protocol):
    """Optional for a platform. Without it, what is learned in a channel is quoted only there."""

    async def audience(self, place: Place) -> Audience: ...


@runtime_checkable
class KeepsHistory(Protocol):
    """Optional for a platform. /learn history needs it."""

    def history(self, place: Place, since: float) -> AsyncIterator[list[Message]]:
        """The channel's messages as one list, and each public thread's as another: oldest first, and never empty."""


@runtime_checkable
class ManagesThreads(Protocol):
    """Optional for a platform on which a thread has the id of the message that it starts from."""

    async def open_thread(self, thread: Place, title: str) -> None:
        """Does nothing if the thread is there already."""

    async def archive(self, thread: Place) -> None: ...


@runtime_checkable
class KnowsOutcome(Protocol):
    """Optional for a platform on which people can tag or lock a thread themselves."""

    async def outcome(self, thread: Place) -> Tag | None:
        """As of now: SOLVED, CLOSED for one that is tagged so or locked, or None."""


@runtime_checkable
class HasRoles(Protocol):
    """Optional for a platform. Without it, helpers are named one by one."""

    async def roles_of(self, space: str, person_id: str) -> Collection[str]:
        """The ids of the person's roles as of now."""
