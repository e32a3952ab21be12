import subprocess
import zipfile

import pytest

from knowledge.api_history import ApiHistory
from knowledge.history.catalog import shipped_catalog
from knowledge.history.public_names import PUBLIC_NAMES, PublicNames
from knowledge.history.release import HistoryError
from tools.api_history.__main__ import build, write_indexes
from tools.api_history.libraries import Library

ACME = Library("acme", ("acme",), "1.0", patches_from="1.1", undated="acme/nn")
FIRST = {
    "acme/__init__.py": "from .ops import *\nfrom .io import read, load\nOLD = 1\nraise SystemExit('never run')",
    "acme/ops.py": "__all__ = ['add']\ndef add(a, b, fast=False): ...\ndef unlisted(): ...",
    "acme/io.py": "def read(path, mode): ...\ndef load(path): ...",
    "acme/nn.py": "class Base:\n    def fit(self, x): ...\n    def size(self): ...\nclass Net(Base): ...",
    "acme/video.py": "def play(): ...\n@acme_export('acme.record')\ndef record(): ...",
    "acme/sound.py": "def hum(): ...\ndef sing(): ...",
    "acme/media.py": "try:\n    from .video import play\nexcept ImportError:\n    pass",
}
SECOND = {
    "acme/__init__.py": "from .ops import *\nclass A:\n    def f(self): ...\nGONE = {'OLD': 1}\n"
    "def __getattr__(name):\n    return GONE[name]",
    "acme/__init__.pyi": "def compiled() -> None: ...",
    "acme/ops.py": "__all__ = ['add']\ndef add(a, b, out=None): ...",
    "acme/files.py": "def read(path, mode): ...\ndef load(url, token): ...",
    "acme/nn.py": "class Base:\n    def __init__(self):\n        self.size = 1\n    def fit(self, x, y): ...\n"
    "class Net(Base): ...",
    "acme/media.py": FIRST["acme/media.py"],
    "acme/sound.py": "try:\n    from internal import hum\nexcept ImportError:\n    pass\n"
    "try:\n    from required import sing\nexcept ImportError:\n    raise",
}
RELEASES = {
    "1.0.1": {"acme/__init__.py": "SKIPPED = 1"},
    "1.0.2": FIRST,
    "1.1.0": SECOND,
    "1.1.1": SECOND | {"acme/patch.py": ""},
    "1.3.0": {"acme/__init__.py": "import typing\nif typing.TYPE_CHECKING:\n    from .lazy import Late"},
}
METADATA = "Name: acme\nRequires-Dist: numpy (<2)\nRequires-Dist: torch; extra == 'gpu'\nRequires-Dist: six (>=1.*.0)"


def write_wheel(cache, version, files, built=(2024, 3, 5, 10, 0, 0)):
    (cache / "acme").mkdir(exist_ok=True)
    with zipfile.ZipFile(cache / "acme" / f"{version}.zip", "w") as wheel:
        for name, source in {**files, f"acme-{version}.dist-info/METADATA": METADATA}.items():
            wheel.writestr(zipfile.ZipInfo(name, built), source)


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    for version, files in RELEASES.items():
        write_wheel(cache, version, files)
    build(ACME, cache, cache / "out")
    write_indexes(cache / "out")
    return cache / "out"


@pytest.fixture(scope="module")
def stored(output):
    return shipped_catalog(output).by_module("acme.nn")


@pytest.fixture(scope="module")
def history(output, stored):
    return ApiHistory(stored, PublicNames(output / PUBLIC_NAMES))


@pytest.mark.parametrize(
    ("name", "seen"),
    [("add", 0b0111), ("unlisted", 0), ("compiled", 0b0110), ("OLD", 0b0111), ("Late", 0b1000), ("SKIPPED", 0)],
)
def test_names_follow_stars_stubs_shims_and_lazy_imports(history, name, seen):
    assert history.name("acme", name) == seen


def test_a_name_is_gone_when_the_import_that_is_tried_cannot_work(history):
    assert history.name("acme.media", "play") == history.name("acme.sound", "hum") == 0b0001
    assert history.name("acme.sound", "sing") == 0b0111


def test_a_wheel_has_only_the_names_that_its_build_exported(history):
    assert history.name("acme", "record") == 0


def test_a_move_needs_more_than_the_same_name(history):
    assert history.moved_to("acme.io", "read", 0b0100) == "acme.files"
    assert history.moved_to("acme.io", "load", 0b0100) is None


def test_members_are_inherited_and_instance_attributes_prove_nothing(history):
    assert history.member("Net", "fit").seen == 0b0111
    assert history.member("Net", "size").open == history.every


def test_only_keywords_that_changed_are_found(history):
    assert (history.keywords("add", "fast")[0].seen, history.keywords("add", "out")[0].seen) == (0b0001, 0b0110)
    assert history.keywords("add", "a") == []
    assert [(found.path, found.seen) for found in history.keywords("fit", "y")] == [("acme.nn.Base.fit", 0b0110)]


def test_a_users_version_finds_its_release(history):
    versions = ("0.9", "1.0.0", "1.1.0+cu118", "1.1", "1.1.7", "1.2.0", "1", "0.0.0", "2.0")
    assert [history.position(version) for version in versions] == [-1, 0, 1, 2, 2, None, None, None, 4]
    assert [history.is_next(position) for position in (1, 2, 3)] == [True, True, False]


def test_a_release_is_called_by_its_minor_version_unless_the_patch_matters(history):
    assert [history.first_label(1), history.first_label(2)] == ["1.1", "1.1.1"]
    assert [history.last_label(1), history.last_label(2)] == ["1.1.0", "1.1"]


def test_a_wheel_gives_its_day_and_requirements_and_none_of_its_text(output, stored):
    assert (stored.releases[0].date, stored.releases[0].ref, stored.dependencies()) == ("2024-03-05", "", ["numpy"])
    assert stored.lines("acme/ops.py")
    assert not stored.lines("acme/nn.py")
    assert "never run" not in str(list(stored.store.rows()))


def test_tags_are_read_and_wheels_add_the_later_releases(tmp_path):
    clone = tmp_path / "acme.git"
    (clone / "python" / "acme").mkdir(parents=True)
    (clone / "python" / "acme" / "__init__.py").write_text("TAGGED = 1")
    commit = "-c user.name=t -c user.email=t@example.org commit --allow-empty -m t"
    for command in ["init", "add .", commit, "tag v1.1.0", "tag v1.2.0.rc0", commit]:
        subprocess.run(["git", *command.split()], cwd=clone, check=True, capture_output=True)
    for version in ("1.1.0", "1.2.0"):
        write_wheel(tmp_path, version, {"acme/__init__.py": "BUILT = 1"}, built=(2020, 2, 2, 0, 0, 0))
    build(Library("acme", ("acme",), "1.0", "https://example.org/acme/acme"), tmp_path, tmp_path / "out")
    write_indexes(tmp_path / "out")
    stored = shipped_catalog(tmp_path / "out").by_name("acme")
    assert [(release.ref, bool(release.date)) for release in stored.releases] == [("v1.1.0", True), ("", False)]
    assert (stored.names.name("acme", "TAGGED"), stored.names.name("acme", "BUILT")) == (0b01, 0b10)


def test_an_empty_cache_is_named(tmp_path):
    with pytest.raises(HistoryError, match="No release of acme"):
        build(ACME, tmp_path, tmp_path / "out")
