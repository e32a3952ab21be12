"""Searches what has been learned, as the database holds it at this moment."""

import threading
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from cachetools import LRUCache
from sqlalchemy.orm import Session

from bot.context import NO_CONTEXT, Context
from bot.diagnosis.quotation import Quotation
from bot.learning.collection import Corpus
from bot.learning.preparing import QUOTATION_JSON, Preparer
from bot.learning.ranking import Hit, Scored, conclude, shortlist
from bot.learning.search_query import SearchQuery, search_query
from bot.learning.segments import Segment, SegmentFiles, remove_outdated_files
from bot.learning.words import words_of
from bot.reading.reader import Reader
from bot.reading.report import Report
from bot.storage import entry_queries, votes
from bot.storage.database import Database, Unavailable
from bot.storage.entry_queries import SegmentState
from embeddings.encoder import Encoder, Vectors

_CORPORA_KEPT = 32
_BUILD_SECONDS = 20
_SEARCH_CHARACTERS = 500
WORTH_LISTING = 0.1
"""The confidence below which an entry is listed only if it holds every word of a search."""
States = tuple[SegmentState, ...]


class Learned:
    """Threads can share it. Its methods read the database, and raise Unavailable when they cannot."""

    def __init__(self, folder: Path, database: Database, reader: Reader, encoder: Encoder) -> None:
        self._database = database
        self._reader = reader
        self._encoder = encoder
        self._files = SegmentFiles(folder, database, Preparer(reader, encoder))
        self._loading = threading.Lock()
        self._loaded: dict[SegmentState, Segment] = {}
        self._states: States | None = None
        self._next_build = 0.0
        self._joining = threading.Lock()
        self._corpora: LRUCache[States, Corpus] = LRUCache(_CORPORA_KEPT)

    def refresh(self) -> None:
        """Load what any process has learned, and drop from memory and disk what any has erased."""
        with self._loading:
            self._load(self._database.run(entry_queries.segments, writes=False))

    def find(self, report: Report, context: Context, embed: Callable[[str], Vectors], each: int = 3) -> list[Hit]:
        """Return the best entries of each kind that may show in the context's community and channel."""
        states = self._database.run(entry_queries.segments, writes=False)
        # While another thread loads, the old indexes serve. An erased entry has no row, so it cannot show.
        if states != self._states:
            self._catch_up(states)
        corpus = self._corpus(context)
        if corpus is None:
            return []
        query = search_query(report, embed)
        scored = shortlist(corpus, query, each, context.rejected)
        return self._database.run(partial(_hits, scored, query, states, context, each), writes=False)

    def search(self, text: str, context: Context = NO_CONTEXT, limit: int = 5) -> list[Quotation]:
        """Return the entries most like a few words, best first: those that may help or hold all the words."""
        if not text.strip():
            return []
        report = self._reader.read(text[:_SEARCH_CHARACTERS])
        hits = self.find(report, context, lambda words: self._encoder.encode([words])[0], limit)
        keys = [hit.quotation.id for hit in hits if hit.confidence < WORTH_LISTING]
        load = partial(entry_queries.documents_by_key, keys=keys, community=context.community)
        unsure = self._database.run(load, writes=False)
        # A few keywords are no question, so their confidence is low even for the entry that was meant.
        words = set(words_of(report.text))
        holding = {
            key for key, stored in unsure.items() if words and words <= set(words_of(stored.replace("\\n", " ")))
        }
        listed = [hit for hit in hits if hit.confidence >= WORTH_LISTING or hit.quotation.id in holding]
        return [hit.quotation for hit in sorted(listed, key=lambda hit: -hit.confidence)[:limit]]

    def get(self, entry_id: str, context: Context = NO_CONTEXT) -> Quotation | None:
        """Return an entry if it may show in the context's community and channel, even a hidden one."""

        def load(session: Session) -> Quotation | None:
            return _quotations(session, [entry_id], entry_queries.segments(session), context).get(entry_id)

        return self._database.run(load, writes=False)

    def of_community(self, entry_ids: Collection[str], community: int) -> list[Quotation]:
        """Return those of the entries that serve a community in any of its channels, for its moderators."""

        def load(session: Session) -> dict[str, str]:
            serving = {state.id for state in entry_queries.segments(session) if state.community in (None, community)}
            return entry_queries.quotations(session, sorted(entry_ids), serving)

        return [QUOTATION_JSON.validate_json(text) for text in self._database.run(load, writes=False).values()]

    def _catch_up(self, states: States) -> None:
        """A large source changes with each batch while it is being learned, and no question should wait for that."""
        if any(state not in self._loaded and self._files.is_slow_to_load(state) for state in states):
            if not self._loading.locked() and time.monotonic() >= self._next_build:
                self._next_build = time.monotonic() + _BUILD_SECONDS
                threading.Thread(target=self._refresh_quietly, name="index", daemon=True).start()
        elif self._loading.acquire(blocking=False):
            try:
                self._load(states)
            finally:
                self._loading.release()

    def _refresh_quietly(self) -> None:
        with suppress(Unavailable):  # The next question meets the same error, and reports it.
            self.refresh()

    def _load(self, states: States) -> None:
        if states == self._states:
            return
        remove_outdated_files(self._files.folder, states)
        segments = {state: self._loaded.get(state) or self._files.load(state) for state in states}
        with self._joining:
            self._loaded = {state: segment for state, segment in segments.items() if segment}
            for outdated in [key for key in self._corpora if not self._loaded.keys() >= set(key)]:
                del self._corpora[outdated]
        self._states = states

    def _corpus(self, context: Context) -> Corpus | None:
        with self._joining:
            visible = tuple(state for state in self._loaded if state.may_show(context.community, context.channel))
            if not visible:
                return None
            if visible not in self._corpora:
                self._corpora[visible] = Corpus([(state.kind, self._loaded[state]) for state in visible])
            return self._corpora[visible]


def _hits(
    scored: Sequence[Scored], query: SearchQuery, states: States, context: Context, each: int, session: Session
) -> list[Hit]:
    ids = {item.id for item in scored}
    balances = {}
    if context.community is not None:
        ids -= votes.hidden(session, context.community)
        balances = votes.balances(session, context.community, ids)
    return conclude(scored, _quotations(session, list(ids), states, context), query, balances, each)


def _quotations(session: Session, ids: Sequence[str], states: States, context: Context) -> dict[str, Quotation]:
    visible = {state.id for state in states if state.may_show(context.community, context.channel)}
    stored = entry_queries.quotations(session, ids, visible)
    return {entry_id: QUOTATION_JSON.validate_json(text) for entry_id, text in stored.items()}
