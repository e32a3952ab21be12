"""A linear layer over the encoder, fitted to groups of texts that mean the same."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from embeddings.encoder import Vectors

_SHRINKAGE = 0.5
_TINY = 1e-6
_GROUP_WEIGHT = 2


@dataclass(frozen=True)
class Projection:
    """Damps the directions in which the texts of one group differ, such as their language and their style.

    This is within-class covariance normalisation. It has a closed form, so it is fitted at each start, for any model.
    """

    centre: Vectors
    matrix: Vectors

    @classmethod
    def fit(cls, vectors: Vectors, groups: NDArray[np.intp]) -> "Projection":
        """Fit it to vectors whose groups are numbered from 0, in order."""
        residuals = vectors - _group_means(vectors, groups)
        variances, directions = np.linalg.eigh(residuals.T @ residuals / len(vectors))
        scales = np.sqrt(variances.clip(0) + _SHRINKAGE * variances.mean() + _TINY)
        return cls(vectors.mean(axis=0), (directions / scales).astype(np.float32))

    def apply(self, vectors: Vectors) -> Vectors:
        """Return the unit vector that stands for each one."""
        return _unit((vectors - self.centre) @ self.matrix)


def towards_groups(vectors: Vectors, groups: NDArray[np.intp]) -> Vectors:
    """Move each unit vector most of the way to its group's mean, so that one odd text cannot match by itself."""
    return _unit(vectors + _GROUP_WEIGHT * _unit(_group_means(vectors, groups)))


def _group_means(vectors: Vectors, groups: NDArray[np.intp]) -> Vectors:
    parts = np.split(vectors, np.flatnonzero(np.diff(groups)) + 1)
    means: Vectors = np.stack([part.mean(axis=0) for part in parts])[groups]
    return means


def _unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(_TINY))
    return scaled
