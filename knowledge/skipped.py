"""What a reader yields in place of a record that it cannot use."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
_ERRORS_NAMED = 20


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record or file that was left out.

    `where` names the file and the line or index. Records are counted by `reason`, so what varies goes in `detail`.
    `is_error` tells a record that could not be read from one that holds no answer by its nature, such as a licence.
    """

    where: str
    reason: str
    detail: str = ""
    is_error: bool = True


class SkippedLog:
    """Counts what a run left out by reason, and keeps the first places of each."""

    def __init__(self) -> None:
        self.errors = 0
        """The records that could not be read."""
        self._counts: Counter[str] = Counter()
        self._examples: defaultdict[str, list[Skipped]] = defaultdict(list)

    def note(self, skipped: Skipped) -> None:
        """Count a record that was left out."""
        self.errors += skipped.is_error
        self._counts[skipped.reason] += 1
        if self._counts[skipped.reason] <= (_ERRORS_NAMED if skipped.is_error else 1):
            self._examples[skipped.reason].append(skipped)

    def sift(self, items: Iterable[T | Skipped]) -> Iterator[T]:
        """Yield the records, and note what was skipped."""
        for item in items:
            if isinstance(item, Skipped):
                self.note(item)
            else:
                yield item

    def lines(self) -> list[str]:
        """Return each reason, with its count and places. They may quote the input, so redact them."""
        lines = []
        for reason, count in self._counts.most_common():
            examples = self._examples[reason]
            lines.append(f"Skipped {count:,}: {reason}")
            lines += [f"  {item.where}: {item.detail}".removesuffix(": ") for item in examples]
            lines += [f"  and {count - len(examples):,} more"] if count > len(examples) else []
        return lines
