import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from adapters.cli.main import app
from bot.errors import UserError
from tests.writeups import writeup_text

SIX = "ModuleNotFoundError: No module named 'torch._six'"


@pytest.fixture
def run(diagnoser, settings, monkeypatch):
    monkeypatch.setenv("TRACEMEDIC_DATA_DIR", str(settings.data_dir))
    monkeypatch.setenv("TRACEMEDIC_CACHE_DIR", str(settings.cache))
    return lambda *arguments, input=None: CliRunner().invoke(app, list(map(str, arguments)), input)


def test_jsonl_answers_each_line_before_the_next_is_sent(run):
    command = [Path(sys.executable).with_name("tracemedic"), "diagnose", "--jsonl", "-"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=os.environ | {"LC_ALL": "C"}, **pipes) as process:

        def ask(line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        first = ask(json.dumps({"id": 7, "text": f"导入报错\n{SIX}"}))
        assert list(first) == [
            "id",
            "verdict",
            "matches",
            "env",
            "releases",
            "changes",
            "related",
            "questions",
            "language",
            "reply",
        ]
        assert (first["id"], first["matches"][0]["id"], first["language"]) == (7, "pytorch-six-removed", "zh")
        assert len(first["matches"]) == 3
        assert "Line 2" in ask("not json")["error"]
        assert ask('{"id": "b", "text": "hello"}')["verdict"] == "chat"
    assert process.returncode == 1


def test_explains_a_utf16_log(run, tmp_path):
    (tmp_path / "log.txt").write_text(SIX, encoding="utf-16")
    output = run("diagnose", "--explain", tmp_path / "log.txt").stdout
    assert "**Fix**" in output
    assert "offered pytorch-six-removed" in output


def test_a_missing_file_is_named(run):
    error = run("diagnose", "absent.log").exception
    assert isinstance(error, UserError)
    assert "absent.log" in str(error)


def test_kb_lists_shows_and_searches(run):
    assert "tvm-relay-removed\tcause\t" in run("kb", "list", "--framework", "tvm").stdout
    assert "原因" in run("kb", "show", "tvm-relay-removed", "--language", "zh").stdout
    assert "tvm-relay-removed" in run("kb", "search", "where", "did", "relay", "go").stdout
    assert "Did you mean tvm-relay-removed" in str(run("kb", "show", "tvm-relay-remove").exception)


def test_an_operators_folder_is_linted_and_answers(run, tmp_path, monkeypatch):
    (tmp_path / "acme-broken.md").write_text(writeup_text(messages=["the widget is broken"]), encoding="utf-8")
    (tmp_path / "bad.md").write_text(writeup_text("bad", colour="red"), encoding="utf-8")
    linted = run("kb", "lint", tmp_path)
    assert linted.exit_code == 1
    assert linted.stdout.splitlines()[0] == f"{tmp_path / 'bad.md'}:11: unknown field colour"
    monkeypatch.setenv("TRACEMEDIC_WRITEUP_DIRS", str(tmp_path))
    answer = json.loads(run("diagnose", "--json", input="OSError: the widget is broken").stdout)
    assert (answer["verdict"], answer["matches"][0]["id"]) == ("known", "acme-broken")


def test_lint_warns_of_unsafe_advice_in_an_operators_writeup_and_passes(run, tmp_path):
    text = writeup_text(messages=["the widget is broken"], fix="Pass `trust_remote_code=True`.")
    (tmp_path / "acme-broken.md").write_text(text, encoding="utf-8")
    linted = run("kb", "lint", tmp_path)
    assert linted.exit_code == 0
    assert "warning: the en card advises trust_remote_code=True" in linted.stderr


def test_eval_counts_right_wrong_and_missed(run, tmp_path):
    rows = [
        {"text": SIX, "cause": "pytorch-six-removed"},
        {"id": "odd", "text": SIX, "cause": None},
        {"text": "RuntimeError: never seen before", "cause": "pytorch-cuda-oom"},
        {"text": "good evening", "chat": True},
    ]
    (tmp_path / "reports.jsonl").write_text("\n".join(map(json.dumps, rows)))
    result = run("eval", tmp_path / "reports.jsonl")
    figures = json.loads(result.stdout)
    assert (figures["precision"], figures["recall"], figures["silent"]) == (0.5, 0.5, 1.0)
    assert [line.split(":")[0] for line in result.stderr.splitlines()] == ["wrong odd", "missed line 3"]
