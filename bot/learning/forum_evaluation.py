"""Asks a forum's latest questions of its past, and counts the results. docs/retrieval.md defines the figures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.quotation import EntryKind
from bot.diagnosis.result import Diagnosis, Related
from bot.errors import UserError
from bot.evaluation import mean
from bot.learning.addresses import page_address
from bot.learning.preparing import Preparer
from bot.learning.replay import Entry, Past, entries_before, question_of, referrals_of
from bot.learning.source import LearnedSource
from knowledge.threads.thread import Thread

_DAYS_A_MONTH = 30.44


@dataclass(frozen=True)
class Replayed:
    thread: Thread
    diagnosis: Diagnosis
    linked: dict[str, EntryKind]
    """The addresses of the earlier threads and pages to which its first helpers pointed."""

    def has_linked(self, related: Sequence[Related]) -> bool:
        """Return whether one of these is what the helpers pointed to."""
        return any(page_address(item.quotation.url) in self.linked for item in related)

    @property
    def is_answered(self) -> bool:
        """Whether the bot would have offered a cause or a quotation."""
        return bool(self.diagnosis.offered or self.diagnosis.quoted)


class ForumReplay:
    def __init__(self, entries: Sequence[Entry], diagnoser: Diagnoser, months: int) -> None:
        """Raises UserError if there is nothing to ask, or nothing to answer from."""
        threads = sorted(
            (entry.document for entry in entries if isinstance(entry.document, Thread)),
            key=lambda thread: thread.question.at,
        )
        if not threads:
            raise UserError("No threads are learned. Run `tracemedic learn threads` first, or name a file of reports.")
        self.cut = threads[-1].question.at - timedelta(days=months * _DAYS_A_MONTH)
        self._questions = [thread for thread in threads if thread.question.at >= self.cut]
        past = entries_before(entries, self.cut, Preparer(diagnoser.reader, diagnoser.encoder))
        if not past:
            raise UserError(f"Every learned thread is newer than {self.cut:%Y-%m-%d}, so give fewer --months.")
        self._kinds = {page_address(entry.document.url): entry.quotation.kind for entry in past}
        self._earlier = len(threads) - len(self._questions)
        self._diagnoser = diagnoser.with_sources(LearnedSource(Past(past)))

    def ask(self, limit: int) -> Iterator[Replayed]:
        """Yield the result for each later question, or for `limit` of them, evenly spread."""
        count = min(limit, len(self._questions))
        for index in range(count):
            thread = self._questions[index * len(self._questions) // count]
            linked = {address: self._kinds[address] for address in referrals_of(thread) if address in self._kinds}
            yield Replayed(thread, self._diagnoser.diagnose(question_of(thread)), linked)

    def figures(self, results: Sequence[Replayed]) -> dict[str, object]:
        """Return the summary. A figure with nothing to measure it on is None."""
        figures: dict[str, object] = {
            "since": self.cut.date().isoformat(),
            "earlier_threads": self._earlier,
            "questions": len(results),
            "answered": mean([result.is_answered for result in results]),
            "quoted": mean([bool(result.diagnosis.quoted) for result in results]),
        }
        for kind in EntryKind:
            found = [
                result.has_linked([item for item in result.diagnosis.related if item.quotation.kind is kind][:3])
                for result in results
                if kind in result.linked.values()
            ]
            figures |= {f"{kind}_questions": len(found), f"{kind}_top3": mean(found)}
        return figures
