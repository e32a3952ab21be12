from datetime import date

import pytest

from tests.repositories import Repo, traceback
from tests.writeups import writeup

NO_NAME = "ImportError: cannot import name 'fetch' from 'hub'"
IMPORTS = "from hub import fetch, push\n"
STEP = "class Wrapper:\n    def train(self):\n        {}\n"
NO_TRAIN = "AttributeError: 'AdamW' object has no attribute 'train'"
CHECK = """def load(path, use_cache):
    if use_cache:
        if not path:
            raise ValueError("{}")
    return 1"""
REFUSAL = "use_cache cannot work without a local path"


def changes(result):
    return [(change["package"], change["kind"], change["release"]) for change in result["changes"]]


def fixed_in(version):
    return [("acme", "fixed", version)]


def import_failure(repo, ref="v1.0.0"):
    return traceback(repo.frame(ref, "core.py", "from hub", "<module>"), NO_NAME)


@pytest.mark.parametrize("keep_source", [True, False])
def test_an_import_that_a_later_release_drops(repo, knowing, keep_source):
    repo.release("1.0.0", {"core.py": IMPORTS}).release("1.1.0", {"core.py": f"import os\n{IMPORTS}"})
    commit = repo.commit("Stop using hub's downloader", {"core.py": "from hub import push"})
    result = knowing(repo.release("1.2.0"), keep_source=keep_source)(import_failure(repo))
    assert (result["verdict"], changes(result)) == ("known", fixed_in("1.2.0"))
    assert 'pip install "acme>=1.2.0"' in result["reply"]
    assert (f"/commit/{commit[:12]}" if keep_source else "/blob/v1.2.0/src/acme/core.py") in result["reply"]


def test_a_cherry_picked_fix_is_in_the_patch_release(repo, knowing):
    repo.release("1.0.0", {"core.py": IMPORTS})
    fix = repo.commit("Fix the import", {"core.py": "from hub import push"})
    repo.git("checkout", "--quiet", "-b", "stable", "v1.0.0")
    repo.git("cherry-pick", "-x", fix)
    repo.release("1.0.1").git("checkout", "--quiet", "main")
    repo.release("1.1.0")
    assert repo.git("tag", "--contains", fix).split() == ["v1.1.0"]
    assert changes(knowing(repo)(import_failure(repo))) == fixed_in("1.0.1")


def test_a_file_that_moves_is_not_fixed_by_moving(repo, knowing):
    repo.release("1.0.0", {"core.py": IMPORTS}).release("1.1.0", {"core.py": None, "utils/core.py": IMPORTS})
    assert changes(knowing(repo)(import_failure(repo))) == []
    repo.release("1.2.0", {"utils/core.py": "from hub import push"})
    assert changes(knowing(repo)(import_failure(repo))) == fixed_in("1.2.0")


def test_a_fix_in_a_release_without_a_tag(repo, knowing):
    repo.release("1.0.0", {"core.py": IMPORTS, "__init__.py": '__version__ = "1.0.0"'})
    repo.commit("Release", {"core.py": "", "__init__.py": '__version__ = "1.0.1"'})
    repo.release("1.1.0", {"__init__.py": '__version__ = "1.1.0"'})
    assert changes(knowing(repo)(import_failure(repo))) == fixed_in("1.0.1")


def test_a_fix_that_is_only_on_main_names_no_release(repo, knowing):
    repo.release("1.0.0", {"core.py": IMPORTS}).commit("Fix", {"core.py": ""})
    result = knowing(repo)(import_failure(repo))
    assert (result["verdict"], changes(result)) == ("known", [])
    assert "No release had the fix" in result["reply"] and "pip install" not in result["reply"]


def test_an_install_from_main_is_not_dated_but_gets_the_fix(repo, knowing):
    repo.release("1.0.0", {"core.py": IMPORTS})
    between = repo.commit("Work", {"core.py": f"import os\n{IMPORTS}"})
    result = knowing(repo.release("1.1.0", {"core.py": "import os"}))(import_failure(repo, between))
    assert (result["releases"], changes(result)) == ({}, fixed_in("1.1.0"))


def test_a_checkout_is_not_told_to_install_from_pypi(repo, knowing):
    repo.release("1.0.0", {"core.py": IMPORTS}).release("1.1.0", {"core.py": ""})
    reply = knowing(repo)(traceback(repo.frame("v1.0.0", "core.py", "hub", "<module>", "/srv/src"), NO_NAME))["reply"]
    assert "Update it to 1.1.0" in reply and "pip install" not in reply


def test_the_dependency_that_owns_the_name_is_named_and_is_to_blame_if_it_is_too_old(repo, knowing, tmp_path):
    repo.release("1.0.0", {"core.py": IMPORTS}).release("1.1.0", {"core.py": ""})
    hub = Repo(tmp_path, "hub").release("0.1.0").release("0.2.0", {"__init__.py": "def fetch(): ..."})
    assert ("acme", "fixed", "1.1.0") not in changes(knowing(repo, hub)(import_failure(repo)))
    result = knowing(repo, hub.release("0.3.0", {"__init__.py": ""}))(import_failure(repo))
    assert sorted(changes(result)) == [*fixed_in("1.1.0"), ("hub", "removed", "0.3.0")]
    assert 'pip install "hub<0.3.0"' in result["reply"]


