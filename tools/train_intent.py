"""Fits the model that tells problem reports from other talk: `python -m tools.train_intent`.

Each example in tools/intent_examples is filled with errors from the shipped writeups. Both classes get the same
errors, so the model learns from the words around an error and not from the error itself. The training threads
add reports as they really come.
"""

import json
import random
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from bot.diagnosis.intent import WEIGHTS, features, own_words
from bot.reading.reader import Reader
from knowledge.frameworks import load_frameworks
from knowledge.loader import SHIPPED, load_writeups
from knowledge.phrases import Text
from knowledge.signatures import SignatureIndex, quoted_messages

EXAMPLES = Path(__file__).with_name("intent_examples")
THREADS = Path(__file__).parents[1] / "tests" / "accuracy" / "threads" / "training"
FILLINGS = 4
SMALLEST_WEIGHT = 0.04
NAMES = {
    "en": ["OOM", "segfault", "NaN loss", "CUDA error", "out of memory error", "crash", "import error", "DLL error"],
    "zh": ["显存不足", "段错误", "OOM", "爆显存", "loss 变 nan", "闪退", "导入报错", "内存溢出", "CUDA 报错", "卡死"],
}
STACK = 'Traceback (most recent call last):\n  File "main.py", line 4, in <module>\n    run()\n'


class Sample(NamedTuple):
    text: str
    is_report: bool
    group: str
    weight: float


def samples(reader: Reader) -> Iterator[Sample]:
    writeups = [one for one in load_writeups([SHIPPED]).published if one.kind != "how-to"]
    pastes = [example for one in writeups for example in one.examples]
    errors = sorted({root.text[:160] for paste in pastes if (root := reader.read(paste).root)})
    chance = random.Random(0)
    for path in sorted(EXAMPLES.glob("*.txt")):
        label, language = path.stem.split(".")
        lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line[0] != "#"]
        for line in lines:
            count = FILLINGS if "§" in line or "¤" in line else 1
            for _ in range(count):
                text = _filled(line, chance.choice(errors), chance.choice(NAMES[language]), chance)
                yield Sample(text, label == "report", line, 1 / count)
    for path in sorted(THREADS.glob("*.jsonl")):
        texts = (json.loads(line)["text"] for line in path.read_text(encoding="utf-8").splitlines())
        yield from (Sample(text, True, text, 0.4) for text in texts)
    for writeup in writeups:
        yield from (Sample(text, True, text, 0.4) for text in writeup.examples)
        yield from (Sample(text, True, writeup.id, 0.08) for text in writeup.symptoms)


def _filled(line: str, error: str, name: str, chance: random.Random) -> str:
    message = error.partition(": ")[2] or error
    if chance.random() < 0.6:
        name = " ".join(message.split()[: chance.randint(3, 6)])
    stands_alone = "§" in line.removeprefix("> ").split("|")
    if stands_alone and chance.random() < 0.3:
        error = textwrap.indent(STACK + error, "> ")[2:] if line.startswith(">") else STACK + error
    elif chance.random() < 0.3:
        error = message
    return line.replace("|", "\n").replace("§", error).replace("¤", name)


def fit(rows: list[dict[str, float]], data: list[Sample]) -> dict[str, float]:
    # A feature that only one or two examples have is an accident of the errors that filled them.
    groups: defaultdict[str, set[str]] = defaultdict(set)
    for row, sample in zip(rows, data, strict=True):
        for name in row:
            groups[name].add(sample.group)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform([{n: v for n, v in row.items() if len(groups[n]) > 1} for row in rows])
    labels, weights = np.array([one.is_report for one in data]), np.array([one.weight for one in data])
    # Scaling by how lopsided a feature is (as in NB-SVM) lets rare, telling phrases outweigh common ones.
    in_reports, in_talk = (1 + (matrix > 0).T @ (weights * side) for side in (labels, ~labels))
    scale = np.abs(np.log(in_reports / in_reports.sum() / (in_talk / in_talk.sum()))) + 0.3
    model = LogisticRegression(C=6, fit_intercept=False, max_iter=1000)
    model.fit(matrix.multiply(scale).tocsr(), labels, sample_weight=weights)
    pairs = zip(vectorizer.feature_names_, (model.coef_[0] * scale).tolist(), strict=True)
    return {name: round(weight, 2) for name, weight in pairs if abs(weight) >= SMALLEST_WEIGHT}


def main() -> None:
    reader = Reader(load_frameworks())
    data = list(samples(reader))
    reports = [reader.read(one.text) for one in data]
    signatures = SignatureIndex(load_writeups([SHIPPED]).published)
    texts = (Text(report.text) for report in reports)
    words = list(map(own_words, reports, (quoted_messages(signatures.nominate(text), text) for text in texts)))
    weights = fit(list(map(features, words, reports)), data)
    WEIGHTS.write_text(json.dumps(weights, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")
    print(f"{len(data)} samples, {len(weights)} weights")


if __name__ == "__main__":
    main()
