"""Finds candidates among the learned entries, and measures what speaks for each, as docs/retrieval.md lists."""

from dataclasses import dataclass

import numpy as np

from bot.diagnosis.quotation import EntryKind
from bot.learning.collection import DAY, Collection, Corpus, Links, Rows, Values
from bot.learning.preparing import Field, Passage
from bot.learning.search_query import SearchQuery
from embeddings.postings import Terms, best_rows

Signals = dict[str, Values]
# How alike two texts are, before links and dates. It picks the neighbours whose links count.
_RESEMBLANCE = {
    "title_words": 0.7,
    "body_words": 7.0,
    "reply_words": 7.0,
    "title_meaning": 1.0,
    "gist_meaning": 2.5,
    "answer_meaning": 2.5,
}
_BY_WORDS = 60
_BY_MEANING = 60
_BY_LINKS = 30
_BY_ERROR = 15
_UNKNOWN_WORD = 0.5
_RIVALS = 10
_MOST_LEAD = 2.5
# Texts in two languages share few words, so those signals take the value that goes with their meaning in one language.
_WORDS_BY_MEANING = {"body_words": 0.35, "reply_words": 0.2, "title_words": 0.8}
_POSTINGS_READ = 80_000
_SHORT_QUERY = 15
"""Added to the weight of a query's words, so that matching all of one or two is no perfect match."""


@dataclass(frozen=True)
class Candidates:
    rows: Rows
    signals: Signals


class _Comparison:
    """One query against one collection."""

    def __init__(self, collection: Collection, query: SearchQuery) -> None:
        self.collection = collection
        self._query = query
        self._words = {
            "body_words": self._coverage(Field.BODY, query.terms, query.boosts),
            "reply_words": self._coverage(Field.REPLIES, query.terms, query.boosts),
            "title_words": collection.words[Field.TITLE].search(query.terms).scores / (collection.title_scores + 2),
        }
        self.by_words = sum((_RESEMBLANCE[name] * scores for name, scores in self._words.items()), np.zeros(1))
        self._errors: Signals = {}
        if len(query.error_terms):
            self._errors["error_words"] = np.maximum(2 * self._error_coverage() - 1, 0)
            self._errors["same_error"] = collection.words[Field.ERROR_KEYS].search(query.error_keys).scores

    def _coverage(self, field: Field, terms: Terms, boosts: Values) -> Values:
        """BM25 as a share of what a perfect match would score, which means the same in any collection."""
        matches = self.collection.words[field].search(terms, boosts, _POSTINGS_READ)
        # A word that no entry has may be the whole point, or a name of the asker's own.
        perfect = matches.weights @ np.where(matches.frequencies > 0, 1, _UNKNOWN_WORD)
        coverage: Values = matches.scores / (perfect + _SHORT_QUERY)
        return coverage

    def _error_coverage(self) -> Values:
        """The share of the deciding error's words, by their rarity, that an entry's errors hold."""
        matches = self.collection.words[Field.ERROR_WORDS].search(self._query.error_terms)
        coverage: Values = matches.scores / (matches.weights.sum() + 1)
        return coverage

    def nearest(self) -> Rows:
        """Return the rows that some index puts near the query, in rising order."""
        vectors = self.collection.vectors
        found = [
            best_rows(self.by_words, _BY_WORDS),
            *(
                vectors[passage].candidates(self._query.vector, _BY_MEANING)
                for passage in (Passage.GIST, Passage.ANSWER)
            ),
            *(best_rows(scores * (1 + self.by_words), _BY_ERROR) for scores in self._errors.values()),
        ]
        return np.unique(np.concatenate(found))

    def measure(self, rows: Rows) -> Signals:
        """Return how much the entries in these rows resemble the query."""
        collection, vector = self.collection, self._query.vector
        signals = {name: scores[rows] for name, scores in self._words.items()}
        vectors = np.stack([collection.vectors[passage].vectors(rows) for passage in Passage])
        cosines = collection.whitening.cosines(vector, vectors.reshape(-1, len(vector))).reshape(len(Passage), -1)
        signals |= {f"{passage}_meaning": row for passage, row in zip(Passage, cosines, strict=True)}
        signals["cosine"] = (vectors @ vector).max(axis=0)
        is_foreign = collection.is_chinese[rows] != self._query.is_chinese
        for name, factor in _WORDS_BY_MEANING.items():
            signals[name] = np.maximum(signals[name], factor * cosines.mean(axis=0) * is_foreign)
        signals["resemblance"] = sum((weight * signals[name] for name, weight in _RESEMBLANCE.items()), np.zeros(1))
        none = np.zeros(len(rows))
        signals["error_words"] = self._errors["error_words"][rows] if self._errors else none
        signals["same_error"] = (self._errors["same_error"][rows] > 0) + none if self._errors else none
        return signals


