"""Which commit of a model is loaded. Tiny models in a hub cache stand for the commits, told apart by their width."""

import pytest

from bot.settings import Settings
from embeddings.encoder import REVISIONS
from embeddings.models import open_encoder

pytestmark = pytest.mark.model
DEFAULT = Settings.model_fields["model"].default
NEWEST = "a" * 40


def save_model(folder, width):
    from sentence_transformers import SentenceTransformer
    from transformers import BertConfig, BertModel, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "hi"]
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    BertModel(BertConfig(vocab_size=len(words), hidden_size=width, **sizes)).save_pretrained(folder)
    BertTokenizer({word: number for number, word in enumerate(words)}).save_pretrained(folder)
    SentenceTransformer(str(folder), device="cpu").save(str(folder), create_model_card=False)


@pytest.mark.parametrize(("model", "width"), [(DEFAULT, 8), ("lab/own-model", 16)])
def test_only_the_default_model_is_pinned(tmp_path, monkeypatch, model, width):
    repository = tmp_path / f"models--{model.replace('/', '--')}"
    save_model(repository / "snapshots" / REVISIONS[DEFAULT], 8)
    save_model(repository / "snapshots" / NEWEST, 16)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(NEWEST)
    monkeypatch.setenv("SENTENCE_TRANSFORMERS_HOME", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert open_encoder(model, tmp_path, onnx=False).encode(["hi"]).shape == (1, width)


def test_a_model_in_a_folder_is_used(tmp_path):
    save_model(tmp_path / "model", 12)
    assert open_encoder(str(tmp_path / "model"), tmp_path, onnx=False).encode(["hi"]).shape == (1, 12)
