"""Many vectors in little memory: FAISS finds candidates by one bit a dimension, and a byte a dimension scores them."""

from collections.abc import Sequence
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from embeddings.encoder import Vectors
from embeddings.files import Arrays

Codes = NDArray[np.int8]
_CANDIDATES_A_RESULT = 8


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
        self._codes, self._scales = arrays["codes"], arrays["scales"]
        self.mean: Vectors = arrays["mean"]
        self.size = len(self._codes)
        self._index = faiss.IndexBinaryFlat(8 * arrays["bits"].shape[1])
        self._index.add(arrays["bits"])
        self._index.use_heap = False  # Counting is faster than a heap for a hundred results.

    def candidates(self, vector: Vectors, count: int) -> NDArray[np.int64]:
        """Return rows among which the nearest vectors very likely are."""
        if self.size <= count:
            return np.arange(self.size)
        rows: NDArray[np.int64] = self._index.search(np.packbits(vector > self.mean)[None], count)[1][0]
        return rows

    def cosines(self, vector: Vectors, rows: NDArray[Any]) -> Vectors:
        """Return the cosines between a unit vector and those in `rows`."""
        cosines: Vectors = (self._codes[rows].astype(np.float32) @ vector) * self._scales[rows]
        return cosines


class VectorSearch:
    """Several indexes as one, with rows numbered through all of them in their order."""

    def __init__(self, parts: Sequence[QuantizedIndex]) -> None:
        self._parts = parts
        self._offsets = np.cumsum([0, *(part.size for part in parts)])

    def nearest(self, vector: Vectors, limit: int) -> NDArray[np.int64]:
        """Return the rows of the nearest vectors, best first."""
        found, cosines = [], []
        for part, offset in zip(self._parts, self._offsets, strict=False):
            share = limit * _CANDIDATES_A_RESULT * part.size // int(self._offsets[-1])
            rows = part.candidates(vector, max(share, 2 * limit))
            found.append(rows + offset)
            cosines.append(part.cosines(vector, rows))
        nearest: NDArray[np.int64] = np.concatenate(found)[np.argsort(-np.concatenate(cosines))[:limit]]
        return nearest

    def cosines(self, vector: Vectors, rows: NDArray[Any]) -> Vectors:
        """Return the cosines between a unit vector and those in `rows`, which are in rising order."""
        bounds = rows.searchsorted(self._offsets)
        return np.concatenate(
            [
                part.cosines(vector, rows[start:end] - offset)
                for part, offset, start, end in zip(self._parts, self._offsets, bounds, bounds[1:], strict=False)
            ]
        )
