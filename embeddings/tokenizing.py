"""An exported model's tokenizer.

The default model's vocabulary takes 290 MB in the tokenizers library and 67 MB in SentencePiece. So a Unigram tokenizer
is also saved in SentencePiece's format, if that gives the same tokens. A model's own SentencePiece file will not do:
not every model has one, and XLM-RoBERTa's numbers its tokens differently from the model.
"""

import base64
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from sentencepiece import SentencePieceProcessor

TOKENIZER_FILE = "tokenizer.json"
PIECES_FILE = "pieces.model"
Tokenize = Callable[[str], list[int]]


def load_tokenizer(folder: Path, max_tokens: int) -> Tokenize:
    """Return a function from text to at most `max_tokens` token ids."""
    if (folder / PIECES_FILE).exists():
        pieces = SentencePieceProcessor(model_file=str(folder / PIECES_FILE))
        return lambda text: [pieces.bos_id(), *pieces.encode(text)[: max_tokens - 2], pieces.eos_id()]
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    tokenizer.enable_truncation(max_tokens)
    tokenizer.no_padding()
    return lambda text: list(tokenizer.encode(text).ids)


def add_sentencepiece(folder: Path, max_tokens: int, probes: Sequence[str]) -> None:
    """Save a Unigram tokenizer in SentencePiece's format too, if it gives the same tokens on `probes`."""
    spec = json.loads((folder / TOKENIZER_FILE).read_text(encoding="utf-8"))
    if spec["model"]["type"] != "Unigram":
        return
    expected = list(map(load_tokenizer(folder, max_tokens), probes))
    (folder / PIECES_FILE).write_bytes(_as_sentencepiece(spec))
    if list(map(load_tokenizer(folder, max_tokens), probes)) != expected:
        (folder / PIECES_FILE).unlink()


def _as_sentencepiece(spec: dict[str, Any]) -> bytes:
    from sentencepiece import sentencepiece_model_pb2

    model = sentencepiece_model_pb2.ModelProto()
    kinds = model.SentencePiece
    special = {token["id"]: kinds.CONTROL for token in spec["added_tokens"]} | {spec["model"]["unk_id"]: kinds.UNKNOWN}
    for index, (piece, score) in enumerate(spec["model"]["vocab"]):
        model.pieces.add(piece=piece, score=score, type=special.get(index, kinds.NORMAL))
    normalizer = spec["normalizer"] or {}
    for step in normalizer.get("normalizers", [normalizer]):
        if step.get("type") == "Precompiled":
            model.normalizer_spec.precompiled_charsmap = base64.b64decode(step["precompiled_charsmap"])
    return bytes(model.SerializeToString())
