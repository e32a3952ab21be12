import pytest
from typer.testing import CliRunner

from adapters.cli.learn import app
from bot.errors import UserError
from tests.repositories import Repo


@pytest.fixture
def run(settings, monkeypatch):
    monkeypatch.setenv("TRACEMEDIC_DATA_DIR", str(settings.data_dir))
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


def test_a_url_is_cloned_updated_listed_and_forgotten(run, settings, tmp_path):
    repo = Repo(tmp_path).release("1.0.0").release("1.1.0", {"core.py": "x = 1"})
    url = repo.path.as_uri()
    assert f"Learned acme (import acme) from {url}: 2 releases (1.0.0 to 1.1.0)." in run("repo", url)
    repo.release("1.2.0", {"core.py": "x = 2"})
    assert "Read 1 new, with 2 file versions; 2 unchanged." in run("repo", url)
    assert run("list").splitlines()[1].split()[1:3] == ["repo", "3"]
    run("forget", url)
    assert not [*settings.data_dir.glob("clones/*"), *settings.data_dir.glob("histories/*")]


def test_old_releases_can_be_left_out(run, tmp_path):
    repo = Repo(tmp_path).release("1.0.0").release("1.1.0").release("1.2.0")
    assert "2 releases (1.1.0 to 1.2.0)" in run("repo", repo.path, "--since", "1.1")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--since", "latest"], "--since takes a version"),
        (["--name", "a; rm"], "--name takes"),
        (["--package", "../x"], "--package takes"),
        (["--url", "javascript:x"], "--url takes"),
        (["--community", "9"], "no community"),
        ([], "not a git repository"),
    ],
)
def test_mistakes_are_named_and_nothing_is_listed(run, tmp_path, arguments, reason):
    with pytest.raises(UserError, match=reason):
        run("repo", tmp_path, *arguments)
    assert "Nothing has been learned" in run("list")


def test_a_url_that_cannot_be_cloned_leaves_nothing(run, settings, tmp_path):
    with pytest.raises(UserError, match="git failed"):
        run("repo", (tmp_path / "missing").as_uri())
    assert not list(settings.data_dir.glob("clones/*"))
