"""What the dialogue knows besides the case. It is loaded beforehand."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from bot.conversation.channel import Channel
from bot.conversation.templates import Template
from knowledge.frameworks import Framework


@dataclass(frozen=True)
class DialogueContext:
    now: float
    channel: Channel
    frameworks: Mapping[str, Framework]
    saved: Mapping[str, str] = field(default_factory=dict)
    """The author's saved environment."""
    templates: Mapping[str, Template] = field(default_factory=dict)
    """By framework, with the community's own in place of the shipped ones."""
    has_moderators: bool = True
    """Whether anyone reads the queue that the case is in."""
    public_url: str | None = None
    public_writeups: Set[str] = frozenset()
    """The ids that have a page there. A community's own lessons have none."""
    votes: Mapping[str, int] = field(default_factory=dict)
    """By writeup, how many more of the community's members it helped than not."""
