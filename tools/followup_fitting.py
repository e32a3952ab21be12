"""Fits the follow-up classifier's model to samples, as one choice among the combinations of meanings."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from sklearn.feature_extraction import DictVectorizer
from torch.nn import functional

from bot.conversation.meanings import Meaning
from bot.followups.classifier import MEANINGS, Model, hidden_input, membership
from bot.followups.features import CUE_PREFIXES, features
from embeddings.encoder import Vectors

HIDDEN_UNITS = 96
EPOCHS = 12
BATCH = 256
DROPOUT = 0.3
SMALLEST_WEIGHT = 0.4


class Sample(NamedTuple):
    words: str
    language: str
    meanings: frozenset[Meaning]
    fold: int
    weight: float = 1.0


def fit(samples: Sequence[Sample], vectors: Vectors) -> Model:
    """With vectors of no length, the model goes by words alone."""
    torch.manual_seed(0)
    rows = [features(sample.words) for sample in samples]
    counts = Counter(name for row in rows for name in row)
    vectorizer = DictVectorizer(dtype=np.float32)
    sparse = vectorizer.fit_transform([{name: row[name] for name in row if counts[name] > 1} for row in rows])
    names = vectorizer.feature_names_
    cues = [name for name in names if name.startswith(CUE_PREFIXES)]
    dense = torch.tensor(np.stack([hidden_input(row, cues, vector) for row, vector in zip(rows, vectors, strict=True)]))
    combinations = tuple(sorted({sample.meanings for sample in samples}, key=sorted))
    members = torch.tensor(membership(combinations))
    wanted = torch.tensor([combinations.index(sample.meanings) for sample in samples])
    weights = torch.tensor([sample.weight for sample in samples])

    table = torch.zeros(len(names), len(MEANINGS), requires_grad=True)
    hidden = torch.nn.Linear(dense.shape[1], HIDDEN_UNITS, bias=False)
    output = torch.nn.Linear(HIDDEN_UNITS, len(MEANINGS), bias=False)
    bias = torch.zeros(len(combinations), requires_grad=True)
    groups = [{"params": [table], "lr": 0.04}, {"params": [hidden.weight, output.weight, bias], "lr": 0.003}]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(samples)).split(BATCH)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(batches))
    for batch in batches:
        found = sparse[batch.numpy()]
        scores = functional.embedding_bag(
            torch.tensor(found.indices),
            table,
            torch.tensor(found.indptr[:-1]),
            mode="sum",
            per_sample_weights=_thinned(torch.tensor(found.data)),
        ) + output(_thinned(hidden(_thinned(dense[batch])).relu()))
        losses = functional.cross_entropy(scores @ members.T + bias, wanted[batch], reduction="none")
        optimizer.zero_grad()
        (losses * weights[batch]).mean().backward()
        optimizer.step()
        schedule.step()

    by_feature = zip(names, table.detach().numpy(), strict=True)
    return Model(
        {name: row for name, row in by_feature if np.abs(row).max() >= SMALLEST_WEIGHT},
        cues,
        hidden.weight.detach().numpy().T,
        output.weight.detach().numpy().T,
        combinations,
        bias.detach().numpy(),
    )


def _thinned(values: torch.Tensor) -> torch.Tensor:
    return functional.dropout(values, DROPOUT)
