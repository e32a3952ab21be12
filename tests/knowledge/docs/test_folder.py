import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from knowledge.docs import folder as docs_folder
from knowledge.docs.anchors import AnchorStyle
from knowledge.docs.folder import read_docs
from knowledge.docs.section import DocSection
from knowledge.skipped import Skipped

BASE = "https://loom.example/docs/"


@pytest.fixture
def read(tmp_path):
    """Writes the pages, and returns the sections as (address, headings, text), then the skipped."""

    def run(pages, *options, encoding="utf-8"):
        for name, text in pages.items():
            (path := tmp_path / "a" / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode(encoding))
        items = list(read_docs(tmp_path / "a" / "docs", BASE, *options))
        run.sections = [item for item in items if isinstance(item, DocSection)]
        rows = [(item.url.removeprefix(BASE), " > ".join(item.headings), item.text) for item in run.sections]
        return rows, [item for item in items if isinstance(item, Skipped)]

    return run


GUIDE = """---
title: "Ignored: the heading wins"
---
[![build](b.svg)](https://ci.example)
# 安装 Loom

Start [here](../intro.md#why) or at the [site][home].

## On `Linux`
```sh
# not a heading
make
```
<!--
## Hidden
-->
### From source {#build}
Run cmake.
<small>A picture's caption</small>

On Linux
--------
Again.

[home]: https://loom.example
"""


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "  \r\n"), ("utf-16", "\r\n")])
def test_markdown(read, encoding, newline):
    rows, _ = read({"guide/set up.MD": GUIDE.replace("\n", newline)}, encoding=encoding)
    assert rows == [
        ("guide/set%20up", "", "Start [here](../intro.md#why) or at the [site](https://loom.example)."),
        ("guide/set%20up#on-linux", "On Linux", "```sh\n# not a heading\nmake\n```"),
        ("guide/set%20up#build", "On Linux > From source", "Run cmake."),
        ("guide/set%20up#on-linux-1", "On Linux", "Again."),
    ]
    assert read.sections[0].page_title == "安装 Loom"
    assert set(read.sections[0].links) == {"https://loom.example", f"{BASE}intro#why"}


@pytest.mark.parametrize(
    ("extension", "addresses"),
    [
        ("", ["index", "gpu/v1.2"]),
        (".html", ["index.html", "gpu/v1.2.html"]),
        ("/", ["", "gpu/v1.2/"]),
        ("keep", ["index.md", "gpu/v1.2.md"]),
    ],
)
def test_a_pages_address(read, extension, addresses):
    assert [row[0] for row in read({"index.md": "Text.", "gpu/v1.2.md": "Text."}, None, extension)[0]] == addresses


def test_docusaurus_mdx(read):
    page = (
        "---\ntitle: GPUs\nid: cards\n---\nimport Tabs from '@theme/Tabs';\n\n## Pick one {/* #pick */}\n"
        '<Tabs>\n<TabItem value="a" label="Linux">\nSet <path> to `<div>`.\n</TabItem>\n</Tabs>\n\n'
        ":::tip\nUse one.\n:::\n"
    )
    rows, _ = read({"02-train/01-gpu.mdx": page}, AnchorStyle.DOCUSAURUS)
    assert rows == [("train/cards#pick", "Pick one", "Linux:\nSet <path> to `<div>`.\n\nUse one.")]


def test_myst_labels_directives_and_includes(read):
    index = "# Loom\n```{toctree}\n:hidden:\na\n```\n(My_Label)=\n## 安装\n````{note}\nSee {ref}`this <x>`.\n````\n"
    rows, _ = read({"index.md": index + "```{include} parts/b.md\n```\n", "parts/b.md": "## 卸载\nRemove it."})
    assert rows == [("index#my-label", "安装", "See this."), ("index#id2", "卸载", "Remove it.")]


REST = """\
安装
====

.. toctree::
   :maxdepth: 2

   other

.. _from-source:

从源码
------

Call :py:func:`~loom.build` with ``jobs=4``.

.. code-block:: bash
   :linenos:

   make -j4

.. note:: It takes *long*.

常见问题
--------

.. include:: /../../secret.rst

.. csv-table::
   :file: ../../secret.rst

Ask us.
"""


def test_rest(read, tmp_path):
    (tmp_path / "secret.rst").write_text("hunter2")
    rows, _ = read({"install.rst": REST})
    assert rows == [
        ("install#from-source", "从源码", "Call `loom.build` with `jobs=4`.\n\n```\nmake -j4\n```\n\nIt takes *long*."),
        ("install#id3", "常见问题", "Ask us."),
    ]


HTML = """<html><head><title>Loom docs</title><script>var a;</script></head><body>
<nav><h2>Menu</h2><a href="a.html">A</a></nav><main><h1>Training</h1>
<section id="resume"><h2>Resuming<a class="headerlink" href="#resume">¶</a></h2><p>Pass <code>--resume</code>.
<h3>No anchor</h3><pre>a &lt; b</pre></section>
<dl><dt id="loom.fit">loom.fit(x)</dt><dd>Fits.</dd></dl></main><footer>© Acme</footer></body></html>"""


