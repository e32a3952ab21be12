import argparse
import ast
import asyncio.tasks
import dataclasses
import inspect

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.history.chunks import split_source
from knowledge.history.files import read_file
from knowledge.history.hashes import line_hash, scope_hash
from knowledge.history.lines import FileLines, pack_lines
from knowledge.history.release import read_mask, write_mask

PIECES = [
    "def f():",
    "class A:",
    "    def g(self):",
    "  def h():",
    "@d",
    "    @d",
    '"""',
    "        x = (",
    ")",
    "if a:",
    "",
]
SOURCES = st.lists(st.sampled_from([*PIECES, "    raise E('a b c')", "\f", "\0", "é"]), max_size=25).map("\n".join)
SOURCE = 'import os\n\nclass A:\n    """Text.\n\ndef fake():\n    """\n    def run(self):\n        return os.getcwd()\n'


def lines_of(*sources):
    file = read_file("acme/core.py", [(source, 1 << number) for number, source in enumerate(sources)], True)
    return FileLines(pack_lines(file.versions)), file


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(SOURCES, min_size=1, max_size=3))
def test_any_text_keeps_its_line_numbers_and_survives_packing(sources):
    encoded = [source.encode() for source in sources]
    lines, file = lines_of(*encoded)
    assert dict(lines.versions()) == file.versions
    for number, source in enumerate(encoded):
        assert b"\n".join(chunk.text for chunk in split_source(source)) == source
        for line, text in enumerate(source.split(b"\n"), 1):
            [place] = [place for place in lines.at(line) if place.releases >> number & 1]
            assert (place.head, place.whole) in (line_hash(text), (0, 0))


@settings(derandomize=True)
@given(st.integers(1, 2**300))
def test_masks_survive_writing(mask):
    assert read_mask(write_mask(mask)) == mask


@pytest.mark.parametrize("module", [argparse, dataclasses, asyncio.tasks])
def test_each_return_lies_in_the_function_that_the_whole_tree_says(module):
    source = inspect.getsource(module)
    lines, file = lines_of(source.encode())
    expected = {}
    for function in ast.walk(ast.parse(source)):
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
            expected |= {node.lineno: function.name for node in ast.walk(function) if isinstance(node, ast.Return)}
    assert not file.unparsed and len(expected) > 20
    assert {line: lines.at(line)[0].scope for line in expected} == {n: scope_hash(f) for n, f in expected.items()}


@pytest.mark.parametrize(
    "saved",
    [
        SOURCE.replace("\n", "\r\n").encode(),
        SOURCE.encode("utf-8-sig"),
        SOURCE.replace("Text", "Café").encode("latin-1"),
        SOURCE.replace("    ", "\t").encode(),
        SOURCE.replace("    ", "  ").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    lines, file = lines_of(saved)
    assert lines.at(9)[0][1:4] == (*line_hash(b"return os.getcwd()"), scope_hash("run"))
    assert set(file.rows["class:acme.core:A"]) == {".", "run()"}
    assert "defined:fake" not in file.rows


def test_syntax_of_older_and_newer_pythons_is_read():
    _, file = lines_of(b"def old(async=False):\n    print 'x'\n\ndef new[T](value: T): ...\n")
    assert not file.unparsed
    assert {"defined:old", "defined:new"} <= file.rows.keys()
