"""Similarity within one collection: what all its texts have in common counts for little."""

import numpy as np

from embeddings.encoder import Vectors

_DIRECTIONS = 64
_PRIOR_TEXTS = 600
"""A collection of this size is half trusted to show what is common in it."""


class Whitening:
    """Takes away the mean, and shortens the directions in which the texts vary most."""

    def __init__(self, sample: Vectors) -> None:
        trust = len(sample) / (len(sample) + _PRIOR_TEXTS)
        self._mean = sample.mean(axis=0) * len(sample) / (len(sample) + 2)
        centred = sample - self._mean
        variances, directions = np.linalg.eigh(centred.T @ centred / len(sample))
        usual = variances.mean() + 1e-9
        kept = 1 / (1 + trust * np.maximum(variances[-_DIRECTIONS:], 0) / (2 * usual))
        self._removed = np.ascontiguousarray(directions[:, -_DIRECTIONS:] * np.sqrt(1 - kept), dtype=np.float32)

    def cosines(self, vector: Vectors, others: Vectors) -> Vectors:
        """Return the cosines between a vector and others, after whitening them all."""
        centred = np.vstack([vector, others]) - self._mean
        common = centred @ self._removed
        products = centred @ centred[0] - common @ common[0]
        squares = np.einsum("ij,ij->i", centred, centred) - np.einsum("ij,ij->i", common, common)
        cosines: Vectors = products[1:] / np.sqrt(np.maximum(squares[1:] * squares[0], 1e-12))
        return cosines