def test_html(read):
    assert read({"train.html": HTML}, None, "keep")[0] == [
        ("train.html#resume", "Resuming", "Pass `--resume`."),
        ("train.html#resume", "Resuming > No anchor", "```\na < b\n```"),
        ("train.html#loom.fit", "Resuming > No anchor > loom.fit(x)", "Fits."),
    ]


def test_a_notebook(read):
    cells = [
        {"cell_type": "markdown", "source": ["# Tour\n", "## Load Data\n", "Like so:"]},
        {"cell_type": "code", "source": "# a comment\nload()", "outputs": [{"text": "noise"}]},
    ]
    rows, (skipped,) = read({"tour.ipynb": json.dumps({"cells": cells}), "cut.ipynb": '{"cells": ['})
    assert rows == [("tour#Load-Data", "Load Data", "Like so:\n\n```\n# a comment\nload()\n```")]
    assert skipped.where.endswith("cut.ipynb") and "not a notebook" in skipped.detail


@pytest.mark.parametrize(
    "entry",
    [
        "**{}**\n\n{}\n",
        "Q: {}\n\n{}\n",
        "- {}\n\n  {}\n",
        "1. **{}**\n   {}\n",
        "<details>\n<summary><b>{}</b></summary>\n\n{}\n</details>\n",
        '??? question "{}"\n\n    {}\n',
    ],
)
def test_each_question_of_an_faq_is_a_section(read, entry):
    pairs = [("Why is the loss NaN?", "Use bf16."), ("显存不足怎么办？", "减小 batch。")]
    rows, _ = read({"faq.md": "# FAQ\n## Training\n" + "\n".join(entry.format(*pair) for pair in pairs)})
    assert rows == [("faq#training", f"Training > {question}", answer) for question, answer in pairs]


def test_steps_and_the_parts_of_one_problem_stay_together(read):
    page = "# FAQ\n## Import fails\n### Cause\nAn old build.\n"
    page += "### Solution\n1. Check the error\n\n   Read it.\n2. Rebuild\n"
    ((address, _, text),) = read({"faq.md": page})[0]
    assert address == "faq#import-fails" and "An old build." in text and "2. Rebuild" in text


def test_licences_citations_and_navigation_are_not_answers(read):
    page = (
        "# Loom\n## Table of Contents\n- [a](#a)\n## License server errors\nRestart it.\n## 📝 Citation\nCite us.\n"
        "### Our paper\nIt.\n## 致谢\n谢谢。\n## More\n- [Training guide](train.md)\n- [Export guide](export.md)\n"
    )
    rows, skipped = read({"README.md": page, "LICENSE.md": "MIT", "_sidebar.md": "Home", "node_modules/a.md": "Text."})
    assert [row[1] for row in rows] == ["License server errors"]
    assert len(skipped) == 7 and not any(item.is_error for item in skipped)


def test_nothing_outside_the_folder_is_read(read, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside" / "secret.md").write_text("hunter2")
    (folder := tmp_path / "a" / "docs").mkdir(parents=True)
    (folder / "linked").symlink_to(tmp_path / "outside")
    (folder / "linked.md").symlink_to(tmp_path / "outside" / "secret.md")
    (folder / "loop").symlink_to(folder)
    rows, skipped = read({"a.md": "Text.\n```{include} ../../outside/secret.md\n```\n```{include} linked.md\n```"})
    assert rows == [("a", "", "Text.")] and len(skipped) == 2


def test_a_page_past_a_limit_costs_only_itself(read, monkeypatch):
    monkeypatch.setattr(docs_folder, "MAX_PAGE_BYTES", 20_000)
    deep = "".join(f"{' ' * depth}a\n\n" for depth in range(190))
    rows, skipped = read({"big.md": "a " * 20_000, "deep.rst": deep, "good.md": "Text."})
    assert rows == [("good", "", "Text.")] and "over" in skipped[0].detail and "nested" in skipped[1].reason


PIECES = [
    "# ",
    "## A",
    "\n",
    "\n\n",
    "```",
    "{note}",
    "{#x}",
    "<h2>",
    "</h2>",
    "<!--",
    "**Why?**",
    "Q: ",
    "- ",
    "中",
    "=====",
]
PIECES += [".. x:: ", ":a:`b`", "   ", "[a](//[)", "<summary>", "</summary>", "---", "(a)=", "|a|", "a_", "<dt>"]


@settings(max_examples=200, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_page_gives_distinct_sections_under_its_own_address(read, text):
    rows, _ = read({"a.md": text, "b.rst": text, "c.html": text})
    assert len({row[:2] for row in rows}) == len(rows)
    assert all(address.partition("#")[0] in "abc" and " " not in address and body for address, _, body in rows)
