"""A forum as it stood on an earlier day, to see what the bot would have said about the questions that came next."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

import safetensors.numpy

from bot.context import Context
from bot.diagnosis.quotation import Quotation
from bot.learning import documents
from bot.learning.addresses import page_address
from bot.learning.collection import Corpus
from bot.learning.documents import Document
from bot.learning.preparing import QUOTATION_JSON, Preparer, feature_arrays, helpers_replies
from bot.learning.ranking import Hit, conclude, shortlist
from bot.learning.search_query import search_query
from bot.learning.segments import Segment, segment_arrays
from bot.reading.report import Report
from bot.storage import entry_queries
from bot.storage.database import Database
from embeddings.encoder import Vectors
from embeddings.files import Arrays
from knowledge.threads.thread import Thread, ThreadState


@dataclass(frozen=True)
class Entry:
    document: Document
    quotation: Quotation
    arrays: Arrays


def entry_of(document: Document, preparer: Preparer) -> Entry:
    """Prepare a redacted document for an index that lives in memory."""
    features = preparer.features(document)
    return Entry(document, features.quotation, {**feature_arrays(features), "vectors": preparer.vectors(features)})


def stored_entries(database: Database, preparer: Preparer, community: int | None = None) -> list[Entry]:
    """Return the entries that may show in every channel of a community."""
    entries = []
    for state in database.run(entry_queries.segments, writes=False):
        if state.may_show(community, None):
            rows = database.run(partial(entry_queries.whole_entries, segment=state.id), writes=False)
            for text, quotation, features, recipe in rows:
                document = documents.from_json(text)
                entries.append(
                    Entry(document, QUOTATION_JSON.validate_json(quotation), safetensors.numpy.load(features))
                    if recipe == preparer.recipe
                    else entry_of(document, preparer)
                )
    return entries


def entries_before(entries: Iterable[Entry], cut: datetime, preparer: Preparer) -> list[Entry]:
    """Return the entries as they stood at `cut`: with no later thread, post or link. Manuals have no dates."""
    past = []
    for entry in entries:
        thread = entry.document
        if not isinstance(thread, Thread) or all(post.at < cut for post in thread.posts):
            past.append(entry)
        elif thread.question.at < cut:
            # It was still active, so how it ended was not yet known.
            posts = tuple(post for post in thread.posts if post.at < cut)
            earlier = replace(thread, posts=posts, state=ThreadState.UNKNOWN, duplicate_of="", closed_by="")
            past.append(entry_of(earlier, preparer))
    return past


def question_of(thread: Thread) -> str:
    """Return a thread's opening as the bot would have received it."""
    return f"{thread.title}\n\n{thread.question.text}".strip()


def referrals_of(thread: Thread, replies: int = 2) -> set[str]:
    """Return the addresses to which the first helpers sent the asker, or of which the thread is a duplicate."""
    links = [link for post in helpers_replies(thread)[:replies] for link in post.links]
    known = {page_address(url) for url in (thread.url, *thread.question.links)}
    return {page_address(url) for url in (*links, thread.duplicate_of) if url} - known


class Past:
    """Searches like Learned, over entries in memory and without votes."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.quotations = {entry.quotation.id: entry.quotation for entry in entries}
        by_kind: dict[str, list[Arrays]] = {}
        for entry in entries:
            by_kind.setdefault(documents.kind_of(entry.document), []).append(entry.arrays)
        self.corpus = Corpus([(kind, Segment(segment_arrays(rows))) for kind, rows in by_kind.items()])

    def find(self, report: Report, context: Context, embed: Callable[[str], Vectors], each: int = 3) -> list[Hit]:
        """Return the best entries of each kind."""
        query = search_query(report, embed)
        return conclude(shortlist(self.corpus, query, each, context.rejected), self.quotations, query, {}, each)
