import bm25s
import numpy as np
import pytest

from embeddings.cache import cached_indexes, cached_vectors
from embeddings.dense import DenseIndex
from embeddings.encoder import ModelUnavailable
from embeddings.lexical import LexicalIndex, index_words, nearest_by_words, tokenize
from embeddings.models import open_encoder
from embeddings.postings import best_rows

TEXTS = {"memory": "The GPU ran out of memory", "import": "A module cannot be imported", "slow": "Training is slow"}


class Counting:
    def __init__(self, encoder, name="counted"):
        self.encoder, self.name, self.seen = encoder, name, []

    def encode(self, texts):
        self.seen += texts
        return self.encoder.encode(texts)


def test_chinese_finds_english_by_meaning(diagnoser):
    index = DenseIndex(list(TEXTS), diagnoser.embed(list(TEXTS.values())))
    assert next(iter(index.nearest(diagnoser.embed(["GPU 内存耗尽"])[0], 10))) == "memory"


def test_bm25_reads_chinese_and_dotted_names():
    indexes = [LexicalIndex("abc", index_words(["显存不足", "tvm.relay 已移除", "other"]))]
    assert set(nearest_by_words(indexes, "提示显存不够", 2)) == {"a"}
    assert set(nearest_by_words(indexes, "relay", 5)) == {"b"}
    assert nearest_by_words(indexes, "???", 5) == {}
    assert tokenize("torch._six 2.1") == ["torch._six", "torch", "six", "2.1"]


@pytest.mark.parametrize("seed", range(5))
def test_bm25_over_several_indexes_agrees_with_bm25s_over_one(seed):
    chance = np.random.default_rng(seed)
    texts = [" ".join(f"w{word}" for word in chance.zipf(1.5, chance.integers(1, 40))) for _ in range(60)]
    reference = bm25s.BM25()
    reference.index([text.split() for text in texts], show_progress=False)
    query = list(dict.fromkeys(texts[seed].split()))
    expected = {str(row): score for row, score in enumerate(reference.get_scores(query).tolist()) if score}
    parts = [range(57), range(57, 59), range(59, 60)]
    indexes = [LexicalIndex(list(map(str, rows)), index_words(texts[row] for row in rows)) for rows in parts]
    assert nearest_by_words(indexes, " ".join(query), 100) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("size", [3, 200, 5001])
@pytest.mark.parametrize("shift", [0, -3])
def test_the_best_rows_are_those_of_a_full_sort(size, shift):
    scores = np.random.default_rng(size).normal(shift, size=size)
    assert best_rows(scores, 20).tolist() == [row for row in np.argsort(-scores)[:20] if scores[row] > 0]


def test_indexes_are_read_from_their_file_until_a_text_changes(diagnoser, tmp_path):
    encoder, file = Counting(diagnoser.encoder), tmp_path / "counted-index.npz"
    cached_indexes(["one two"], ["one"], encoder, tmp_path)
    written = file.stat().st_ino
    assert len(cached_indexes(["one two"], ["one"], encoder, tmp_path)[0].terms) == 2
    assert file.stat().st_ino == written
    postings, vectors = cached_indexes(["one two six"], ["one", "six"], encoder, tmp_path)
    assert (len(postings.terms), len(vectors), encoder.seen) == (3, 2, ["one", "six"])


def test_only_changed_texts_are_encoded_again(diagnoser, tmp_path):
    encoder = Counting(diagnoser.encoder)
    first = cached_vectors(["one", "two"], encoder, tmp_path)
    second = cached_vectors(["three", "two"], encoder, tmp_path)
    assert encoder.seen == ["one", "two", "three"]
    assert np.array_equal(first[1], second[1])
    other_model = Counting(diagnoser.encoder, "other")
    cached_vectors(["two"], other_model, tmp_path)
    assert other_model.seen == ["two"]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data[:900] + b"\0" * 8 + data[908:]]
)
def test_a_damaged_cache_is_rebuilt(diagnoser, tmp_path, damage):
    encoder = Counting(diagnoser.encoder)
    before = cached_vectors(["one"], encoder, tmp_path)
    file = tmp_path / "counted.npz"
    file.write_bytes(damage(file.read_bytes()))
    assert np.array_equal(cached_vectors(["one"], encoder, tmp_path), before)
    cached_vectors(["one"], encoder, tmp_path)
    assert encoder.seen == ["one", "one"]


@pytest.mark.model
def test_the_export_agrees_with_sentence_transformers(diagnoser, settings):
    texts = [*TEXTS.values(), "导入时报错 " * 100]
    original = open_encoder(settings.model, settings.cache, onnx=False)
    assert original.name != diagnoser.encoder.name
    assert (original.encode(texts) * diagnoser.embed(texts)).sum(axis=1).min() > 0.97


@pytest.mark.model
def test_a_folder_without_a_model_says_what_to_do(tmp_path):
    with pytest.raises(ModelUnavailable, match="TRACEMEDIC_MODEL"):
        open_encoder(str(tmp_path), tmp_path / "cache")
