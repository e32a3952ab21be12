"""Scores each meaning of a message, and settles on the likeliest action."""

import gzip
import json
import logging
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from propcache import cached_property

from bot.conversation.meanings import CLOSING, Action, Meaning, action_for
from bot.followups.features import clauses_of, features, own_words
from embeddings.encoder import Encoder, Vectors
from knowledge.files import DATA

log = logging.getLogger(__name__)
WEIGHTS = DATA / "followup_weights.json.gz"
"""Written by tools/train_followups.py."""
PROBE = "I tried that, and it works now. 试过了，现在可以了。"
"""An encoder that gives this text the stored vector is the one that the weights were fitted to."""
SAME_MODEL = 0.97
SURE_TO_CLOSE = 0.8
SURE_TO_ACT = 0.3
MEANINGS = tuple(Meaning)
NO_VECTOR: Vectors = np.zeros(0, dtype=np.float32)
_CLAUSE_WEIGHT = 0.6
_VECTOR_SCALE = 6


@dataclass(frozen=True)
class Model:
    """A score for each of MEANINGS: a sum over the features, plus one hidden layer over the cues and the vector."""

    by_feature: Mapping[str, Vectors]
    cues: Sequence[str]
    hidden: Vectors
    """A row for each cue, then for each number of the vector, if the model takes one, then the bias."""
    output: Vectors
    combinations: tuple[frozenset[Meaning], ...]
    """The sets of meanings that a message can have."""
    bias: Vectors
    """Of each combination."""

    def meanings(self, found: Mapping[str, float], vector: Vectors) -> frozenset[Meaning]:
        """The likeliest meanings of the likeliest action, or none if that action is not sure enough."""
        scores = np.maximum(hidden_input(found, self.cues, vector) @ self.hidden, 0) @ self.output
        scores += sum(self.by_feature[name] * found[name] for name in found.keys() & self.by_feature.keys())
        logits = membership(self.combinations) @ scores + self.bias
        odds = dict(zip(self.combinations, np.exp(logits - logits.max()).tolist(), strict=True))
        total = sum(odds.values())
        chances: defaultdict[Action, float] = defaultdict(float)
        for meanings, value in odds.items():
            chances[action_for(meanings)] += value / total
        best = max(chances, key=chances.__getitem__)
        closes = sum(chances[action] for action in CLOSING)
        if best is Action.CLOSE_AND_OPEN and closes < SURE_TO_CLOSE:
            best = Action.OPEN
        elif closes < SURE_TO_CLOSE if best in CLOSING else chances[best] < SURE_TO_ACT:
            return frozenset()
        return max((meanings for meanings in odds if action_for(meanings) is best), key=odds.__getitem__)


@cache
def membership(combinations: tuple[frozenset[Meaning], ...]) -> Vectors:
    """A row for each combination, with a 1 for each of its meanings."""
    return _array([[meaning in meanings for meaning in MEANINGS] for meanings in combinations])


def hidden_input(found: Mapping[str, float], cues: Sequence[str], vector: Vectors) -> Vectors:
    """What the hidden layer reads."""
    return np.concatenate([_array([cue in found for cue in cues]), _VECTOR_SCALE * vector, _array([1])])


def encoded_texts(words: str) -> tuple[str, str, str]:
    """What is encoded of a message: all of it, its first clause and its last."""
    clauses = clauses_of(words)
    return words, clauses[0], clauses[-1]


def vector_of(words: str, embed: Callable[[str], Vectors], centre: Vectors) -> Vectors:
    """Those three vectors in a row, each less what all messages have in common."""
    rows = np.stack([embed(text) for text in encoded_texts(words)]) - centre
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    rows[1:] *= _CLAUSE_WEIGHT
    vector: Vectors = rows.ravel()
    return vector


@dataclass(frozen=True)
class Weights:
    with_encoder: Model
    words_only: Model
    centre: Vectors
    probe: Vectors


def _array(values: Sequence[object]) -> Vectors:
    return np.array(values, dtype=np.float32)


@cache
def shipped_weights() -> Weights:
    """The weights that come with the package."""
    stored = json.loads(gzip.decompress(WEIGHTS.read_bytes()))
    combinations = tuple(frozenset(map(Meaning, names)) for names in stored["combinations"])
    with_encoder, words_only = (
        Model(
            dict(zip(model["features"], _array(model["by_feature"]), strict=True)),
            model["cues"],
            _array(model["hidden"]),
            _array(model["output"]),
            combinations,
            _array(model["bias"]),
        )
        for model in (stored["with_encoder"], stored["words_only"])
    )
    return Weights(with_encoder, words_only, _array(stored["centre"]), _array(stored["probe"]))


class FollowUpClassifier:
    """With any model but the one that the weights were fitted to, or with none, it goes by words alone."""

    def __init__(self, encoder: Encoder | None) -> None:
        self._encoder = encoder

    @cached_property
    def uses_encoder(self) -> bool:
        """Whether the encoder gives the vectors that the weights expect."""
        if self._encoder is None:
            return False
        probe, expected = self._encoder.encode([PROBE])[0], shipped_weights().probe
        if probe.shape == expected.shape and probe @ expected >= SAME_MODEL:
            return True
        log.warning("Follow-ups are read by their words alone: the weights were not fitted to %s.", self._encoder.name)
        return False

    def classify(self, text: str, *, has_files: bool = False) -> frozenset[Meaning]:
        """What the message means. Empty when that is unsure."""
        words = own_words(text, has_files)
        meanings = self._meanings(words)
        # "Solved?" is a question, however much it looks like "solved".
        is_one_question = words.endswith(("?", "？", "吗")) and len(clauses_of(words)) == 1
        return frozenset() if is_one_question and action_for(meanings) in CLOSING else meanings

    def _meanings(self, words: str) -> frozenset[Meaning]:
        weights, encoder = shipped_weights(), self._encoder
        if encoder is None or not self.uses_encoder:
            return weights.words_only.meanings(features(words), NO_VECTOR)
        vector = vector_of(words, cache(lambda text: encoder.encode([text])[0]), weights.centre)
        return weights.with_encoder.meanings(features(words), vector)
