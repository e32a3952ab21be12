import io
import re
import textwrap
import traceback as tracebacks
from pathlib import Path

import packaging
import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import parse_wheel_filename
from rich.console import Console
from rich.traceback import Traceback

from tests.repositories import SITE, Repo, traceback
from tests.writeups import writeup

CORE = """
    import json
    {padding}
    class Model:
        def __init__(self, path):
            settings = {{}}
            self.size = json.loads(path, parse_int=self.parse_size, **settings)
            self.name = path

        def fit(self):
            return self.step()
"""
ERROR = "OSError: the disk went away"
CODE = "self.size = json.loads(path, parse_int=self.parse_size, **settings)"
PATH = f"{SITE}/acme/core.py"
AROUND = [(6, "settings = {}"), (7, CODE), (8, "self.name = path")]
NUMBERED = "\n".join(f"{'---->' if line == 7 else '':5} {line}         {code}" for line, code in AROUND)
BOXED = "\n".join(f"│ {'❱' if line == 7 else ' '} {line} │   │   {code[:50]:50} │" for line, code in AROUND)
PLAIN = traceback(f'  File "{PATH}", line 7, in __init__\n    {CODE}\n    ^^^^^^^^^', ERROR)
PASTES = {
    "plain": PLAIN,
    "windows": PLAIN.replace(PATH, r"C:\Program Files\Python311\Lib\site-packages\acme\core.py"),
    "checkout": PLAIN.replace(SITE, "/home/me/acme/src"),
    "relative": PLAIN.replace(f"{SITE}/", ""),
    "no source": traceback(f'  File "{PATH}", line 11, in fit', f'  File "{PATH}", line 7, in __init__', ERROR),
    "colab": f"[{PATH}](https://localhost:8080/#) in __init__(self, path)\n{NUMBERED}\n\n{ERROR}",
    "ipython": f"File {PATH}:7, in Model.__init__(self, path)\n{NUMBERED}\n\n{ERROR}",
    "rich": f"│ {PATH[:-9]} │\n│ {PATH[-9:] + ':7 in __init__':60} │\n│ {'':60} │\n{BOXED}\n╰──╯\n{ERROR}",
    "pytest short": f"{PATH}:7: in __init__\n    {CODE}\nE   {ERROR}",
    "pytest long": f"        settings = {{}}\n>       {CODE}\nE       {ERROR}\n\n{PATH}:7: OSError",
    "ranks": textwrap.indent(PLAIN, "[rank0]: "),
    "one line": " ".join(PLAIN.split()),
    "one line of colab": " ".join(f"{PATH} in __init__(self, path)\n{NUMBERED}\n{ERROR}".split()),
    "forum": re.sub(r'"([^"]*)"', r"“\1”", PLAIN.replace("__", "").replace("**", "")),
    "escaped": re.sub(r"([_*<>])", r"\\\1", PLAIN),
    "quoted": textwrap.indent(PLAIN, "> "),
    "wrapped": re.sub(r"([^\n]{79})(?=[^\n])", "\\1\n", PLAIN.replace("/opt", "/opt/long/way/down")),
}


def core(padding):
    return textwrap.dedent(CORE).format(padding="\n" * padding)


@pytest.fixture(scope="module")
def acme(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("dating"))
    repo.release("1.0.0", {"core.py": core(9), "run.py": "def run():\n    return Model().fit()"})
    repo.release("1.1.0", {"core.py": core(1)}).release("1.1.1")
    repo.commit("Between releases", {"core.py": core(30)})
    repo.release("2.0.0", {"core.py": core(15), "run.py": "\n# Runs.\ndef run():\n    return Model().fit()"})
    return repo


@pytest.fixture(scope="module", params=[True, False], ids=["learned", "shipped"])
def ask(request, acme, knowing):
    return knowing(acme, keep_source=request.param)


def span(first, last):
    return {"acme": {"first": first, "last": last}}


@pytest.mark.parametrize("name", PASTES)
def test_every_format_gives_the_same_releases(ask, name):
    expected = span("1.1.0", "1.1.1")
    assert ask(PASTES[name])["releases"] == expected


def test_one_frame_without_its_code_dates_nothing(ask):
    assert ask(traceback(f'  File "{PATH}", line 7, in __init__', ERROR))["releases"] == {}


def test_frames_narrow_each_other_and_give_nothing_when_they_disagree(ask, acme):
    outer, inner = ("run.py", "Model()", "run"), ("core.py", "self.step", "fit")
    assert ask(traceback(acme.frame("v1.0.0", *outer), ERROR))["releases"] == span("1.0.0", "1.1.1")
    both = traceback(acme.frame("v1.0.0", *outer), acme.frame("v1.0.0", *inner), ERROR)
    assert ask(both)["releases"] == span("1.0.0", "1.0.0")
    assert ask(traceback(acme.frame("v2.0.0", *outer), acme.frame("v1.0.0", *inner), ERROR))["releases"] == {}


def test_an_install_from_between_releases_is_not_dated(ask, acme):
    frames = acme.frame("v2.0.0~1", "run.py", "Model()", "run"), acme.frame("v2.0.0~1", "core.py", "self.step", "fit")
    assert ask(traceback(*frames, ERROR))["releases"] == {}