@pytest.mark.parametrize(
    ("later", "message", "expected"),
    [
        ('if hasattr(self.inner, "train"):\n            self.inner.train()', "Work", fixed_in("1.1.0")),
        ("self.inner.train(mode=True)", "Fix training", []),
        (
            'if not hasattr(self.inner, "train"):\n            raise TypeError("no")\n        self.inner.train()',
            "Fix",
            [],
        ),
        ("self.inner.eval()", "Fix AttributeError: no attribute 'train' on 'AdamW'", fixed_in("1.1.0")),
        ("self.inner.eval()", "Fix AttributeError: no attribute 'step' on 'SGD'", []),
        ("self.inner.eval()", "Fix the error message for AttributeError 'AdamW' 'train'", []),
    ],
)
def test_a_changed_line_is_no_proof_but_a_guard_or_a_commit_that_names_the_error_is(
    repo, knowing, later, message, expected
):
    repo.release("1.0.0", {"core.py": STEP.format("self.inner.train()")})
    repo.release("1.1.0", {"core.py": STEP.format(later)}, message)
    text = traceback(repo.frame("v1.0.0", "core.py", "inner", "train"), NO_TRAIN)
    assert changes(knowing(repo)(text)) == expected


def test_a_changelog_line_is_the_link_and_its_text_stays_text(repo, knowing):
    repo.release("1.0.0", {"core.py": STEP.format("self.inner.train()")}).release("1.1.0", {"other.py": ""})
    entry = "- @everyone `train` no longer raises AttributeError for `AdamW`"
    moved = {"core.py": None, "wrappers.py": STEP.format("pass"), "/CHANGELOG.md": f"## 1.2.0\n{entry}"}
    result = knowing(repo.release("1.2.0", moved))(
        traceback(repo.frame("v1.0.0", "core.py", "inner", "train"), NO_TRAIN)
    )
    assert changes(result) == fixed_in("1.2.0")
    assert "CHANGELOG.md?plain=1#L2" in result["reply"] and "@everyone" not in result["reply"]


@pytest.mark.parametrize(("before", "expected"), [("", fixed_in("1.1.0")), ("if ok:\n    import warnings\n", [])])
def test_an_undefined_name_is_a_bug_unless_its_import_is_optional(repo, knowing, before, expected):
    body = "def fit():\n    warnings.warn('slow')"
    repo.release("1.0.0", {"core.py": before + body}).release("1.1.0", {"core.py": f"import warnings\n{body}"})
    text = traceback(repo.frame("v1.0.0", "core.py", "slow", "fit"), "NameError: name 'warnings' is not defined")
    assert changes(knowing(repo)(text)) == expected


def test_a_keyword_that_the_package_stops_passing(repo, knowing):
    call = "def fit():\n    return Runner(\n        size=1,\n        {}\n    )"
    repo.release("1.0.0", {"core.py": call.format("split=True,")}).release("1.1.0", {"core.py": call.format("")})
    error = "TypeError: Runner.__init__() got an unexpected keyword argument 'split'"
    assert changes(knowing(repo)(traceback(repo.frame("v1.0.0", "core.py", "Runner", "fit"), error))) == fixed_in(
        "1.1.0"
    )


@pytest.mark.parametrize(
    ("later", "message", "expected"),
    [
        ({"core.py": "def load(path, use_cache):\n    return 1"}, "Allow use_cache for URLs", fixed_in("1.1.0")),
        ({"core.py": "def load(path, use_cache):\n    return 1"}, "Tidy up", []),
        ({"core.py": CHECK.format("give a path, or turn the cache off")}, "Fix use_cache", []),
        (
            {"core.py": "def load(path, use_cache):\n    return 1", "checks.py": CHECK.format(REFUSAL)},
            "Fix use_cache",
            [],
        ),
    ],
)
def test_a_raise_that_is_reworded_or_moved_is_not_gone(repo, knowing, later, message, expected):
    repo.release("1.0.0", {"core.py": CHECK.format(REFUSAL)}).release("1.1.0", later, message)
    text = traceback(repo.frame("v1.0.0", "core.py", "raise", "load"), f"ValueError: {REFUSAL}")
    assert changes(knowing(repo)(text)) == expected


def test_a_deliberate_error_is_explained_by_its_condition_and_linked_at_the_users_release(repo, knowing):
    repo.release("1.0.0", {"core.py": CHECK.format(REFUSAL)})
    repo.release("1.1.0", {"core.py": f"import os\n{CHECK.format(REFUSAL)}"})
    text = traceback(repo.frame("v1.0.0", "core.py", "raise", "load"), f"ValueError: {REFUSAL}")
    ask, link = knowing(repo), "https://github.com/example/acme/blob/v1.0.0/src/acme/core.py#L4"
    result = ask(text)
    assert result["verdict"] == "guide"
    assert "if use_cache:\n  if not path:" in result["reply"] and link in result["reply"]
    assert "v1.1.0/src/acme/core.py#L5" in ask(f"ValueError: {REFUSAL}")["reply"]
    assert ask(f"TypeError: {REFUSAL}")["verdict"] == "unknown"
    shipped = knowing(repo, keep_source=False)(text)
    assert shipped["verdict"] == "unknown" and link in shipped["reply"]


