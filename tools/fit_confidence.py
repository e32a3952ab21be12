"""Fits a quotation's chance of helping: `python -m tools.fit_confidence DATA_DIR JUDGED [DATA_DIR JUDGED ...]`.

Each DATA_DIR has learned one project. JUDGED holds a JSON line for each quotation from it that was read:
{"text": the question, "id": the entry's id as `diagnose --json` gives it, "helps": 1, 0.5 or 0}.
"""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from bot.diagnosis.quotation import EntryKind
from bot.diagnosis.startup import open_diagnoser
from bot.learning.documents import entry_id
from bot.learning.preparing import Preparer
from bot.learning.ranking import WEIGHTS, weights
from bot.learning.replay import Past, stored_entries
from bot.learning.search_query import search_query
from bot.learning.signals import find_candidates
from bot.settings import load_settings
from bot.storage.database import Database
from knowledge.files import read_text

SHARED = ("cosine", "stands_out")
OF_THREADS = ("confirmed",)
# A sample of questions holds too few repeated errors to fit these.
FIXED = {"same_error": 3.0, "error_words": 1.0}


class Judged(NamedTuple):
    kind: EntryKind
    signals: Mapping[str, float]
    helps: float


def read_judged(data: Path, file: Path) -> Iterator[Judged]:
    """Yield the signals of each judged entry that is still a candidate for its question."""
    settings = load_settings().model_copy(update={"data_dir": data, "cache_dir": load_settings().cache})
    bot = open_diagnoser(settings)
    with closing(Database(settings)) as database:
        corpus = Past(stored_entries(database, Preparer(bot.reader, bot.encoder))).corpus
    for row in map(json.loads, filter(None, read_text(file).split("\n"))):
        query = search_query(bot.reader.read(row["text"]), lambda text: bot.embed([text])[0])
        for kind, candidates in find_candidates(corpus, query).items():
            for index, number in enumerate(corpus.collections[kind].numbers[candidates.rows].tolist()):
                if entry_id(kind, number) == row["id"]:
                    yield Judged(kind, {name: own[index] for name, own in candidates.signals.items()}, row["helps"])


def fit(judged: Sequence[Judged]) -> None:
    """Write the weights of a logistic regression, in which each kind of entry has its own bias."""
    names = (*SHARED, *OF_THREADS)
    table = np.array([[row.kind is EntryKind.DOCS, *(row.signals.get(name, 0) for name in names)] for row in judged])
    helps = np.array([row.helps for row in judged])
    spread = table.std(axis=0) + 1e-9
    labels = [True] * len(judged) + [False] * len(judged)
    model = LogisticRegression(max_iter=1000).fit(np.tile(table / spread, (2, 1)), labels, [*helps, *(1 - helps)])
    docs, *slopes = (model.coef_[0] / spread).tolist()
    fitted, bias = weights(), float(model.intercept_[0])
    for kind, own, offset in ((EntryKind.THREAD, names, 0), (EntryKind.DOCS, SHARED, docs)):
        values = {"bias": bias + offset, **dict(zip(own, slopes, strict=False))}
        fitted[kind]["confidence"] = {name: round(value, 2) for name, value in values.items()} | FIXED
    WEIGHTS.write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    paths = list(map(Path, sys.argv[1:]))
    fit([row for pair in zip(paths[::2], paths[1::2], strict=True) for row in read_judged(*pair)])
