"""Exports a sentence-transformers model as int8 ONNX: `python -m embeddings.onnx_export MODEL FOLDER`.

It runs as a process of its own, so that torch's memory never becomes the bot's.
"""

import json
import logging
import sys
import warnings
from pathlib import Path
from typing import Any

from embeddings.encoder import ModelUnavailable, load_sentence_transformer
from embeddings.onnx_encoder import CONFIG_FILE, MODEL_FILE, OnnxEncoder
from embeddings.tokenizing import TOKENIZER_FILE, add_sentencepiece

MODEL_UNAVAILABLE = 3
MIN_COSINE = 0.95
_PROBES = [
    "RuntimeError: CUDA out of memory",
    "导入 paddle 时提示找不到 libcudart.so, 重装 CUDA 11.2 之后还是一样",
    "hi",
]


def export(model: Any, folder: Path) -> None:
    """Write the int8 model and its tokenizer. Raises ValueError if its vectors differ from the original's."""
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic

    class Pooled(torch.nn.Module):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, input_ids: Any, attention_mask: Any) -> Any:
            return self.model({"input_ids": input_ids, "attention_mask": attention_mask})["sentence_embedding"]

    sample = model.tokenizer(_PROBES[:1], return_tensors="pt")
    inputs = ["input_ids", "attention_mask"]
    full_size = folder / "float32.onnx"
    torch.onnx.export(
        Pooled().eval(),
        tuple(sample[name] for name in inputs),
        str(full_size),
        input_names=inputs,
        dynamic_axes={name: {1: "tokens"} for name in inputs},
        opset_version=17,
        dynamo=False,
    )
    # The reduced range keeps processors without VNNI from saturating.
    quantize_dynamic(full_size, folder / MODEL_FILE, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
    full_size.unlink()
    model.tokenizer.backend_tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    (folder / CONFIG_FILE).write_text(json.dumps({"max_tokens": model.max_seq_length}), encoding="utf-8")
    add_sentencepiece(folder, model.max_seq_length, _PROBES)
    cosines = (OnnxEncoder(folder, "").encode(_PROBES) * model.encode(_PROBES, normalize_embeddings=True)).sum(axis=1)
    if cosines.min() < MIN_COSINE:
        raise ValueError(f"the exported model's vectors have cosine {cosines.min():.3f} to the original's")


def main(model: str, folder: str) -> int:
    """Export a model, and return the process's exit status."""
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    try:
        export(load_sentence_transformer(model), Path(folder))
    except ModelUnavailable:
        return MODEL_UNAVAILABLE
    except Exception as error:  # Any model can be named, and the caller has a fallback.
        print(f"The export failed: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
