from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import func, select

from bot.context import Context
from bot.errors import UserError
from bot.learning import histories, repositories
from bot.learning.repositories import learn_repository
from bot.storage import sources
from bot.storage.history_tables import HistoryPartRow
from knowledge.history.repository import RepositoryOptions
from tests.repositories import Repo, traceback


@pytest.fixture(autouse=True)
def _prompt_and_in_many_parts(monkeypatch):
    monkeypatch.setattr(histories, "CHECK_SECONDS", 0)
    monkeypatch.setattr(repositories, "_PART_BYTES", 3000)


@pytest.fixture
def repo(tmp_path):
    repo = Repo(tmp_path)
    return repo.release(
        "1.0.0", {"core.py": "def fit():\n    return step()", "/pyproject.toml": repo.pyproject("torch")}
    )


@pytest.fixture
def learn_repo(stored_settings, database):
    return lambda repo, **more: learn_repository(stored_settings, database, str(repo.path), RepositoryOptions(), **more)


def dated(bot, repo, community=None):
    text = traceback(repo.frame("v1.0.0", "core.py", "step", "fit"), "OSError: the disk went away")
    releases = bot.diagnose(text, Context(community=community)).report.environment.releases
    return releases[repo.name].versions if releases else None


def test_a_running_bot_follows_learning_and_forgetting(bot, repo, learn_repo, database, stored_settings):
    def parts():
        return database.run(lambda session: session.scalar(select(func.count(HistoryPartRow.stamp.distinct()))))

    assert dated(bot, repo) is None
    learn_repo(repo)
    assert dated(bot, repo) == ("1.0.0",)
    assert bot.in_community(None).frameworks["acme"].built_on == ("pytorch",)

    assert learn_repo(repo.release("1.1.0")).build.new_releases == 1
    assert dated(bot, repo) == ("1.0.0", "1.1.0")
    [source] = database.run(sources.listed)
    assert (source.kind, source.entries, parts()) == ("repo", 2, 1)

    database.run(partial(sources.forget, source=source.id))
    assert (dated(bot, repo), parts()) == (None, 0)
    assert not list((stored_settings.data_dir / "histories").iterdir())


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("rubbish")])
def test_the_files_are_only_a_cache(bot, repo, learn_repo, stored_settings, damage):
    learn_repo(repo)
    for path in (stored_settings.data_dir / "histories").iterdir():
        damage(path)
    assert dated(bot, repo) == ("1.0.0",)


def test_a_communitys_own_repository_serves_it_alone_and_comes_first(bot, repo, learn_repo, tmp_path):
    learn_repo(repo, community=7)
    assert [dated(bot, repo, community) for community in (7, 8, None)] == [("1.0.0",), None, None]
    assert "acme" not in bot.in_community(8).frameworks
    learn_repo(Repo(tmp_path / "fork").release("5.0.0", {"core.py": "def fit():\n    return step()"}))
    assert [dated(bot, repo, community) for community in (7, 8)] == [("1.0.0",), ("5.0.0",)]


def test_a_learned_history_is_preferred_to_the_shipped_one(bot, learn_repo, tmp_path):
    numpy = Repo(tmp_path, "numpy").release("1.0.0", {"core.py": "def fit():\n    return step()"})
    learn_repo(numpy)
    assert dated(bot, numpy) == ("1.0.0",)


def test_a_failed_reading_leaves_the_earlier_one(bot, repo, learn_repo, monkeypatch):
    learn_repo(repo)
    monkeypatch.setattr(repositories, "MAX_HISTORY_BYTES", 100)
    with pytest.raises(UserError, match="--since"):
        learn_repo(repo.release("1.1.0"))
    assert dated(bot, repo) == ("1.0.0",)
