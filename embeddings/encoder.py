"""What an encoder is, and the plain sentence-transformers one."""

import os
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
MAX_TOKENS = 128
"""Only error lines and a few sentences are encoded, and the time grows with their length."""
REVISIONS = {"ibm-granite/granite-embedding-107m-multilingual": "d6cffd338414d6a1c1f5decfad5fec62eebc90d5"}
"""The commit that the shipped weights were fitted to. Another needs a new encoder name, or old vectors would stay."""


class Encoder(Protocol):
    name: str
    """Differs whenever the vectors would."""

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Return one unit vector for each text."""


class ModelUnavailable(Exception):
    def __init__(self, model: str) -> None:
        super().__init__(
            f"The model {model!r} could not be loaded: check its name and this machine's access to huggingface.co, "
            "or set TRACEMEDIC_MODEL to a folder that holds a sentence-transformers model."
        )


def load_sentence_transformer(model: str, max_tokens: int = MAX_TOKENS) -> Any:
    """Load a model by name or path. Raises ModelUnavailable."""
    # Imported here because it takes seconds and most starts never need it.
    from sentence_transformers import SentenceTransformer

    if not os.access(os.curdir, os.X_OK):  # the library looks there first, and raises if it may not
        os.chdir(os.sep)
    failure = None
    for local_files_only in (True, False):
        try:
            loaded = SentenceTransformer(
                model,
                device="cpu",
                revision=REVISIONS.get(model),
                local_files_only=local_files_only,
                model_kwargs={"attn_implementation": "eager"},  # exports to a graph that runs a tenth faster
            )
        except Exception as error:  # The hub, its HTTP client and the model's loaders each raise their own.
            failure = error
        else:
            loaded.max_seq_length = min(loaded.max_seq_length or max_tokens, max_tokens)
            # Some models are saved as bfloat16, which most processors run slowly.
            return loaded.float()
    raise ModelUnavailable(model) from failure


class SentenceEncoder:
    def __init__(self, model: str, name: str, max_tokens: int = MAX_TOKENS) -> None:
        self.name = name
        self._model = load_sentence_transformer(model, max_tokens)

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Return one unit vector for each text."""
        vectors = self._model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)
