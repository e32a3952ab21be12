from functools import partial

import pytest

from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.writeups.index import WriteupIndex
from bot.learning import histories
from bot.learning.repositories import learn_repository
from bot.triage.casefile import bug_report
from knowledge.history.repository import RepositoryOptions
from knowledge.projects import Declared, with_projects
from tests.bot.community import ANN, GROUP, MOD, labels, words
from tests.repositories import Repo
from tests.writeups import writeup

ERROR = "training stops, please help\nRuntimeError: zorblax ledger refused shard 3"
OUTPUT = "tuner 0.9.1\ntorch 2.4.0 python 3.11.7 Linux-6.1-x86_64 cuda None cudnn None gpu False"


@pytest.fixture(scope="module")
def diagnoser(diagnoser):
    frameworks = with_projects(diagnoser.frameworks, [Declared("tuner", ("tuner",), ("torch",), title="Tuner")])
    return Diagnoser(WriteupIndex([writeup()], diagnoser.encoder), diagnoser.encoder, frameworks)


async def test_env_asks_for_the_projects_version_and_saves_it(community):
    await community.command(MOD, "channel", framework="pytorch")
    assert "v('tuner')" in words((await community.command(ANN, "env")).reply)
    saved = await community.command(ANN, "env", output=OUTPUT)
    assert "Project version `0.9.1` · Framework `pytorch` · Version `2.4.0`" in words(saved.reply)
    await community.say(ANN, ERROR)
    case = await community.case()
    assert (case.diagnosis.environment["project_version"], case.questions.asked) == ("0.9.1", ())


async def test_a_report_about_the_project_is_asked_for_its_version_first(community):
    await community.say(ANN, ERROR.replace("zorblax", "Tuner: zorblax"))
    assert (await community.case()).questions.asked == ("packages.tuner", "framework_version", "python")
    await community.say(ANN, "1. 0.9.1\n2. 2.4.0")
    drafted = await community.service.review(await community.moderator(), lambda moderation: bug_report(moderation, 1))
    assert "### Tuner version\n`0.9.1`\n\n### PyTorch version\n`2.4.0`" in drafted


async def test_every_framework_has_a_button_after_the_project(community):
    await community.say(ANN, ERROR)
    offered = labels(community.last())
    assert offered[:3] == ["Tuner", "PyTorch", "TensorFlow"]
    assert {framework.name for framework in community.diagnoser.frameworks.values()} <= set(offered)
    await community.press(ANN, community.last(), "Tuner")
    case = await community.case()
    assert (case.framework, case.questions.asked[0]) == ("pytorch", "packages.tuner")


async def test_a_learned_project_reaches_the_running_bot_where_it_was_learned(community, tmp_path, monkeypatch):
    monkeypatch.setattr(histories, "CHECK_SECONDS", 0)
    await community.say(ANN, "hello")
    await community.command(MOD, "channel", mode="help")
    repo = Repo(tmp_path)
    repo.release("1.0.0", {"core.py": "", "/pyproject.toml": repo.pyproject("peft")})
    learn = partial(learn_repository, community.settings, community.service.database, str(repo.path))
    learn(RepositoryOptions(), (await community.moderator()).community)

    assert "acme" not in labels((await community.command(ANN, "env", GROUP)).reply)
    picker = await community.command(ANN, "env")
    assert "v('acme')" in words((await community.press(ANN, picker.reply, "acme")).reply)
    await community.say(ANN, ERROR.replace("zorblax", "acme: zorblax"))
    assert (await community.case()).questions.asked[:2] == ("packages.acme", "framework_version")

    learn(RepositoryOptions())
    await community.restart()
    (env,) = [command for command in community.service.commands if command.name == "env"]
    assert env.parse("acme") == {"framework": "acme"}
