import ast
import shlex

import pytest

from knowledge.frameworks import load_frameworks
from knowledge.projects import Declared, with_projects

LIBRARIES = [
    Declared("acme-kit", requires=("acme-core",)),
    Declared("acme-core", requires=("acme-kit", "paddlepaddle-gpu")),
    Declared("acme-io", optional=("torch",)),
]


def register(package):
    return with_projects(load_frameworks(), [package], LIBRARIES)


@pytest.mark.parametrize(
    ("requires", "optional", "built_on"),
    [
        (("numpy", "Torch"), ("tensorflow",), ("pytorch",)),
        (("peft",), (), ("pytorch",)),
        (("transformers", "jax"), (), ("jax",)),
        (("acme_kit",), (), ("paddle",)),
        (("rich",), ("transformers",), ("pytorch",)),
        ((), ("torch", "tensorflow-cpu"), ("pytorch", "tensorflow")),
        (("keras", "tensorflow"), (), ("tensorflow",)),
        (("keras",), (), ("keras",)),
        (("acme-io", "flask"), (), ()),
    ],
)
def test_a_project_is_built_on_the_nearest_framework_that_it_requires(requires, optional, built_on):
    assert register(Declared("tuner", ("tuner",), requires, optional))["tuner"].built_on == built_on


def test_a_project_asks_for_its_own_version_and_then_its_frameworks():
    project = register(Declared("finetuner", ("finetuner",), ("torch",), title="Fine-Tuner"))["finetuner"]
    assert [field.en for field in project.template[:2]] == ["Fine-Tuner version", "PyTorch version"]
    own, inherited = project.env_command.splitlines()
    assert ast.parse(shlex.split(own)[2]).body[0].module == "importlib.metadata"
    assert inherited == load_frameworks()["pytorch"].env_command


def test_a_folder_with_another_name_does_not_name_the_project():
    assert register(Declared("tuner", title="repo"))["tuner"].name == "tuner"


@pytest.mark.parametrize("distribution", ["torch", "paddlepaddle_gpu", "Keras", "x');import os#", "", "a"])
def test_a_framework_or_an_impossible_name_is_not_registered(distribution):
    assert register(Declared(distribution, requires=("numpy",))) == load_frameworks()
