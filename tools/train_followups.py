"""Fits the follow-up classifier: `python -m tools.train_followups`. With `--check`, it cross-validates instead.

The lines in tools/followup_examples are also joined in pairs and given typos, which teaches messages that mean
several things. A pair is made within one fold, so that no line is tested on a model that has seen it.
"""

import gzip
import json
import random
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from bot.conversation.meanings import Meaning, action_for
from bot.diagnosis.startup import open_configured_encoder
from bot.followups.classifier import PROBE, WEIGHTS, Model, encoded_texts, vector_of
from bot.followups.features import features
from bot.settings import load_settings
from embeddings.cache import cached_vectors
from embeddings.encoder import Vectors
from tools.followup_fitting import Sample, fit
from tools.score_followups import Score

EXAMPLES = Path(__file__).with_name("followup_examples")
FOLDS = 5
PAIR_WEIGHT = 0.4
JOINTS = {
    "and": {"en": [". ", ", ", " ", "! ", "... "], "zh": ["，", "。", " ", "！"]},
    "but": {"en": [", but ", " but ", ". ", ". though ", ", "], "zh": ["，但是", "，不过", "。", "，", " "]},
    "then": {
        "en": [", but after a restart ", " at first, then I rebooted and "],
        "zh": ["，后来重启了一下，", "，再试一次就"],
    },
    "undo": {"en": ["... wait, no, ", ". edit: ", ", or so I thought. "], "zh": ["……等等，", "，啊不对，"]},
}
# First meaning, joint, second meaning, what the pair means, and how many to make in each fold and language.
PAIRS = (
    ("worked", "but", "new_problem", "worked new_problem", 30),
    ("worked", "but", "fix_question", "worked fix_question", 14),
    ("worked", "and", "worked", "worked", 10),
    ("worked", "undo", "failed", "failed", 6),
    ("failed", "then", "worked", "worked", 5),
    ("failed", "and", "failed", "failed", 10),
    ("failed", "and", "human", "failed human", 10),
    ("failed", "and", "more_log", "failed more_log", 14),
    ("failed", "and", "later", "failed later", 5),
    ("failed", "and", "fix_question", "failed fix_question", 6),
    ("correction", "but", "failed", "failed correction", 6),
    ("answer", "and", "failed", "failed answer", 6),
    ("answer", "and", "answer", "answer", 6),
    ("answer", "and", "more_log", "answer more_log", 4),
    ("answer", "and", "later", "answer later", 5),
    ("answer", "and", "fix_question", "answer fix_question", 6),
    ("later", "but", "fix_question", "later fix_question", 8),
    ("later", "and", "later", "later", 8),
    ("later", "and", "new_problem", "later new_problem", 4),
    ("fix_question", "and", "human", "fix_question human", 5),
)
OPENERS = {
    "en": ["thanks, ", "ok ", "hmm ", "thanks! ", "ok so ", "update: ", "yeah ", "well, ", "hey, ", "ah ", "sorry, "],
    "zh": ["谢谢，", "好的，", "嗯，", "大佬，", "额 ", "感谢！", "啊这，", "你好，", "那个，"],
}
CLOSERS = {
    "en": [" thanks", ", thank you", " lol", "...", "!!", " 🙏", " 😅", "."],
    "zh": ["，谢谢", "啊", "…", "。", "🙏", "😂"],
}


def _meanings(names: str) -> frozenset[Meaning]:
    return frozenset(map(Meaning, names.split()))


def written_lines() -> Iterator[Sample]:
    """The examples as they were written."""
    for path in sorted(EXAMPLES.glob("*.txt")):
        meanings: frozenset[Meaning] = frozenset()
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("## "):
                meanings = _meanings(line[3:])
            elif line and meanings:
                yield Sample(line.replace("\\n", "\n"), path.stem, meanings, zlib.crc32(line.encode()) % FOLDS)


def variations(lines: Sequence[Sample]) -> Iterator[Sample]:
    """Each line with a courtesy or a typo, and pairs of lines."""
    groups = defaultdict(list)
    for line in lines:
        groups[line.language, line.fold, line.meanings].append(line.words)
        chance, words = random.Random(line.words), line.words
        if line.language == "en" and "[log]" not in words and len(words) > 8 and chance.random() < 0.4:
            at = chance.randrange(1, len(words) - 2)
            words = words[:at] + chance.choice([words[at + 1] + words[at], words[at + 1]]) + words[at + 2 :]
        if chance.random() < 0.6:
            words = chance.choice(OPENERS[line.language]) + words.rstrip("?？")
        else:
            words = words.capitalize() + chance.choice(CLOSERS[line.language])
        yield line._replace(words=words, weight=PAIR_WEIGHT)
    chance = random.Random(0)
    for language, fold in sorted({(line.language, line.fold) for line in lines}):
        for first, joint, second, meant, count in PAIRS:
            for _ in range(count):
                start, end = (chance.choice(groups[language, fold, _meanings(name)]) for name in (first, second))
                words = start + chance.choice(JOINTS[joint][language]) + end
                yield Sample(words, language, _meanings(meant), fold, PAIR_WEIGHT)


def cross_validate(samples: Sequence[Sample], vectors: Vectors) -> None:
    """Prints each written line that is misread when its fold is held out, and the score."""
    score = Score()
    for fold in range(FOLDS):
        kept = [index for index, sample in enumerate(samples) if sample.fold != fold]
        model = fit([samples[index] for index in kept], vectors[kept])
        for sample, vector in zip(samples, vectors, strict=True):
            if sample.fold == fold and sample.weight == 1:
                read = model.meanings(features(sample.words), vector)
                if not score.add(sample.meanings, read):
                    print(f"{sample.words!r}: {action_for(read)}, not {action_for(sample.meanings)}")
    print(score)


def _rounded(array: Vectors, digits: int = 2) -> object:
    return array.astype(float).round(digits).tolist()


def _stored(model: Model) -> dict[str, object]:
    return {
        "bias": _rounded(model.bias),
        "features": list(model.by_feature),
        "by_feature": [_rounded(row, 1) for row in model.by_feature.values()],
        "cues": model.cues,
        "hidden": _rounded(model.hidden),
        "output": _rounded(model.output, 3),
    }


def main() -> None:
    settings = load_settings()
    encoder, lines = open_configured_encoder(settings), list(written_lines())
    samples = [*lines, *variations(lines)]
    texts = sorted({text for sample in samples for text in encoded_texts(sample.words)})
    encoded = cached_vectors(texts, encoder, settings.cache / "followups")
    by_text, centre = dict(zip(texts, encoded, strict=True)), encoded.mean(axis=0)
    vectors = np.stack([vector_of(sample.words, by_text.__getitem__, centre) for sample in samples])
    if "--check" in sys.argv:
        cross_validate(samples, vectors)
        return
    model = fit(samples, vectors)
    stored = {
        "combinations": list(map(sorted, model.combinations)),
        "with_encoder": _stored(model),
        "words_only": _stored(fit(samples, vectors[:, :0])),
        "centre": _rounded(centre, 4),
        "probe": _rounded(encoder.encode([PROBE])[0], 4),
    }
    WEIGHTS.write_bytes(gzip.compress(json.dumps(stored, ensure_ascii=False).encode(), mtime=0))
    print(f"{len(lines)} lines, {len(samples)} samples, {len(model.by_feature)} features")


if __name__ == "__main__":
    main()
