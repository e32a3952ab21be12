import ast
import shlex

import pytest

from bot.reading.environment import EnvironmentReader
from knowledge.errors import WriteupError
from knowledge.frameworks import load_frameworks

ACME = """
name: Acme
aliases: [顶点]
distributions: [acme-core]
marks: [AcmeError]
env_command: acme doctor
version_command: acme --version
"""


def test_the_shipped_commands_are_valid_python():
    frameworks = load_frameworks()
    assert set(frameworks) == {"jax", "keras", "megengine", "mindspore", "paddle", "pytorch", "tensorflow", "tvm"}
    for framework in frameworks.values():
        for command in (framework.env_command, framework.version_command):
            _, _, program = shlex.split(command)
            assert ast.parse(program).body[0].names[0].name == framework.imports[0]


def test_megengines_template_is_the_forums():
    keys = [field.key for field in load_frameworks()["megengine"].template]
    assert keys == ["title", "framework_version", "cpu", "gpu", "os", "python", "steps", "log", "code"]


def test_a_folder_adds_and_replaces_frameworks(tmp_path):
    (tmp_path / "acme.yaml").write_text(ACME, encoding="gb18030")
    (tmp_path / "tvm.yaml").write_text("{name: Ours, env_command: a, version_command: b}")
    frameworks = load_frameworks([tmp_path])
    assert (frameworks["tvm"].name, load_frameworks()["tvm"].name) == ("Ours", "TVM")
    environment = EnvironmentReader(frameworks).read("顶点3.1报错")
    assert [environment.get(name) for name in ("framework", "framework_version", "packages.acme-core")] == [
        "acme",
        "3.1",
        "3.1",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ACME + "colour: red", "colour"),
        (ACME + "built_on: [torch]", "acme: 'torch' is not a framework; there are .*pytorch"),
        (ACME + "built_on: [acme]", "'acme' is not a framework"),
        ("name: [", "acme.yaml:2"),
        ("", "file"),
    ],
)
def test_a_mistake_names_its_file(tmp_path, text, cause):
    (tmp_path / "acme.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(WriteupError, match=cause):
        load_frameworks([tmp_path])
