import pytest

from tests.repositories import SITE, Repo, traceback

OLD = {
    "__init__.py": "from .core import *",
    "core.py": """
        from engine import BaseRunner

        class FineTuner(BaseRunner):
            def __init__(self, model, log_dir=None, seed=0, max_length=9): ...

            def log(self, values): ...

            @classmethod
            def load(cls, settings):
                return cls(**settings)

        def update_kwargs(config, values): ...

        def prepare_int8(model):
            warn("prepare_int8 is deprecated. Use prepare_kbit instead.")
    """,
}
RENAMED = {
    "core.py": OLD["core.py"].replace("log_dir", "project_dir").replace("from engine", "import os\n        from engine")
}
NEW = {
    "core.py": """
        from engine import BaseRunner

        @dataclass
        class FineConfig:
            max_length: int = 9

        class FineTuner(BaseRunner):
            def __init__(self, model, project_dir=None, seed=0, *, pad_to_multiple=1, other=2): ...

            def log(self, values, start_time=None): ...

            def merge_weights(self): ...

        def update_model_kwargs(config, values): ...
    """,
    "/CHANGELOG.md": "## 2.0.0\n- New: `merge_weights`",
}
KEYWORD = "TypeError: FineTuner.__init__() got an unexpected keyword argument '{}'"


@pytest.fixture(scope="module")
def acme(tmp_path_factory):
    return Repo(tmp_path_factory.mktemp("names")).release("1.0.0", OLD).release("1.1.0", RENAMED).release("2.0.0", NEW)


@pytest.fixture(scope="module")
def ask(acme, knowing, tmp_path_factory):
    engine = Repo(tmp_path_factory.mktemp("engine"), "engine")
    engine.release("4.0.0", {"__init__.py": "class BaseRunner:\n    def push_to_store(self): ..."})
    return knowing(acme, engine.release("4.1.0", {"__init__.py": "class BaseRunner: ..."}))


def change(result):
    [found] = result["changes"]
    return found["package"], found["kind"], found["release"]


@pytest.mark.parametrize(
    ("error", "expected", "said"),
    [
        (KEYWORD.format("log_dir"), ("acme", "removed", "1.1.0"), "`log_dir` was replaced by `project_dir`"),
        (KEYWORD.format("max_length"), ("acme", "removed", "2.0.0"), "now an argument of `FineConfig`"),
        (KEYWORD.format("pad_to_multiple"), ("acme", "added", "2.0.0"), 'pip install "acme>=2.0.0"'),
        (
            "ImportError: cannot import name 'update_kwargs' from 'acme'",
            ("acme", "removed", "2.0.0"),
            "update_model_kwargs",
        ),
        ("ImportError: cannot import name 'prepare_int8' from 'acme'", ("acme", "removed", "2.0.0"), "`prepare_kbit`"),
        (
            "AttributeError: 'FineTuner' object has no attribute 'merge_weights'",
            ("acme", "added", "2.0.0"),
            "CHANGELOG",
        ),
        (
            "AttributeError: 'FineTuner' object has no attribute 'push_to_store'",
            ("engine", "removed", "4.1.0"),
            "engine<",
        ),
    ],
)
def test_the_change_is_named_in_the_package_that_owns_the_name(ask, error, expected, said):
    result = ask(traceback(error))
    assert change(result) == expected
    assert said in result["reply"]


def test_a_name_that_no_release_has_is_no_change(ask):
    assert ask(traceback(KEYWORD.format("log_dri")))["changes"] == []


def test_a_frame_gives_the_class_and_the_release_that_the_error_leaves_out(ask, acme):
    error = "TypeError: __init__() got an unexpected keyword argument 'project_dir'"
    result = ask(traceback(acme.frame("v1.0.0", "core.py", "cls(**", "load"), error))
    assert (result["verdict"], change(result), result["questions"]) == ("known", ("acme", "added", "1.1.0"), [])
    assert "your traceback comes from acme 1.0.0" in result["reply"]


def test_a_wrapper_that_passes_the_look_up_on(ask):
    missing = "AttributeError: '{}' object has no attribute 'merge_weights'"
    chained = "\n\nDuring handling of the above exception, another exception occurred:\n\n"
    text = traceback(missing.format("Shell")) + chained + traceback(missing.format("FineTuner"))
    assert change(ask(text)) == ("acme", "added", "2.0.0")


def test_too_many_arguments_are_a_change_only_when_another_package_passes_them(ask):
    error = "TypeError: FineTuner.log() takes 2 positional arguments but 3 were given"
    caller = f'  File "{SITE}/engine/loop.py", line 9, in step\n    self.log(values, began)'
    assert change(ask(traceback(caller, error))) == ("acme", "added", "2.0.0")
    assert ask(traceback(error))["changes"] == []


def test_a_package_that_stops_asking_for_a_member_that_its_dependency_dropped(repo, knowing, tmp_path):
    repo.release("1.0.0", {"core.py": "def size(cache):\n    return cache.seen_tokens"})
    repo.release("1.1.0", {"core.py": "def size(cache):\n    return cache.length()"})
    error = "AttributeError: 'TokenCache' object has no attribute 'seen_tokens'"
    text = traceback(repo.frame("v1.0.0", "core.py", "seen", "size"), error)
    assert knowing(repo)(text)["changes"] == []
    engine = Repo(tmp_path, "engine").release("4.0.0", {"__init__.py": "class TokenCache:\n    seen_tokens = 0"})
    result = knowing(repo, engine.release("4.1.0", {"__init__.py": "class TokenCache: ..."}))(text)
    assert {"package": "acme", "kind": "fixed", "release": "1.1.0"} in result["changes"]
    assert result["matches"][0]["id"] == "history-fixed"
