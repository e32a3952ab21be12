"""How far a remote source has been read. Lists are read newest first, down to where the last whole pass began."""

from dataclasses import dataclass, field
from datetime import datetime

from pydantic import BaseModel

from knowledge.skipped import Skipped
from knowledge.threads.thread import Thread


class Position(BaseModel):
    """A place in one list. A thread that changes during a pass moves to the top, where the next pass finds it."""

    complete_until: datetime | None = None
    """Every change before this has been read."""
    pass_start: datetime | None = None
    """The newest change that the unfinished pass has seen."""
    next_page: str = ""
    read: int = 0

    def advance(self, changes: list[datetime], next_page: str) -> None:
        """Note a page's times of change. Without a next page, the pass is complete."""
        self.pass_start = self.pass_start or max(changes, default=None)
        self.next_page, self.read = next_page, self.read + len(changes)
        if not next_page:
            self.complete_until, self.pass_start, self.read = self.pass_start or self.complete_until, None, 0


class Cursor(BaseModel):
    """A position in each of a source's lists."""

    lists: dict[str, Position] = {}

    def position(self, name: str) -> Position:
        """Return the position in a list, which starts at its top."""
        return self.lists.setdefault(name, Position())


@dataclass(frozen=True)
class Page:
    """One request's worth of threads. `share` of the list has been read with it, where the site tells its length."""

    items: list[Thread | Skipped]
    share: float | None = None
    gone: list[str] = field(default_factory=list)
    """The addresses of threads that are no longer public."""
