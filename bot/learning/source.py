"""Learned threads and docs as a source of answers."""

import logging
from collections.abc import Callable, Iterable
from typing import Protocol

from bot.context import Context
from bot.diagnosis.candidate import Candidate, Strength
from bot.diagnosis.purpose import Purpose
from bot.diagnosis.source import Query
from bot.learning.ranking import Hit
from bot.reading.report import Report
from bot.storage.database import Unavailable
from embeddings.encoder import Vectors

log = logging.getLogger(__name__)


class Finder(Protocol):
    def find(self, report: Report, context: Context, embed: Callable[[str], Vectors]) -> list[Hit]:
        """Return the best entries of each kind."""


class LearnedSource:
    def __init__(self, finder: Finder) -> None:
        self._finder = finder

    def nominate(self, query: Query) -> Iterable[Candidate]:
        """Return the nearest entries. They have some strength only if the message asks for something."""
        try:
            hits = self._finder.find(query.report, query.context, query.embed)
        except Unavailable as error:
            log.warning("Answering without the learned threads and docs. %s", error)
            return []
        strength = Strength.HINT if _asks(query) else Strength.NONE
        return [
            Candidate(hit.quotation, strength=strength, reason=hit.reason, scores={"confidence": hit.confidence})
            for hit in hits
        ]


def _asks(query: Query) -> bool:
    return query.purpose is Purpose.REPORT or query.intent.asks or bool(query.intent.cues & {"question", "how"})
