import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.importers.drafts import make_draft
from knowledge.importers.entry import Entry
from knowledge.importers.pages import split_page
from knowledge.parser import parse_writeup

NOTES = """1 KeyError: 'fc.weight'

权重文件里的名字多了前缀。
应该先去掉前缀：

  1. state = strip(state)
  2. net.load(state)

2 第二轮训练时出现卡顿

暂时没有找到原因

2 保存后的模型无法读取

原因是：磁盘写满了。"""
HOW_TOS = """Using the profiler

The profiler has a few options.

List the layers

Each layer is printed with its shape. Run:

prof <model> --layers

Time one run

This repeats the run and prints the mean.

# warm up first
prof <model> --time"""
REST = """===
FAQ
===

Why is it slow?
---------------
Because ``cache`` is off. Turn it on::

    # in your script
    cache = True

.. _other:

Why is it big?
--------------
See `the guide <https://example.org/size>`_.
"""
BULLETS = '# FAQ\n\n## Set-up\n\n- "bad magic number"\n\n  1. Download it.\n  2. Retry.\n\n- It hangs\n\n  Wait.\n'
LABELLED = """# FAQ
## It crashes
### Cause
Old driver.
### Solution
Update.
```sh
# not a title
```
## Logs
See /var."""
TABLE = '<table><tr><td><a href="https://example.org/1">1</a></td><td><pre>OSError: no &lt;gpu&gt;</pre></td></tr>'


def drafts(text, suffix):
    return [parse_writeup(make_draft(entry, ["any"]).text) for entry in split_page(text, suffix).entries]


@pytest.mark.parametrize(
    ("text", "suffix", "titles"),
    [
        (NOTES, ".txt", ["KeyError: 'fc.weight'", "第二轮训练时出现卡顿", "保存后的模型无法读取"]),
        (HOW_TOS, ".txt", ["List the layers", "Time one run"]),
        (REST, ".rst", ["Why is it slow?", "Why is it big?"]),
        (BULLETS, ".md", ['"bad magic number"', "It hangs"]),
        (LABELLED, ".md", ["It crashes", "Logs"]),
        (TABLE, ".md", ["OSError: no <gpu>"]),
        ("1\xa0\x1b[31mIt fails\x1b[0m\n\nWait.\n\n2\xa0It hangs\n\nStop.", ".txt", ["It fails", "It hangs"]),
        ("Q: Is it free?\nA: Yes.\nQ: Is it fast?\nA: No.", ".txt", ["Is it free?", "Is it fast?"]),
        (
            "# 常见问题\n### 问题：装不上？\n+ 答复：换源。\n---\n#### 问题：太慢？\n+ 答复：等。",
            ".md",
            ["装不上？", "太慢？"],
        ),
        ("1. It fails\n\nDo this:\n\n1. Stop\n\n2. Start\n\n2. It hangs\n\nWait.", ".txt", ["It fails", "It hangs"]),
    ],
)
def test_pages_split_into_their_entries(text, suffix, titles):
    assert [entry.title for entry in split_page(text, suffix).entries] == titles
    assert all(one.draft for one in drafts(text, suffix))


QUESTIONS = {"Why is the first epoch slow?": "The cache is filled.", "如何恢复训练？": "加上 `--resume`。"}


@pytest.mark.parametrize("above", ["", "# FAQ\n\nAsk in the forum too.\n\n", "# Loom\n\n## Training\n\n"])
@pytest.mark.parametrize(
    ("header", "entry"),
    [
        ("", "**{q}**\n\n{a}\n\n"),
        ("", "__{q}__\n{a}\n\n"),
        ("", "<b>{q}</b><br>\n{a}\n\n"),
        ("", "- **{q}** {a}\n"),
        ("", "1. **{q}**\n\n   {a}\n\n"),
        ("", "**Q: {q}**  \n{a}\n\n"),
        ("", "__Q:__ {q}\n\n__A:__ {a}\n\n"),
        ("", "**Basics**\n\n**{q}**\n\n{a}\n\n"),
        ("", "<details>\n<summary>\n{q}\n</summary>\n<br/>\n\n{a}\n</details>\n\nBack to the top.\n\n"),
        ("", "<details open><summary><b>Q: {q}</b></summary>{a}</details>"),
        ("", "<details>\n  <summary><h3>{q}</h3></summary>\n  <p>{a}</p>\n</details>\n"),
        ("", '??? question "{q}"\n\n    {a}\n\n'),
        ("| Question | Answer |\n|---|---|\n", "| {q} | {a} |\n"),
        ("序号 | **问题** | 解答\n:-|:-:|-\n", "1 | {q} | {a}\n"),
        ("| | |\n|---|---|\n", "| **{q}** | {a} |\n| | |\n"),
        ("<table>\n<tr><th>Question</th><th>Answer</th></tr>\n", "<tr><td>{q}</td>\n<td>{a}</td></tr>\n"),
    ],
)
def test_each_way_to_mark_questions_gives_the_same_drafts(above, header, entry):
    page = above + header + "".join(entry.format(q=question, a=answer) for question, answer in QUESTIONS.items())
    cards = [card for draft in drafts(page, ".md") for card in draft.cards.values()]
    assert {card.title: card.cause + "".join(fix.text for fix in card.fixes) for card in cards} == QUESTIONS


