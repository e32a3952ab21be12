import pytest

from bot.context import Context
from bot.diagnosis.diagnoser import Projects
from bot.diagnosis.result import Verdict
from bot.reading.reader import Reader
from bot.replies.contract import as_json
from knowledge.projects import Declared, with_projects
from tests.writeups import knowing_only, writeup

PACKAGES = [Declared("tuner", ("tuner",), ("peft",)), Declared("plotter", ("plotter",), ("flask",))]
BROKEN = 'File "/x/site-packages/tuner/run.py", line 3, in main\nRuntimeError: the widget is broken'


@pytest.fixture(scope="module")
def registered(diagnoser):
    frameworks = with_projects(diagnoser.frameworks, PACKAGES)
    projects = Projects(diagnoser.histories, frameworks, Reader(frameworks))
    return diagnoser.with_projects(lambda community: projects).in_community(None)


def test_every_pytorch_cause_is_still_stated_inside_a_project(diagnoser, registered):
    causes = [found for found in diagnoser.writeups.values() if found.frameworks == ("pytorch",) and found.messages]
    lost = []
    for cause in causes[::8]:
        text = f"Tuner 0.9.1 stops:\n{cause.examples[0]}"
        before, after = diagnoser.diagnose(text), registered.diagnose(text)
        assert after.report.project == "tuner"
        if before.verdict is Verdict.KNOWN and [match.id for match in after.offered] != [before.matches[0].id]:
            lost.append(cause.id)
    assert lost == []


def test_an_unknown_error_asks_for_the_projects_version_and_not_which_framework(registered):
    result = as_json(registered.diagnose("RuntimeError: Tuner: the widget is broken"))
    assert [question["field"] for question in result["questions"]] == ["packages.tuner", "framework_version", "python"]
    assert "Which version of PyTorch" in result["reply"]
    assert result["env"] == {"framework": "pytorch", "project": "tuner"}


def test_a_project_outside_deep_learning_is_not_other_software(registered):
    text = (
        "flask fails\nFile \"/x/site-packages/plotter/a.py\", line 1, in f\nModuleNotFoundError: No module named 'cv2'"
    )
    assert registered.diagnose(text).verdict is Verdict.KNOWN
    unknown = registered.diagnose("plotter says\nRuntimeError: the widget is broken")
    assert [question.field for question in unknown.questions] == ["packages.plotter", "python", "os"]


@pytest.mark.parametrize(
    ("framework", "stated", "verdict", "asked"),
    [
        ("pytorch", "tuner 0.9.1", Verdict.POSSIBLE, "framework_version"),
        ("pytorch", "tuner 3.0, torch 1.13", Verdict.KNOWN, None),
        ("tuner", "torch 1.13", Verdict.POSSIBLE, "packages.tuner"),
        ("tuner", "tuner 0.9.1, torch 2.4", Verdict.KNOWN, None),
        ("tuner", "tuner 3.0, torch 1.13", Verdict.UNKNOWN, "python"),
    ],
)
def test_a_writeup_is_held_against_the_version_of_what_it_is_for(registered, framework, stated, verdict, asked):
    rule = ["the widget is broken", {"framework_version": "<2"}]
    alone = knowing_only(registered, writeup(frameworks=[framework], messages=[rule]))
    diagnosis = alone.diagnose(f"{stated}\n{BROKEN}")
    assert (diagnosis.verdict, diagnosis.questions[0].field if diagnosis.questions else None) == (verdict, asked)


def test_a_tensorflow_writeup_asks_a_keras_user_for_tensorflows_version(diagnoser):
    rule = ["the widget is broken", {"framework_version": "<3"}]
    alone = knowing_only(diagnoser, writeup(frameworks=["tensorflow"], messages=[rule]))
    text = "keras 3.4.1\nRuntimeError: the widget is broken"
    assert alone.diagnose(text).questions[0].field == "packages.tensorflow"
    assert alone.diagnose(text, Context(answered={"packages.tensorflow": "2.17.0"})).verdict is Verdict.KNOWN
