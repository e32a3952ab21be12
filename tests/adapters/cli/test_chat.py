import pytest
import typer
from typer.testing import CliRunner

from adapters.cli import chat
from tests.bot.community import KNOWN, unknown_error


@pytest.fixture
def talk(diagnoser, settings, monkeypatch):
    monkeypatch.setattr(chat, "open_with_learned", lambda _: (diagnoser, None))
    monkeypatch.setenv("TRACEMEDIC_DATA_DIR", str(settings.data_dir))
    app = typer.Typer()
    app.command()(chat.chat_command)

    def run(text, language="en"):
        result = CliRunner().invoke(app, ["--language", language], input=text, catch_exceptions=False)
        assert result.exit_code == 0
        return result.output

    return run


def test_a_question_an_answer_the_diagnosis_and_solved(talk, settings):
    output = talk(f"{unknown_error()}\n.\n3.10\n.\n{KNOWN}\n/1\n")
    assert output.count("Which version of Python") == 1
    assert output.index("don't know this one") < output.index("torch._six") < output.index("Marked as solved")
    assert not settings.data_dir.exists()


def test_a_file_and_commands_in_chinese(talk, tmp_path):
    (tmp_path / "my log.txt").write_text(f"导入就报错\n{KNOWN.splitlines()[1]}", "utf-16")
    output = talk(f"/file {tmp_path}/my log.txt\n/模板 megengine\n/file nowhere\n/9\n", "zh")
    assert all(part in output for part in ("解决方法", "MegEngine 版本", "找不到文件", "/9 不是"))
