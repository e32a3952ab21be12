"""What a source of answers is given, and what it must offer. docs/diagnosis.md shows how to add one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from bot.context import Context
from bot.diagnosis.candidate import Candidate
from bot.diagnosis.intent import Intent
from bot.diagnosis.purpose import Purpose
from bot.reading.report import Report
from embeddings.encoder import Vectors
from knowledge.history.catalog import Catalog


@dataclass(frozen=True)
class Query:
    """One message, as every source sees it."""

    report: Report
    context: Context
    intent: Intent
    purpose: Purpose
    """REPORT also when the bot was asked directly. Most messages are CHAT, so skip costly work for those."""
    has_proved_writeup: bool
    """A printed message already proves a writeup's cause."""
    embed: Callable[[str], Vectors]
    """Returns the vector of one text. Sources that ask for the same text share one run of the encoder."""
    histories: Catalog
    """The release histories that serve this community: learned ones, over the shipped."""


class Source(Protocol):
    def nominate(self, query: Query) -> Iterable[Candidate]:
        """Return candidates for the message. Several threads may call this at once."""
