"""Many vectors in little memory: FAISS finds candidates by one bit a dimension, and a byte a dimension scores them."""

from collections.abc import Sequence
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from embeddings.encoder import Vectors
from embeddings.files import Arrays

Codes = NDArray[np.int8]
_LEAST_FROM_A_PART = 16


def quantize(vectors: Vectors) -> Codes:
    """Return each vector's direction in a byte a dimension."""
    codes: Codes = np.rint(vectors * 127 / np.abs(vectors).max(axis=-1, keepdims=True)).astype(np.int8)
    return codes


def vector_arrays(codes: Codes) -> Arrays:
    """Return what an index of these vectors keeps in a file."""
    vectors = codes.astype(np.float32)
    scales = 1 / np.linalg.norm(vectors, axis=1)
    vectors *= scales[:, None]
    # A model's vectors all point roughly one way, so signs tell them apart only around their mean.
    mean = vectors.mean(axis=0)
    return {"codes": codes, "scales": scales, "mean": mean, "bits": np.packbits(vectors > mean, axis=1)}


class QuantizedIndex:
    def __init__(self, arrays: Arrays) -> None:
        self._codes, self._scales, self._mean = arrays["codes"], arrays["scales"], arrays["mean"]
        self.size = len(self._codes)
        self._index = faiss.IndexBinaryFlat(8 * arrays["bits"].shape[1])
        self._index.add(arrays["bits"])

    def candidates(self, vector: Vectors, count: int) -> NDArray[np.int64]:
        """Return rows among which the nearest vectors very likely are."""
        if self.size <= count:
            return np.arange(self.size)
        rows: NDArray[np.int64] = self._index.search(np.packbits(vector > self._mean)[None], count)[1][0]
        return rows

    def vectors(self, rows: NDArray[Any]) -> Vectors:
        """Return the unit vectors in these rows."""
        vectors: Vectors = self._codes[rows] * self._scales[rows, None]
        return vectors


class VectorSearch:
    """Several indexes as one, with rows numbered through all of them in their order."""

    def __init__(self, parts: Sequence[QuantizedIndex]) -> None:
        self._parts = parts
        self._offsets = np.cumsum([0, *(part.size for part in parts)])
        self.size = int(self._offsets[-1])

    def candidates(self, vector: Vectors, count: int) -> NDArray[np.int64]:
        """Return about `count` rows, among which the nearest vectors very likely are."""
        return np.concatenate(
            [
                part.candidates(vector, max(count * part.size // self.size, _LEAST_FROM_A_PART)) + offset
                for part, offset in zip(self._parts, self._offsets, strict=False)
            ]
        )

    def vectors(self, rows: NDArray[Any]) -> Vectors:
        """Return the unit vectors in `rows`, which are one or more, in rising order."""
        bounds = rows.searchsorted(self._offsets)
        stretches = zip(self._parts, self._offsets, bounds, bounds[1:], strict=False)
        return np.concatenate([part.vectors(rows[start:end] - at) for part, at, start, end in stretches if end > start])

    def sample(self, count: int) -> Vectors:
        """Return up to `count` vectors, evenly spread."""
        return self.vectors(np.arange(0, self.size, -(-self.size // count)))
