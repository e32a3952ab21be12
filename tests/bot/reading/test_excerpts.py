import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.reading.excerpts import MAX_EXCERPTS, read_excerpts

PIECES = [
    'File "a/b.py", line 3',
    ", in f",
    "a.py:4",
    " in g()",
    "--> 4 x",
    "❱ 4 │ y",
    " │",
    "\n",
    "E  ",
    " ",
    ":",
    "٣",
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('File "C:\\env\\acme_init_.py", line 5, in\nimport x', ("C:/env/acme/__init__.py", 5, "", "import x")),
        ('File "/a/**init**.py", line 5, in from .b import (', ("/a/__init__.py", 5, "", "from .b import (")),
        ('File "/a/b.py", line 5 in run\nFile "/a/c.so"', ("/a/b.py", 5, "run", "")),
        ('File "/a/b.py", line 5, in run\nValueError: no', ("/a/b.py", 5, "run", "")),
        (
            "File ~/a/b.py:9, in wrap.<locals>.inner(x)\n<a href='f'>8</a> y\n--> [9](file:///b) z(x)",
            ("~/a/b.py", 9, "inner", "z(x)"),
        ),
    ],
)
def test_damaged_headings(text, expected):
    [excerpt] = read_excerpts(text)
    assert (excerpt.path, excerpt.line, excerpt.function, excerpt.source) == expected


@pytest.mark.parametrize(
    "text", ["I ran train.py in Docker", "/a/b.py:7: UserWarning: slow\n  warn(", "step 1 -> 2 done"]
)
def test_mentions_of_files_are_no_frames(text):
    assert not [excerpt for excerpt in read_excerpts(text) if excerpt.path]


def test_of_endless_recursion_the_last_frames_are_kept():
    excerpts = read_excerpts("".join(f'File "a.py", line {line}, in f\n  f()\n' for line in range(1, 1001)))
    assert (len(excerpts), excerpts[-1].line) == (MAX_EXCERPTS, 1000)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_gives_frames_in_order(text):
    excerpts = read_excerpts(text)
    assert all(excerpt.line > 0 and "\n" not in excerpt.source for excerpt in excerpts)
    assert [excerpt.offset for excerpt in excerpts] == sorted(excerpt.offset for excerpt in excerpts)
