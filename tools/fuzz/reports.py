"""The parsers of what members paste and moderators write."""

import contextlib

from tools.fuzz import Target, as_text

_TOKEN = "hf_" + "aB3dE6gH9" * 4
_PAGES = (
    "# FAQ\n\n## Q: Why does it fail?\n\nA: Run\n\n```\npip install -U x\n```\n\n| Error | Fix |\n|---|---|\n| a | b |",
    "问题\n====\n\n1. 报错 ``KeyError: 'x'``\n\n.. code-block:: python\n\n    x = 1\n\n原因：旧\n\n解决方法：`a <https://a.b>`_",
    '[{"title": "ValueError: bad shape here", "body": "x", "url": "https://a.b/1", "comments": [{"body": "Fixed"}]}]',
)
_SECRETS = (f"export HF_TOKEN={_TOKEN}", "password: 'hunter2' a@b.com C:\\Users\\Ann Lee\\x /home/a/b https://u:p@h/")
_ENVIRONMENTS = (
    "Python 3.10.12\ntorch==2.1.0+cu118\nUbuntu 22.04\nNVIDIA GeForce RTX 3060\nCUDA Version: 12.2 cuDNN 8902",
    "系统：win10，显卡 GTX1050Ti，paddlepaddle-gpu 2.4.2.post117，python3.7\nDriver Version: 535.104.05, sm_86",
)


def _writeup_files() -> list[str]:
    from knowledge.loader import SHIPPED

    return [path.read_text(encoding="utf-8") for path in sorted(SHIPPED.rglob("*.md"))[::10]]


def _reports() -> list[str]:
    return [text.partition("examples:")[2].partition("\n---")[0] for text in _writeup_files()] + list(_ENVIRONMENTS)


def reader() -> Target:
    from bot.reading.reader import Reader
    from knowledge.frameworks import load_frameworks

    read = Reader(load_frameworks()).read
    return lambda data: read(as_text(data)), _reports()


def environment() -> Target:
    from bot.reading.environment import EnvironmentReader
    from knowledge.frameworks import load_frameworks

    read = EnvironmentReader(load_frameworks()).read
    return lambda data: read(as_text(data)), _reports()


def redactor() -> Target:
    from bot.reading.redaction import redact

    def run(data: bytes) -> None:
        assert f" {_TOKEN} " not in redact(f"{as_text(data[::2])} {_TOKEN} {as_text(data)}").text

    return run, _SECRETS


def attachments() -> Target:
    from bot.reading.attachments import UnreadableAttachment, read_attachment
    from bot.reading.attachments.screenshots import is_image

    def run(data: bytes) -> None:
        with contextlib.suppress(UnreadableAttachment):
            assert is_image(data) or read_attachment("file", data).text.strip()

    outputs = '[{"output_type": "error", "traceback": ["KeyError: 1"]}, {"output_type": "stream", "text": ["a"]}]'
    notebook = f'{{"cells": [{{"cell_type": "code", "source": ["x"], "outputs": {outputs}}}], "nbformat": 4}}'
    return run, [notebook, "a\0b\0c\0d\0", *_ENVIRONMENTS]


def writeups() -> Target:
    from knowledge.errors import WriteupError
    from knowledge.parser import parse_writeup

    def run(data: bytes) -> None:
        with contextlib.suppress(WriteupError):
            parse_writeup(as_text(data))

    return run, _writeup_files()


def importers() -> Target:
    from knowledge.importers.drafts import make_draft
    from knowledge.importers.entry import UnreadableMaterial
    from knowledge.importers.issues import read_issues
    from knowledge.importers.pages import split_page
    from knowledge.parser import parse_writeup

    def run(data: bytes) -> None:
        text, suffix = as_text(data), (".md", ".rst", ".txt")[len(data) % 3]
        with contextlib.suppress(UnreadableMaterial):
            for entry in (read_issues(text) if text.startswith("[{") else split_page(text, suffix)).entries:
                parse_writeup(make_draft(entry, ["pytorch"]).text)

    return run, _PAGES


def entities() -> Target:
    from telegram import MessageEntity

    from adapters.telegram.entities import rebuild

    kinds = ("bold", "italic", "strikethrough", "spoiler", "code", "pre", "text_link", "mention")

    def run(data: bytes) -> None:
        spans, text = zip(data[0:12:3], data[1:12:3], data[2:12:3], strict=False), as_text(data[12:])
        marked = [MessageEntity(kinds[kind % 8], at % 64, size % 64, url="http://a.py/") for kind, at, size in spans]
        rebuilt = iter(rebuild(text, marked))
        assert all(character in rebuilt for character in text), "markers may only be added"

    return run, ["aDDbGCdBHeABpkg/init.py 😀 line\n中文 x"]


TARGETS = (reader, environment, redactor, attachments, writeups, importers, entities)
