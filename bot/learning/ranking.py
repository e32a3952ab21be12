"""Orders the candidates and says how likely each is to help, with weights that tools/fit_ranking.py fits."""

import json
import math
from collections.abc import Collection as Ids
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from bot.diagnosis.quotation import EntryKind, Quotation
from bot.learning.collection import Collection, Corpus, Values
from bot.learning.documents import entry_id
from bot.learning.search_query import SearchQuery
from bot.learning.signals import Candidates, Signals, find_candidates
from bot.reading.versions import differences
from knowledge.files import DATA
from knowledge.threads.answers import AnswerBasis
from knowledge.threads.quoting import quote_text

WEIGHTS = DATA / "ranking_weights.json"
_SPARE = 5
"""Entries beyond those asked for, which votes may lift, or which replace hidden ones."""
_VOTE = 0.4
_MOST_VOTES = 3
_OTHER_VERSION = -0.3
_THIN = -1.5
_THIN_BYTES = 100
_PLAIN_MATCH = 0.0
_FITTING_TITLE = 0.4
_WORTH_FOCUSING = -0.5
_REASONS = 4


@dataclass(frozen=True)
class Scored:
    """A candidate before its text is loaded. Both numbers are log-odds."""

    id: str
    score: float
    """Orders the entries of one kind."""
    odds: float
    """That it helps."""
    reason: str
    fits_title: bool


@dataclass(frozen=True)
class Hit:
    quotation: Quotation
    confidence: float
    reason: str


@cache
def weights() -> dict[str, dict[str, dict[str, float]]]:
    """Return by kind the signals' weights for `order` and for `confidence`."""
    loaded: dict[str, dict[str, dict[str, float]]] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return loaded


def weighted(signals: Signals, by_name: Mapping[str, float]) -> Values:
    """Return each candidate's weighted sum. The name `bias` stands for a signal that is always 1."""
    names = [name for name in by_name if name != "bias"]
    total: Values = np.array([by_name[name] for name in names]) @ np.stack([signals[name] for name in names])
    return total + by_name.get("bias", 0.0)


def shortlist(corpus: Corpus, query: SearchQuery, each: int, rejected: Ids[str] = ()) -> list[Scored]:
    """Return the best entries of each kind, with a few to spare."""
    scored: list[Scored] = []
    for kind, candidates in find_candidates(corpus, query).items():
        best = _best(kind, corpus.collections[kind], candidates, rejected)
        scored += [item for _, item in zip(range(each + _SPARE), best, strict=False)]
    return scored


def _best(kind: EntryKind, collection: Collection, candidates: Candidates, rejected: Ids[str]) -> Iterator[Scored]:
    """One entry a page, best first. A duplicate gives its place to the thread that it repeats."""
    order = weights()[kind]["order"]
    names, factors = list(order), np.array(list(order.values()))
    table = np.stack([candidates.signals[name] for name in names], axis=1)
    scores, odds = table @ factors, weighted(candidates.signals, weights()[kind]["confidence"])
    pages = set()
    for index in np.argsort(-scores, kind="stable").tolist():
        row = collection.original_of(int(candidates.rows[index]))
        name = entry_id(kind, int(collection.numbers[row]))
        if name not in rejected and collection.pages[row] not in pages:
            pages.add(collection.pages[row])
            values = table[index]
            telling = np.argsort(-values * factors)[:_REASONS].tolist()
            reason = ", ".join(f"{names[signal].replace('_', ' ')} {values[signal]:.2f}" for signal in telling)
            reason += ", by way of a duplicate" * bool(row != candidates.rows[index])
            fits_title = bool(candidates.signals["title_words"][index] >= _FITTING_TITLE)
            yield Scored(name, float(scores[index]), float(odds[index]), reason, fits_title)


def conclude(
    scored: Sequence[Scored],
    quotations: Mapping[str, Quotation],
    query: SearchQuery,
    balances: Mapping[str, int],
    each: int,
) -> list[Hit]:
    """Count votes and versions, and return the best of each kind among the entries that have a quotation."""
    adjusted = [
        _adjusted(item, quotations[item.id], query, balances.get(item.id, 0))
        for item in scored
        if item.id in quotations
    ]
    adjusted.sort(key=lambda item: -item.score)
    hits = []
    for kind in EntryKind:
        own = [item for item in adjusted if quotations[item.id].kind is kind]
        # Links favour what is often useful. An entry that plainly matches this question must not be crowded out.
        hits += [
            Hit(_focused(quotations[item.id], item, query), round(1 / (1 + math.exp(-item.odds)), 3), item.reason)
            for rank, item in enumerate(own)
            if rank < each or item.odds > _PLAIN_MATCH
        ]
    return hits


def _focused(quotation: Quotation, item: Scored, query: SearchQuery) -> Quotation:
    """A long section that was not found by its heading is quoted where it speaks of the question."""
    if not quotation.text or item.fits_title or item.odds < _WORTH_FOCUSING:
        return quotation
    return replace(quotation, quote=quote_text(quotation.text, about=query.gist))


def _adjusted(item: Scored, quotation: Quotation, query: SearchQuery, balance: int) -> Scored:
    is_outdated = bool(differences(quotation.versions, query.versions))
    change = _VOTE * max(-_MOST_VOTES, min(balance, _MOST_VOTES)) + _OTHER_VERSION * is_outdated
    reason = item.reason + f", votes {balance:+}" * bool(balance) + ", other versions" * is_outdated
    # A stranger's one line with no code, which nobody confirmed, is mostly "update it" or a request for logs.
    is_thin = quotation.basis is AnswerBasis.REPLY and len(quotation.quote.encode()) < _THIN_BYTES
    is_thin &= "`" not in quotation.quote
    odds = item.odds + change + _THIN * is_thin
    return replace(item, score=item.score + change, odds=odds, reason=reason + ", a thin reply" * is_thin)
