import pytest

from bot.followups.lookups import lookup_for


@pytest.mark.parametrize(
    ("question", "command"),
    [
        ("how can I find out which driver I have", "nvidia-smi"),
        ("怎么看cuda版本", "nvcc -V"),
        ("where do I see my torch version?", "pip list"),
        ("python 版本在哪查", "python -V"),
    ],
)
def test_a_look_up_gets_its_command(question, command):
    assert command in lookup_for(question, "en").markdown()


@pytest.mark.parametrize(
    "question",
    [
        "how do I know which cuda version to install?",
        "怎么看 torch 对应的 cuda 版本",
        "how do I check my cudnn version",
        "how do I check my macOS version",
        "how do I check that the gpu is used",
    ],
)
def test_what_the_commands_do_not_show_gets_none(question):
    assert lookup_for(question, "en") is None
