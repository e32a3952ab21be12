import json

import pytest

from bot.context import Context
from bot.reading.attachments.notebooks import notebook_text
from bot.reading.reader import Reader
from knowledge.frameworks import load_frameworks

READER = Reader(load_frameworks())
ERROR = "ModuleNotFoundError: No module named 'torch._six'"


@pytest.mark.parametrize(
    ("words", "language"),
    [
        ("学習を開始すると次のエラーが発生します。解決方法を教えてください。", "en"),
        ("一训练就报这个错，怎么办 (ノへ￣、)", "zh"),
    ],
)
def test_japanese_is_not_taken_for_chinese(words, language):
    assert READER.read(f"{words}\n{ERROR}").language == language


@pytest.mark.parametrize(
    ("kind", "source", "language"),
    [
        ("markdown", "## 加载预训练模型", "zh"),
        ("code", "x = 1  # 设置随机种子", "zh"),
        ("code", "x = '今天天气很好'", "en"),
    ],
)
def test_a_notebook_is_answered_in_the_language_of_its_notes(kind, source, language):
    error = {"output_type": "error", "ename": "ModuleNotFoundError", "traceback": [ERROR]}
    failing = {"cell_type": "code", "source": "import torch._six", "outputs": [error]}
    text = notebook_text(json.dumps({"cells": [{"cell_type": kind, "source": source}, failing]}))
    assert READER.read(text, Context(language="en")).language == language
