"""A thread and its posts, whatever forum they came from."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class ThreadState(StrEnum):
    UNKNOWN = "unknown"
    OPEN = "open"
    CLOSED = "closed"
    NOT_PLANNED = "not_planned"


@dataclass(frozen=True, slots=True)
class ThreadPost:
    """One message. `text` is Markdown or plain text, not yet redacted, and `at` has a time zone.

    `url` opens the thread at this post, and is empty when the source gives none. `reply_to` is another post's `id`.
    `author_id` is the platform's id of the author, where the source gives one.
    """

    author: str
    at: datetime
    text: str
    links: tuple[str, ...] = ()
    url: str = ""
    id: str = ""
    reply_to: str = ""
    author_id: str = ""
    likes: int = 0
    is_accepted: bool = False
    is_maintainer: bool = False
    is_bot: bool = False

    @property
    def writer(self) -> str:
        """What tells this post's author from the others, since two people in a chat may show one name."""
        return self.author_id or self.author


@dataclass(frozen=True, slots=True)
class Thread:
    """A question and its replies, oldest first. There is at least one post, and `url` identifies the thread.

    `duplicate_of` and `closed_by` are URLs: of the thread that this one repeats, and of the pull request or commit
    that closed it.
    """

    url: str
    title: str
    posts: tuple[ThreadPost, ...]
    state: ThreadState = ThreadState.UNKNOWN
    labels: tuple[str, ...] = ()
    duplicate_of: str = ""
    closed_by: str = ""

    @property
    def question(self) -> ThreadPost:
        """The opening post."""
        return self.posts[0]

    @property
    def replies(self) -> tuple[ThreadPost, ...]:
        """Every post after the opening one."""
        return self.posts[1:]