def test_a_feature_that_was_withdrawn(repo, knowing):
    message = "Loading scripts is no longer supported"
    repo.release("1.0.0", {"core.py": CHECK.format(REFUSAL)}).release("2.0.0", {"core.py": CHECK.format(message)})
    result = knowing(repo)(traceback(repo.frame("v2.0.0", "core.py", "raise", "load"), f"ValueError: {message}"))
    assert (result["verdict"], changes(result)) == ("known", [("acme", "removed", "2.0.0")])


def test_a_dependency_outside_the_declared_range(repo, knowing):
    repo.release("1.0.0", {"core.py": IMPORTS, "/pyproject.toml": repo.pyproject("hub>=0.2,<0.3")})
    ask = knowing(repo)
    result = ask(f"hub==0.4.0\n{import_failure(repo)}")
    assert (result["verdict"], result["matches"][0]["id"]) == ("known", "history-requirement")
    assert 'pip install "hub<0.3,>=0.2"' in result["reply"]
    assert ask(f"hub==0.2.1\n{import_failure(repo)}")["matches"][0]["id"] != "history-requirement"


def test_a_dependency_released_long_after_the_package(repo, knowing, tmp_path):
    repo.release("1.0.0", {"core.py": "def fit():\n    return hub.push(1, 2)"})
    hub = Repo(tmp_path, "hub", date(2022, 1, 1)).release("0.1.0", {"api.py": "def push(a, b): ..."})
    hub.day = date(2025, 1, 1)
    hub.release("0.9.0", {"api.py": "def push(a):\n    return check(a)"})
    frames = repo.frame("v1.0.0", "core.py", "push", "fit"), hub.frame("v0.9.0", "api.py", "check", "push")
    result = knowing(repo, hub)(traceback(*frames, "TypeError: check() missing 1 required positional argument: 'b'"))
    assert (result["verdict"], result["matches"][0]["id"]) == ("guide", "history-age-gap")
    assert 'pip install "hub<=0.1.0"' in result["reply"]


def test_a_writeup_that_wins_still_names_the_fixed_release(repo, knowing):
    repo.release("1.0.0", {"core.py": IMPORTS}).release("1.1.0", {"core.py": ""})
    known = writeup("no-fetch", messages=["cannot import name 'fetch' from 'hub'"], examples=[NO_NAME])
    result = knowing(repo, writeups=[known])(import_failure(repo))
    assert result["matches"][0]["id"] == "no-fetch"
    assert "This error is fixed in acme 1.1.0." in result["reply"]


def test_an_argument_that_the_package_later_passes(repo, knowing):
    call = "def fit(rows):\n    return hub.push(len(rows){})"
    repo.release("1.0.0", {"core.py": call.format("")}).release("1.1.0", {"core.py": call.format(", size=2")})
    repo.release("1.2.0", {"core.py": call.format(", token=None")})
    error = "TypeError: push() missing 1 required positional argument: 'token'"
    assert changes(knowing(repo)(traceback(repo.frame("v1.0.0", "core.py", "push", "fit"), error))) == fixed_in("1.2.0")


def test_the_reply_leaves_out_the_releases_that_have_the_fix(repo, knowing):
    repo.release("1.0.0", {"core.py": "import hub\nload(\n    hub.fetch)"})
    repo.release("1.1.0", {"core.py": "import hub\nload(\n    hub.pull)"})
    error = "AttributeError: module 'hub' has no attribute 'fetch'"
    result = knowing(repo)(traceback(repo.frame("v1.0.0", "core.py", "load", "<module>"), error))
    assert (result["releases"]["acme"]["last"], changes(result)) == ("1.1.0", fixed_in("1.1.0"))
    assert "comes from acme 1.0.0." in result["reply"]


@pytest.mark.parametrize("module", ["hub", "tools.infer"])
def test_a_missing_package_or_a_hidden_folder_is_no_bug(repo, knowing, module):
    repo.release("1.0.0", {"core.py": f"import {module}"}).release("1.1.0", {"core.py": ""})
    text = traceback(
        repo.frame("v1.0.0", "core.py", "import", "<module>"), f"ModuleNotFoundError: No module named '{module}'"
    )
    assert changes(knowing(repo)(text)) == []


def test_a_message_that_imitates_pythons_own_needs_its_frame(repo, knowing):
    message = "load() got an unexpected keyword argument 'size'"
    ask = knowing(repo.release("1.0.0", {"core.py": CHECK.format(message)}))
    assert ask(f"ValueError: {message}")["verdict"] == "unknown"
    assert (
        ask(traceback(repo.frame("v1.0.0", "core.py", "raise", "load"), f"ValueError: {message}"))["verdict"] == "guide"
    )
