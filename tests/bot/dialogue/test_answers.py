import pytest

from bot.dialogue.answers import read_reply
from bot.reading.environment import EnvironmentReader
from knowledge.frameworks import load_frameworks

READER = EnvironmentReader(load_frameworks())


@pytest.mark.parametrize(
    "text",
    [
        "第1问：Windows 第2问：否",
        "第一问 Windows，第二问 不是",
        "1. Windows 2. 否",
        "1、Windows 2、否",
        "1) windows 2) no, it isn't",
        "Q2: no Q1: Windows",
        "1.Windows\n2.no",
    ],
)
def test_numbered_answers_go_to_their_questions(text):
    assert read_reply(["os", "confirm:x"], text, READER).values == {"os": "windows", "confirm:x": "false"}


@pytest.mark.parametrize("text", ["1. 3.10 2. 2.1.0", "3.10, 2.1.0", "3.10、2.1.0"])
def test_a_version_is_not_taken_for_a_questions_number(text):
    values = read_reply(["python", "framework_version"], text, READER).values
    assert values == {"python": "3.10", "framework_version": "2.1.0"}
