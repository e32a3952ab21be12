"""Runs an exported model with ONNX Runtime, without importing torch."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from embeddings.encoder import Vectors
from embeddings.tokenizing import load_tokenizer

MODEL_FILE = "model.onnx"
CONFIG_FILE = "config.json"


class OnnxEncoder:
    def __init__(self, folder: Path, name: str) -> None:
        self.name = name
        config = json.loads((folder / CONFIG_FILE).read_text(encoding="utf-8"))
        self._tokenize = load_tokenizer(folder, config["max_tokens"])
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        # Spinning threads would take the cores from the event loop on a small server.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            str(folder / MODEL_FILE), options, providers=["CPUExecutionProvider"]
        )

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Return one unit vector for each text."""
        # One at a time: int8 scales are shared across a batch, so a text's vector would depend on its neighbours.
        return np.stack([self._encode(text) for text in texts])

    def _encode(self, text: str) -> Vectors:
        ids = np.array([self._tokenize(text)], dtype=np.int64)
        vector = self._session.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})[0][0]
        return np.asarray(vector / np.linalg.norm(vector), dtype=np.float32)