@pytest.mark.parametrize("folder", [f"{SITE}/other", f"{SITE}/pip/_vendor", "/home/me/app/third_party"])
def test_a_vendored_copy_is_not_the_installed_package(ask, folder):
    assert ask(PLAIN.replace(SITE, folder))["releases"] == {}


def test_a_users_own_file_of_the_same_name_is_not_dated(ask):
    assert ask(PLAIN.replace(SITE, "/home/me").replace(CODE, "self.layers = build()"))["releases"] == {}


def test_source_that_ipython_read_after_an_upgrade_does_not_date_to_the_new_release(repo, knowing):
    check = '    if not path:\n        raise ValueError("the path may not be empty")\n'
    repo.release("1.0.0", {"core.py": f"def load(path):\n{check}    return path"})
    repo.release("2.0.0", {"core.py": f"def load(path):\n    size = 1\n    count = 2\n{check}"})
    stale = (
        f"{PATH} in load(path)\n      2     size = 1\n----> 3     count = 2\n\nValueError: the path may not be empty"
    )
    assert knowing(repo)(stale)["releases"] == {}


def test_the_message_tells_raises_with_the_same_line_apart(repo, knowing):
    for version, message in (("1.0.0", "the batch is too small"), ("2.0.0", "no such device here")):
        repo.release(version, {"core.py": f"def load():\n    raise ValueError(\n        {message!r}\n    )"})
    text = traceback(repo.frame("v1.0.0", "core.py", "raise", "load"), "ValueError: the batch is too small")
    assert knowing(repo)(text)["releases"] == span("1.0.0", "1.0.0")


def test_the_reply_says_how_it_knows_in_both_languages(ask):
    assert "line numbers and code, your traceback comes from acme 1.1.0 to 1.1.1." in ask(PLAIN)["reply"]
    assert (
        "根据报错里的文件、行号和代码判断，你运行的是 acme 1.1.0 至 1.1.1。" in ask(f"训练时报错了\n{PLAIN}")["reply"]
    )


def test_a_stated_version_that_the_frames_rule_out_is_a_diagnosis(ask):
    result = ask(f"acme==2.0.0\n{PLAIN}")
    assert result["matches"][0]["id"] == "history-two-environments"
    assert "not the acme `2.0.0` that you name" in result["reply"]
    for version in ("1.1.1", "1.1.5", "2.1.0.dev0", "2.0.0 or 1.1.0"):
        assert "that you name" not in ask(f"acme=={version}\n{PLAIN}")["reply"]
    assert ask(f"acme==2.0.0\n{PASTES['no source']}")["releases"] == {}
    assert "that you name" not in ask(PLAIN, saved={"packages.acme": "2.0.0"})["reply"]


@pytest.mark.parametrize(("needed", "verdict"), [("<2", "known"), (">=2", "unknown"), ("==1.1.*", "possible")])
def test_a_range_of_releases_settles_a_writeups_condition_when_all_agree(acme, knowing, needed, verdict):
    disk = writeup("disk", messages=[["the disk went away", {"packages": {"acme": needed}}]], examples=[ERROR])
    text = traceback(acme.frame("v1.0.0", "run.py", "Model()", "run"), ERROR)
    assert knowing(acme, writeups=[disk])(text)["verdict"] == verdict


def test_a_frameworks_dated_version_is_not_asked_for_and_stays_out_of_env(tmp_path, knowing):
    torch = Repo(tmp_path, "torch").release("2.1.0", {"core.py": core(1)}).release("2.2.0", {"core.py": core(20)})
    ask = knowing(torch)
    text = PLAIN.replace("acme", "torch")
    dated, undated = ask(text), ask(text.replace("line 7", "line 700"))
    assert "framework_version" in [question["field"] for question in undated["questions"]]
    assert "framework_version" not in [question["field"] for question in dated["questions"]]
    assert "framework_version" not in dated["env"]
    assert ask(f"torch 2.2.0\n{text}")["env"]["framework_version"] == "2.2.0"


def test_real_tracebacks_of_an_installed_library(tmp_path, knowing):
    repo = Repo(tmp_path, "packaging")
    installed = Path(packaging.__file__).parent
    sources = {path.name: path.read_bytes() for path in installed.glob("*.py")}
    repo.release("1.0", {name: b"\n" + source for name, source in sources.items()})
    repo.release("2.0", sources).release("3.0", {name: b"\n\n" + source for name, source in sources.items()})
    ask = knowing(repo)
    for fail in (Requirement, SpecifierSet, parse_wheel_filename):
        with pytest.raises(ValueError) as caught:
            fail("not valid !")
        console = Console(file=io.StringIO(), width=70)
        console.print(Traceback.from_exception(caught.type, caught.value, caught.tb, width=70))
        for printed in ("".join(tracebacks.format_exception(caught.value)), console.file.getvalue()):
            assert ask(printed)["releases"] == {"packaging": {"first": "2.0", "last": "2.0"}}, printed


def test_a_shipped_history_does_not_know_how_far_back_its_oldest_lines_go(acme, knowing):
    text = traceback(acme.frame("v1.0.0", "run.py", "Model()", "run"), ERROR)
    assert "comes from acme 1.1.1 or older" in knowing(acme, keep_source=False)(text)["reply"]
