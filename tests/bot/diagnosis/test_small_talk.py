import pytest

from bot.diagnosis.result import Verdict


@pytest.mark.parametrize(
    "text",
    [
        "my dog barks when I cook",
        "> RuntimeError: CUDA error: device-side assert triggered\n\nYou need to check the class ids.",
    ],
)
def test_small_talk_and_advice_under_a_quoted_error_are_chat(diagnoser, text):
    assert diagnoser.diagnose(text).verdict is Verdict.CHAT


def test_trouble_while_doing_something_is_a_report(diagnoser):
    assert diagnoser.diagnose("the export fails when I add a second input").verdict is not Verdict.CHAT


def test_an_error_alone_is_a_report_without_its_class_too(diagnoser):
    assert diagnoser.diagnose("No module named 'platformdirs'").verdict is Verdict.KNOWN


def test_a_question_about_two_versions_is_answered(diagnoser):
    diagnosis = diagnoser.diagnose("Can I use tensorflow 2.8 with python 3.12?")
    assert (diagnosis.verdict, diagnosis.report.environment.get("framework_version")) == (Verdict.KNOWN, "2.8")