@pytest.mark.parametrize(
    "question",
    [
        "## {}\n\n{}\n\n",
        "## Q: {}\n\n{}\n\n",
        "<details><summary>{}</summary>\n\n{}\n\n</details>\n\n",
    ],
)
@pytest.mark.parametrize(
    "answer",
    [
        "### With pip\n\nOne.\n\n#### If that fails\n\nTwo.\n\n### With conda\n\nThree.",
        "### Why does this happen?\n\nOne.\n\n### How to fix it\n\nTwo. Three.",
        "One.\n\n**Clear the cache**\n\nTwo.\n\n<details><summary>Error log</summary>\n\nThree.\n</details>",
        "One.\n\n| Cause | Fix |\n|---|---|\n| Two. | Three. |",
    ],
)
def test_an_answer_keeps_its_parts(question, answer):
    titles = ["Why does the build stop?", "Installing on a cluster", "The import fails"]
    entries = split_page("".join(question.format(title, answer) for title in titles), ".md").entries
    assert [entry.title for entry in entries] == titles
    assert all(word in entry.answer for entry in entries for word in ("One", "Two", "Three"))


def test_one_page_mixes_the_ways_and_names_what_it_leaves_out():
    page = """# FAQ
## Contents
- [Set-up](#set-up)
## Installation fails
### pip cannot find it
Upgrade pip.
### The build hangs
Use fewer jobs.
## Training
**Why is it slow?**
Turn the cache on.

**On Windows**
Use no workers.
<details><summary>Can I resume?</summary>Yes.</details>

**Is there a paper?**

| Error | Cause | Solution |
|---|---|---|
| `OSError: a \\| b` | The disk is full. | Free space.<br>Run it again. |
| | | Or move the cache. |

| Option | Default |
|---|---|
| jobs | 4 |
"""
    material = split_page(page.partition("| Option")[0], ".md")
    titles = ["pip cannot find it", "The build hangs", "Why is it slow?", "Can I resume?", "`OSError: a | b`"]
    assert [entry.title for entry in material.entries] == titles
    assert material.left_out == ("Contents", "Is there a paper?") and "Use no workers." in material.entries[2].answer
    card = drafts(page, ".md")[-1].cards["en"]
    assert card.cause == "The disk is full."
    assert card.fixes[0].text.split() == ["Free", "space.", "Run", "it", "again.", "Or", "move", "the", "cache."]
    assert "| jobs | 4 |" in split_page(page, ".md").entries[-2].answer


def test_notes_are_sorted_into_cause_and_fix_and_an_unknown_cause_is_said():
    first, second, third = drafts(NOTES, ".txt")
    assert first.cards["zh"].cause == "权重文件里的名字多了前缀。"
    assert "```\n1. state = strip(state)" in first.cards["zh"].fixes[0].text
    assert (len(first.hints), first.messages) == (1, ())
    assert second.cards["zh"].cause.startswith("目前还没有找到原因。")
    assert third.cards["zh"].cause == "磁盘写满了。"


def test_how_tos_keep_their_commands_and_the_introduction_is_reported():
    _, timing = drafts(HOW_TOS, ".txt")
    assert timing.kind == "how-to"
    assert timing.cards["en"].fixes[0].text == "```\n# warm up first\nprof <model> --time\n```"
    assert split_page(HOW_TOS, ".txt").left_out == ("Using the profiler",)


def test_a_title_loses_its_markup_and_keeps_its_names():
    title = "__Build error:__ **no** `__init__` or __call__ on [Colab](https://example.org/a)"
    assert make_draft(Entry(title, "Wait."), ["any"]).title == "Build error: no `__init__` or __call__ on Colab"


def test_rest_becomes_markdown():
    slow, big = split_page(REST, ".rst").entries
    assert slow.answer == "Because `cache` is off. Turn it on:\n\n```\n# in your script\ncache = True\n```"
    assert big.answer == "See [the guide](https://example.org/size)."


def test_labelled_parts_go_to_their_sections():
    card = drafts(LABELLED, ".md")[0].cards["en"]
    assert (card.cause, card.fixes[0].text) == ("Old driver.", "Update.\n```sh\n# not a title\n```")


PIECES = [
    "# ",
    "## Fix",
    "```",
    "~~~",
    "---",
    "\n",
    "\n\n",
    "1. ",
    "- ",
    "Q: ",
    "原因：",
    "OSError: (a|b) ",
    "{{x}}",
    "::",
    "**",
    "?",
    "<details>",
    "</details>",
    "<summary>",
    "</summary>",
    "<table><tr><td>",
    "| Q | A |\n|-|-|\n",
    "  ",
]
PAGES = st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=30).map("".join)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(PAGES, PAGES, st.sampled_from([".md", ".rst", ".txt"]))
def test_any_text_gives_drafts_that_load(text, other, suffix):
    for entry in [*split_page(text, suffix).entries, Entry(other, text, other)]:
        assert parse_writeup(make_draft(entry, ["any"]).text).draft
