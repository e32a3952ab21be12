import pytest

from bot.reading.environment import EnvironmentReader
from bot.reading.facts import Fact, Origin
from knowledge.frameworks import load_frameworks
from knowledge.projects import Declared, with_projects

PACKAGES = [
    Declared("finetuner", ("finetuner", "studio"), ("torch",), title="Fine-Tuner"),
    Declared("datasets", ("datasets",), optional=("torch", "tensorflow")),
    Declared("layerkit", ("layerkit",), ("keras",)),
]
FIELDS = ("project", "project_version", "framework", "framework_version")
LONG_LIST = "".join(f"other{number}==1.0\n" for number in range(10))


@pytest.fixture(scope="module")
def reader():
    return EnvironmentReader(with_projects(load_frameworks(), PACKAGES))


def facts(environment):
    return tuple(environment.get(field) for field in FIELDS)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("RuntimeError: FineTuner: cannot patch this model", ("finetuner", None, "pytorch", None)),
        ("Fine Tuner 0.9.1 stops", ("finetuner", "0.9.1", "pytorch", None)),
        ("- `finetuner` version: 0.9.1\n- PyTorch version: 2.4.0", ("finetuner", "0.9.1", "pytorch", "2.4.0")),
        ("用 Fine-Tuner 微调，torch 2.1.2", ("finetuner", None, "pytorch", "2.1.2")),
        ("finetuner crashes, my version is 0.9.1", ("finetuner", "0.9.1", "pytorch", None)),
        ("finetuner crashes in torch, my version is 0.9.1", ("finetuner", None, "pytorch", None)),
        ('File "/x/site-packages/studio/app.py", line 3', ("finetuner", None, "pytorch", None)),
        ('visual studio 16.4, File "/home/me/studio/app.py"', (None, None, None, None)),
        ("both of my datasets are large", (None, None, None, None)),
        ("from torchvision.datasets.mnist import MNIST", (None, None, "pytorch", None)),
        ("datasets 2.14.0 cannot load it", ("datasets", "2.14.0", None, None)),
        ("from datasets import load_dataset", ("datasets", None, None, None)),
        (
            'File "/me/Fine-Tuner/src/finetuner/cli.py"\nFile "/x/site-packages/datasets/load.py"',
            ("finetuner", None, "pytorch", None),
        ),
        (f"paddle fails\n{LONG_LIST}finetuner==0.9.1", (None, None, "paddle", None)),
    ],
)
def test_the_project_and_the_framework_each_keep_their_version(reader, text, expected):
    assert facts(reader.read(text)) == expected


def test_a_project_inherits_its_frameworks_writeups(reader):
    assert reader.read("finetuner, tensorflow").frameworks == {"finetuner", "pytorch", "tensorflow"}
    assert reader.read("layerkit fails").frameworks == {"layerkit", "keras", "tensorflow"}


def test_a_channel_may_default_to_a_project(reader):
    environment = reader.read("it broke", default_framework="finetuner")
    assert environment.facts["project"] == Fact("finetuner", Origin.DEFAULT)
    assert environment.facts["framework"] == Fact("pytorch", Origin.DEFAULT)
    assert reader.read("paddle broke", default_framework="finetuner").get("project") is None


def test_a_saved_environment_holds_both_versions(reader):
    saved = {"project": "finetuner", "packages.finetuner": "0.9.1", "framework": "pytorch", "framework_version": "2.4"}
    assert facts(reader.read("it broke", saved)) == ("finetuner", "0.9.1", "pytorch", "2.4")
    assert facts(reader.read("finetuner 1.0 broke", saved)) == ("finetuner", "1.0", "pytorch", "2.4")
    assert facts(reader.read("it broke", saved | {"project": "forgotten"})) == (None, None, "pytorch", "2.4")


def test_a_version_saved_while_the_project_was_a_framework_stays_the_projects(reader):
    saved = {"framework": "finetuner", "framework_version": "0.9.1"}
    assert facts(reader.read("torch broke", saved)) == ("finetuner", "0.9.1", "pytorch", None)


def test_an_answer_about_one_is_not_taken_for_the_other(reader):
    assert reader.read_answer("framework_version", "finetuner 0.9.1") is None
    assert reader.read_answer("packages.finetuner", "torch 2.4.0") is None
    assert reader.read_answer("packages.finetuner", "Fine-Tuner 0.9.1") == "0.9.1"
