import pytest

from tests.repositories import Repo, versions

OLD = {
    "__init__.py": "from .models import *\nfrom .tools import clip, prepare_int8\nimport os\ndel os",
    "models.py": """
        from dataclasses import dataclass
        from .base import Base

        __all__ = ["Model", "Config"]

        class Model(Base):
            def __init__(self, size, log_dir=None): ...

        @dataclass
        class Config(Base):
            rank: int = 8

        def hidden(): ...
    """,
    "base.py": "class Base:\n    def save(self): ...",
    "tools.py": """
        def clip(values, limit): ...

        def prepare_int8(model):
            warn("prepare_int8 is deprecated and will be removed. Use prepare_kbit instead.")
    """,
}
NEW = {
    "__init__.py": """
        _import_structure = {"models": ["Model"]}
        _import_structure["models"].extend(["Config"])
        try:
            from .video import read_video
        except ImportError:
            pass
    """,
    "models.py": """
        from dataclasses import dataclass
        from . import base

        class Model(base.Base):
            @deprecate_kwarg("width", new_name="size")
            def __init__(self, size, project_dir=None): ...

        @dataclass
        class Config(base.Base):
            rank: int = 8

        @acme_export(["acme.layers.Dense"])
        class Dense: ...
    """,
    "base.py": "@dataclass\nclass Base:\n    revision: str\n    def save(self): ...\n    def merge(self): ...",
    "tools.py": "def prepare_kbit(model): ...",
    "maths/__init__.py": "from .limits import clip",
    "maths/limits.py": "def clip(values, limit): ...",
}


@pytest.fixture(scope="module", params=[True, False], ids=["learned", "shipped"])
def history(request, tmp_path_factory):
    return (
        Repo(tmp_path_factory.mktemp("names"))
        .release("1.0", OLD)
        .release("2.0", NEW)
        .history(keep_source=request.param)
    )


@pytest.mark.parametrize(
    ("module", "name", "expected"),
    [
        ("acme", "Model", ["1.0", "2.0"]),
        ("acme", "Config", ["1.0", "2.0"]),
        ("acme", "hidden", []),
        ("acme", "os", []),
        ("acme", "clip", ["1.0"]),
        ("acme", "maths", ["2.0"]),
        ("acme", "read_video", []),
        ("acme.layers", "Dense", ["2.0"]),
    ],
)
def test_names_follow_stars_lazy_tables_and_export_decorators(history, module, name, expected):
    assert versions(history, history.names.name(module, name)) == expected


def test_members_and_keywords_are_inherited(history):
    names = history.names
    [model], [config] = names.definitions("Model"), names.definitions("Config")
    assert versions(history, names.member(model, "merge").seen) == ["2.0"]
    assert versions(history, names.member(model, "save").seen) == ["1.0", "2.0"]
    assert versions(history, names.keyword(model, "log_dir").seen) == ["1.0"]
    assert versions(history, names.keyword(model, "width").seen) == ["2.0"]
    assert versions(history, names.keyword(config, "revision").seen) == ["2.0"]
    assert not names.keyword(model, "revision").seen


def test_a_moved_name_and_a_deprecated_one_lead_to_their_replacements(history):
    assert history.names.moved_to("acme", "clip", 0b10) == "acme.maths"
    assert history.names.moved_to("acme", "prepare_int8", 0b10) is None
    assert history.names.successor("prepare_int8") == "prepare_kbit"
    assert history.names.successor("width", "Model") == "size"
    assert history.names.successor("width", "Config") is None
