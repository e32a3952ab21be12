"""What a diagnosis is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from bot.diagnosis.candidate import Change
from bot.diagnosis.quotation import Quotation
from bot.reading.report import Report
from knowledge.writeup import Advice, Language, Writeup


class Verdict(StrEnum):
    KNOWN = "known"
    POSSIBLE = "possible"
    GUIDE = "guide"
    UNKNOWN = "unknown"
    CHAT = "chat"


@dataclass(frozen=True)
class Match:
    advice: Advice
    confidence: float
    """The chance that it is right."""
    offered: bool = False
    """The reply presents it. The others are only the nearest."""
    evidence: tuple[str, ...] = ()
    values: Mapping[str, str] = field(default_factory=dict)
    """The user's own values for the card's placeholders."""
    reason: str = ""
    """Why it won or lost, in English."""
    scores: Mapping[str, float] = field(default_factory=dict)
    """The scorer's inputs, and its source's own measurements."""
    counted: Mapping[str, float] = field(default_factory=dict)
    """What each input added to the log-odds of `confidence`."""

    @property
    def id(self) -> str:
        return self.advice.id

    @property
    def writeup(self) -> Writeup:
        """The advice as a Writeup, for programs that expect one. A computed answer has no rules."""
        return self.advice if isinstance(self.advice, Writeup) else Writeup(**vars(self.advice))


@dataclass(frozen=True)
class Related:
    quotation: Quotation
    confidence: float
    """The chance that it helps the asker."""
    shown: bool
    """The reply holds it."""
    reason: str = ""
    """What spoke for it, in English."""
    other_versions: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """By name, the thread's version and the asker's, where they differ."""


@dataclass(frozen=True)
class Question:
    field: str
    """An environment fact, `log`, or `confirm:<writeup id>` for a writeup's yes/no question."""
    text: Mapping[Language, str]


@dataclass(frozen=True)
class Diagnosis:
    verdict: Verdict
    report: Report
    matches: tuple[Match, ...] = ()
    """Best first."""
    questions: tuple[Question, ...] = ()
    """Most telling first, at most three."""
    losers: tuple[Match, ...] = ()
    """The other candidates."""
    tone: str = ""
    """How much the words sound like a report, for the explanation."""
    reads_as_report: bool = False
    """The verdict would not be `chat` even if the bot had not been asked directly."""
    related: tuple[Related, ...] = ()
    """Threads and docs, best first."""
    changes: tuple[Change, ...] = ()

    @property
    def offered(self) -> tuple[Match, ...]:
        return tuple(match for match in self.matches if match.offered)

    @property
    def quoted(self) -> tuple[Related, ...]:
        """The threads and docs that the reply holds, answers first."""
        shown = (related for related in self.related if related.shown)
        return tuple(sorted(shown, key=lambda related: related.quotation.is_unanswered))

    @property
    def leads_with_quotations(self) -> bool:
        """Whether someone's earlier answer is the best that the reply has."""
        best = max((related.confidence for related in self.quoted if not related.quotation.is_unanswered), default=0)
        return self.verdict is not Verdict.KNOWN and best > max((match.confidence for match in self.offered), default=0)
