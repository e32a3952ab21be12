"""How the bot behaves in one channel or thread."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.conversation.events import Person
from knowledge.writeup import Language


@dataclass(frozen=True)
class People:
    """Roles by their ids, and single members for a platform that has no roles."""

    roles: tuple[str, ...] = ()
    members: tuple[Person, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.roles or self.members)

    def toggling_role(self, role: str) -> "People":
        """The same with the role added, or removed if it is there."""
        others = tuple(other for other in self.roles if other != role)
        return replace(self, roles=others if others != self.roles else (*others, role))

    def toggling_member(self, member: Person) -> "People":
        """The same with the member added, or removed if they are there."""
        others = tuple(other for other in self.members if other.id != member.id)
        return replace(self, members=others if others != self.members else (*others, Person(member.id, member.name)))


@dataclass(frozen=True)
class ForumSettings:
    """Stored as JSON, so a new field needs a default."""

    opens_threads: bool = False
    archives: bool = True
    """Marking a solution archives its post or thread."""
    announces_surges: bool = True
    helpers: People = field(default_factory=People)
    pings: Mapping[str, People] = field(default_factory=dict)
    """By framework or project, with "" for any."""
    wait_hours: int = 12
    """How long a case may go unanswered before a ping."""


@dataclass(frozen=True)
class Channel:
    mode: str
    framework: str | None = None
    language: Language | None = None
    is_muted: bool = False
    learns: bool = False
    """A moderator has let the bot learn from the cases that are solved here."""
    forum: ForumSettings = field(default_factory=ForumSettings)

    @property
    def allows_remarks(self) -> bool:
        """Whether the bot may post what no moderator has approved."""
        return self.mode != "draft" and not self.is_muted

    def explains_failure(self, is_addressed: bool) -> bool:
        """Whether the bot says so when it could not take a message."""
        return self.allows_remarks and (self.mode == "help" or is_addressed)
