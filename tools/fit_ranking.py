"""Fits the weights that rank what is learned: `python -m tools.fit_ranking THREADS [--docs FOLDER --url BASE]`.

The forum is replayed as it stood on several days. The labels are the links that its helpers gave in the months
after each day.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import timedelta
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from bot.diagnosis.quotation import EntryKind
from bot.diagnosis.startup import open_configured_encoder
from bot.learning import documents
from bot.learning.addresses import hashed
from bot.learning.collection import Values
from bot.learning.preparing import Preparer
from bot.learning.ranking import WEIGHTS, weighted, weights
from bot.learning.replay import Entry, Past, entries_before, entry_of, question_of, referrals_of
from bot.learning.search_query import SearchQuery, search_query
from bot.learning.signals import Signals, find_candidates
from bot.reading.reader import Reader
from bot.settings import load_settings
from knowledge.docs.folder import read_docs
from knowledge.frameworks import load_frameworks
from knowledge.skipped import Skipped
from knowledge.threads.files import read_threads
from knowledge.threads.thread import Thread

REPLAYS = 12
MONTHS_AHEAD = 9
SHRINKAGE = 0.003
# People link to what explains a thing, and seldom to an earlier report of one error, so links cannot teach these.
# Not every export keeps the anchors that `referred_section` needs.
FIXED = {
    EntryKind.THREAD: {"same_error": 7.0, "error_words": 4.0, "unanswered": -1.0},
    EntryKind.DOCS: {"same_error": 5.0, "error_words": 4.0, "referred_section": 0.5},
}
Example = tuple[Signals, Values]
"""A question's candidates, and 1 for each that is right."""
Ask = Callable[[str], SearchQuery]


def linked_examples(entries: Sequence[Entry], preparer: Preparer, ask: Ask) -> Iterator[tuple[EntryKind, Example]]:
    """Yield each question whose linked thread or page was among its candidates."""
    threads = [entry.document for entry in entries if isinstance(entry.document, Thread)]
    days = sorted(thread.question.at for thread in threads)
    for step in range(2, REPLAYS + 2):
        cut = days[len(days) * step // (REPLAYS + 2)]
        corpus = Past(entries_before(entries, cut, preparer)).corpus
        for thread in threads:
            wanted = np.array([hashed(address) for address in referrals_of(thread, 4)], dtype=np.uint64)
            if not len(wanted) or not cut <= thread.question.at < cut + timedelta(days=30 * MONTHS_AHEAD):
                continue
            for kind, candidates in find_candidates(corpus, ask(question_of(thread))).items():
                collection = corpus.collections[kind]
                right = np.isin(collection.pages[candidates.rows], wanted)
                right |= np.isin(collection.folders[candidates.rows], wanted)
                if right.any():
                    yield kind, (candidates.signals, right.astype(float))


def fit_order(examples: Sequence[Example], names: Sequence[str], fixed: Mapping[str, float]) -> dict[str, float]:
    """Maximise the share of a softmax over each question's candidates that falls on the right ones."""
    table = np.concatenate([np.stack([signals[name] for name in names], axis=1) for signals, _ in examples])
    right = np.concatenate([labels for _, labels in examples])
    question = np.repeat(np.arange(len(examples)), [len(labels) for _, labels in examples])
    spread = table.std(axis=0) + 1e-9
    table = (table - table.mean(axis=0)) / spread

    def loss(guess: Values) -> tuple[float, Values]:
        shares = np.exp(table @ guess)
        total, good = np.bincount(question, shares), np.bincount(question, shares * right)
        slope = table.T @ (shares / total[question] - shares * right / good[question]) / len(examples)
        return np.log(total / good).mean() + SHRINKAGE * guess @ guess, slope + 2 * SHRINKAGE * guess

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x / spread
    return {name: round(float(weight), 2) for name, weight in zip(names, fitted, strict=True)} | dict(fixed)


def top3(examples: Sequence[Example], order: Mapping[str, float]) -> float:
    """Return how often a right candidate is among the first three."""
    return float(np.mean([right[np.argsort(-weighted(signals, order))[:3]].any() for signals, right in examples]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("threads", type=Path)
    parser.add_argument("--docs", type=Path)
    parser.add_argument("--url", default="")
    arguments = parser.parse_args()
    reader, encoder = Reader(load_frameworks([])), open_configured_encoder(load_settings())
    preparer = Preparer(reader, encoder)
    read = [*read_threads(arguments.threads), *(read_docs(arguments.docs, arguments.url) if arguments.docs else ())]
    entries = [entry_of(documents.redacted(item), preparer) for item in read if not isinstance(item, Skipped)]
    ask = cache(lambda text: search_query(reader.read(text), lambda words: encoder.encode([words])[0]))
    examples = defaultdict(list)
    for kind, example in linked_examples(entries, preparer, ask):
        examples[kind].append(example)
    fitted = weights()
    for kind, own in examples.items():
        names = [name for name in fitted[kind]["order"] if name not in FIXED[kind]]
        fitted[kind]["order"] = fit_order(own, names, FIXED[kind])
        print(f"{kind}: {len(own)} examples, {top3(own, fitted[kind]['order']):.3f} among the first three")
    WEIGHTS.write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