@dataclass(frozen=True)
class _Referrals:
    """By target, where the threads that resemble the question sent their askers."""

    votes: Values
    resemblance: Values
    """That of the nearest thread that links to it."""


def find_candidates(corpus: Corpus, query: SearchQuery) -> dict[EntryKind, Candidates]:
    """Return of each kind the entries that could answer, with their signals."""
    links, found = corpus.links, {}
    referrals = _Referrals(np.zeros(links.size), np.zeros(links.size))
    for kind, collection in corpus.collections.items():
        comparison = _Comparison(collection, query)
        rows = comparison.nearest()
        signals = comparison.measure(rows)
        if kind is EntryKind.THREAD:
            ranks = _ranks(signals["resemblance"])
            referrals = _Referrals(links.sums(rows, 3 / (3 + ranks)), links.highest(rows, signals["resemblance"]))
        referred = np.setdiff1d(_referred(comparison, links, referrals), rows)
        if len(referred):
            more = comparison.measure(referred)
            signals = {name: np.concatenate([values, more[name]]) for name, values in signals.items()}
            rows = np.concatenate([rows, referred])
        usual = np.sort(signals["resemblance"])[-_RIVALS:].sum() / _RIVALS  # a missing rival counts as 0
        signals["stands_out"] = np.minimum(signals["resemblance"] - usual, _MOST_LEAD)
        signals["rank"] = np.log(2 + _ranks(signals["resemblance"]))
        signals |= _link_signals(collection, rows, links, referrals, signals["resemblance"])
        found[kind] = Candidates(
            rows, signals | (_thread_signals(collection, rows) if kind is EntryKind.THREAD else {})
        )
    return found


def _ranks(values: Values) -> Rows:
    return np.argsort(np.argsort(-values))


def _referred(comparison: _Comparison, links: Links, referrals: _Referrals) -> Rows:
    """The entries that similar threads link to, and those that many link to and that share some words."""
    rows = comparison.collection.linked_rows
    pages, words = comparison.collection.targets[1, rows], comparison.by_words[rows]
    referred = best_rows((referrals.votes[pages] > 0) * (referrals.resemblance[pages] + words), _BY_LINKS)
    popular = best_rows(np.log1p(links.recent[pages]) + 2 * words, _BY_LINKS)
    found: Rows = rows[np.concatenate([referred, popular])]
    return found


def _link_signals(collection: Collection, rows: Rows, links: Links, referrals: _Referrals, own: Values) -> Signals:
    section, page, folder = collection.targets[:, rows]
    votes = referrals.votes[page] + referrals.votes[folder]
    totals = links.totals[page] + links.totals[folder]
    return {
        "linked": np.log1p(totals),
        "ever_linked": (totals > 0).astype(float),
        "linked_lately": np.log1p(links.recent[page] + links.recent[folder]),
        "referred": np.log1p(5 * votes),
        "referred_share": votes / (totals + 2),
        "referred_section": np.log1p(5 * referrals.votes[section]) * (section != page),
        "referrer": np.maximum(referrals.resemblance[page] - own, 0) * (votes > 0),
    }


def _thread_signals(collection: Collection, rows: Rows) -> Signals:
    days = (collection.newest - collection.opened_at[rows]) / DAY
    return {
        "age": np.log1p(days / 180),
        "just_opened": np.exp(-days / 20),
        "people": np.log1p(collection.people[rows]),
        "asks_nothing": 1 - collection.asks[rows],
        "unanswered": (1 - collection.is_answered[rows]) * collection.asks[rows],
        "confirmed": collection.is_confirmed[rows],
    }
