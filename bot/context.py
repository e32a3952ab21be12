"""What goes into reading and diagnosis besides the text."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from knowledge.writeup import Language


@dataclass(frozen=True)
class Context:
    """What a conversation knows that the text does not say."""

    framework: str | None = None
    """The channel's default, used when the report names none."""
    language: Language | None = None
    """The channel's default, used when the report has no words of the user's own."""
    saved: Mapping[str, str] = field(default_factory=dict)
    """The user's saved environment. The report's own facts replace these."""
    answered: Mapping[str, str] = field(default_factory=dict)
    """Facts given in answer to questions. These replace the report's."""
    confirmed: frozenset[str] = frozenset()
    """Writeups whose yes/no question was answered with yes."""
    rejected: frozenset[str] = frozenset()
    """Writeups and learned entries that were answered with no, did not help, or are muted."""
    addressed: bool = False
    """The bot was asked directly, so the message is taken for a report whatever its tone."""
    community: int | None = None
    """Whose learned threads and docs may answer, beside those that serve everyone."""
    channel: str | None = None
    """The channel's key. What was learned in a restricted channel answers only there."""
    votes: Mapping[str, int] = field(default_factory=dict)
    """By answer id, how many more of the community's members it helped than failed."""


NO_CONTEXT = Context()
