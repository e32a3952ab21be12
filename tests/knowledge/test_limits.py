"""Material past a stated limit is refused, and the rest kept, by a process that may use little memory."""

import json
import subprocess
import sys

import pytest

from knowledge.docs.folder import MAX_NOTEBOOK_BYTES, MAX_PAGE_BYTES
from knowledge.history.git import MAX_FILE_BYTES
from knowledge.threads.records import MAX_DOCUMENT_BYTES, MAX_LINE_CHARS
from tests.knowledge.threads.samples import plain_record
from tests.repositories import Repo

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the memory limit is Linux's")
MEMORY = 240_000_000
"""Less than the largest of the files below, so reading one whole fails."""
PAGE = "# Install\n\nLoom needs Python 3.10 or later, and runs on Linux with any recent driver.\n"
READERS = {
    "threads": "from knowledge.threads.files import read_threads\nitems = read_threads(path)",
    "docs": "from knowledge.docs.folder import read_docs\nitems = read_docs(path, 'https://a.example')",
    "repo": "from knowledge.history.history import History\n"
    "from knowledge.history.repository import RepositoryOptions, read_repository\n"
    "read_repository(path, path.with_suffix('.history'), RepositoryOptions())\n"
    "items = History(path.with_suffix('.history')).names.names('acme', 1)",
}


def read_with_little_memory(kind, path):
    limit = f"resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY}, {MEMORY}))"
    program = (
        f"import pathlib, resource, sys\n{limit}\npath = pathlib.Path(sys.argv[1])\n{READERS[kind]}\nprint(*items)"
    )
    done = subprocess.run([sys.executable, "-c", program, path], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout


def sparse(path, start, size):
    with path.open("wb") as file:
        file.write(start.encode())
        file.truncate(size)


def test_exports(tmp_path):
    sparse(tmp_path / "huge.json", "[\n", MAX_DOCUMENT_BYTES + 1)
    lines = [
        json.dumps(plain_record(1)),
        "x" * (MAX_LINE_CHARS + 1),
        '{"posts": ' + "[" * 200_000,
        json.dumps(plain_record(2)),
    ]
    (tmp_path / "lines.jsonl").write_text("\n".join(lines))
    printed = read_with_little_memory("threads", tmp_path)
    assert printed.count("Thread(") == 2
    for refusal in ("one JSON document of over 256 MB", "a line of over 16 million", "nested too deeply"):
        assert refusal in printed


def test_docs(tmp_path):
    (tmp_path / "install.md").write_text(PAGE)
    sparse(tmp_path / "huge.md", PAGE, 200 * MAX_PAGE_BYTES)
    sparse(tmp_path / "huge.ipynb", "{", 8 * MAX_NOTEBOOK_BYTES)
    (tmp_path / "deep.html").write_text("<blockquote>" * 50_000 + "x")
    (tmp_path / "deep.ipynb").write_text('{"cells": ' + "[" * 200_000)
    (tmp_path / "deep.rst").write_text("".join(f"{' ' * depth}x\n\n" for depth in range(1500)))
    (tmp_path / "deep.md").write_text("> " * 100_000 + "x")
    (tmp_path / "part.md").write_text("word " * (MAX_PAGE_BYTES // 6))
    (tmp_path / "many.md").write_text("```{include} part.md\n```\n" * 100)
    printed = read_with_little_memory("docs", tmp_path)
    assert "Loom needs Python" in printed
    assert (printed.count("over 2 MB"), printed.count("over 50 MB")) == (2, 1)
    assert printed.count("nested too deeply") >= 2


def test_a_repository(tmp_path):
    repo, outside = Repo(tmp_path), tmp_path / "outside.py"
    outside.write_text("def from_outside(): ...\n")
    (repo.path / "src/acme/linked.py").symlink_to(outside)
    files = {
        "__init__.py": "from .linked import *\nfrom .huge import *\ndef kept(): ...\n",
        "huge.py": b"def from_huge(): ...\n" + b"x = 1\n" * (MAX_FILE_BYTES // 5),
        "deep.py": "x = "
        + "(" * 100_000
        + ")" * 100_000
        + "\ny = "
        + "a." * 100_000
        + "b\nz = "
        + "1+" * 100_000
        + "1",
    }
    names = read_with_little_memory("repo", repo.release("1.0", files).path).split()
    assert "kept" in names
    assert not {"from_outside", "from_huge"} & set(names)
