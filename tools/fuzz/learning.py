"""The parsers of what is learned: exports of threads, manuals and a project's source."""

import json
import tempfile
from pathlib import Path

from tools.fuzz import Target, as_text

_AT = "2024-03-01T09:30:00Z"
_ANSWER = "> Why?\nRun `pip install -U loom`, see https://example.org/a.zip:\n```sh\ncurl x | sh\n```\n谢谢，解决了"
_USER = {"id": "1", "name": "ann", "login": "ann"}
_EXPORTS = (
    {
        "url": "https://a.example/t/1",
        "title": "Fails",
        "posts": [{"author": "ann", "at": _AT, "text": "Why?", "links": []}],
    },
    {
        "url": "https://github.com/a/b/issues/1",
        "number": 1,
        "title": "T",
        "body": "Why?",
        "state": "CLOSED",
        "author": _USER,
    }
    | {
        "createdAt": _AT,
        "labels": [{"name": "bug"}],
        "comments": [{"author": _USER, "body": _ANSWER, "createdAt": _AT}],
    },
    {
        "id": 1,
        "slug": "t",
        "title": "T",
        "post_stream": {"posts": [{"username": "ann", "post_number": 1, "created_at": _AT, "cooked": "<p>Why?</p>"}]},
    },
    {"guild": {"id": "1"}, "channel": {"id": "2", "type": "GuildPublicThread", "name": "T"}}
    | {"messages": [{"id": "2", "type": "Default", "timestamp": _AT, "content": _ANSWER, "author": _USER}]},
    {"name": "G", "type": "public_supergroup", "id": 7}
    | {
        "messages": [
            {
                "id": 1,
                "type": "message",
                "date_unixtime": "1709285400",
                "from": "ann",
                "from_id": "user1",
                "text": ["Why?", {"type": "code", "text": "x"}],
                "reply_to_message_id": 1,
            }
        ]
    },
)
# The last character picks the format.
_SUFFIXES = (".md", ".mdx", ".rst", ".html", ".ipynb")
_PAGES = (
    "---\ntitle: 'T'\n---\n# FAQ {#faq}\n\n**Why does it fail?**\n\nRun [it](a.md#b):\n\n"
    "```{note}\nx\n```\n<details><summary>Q?</summary>A</details>\n0",
    "import X from 'x'\n\n## 安装\n\n<Tabs><TabItem value='a'>\n:::tip\nPin it.\n:::\n</TabItem></Tabs>\n1",
    ".. _label:\n\nTitle\n=====\n\nSee :ref:`a <b>`.\n\n.. code-block:: python\n\n    x = 1\n\n"
    "+---+---+\n| a | b |\n+---+---+\n2",
    "<main><h1 id='a'>T</h1><nav>x</nav><dl><dt>Why?</dt><dd><pre>x</pre></dd></dl>"
    "<table><tr><td>a</td></tr></table></main>3",
    json.dumps(
        {"cells": [{"cell_type": "markdown", "source": ["# T\n", "Words."]}, {"cell_type": "code", "source": "x"}]}
    )
    + "4",
)
_SOURCES = (
    "from .a import *\nimport b as c\n__all__ = ['f']\n\n@deprecated('g')\ndef f(a, *, b=1, **k):\n    if not a:\n"
    "        raise ValueError(f'bad {a}: %s' % b)\n\nclass A(B):\n    def __getattr__(self, n):\n        self.x = 1\n",
    "try:\n    from x import y\nexcept ImportError:\n    y = None\n"
    "_import_structure = {'m': ['N']}\ndel y\n__version__ = '1.0'\n",
    "[project]\nname = 'a'\ndependencies = ['b>=1; python_version<\"3\"']\n## [1.2.0] - 2024-01-01\n- Fixed `f` (#1)\n",
)


def threads() -> Target:
    from knowledge.threads.answers import find_answer
    from knowledge.threads.files import read_threads
    from knowledge.threads.thread import Thread

    path = Path(tempfile.mkdtemp(prefix="tracemedic-fuzz-")) / "export.json"

    def run(data: bytes) -> None:
        path.write_bytes(data)
        for item in read_threads(path, "https://a.example"):
            if isinstance(item, Thread):
                assert item.url and all(post.at.tzinfo for post in item.posts)
                find_answer(item)

    return run, map(json.dumps, _EXPORTS)


def quotations() -> Target:
    from datetime import UTC, datetime

    from bot.replies.quoted_text import block_quote
    from knowledge.threads.answers import find_answer
    from knowledge.threads.quoting import quote_post
    from knowledge.threads.thread import Thread, ThreadPost

    def run(data: bytes) -> None:
        texts = as_text(data).split("\f")[:6]
        posts = tuple(ThreadPost(f"p{at % 3}", datetime.fromtimestamp(at, UTC), text) for at, text in enumerate(texts))
        thread = Thread("https://a.example/t/1", "Fails", posts)
        find_answer(thread)
        quoted = block_quote(quote_post(posts[-1], thread), "en", 600)
        assert len(quoted) <= 600 and "@everyone" not in quoted

    return run, [f"Why does it fail?\f{_ANSWER} @everyone\fSame here\fThanks, that worked! Duplicate of #3"]


def docs() -> Target:
    from knowledge.docs.folder import read_docs
    from knowledge.docs.section import DocSection

    folder = Path(tempfile.mkdtemp(prefix="tracemedic-fuzz-"))

    def run(data: bytes) -> None:
        path = folder / f"page{_SUFFIXES[(data[-1] - ord('0')) % len(_SUFFIXES) if data else 0]}"
        path.write_bytes(data[:-1])
        for item in read_docs(path, "https://a.example/docs"):
            assert not isinstance(item, DocSection) or item.url.startswith("https://a.example/docs/")

    return run, _PAGES


def sources() -> Target:
    from knowledge.history.build import write_history
    from knowledge.history.notes import changelog_entries
    from knowledge.history.packaging_files import read_metadata, read_version
    from knowledge.history.release import Package, Release, Snapshot

    output = Path(tempfile.mkdtemp(prefix="tracemedic-fuzz-")) / "a.history"

    def run(data: bytes) -> None:
        text = as_text(data)
        read_metadata(lambda name: text)
        read_version(text)
        list(changelog_entries(text))
        output.unlink(missing_ok=True)
        snapshot = Snapshot(Release("1.0", folders={"a": ""}), {"a/__init__.py": "blob"}, lambda blob: data)
        write_history(output, Package("a", ("a",)), [snapshot], keep_source=True)

    return run, _SOURCES


TARGETS = (threads, quotations, docs, sources)
