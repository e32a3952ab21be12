import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.context import Context
from bot.reading.condense import MAX_CHARACTERS
from bot.reading.reader import MAX_TEXT_CHARACTERS, Reader, TextTooLong
from knowledge.frameworks import load_frameworks
from tests.damage import DAMAGE

read = Reader(load_frameworks()).read

CHAIN = """Traceback (most recent call last):
  File "/srv/env/lib/python3.10/site-packages/paddle/io/dataloader/worker.py", line 20, in __next__
    item = self.dataset[index]
  File "/srv/app/data.py", line 7, in __getitem__
    return pixels.shape
AttributeError: 'NoneType' object has no attribute 'shape'

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "/srv/app/train.py", line 31, in <module>
    for batch in loader:
SystemError: (Fatal) Blocking queue is killed because the data reader raises an exception."""


def test_the_root_is_the_error_behind_the_wrapper():
    report = read(CHAIN)
    assert [(error.kind, error.is_wrapper) for error in report.errors] == [
        ("AttributeError", False),
        ("SystemError", True),
    ]
    assert [(frame.package, frame.line) for frame in report.root.frames] == [("paddle", 20), (None, 7)]


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_leaves_the_root_and_its_frames(damage):
    report = read(DAMAGE[damage](CHAIN))
    assert (report.root.kind, report.framework) == ("AttributeError", "paddle")
    assert [frame.line for frame in report.root.frames] == [20, 7]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("F0102 10:11:12.131415 77 pool.cc:41] Check failed: size > 0", "glog"),
        ("Collecting acme\nERROR: Could not find a version that satisfies the requirement acme", "pip"),
        ("-- Detecting C compiler\nCMake Error at CMakeLists.txt:4 (find_package):\n  no such package", "cmake"),
        ("src/op.cc:3:10: fatal error: op.h: No such file or directory\nmake: *** [all] Error 2", "compiler"),
        ("launch returned CUDA_ERROR_LAUNCH_FAILED", "cuda"),
        ("loading\nSegmentation fault (core dumped)", "signal"),
        (
            "KeyError    Traceback (most recent call last)\nCell In[3], line 2\n----> 2 d['x']\n\nKeyError: 'x'",
            "KeyError",
        ),
    ],
)
def test_reads_each_tools_errors(text, kind):
    assert read(text).root.kind == kind


@pytest.mark.parametrize(
    "text",
    [
        "2023-01-02 03:04:05.678901: W tensorflow/a.cc:6] Could not load it; dlerror: nothing",
        "/srv/a.py:3: UserWarning: this is deprecated",
        'try:\n    run()\nexcept ValueError:\n    raise RuntimeError("CUDA error: none")',
        "Error:",
    ],
)
def test_warnings_code_and_headings_are_no_root(text):
    assert read(text).root is None


def test_a_warning_that_was_raised_is_an_error():
    report = read('Traceback (most recent call last):\n  File "a.py", line 1, in <module>\nUserWarning: skipped')
    assert report.root.kind == "UserWarning"


def test_tells_words_from_code_and_log():
    report = read("Why does this stop?\nimport paddle\nx = paddle.ones([2])\n[12:00:01] step 1\n" + CHAIN)
    assert report.prose == "Why does this stop?"
    assert report.code.startswith("import paddle\nx = paddle.ones([2])")


@pytest.mark.parametrize(
    ("text", "default", "language"),
    [
        (f"跑不通\n{CHAIN}", None, "zh"),
        (f"{CHAIN} 这是怎么回事", None, "zh"),
        ("Why do I get this on my new laptop?\nImportError: DLL load failed: 找不到指定的模块。", None, "en"),
        (CHAIN, None, "en"),
        (CHAIN, "zh", "zh"),
        (f"What is wrong with my loader?\n{CHAIN}", "zh", "en"),
    ],
)
def test_the_language_is_that_of_the_users_words(text, default, language):
    assert read(text, Context(language=default)).language == language


def test_finds_an_error_in_the_middle_of_megabytes_of_unlike_lines():
    noise = "".join(f"visited node {index:x}-{'abcdefg'[index % 7]}{index * 7919:x}\n" for index in range(40_000))
    report = read(noise + CHAIN + "\n" + noise)
    assert report.root.kind == "AttributeError"
    assert len(report.root.frames) == 2
    assert len(report.text) <= MAX_CHARACTERS


def test_refuses_text_over_the_limit():
    with pytest.raises(TextTooLong, match="10 MB"):
        read("x" * (MAX_TEXT_CHARACTERS + 1))


PIECES = [*CHAIN.split("\n"), "```", "\r", "\x1b[31m", "> ", "报错", "\ud800", "E0101 00:00:00.1 ", "\n", " ", "\\n"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=12), max_size=14).map("".join))
def test_every_error_stands_where_the_report_says(text):
    report = read(text)
    report.text.encode()
    for error in report.errors:
        assert report.text[error.offset :].startswith(error.text)


def test_a_line_of_quote_marks_takes_no_more_memory_than_other_text():
    text = "> " * 200_000
    tracemalloc.start()
    try:
        read(text)
        assert tracemalloc.get_traced_memory()[1] < 10 * len(text)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("mark", ["`", '"'])
def test_the_words_after_a_quoted_error_are_the_users(mark):
    report = read(f"It stops with {mark}ValueError: bad shape (1, 2){mark}. Which version works?")
    assert report.root.text == "ValueError: bad shape (1, 2)"
    assert report.prose.endswith("Which version works?")


def test_an_error_that_a_message_goes_on_to_quote_is_part_of_it():
    opening = "ValueError: The archive was not read.\nPlease tell us about it, and include the decoder error: \n\n"
    root = read(f"{opening}Unknown marker 7\n\nI have tried this twice on my own machine.").root
    assert root.detail.endswith("Unknown marker 7")
    assert not read("ValueError: The archive was not read.\nHere is what I have installed:\n\nloom 7").root.detail
