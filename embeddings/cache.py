"""Vectors and indexes kept on disk by model and content, so that only new texts are encoded."""

import hashlib
import logging
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

import numpy as np
from filelock import FileLock

from embeddings.encoder import Encoder, Vectors
from embeddings.files import prefixed, read_arrays, under, write_arrays
from embeddings.lexical import index_words
from embeddings.postings import Postings

log = logging.getLogger(__name__)
WORTH_A_NOTICE = 500
SPARE_VECTORS = 5000
INDEX_VERSION = 1
"""Raise it when `tokenize` or the layout of Postings changes."""


def cached_vectors(texts: Sequence[str], encoder: Encoder, folder: Path) -> Vectors:
    """Return a vector for each text, encoding only those that the folder lacks."""
    path = folder / f"{encoder.name}.npz"
    keys = [hashlib.blake2b(text.encode(), digest_size=12).hexdigest() for text in texts]
    stored = _read(path)
    if not stored.keys() >= set(keys):
        with _turn(path):
            stored = _completed(dict(zip(keys, texts, strict=True)), encoder, path)
    return np.stack([stored[key] for key in keys])


def _turn(path: Path) -> AbstractContextManager[object]:
    """Processes that start together take turns, so that only the first one encodes."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return FileLock(f"{path}.lock").acquire()
    except OSError:
        return nullcontext()


def _completed(texts: dict[str, str], encoder: Encoder, path: Path) -> dict[str, Vectors]:
    stored = _read(path)
    if missing := {key: text for key, text in texts.items() if key not in stored}:
        if len(missing) > WORTH_A_NOTICE:
            log.warning("Indexing %d texts. Later starts reuse them.", len(missing))
        stored |= zip(missing, encoder.encode(list(missing.values())), strict=True)
        # Texts that are gone stay for a while, since several sets of writeups may share a cache.
        _write(path, stored if len(stored) <= len(texts) + SPARE_VECTORS else {key: stored[key] for key in texts})
    return stored


def _read(path: Path) -> dict[str, Vectors]:
    arrays = read_arrays(path) or {}
    if not arrays.keys() >= {"keys", "vectors"}:
        return {}
    return dict(zip(arrays["keys"].tolist(), arrays["vectors"], strict=True))


def _write(path: Path, vectors: dict[str, Vectors]) -> None:
    write_arrays(path, {"keys": np.array(list(vectors)), "vectors": np.stack(list(vectors.values()))})


def cached_indexes(
    documents: Sequence[str], passages: Sequence[str], encoder: Encoder, folder: Path
) -> tuple[Postings, Vectors]:
    """Return the documents' inverted index and the passages' vectors, from one file unless a text has changed."""
    path = folder / f"{encoder.name}-index.npz"
    content = "\0".join([str(INDEX_VERSION), str(len(documents)), *documents, *passages]).encode()
    digest = np.frombuffer(hashlib.sha256(content).digest(), dtype=np.uint8)
    arrays = read_arrays(path) or {}
    with suppress(KeyError, TypeError):
        if np.array_equal(arrays["digest"], digest):
            return Postings(**under("words", arrays)), arrays["vectors"]
    postings, vectors = index_words(documents), cached_vectors(passages, encoder, folder)
    write_arrays(path, {"digest": digest, "vectors": vectors, **prefixed("words", postings.arrays())})
    return postings, vectors
