import pytest

from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.writeups.index import WriteupIndex
from bot.triage.casefile import bug_report
from knowledge.projects import Declared, with_projects
from tests.bot.community import ANN, MOD, labels, words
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
