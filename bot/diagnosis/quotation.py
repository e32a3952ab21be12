"""What was said before: a learned thread or section of a manual."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from knowledge.threads.answers import AnswerBasis


class EntryKind(StrEnum):
    THREAD = "thread"
    DOCS = "docs"


@dataclass(frozen=True)
class Quotation:
    """A learned entry as it is shown. Its texts are other people's: redacted, but not escaped."""

    id: str
    kind: EntryKind
    url: str
    """Opens at the answer or the section. It is no web address for a chat that has none."""
    title: str
    quote: str = ""
    author: str = ""
    at: date | None = None
    basis: AnswerBasis | None = None
    """Why the quote counts as the thread's answer. None for a manual, and for a thread that nobody answered."""
    pointer: str = ""
    """The address of the thread that this one repeats, or of the change that closed it."""
    versions: Mapping[str, str] = field(default_factory=dict)
    """Those that the thread's asker had, by name."""
    is_closed: bool = False
    text: str = field(default="", repr=False, compare=False)
    """The whole of a section that is too long to quote, from which a question can get other lines."""

    @property
    def is_unanswered(self) -> bool:
        """Whether it is a thread with no answer, which is never shown as a fix."""
        return self.kind is EntryKind.THREAD and self.basis is None
