import subprocess

import pytest

from knowledge.history.history import History
from knowledge.history.notes import changelog_entries, changelog_notes, commit_notes
from knowledge.history.release import HistoryError
from knowledge.history.repository import RepositoryOptions, read_repository
from tests.repositories import Repo, versions


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path)


def listed(history):
    return [(release.version, release.kind) for release in history.releases]


def contents(history):
    files = {path: dict(history.lines(path).versions()) for path in history.store.paths()}
    return history.releases, dict(history.store.rows()), files


def test_tags_in_any_spelling_are_ordered_by_version(repo):
    for tag in ("0.9", "release-0.10.0", "acme-v0.11.0", "v1.0.0rc1", "other-2.0.0", "nightly"):
        repo.commit("Work", {"core.py": f"name = {tag!r}"})
        repo.git("tag", "--annotate", "-m", tag, tag)
    history = repo.history()
    assert listed(history) == [("0.9", "tagged"), ("0.10.0", "tagged"), ("0.11.0", "tagged"), ("0.11.0+main", "main")]
    assert history.releases[0].date == "2023-01-03"
    assert (
        history.link(1, "acme/core.py", 1) == "https://github.com/example/acme/blob/release-0.10.0/src/acme/core.py#L1"
    )


def test_a_release_without_a_tag_is_found_by_the_version_in_the_source(repo):
    repo.release("0.1.0", {"__init__.py": '__version__ = "0.1.0"'})
    repo.commit("Work", {"__init__.py": '__version__ = "0.2.0.dev0"', "core.py": "def fit(): ..."})
    repo.commit("Release", {"__init__.py": '__version__ = "0.2.0"'})
    history = repo.release("0.3.0", {"__init__.py": '__version__ = "0.3.0"'}).history()
    assert listed(history) == [("0.1.0", "tagged"), ("0.2.0", "untagged"), ("0.3.0", "tagged")]
    assert versions(history, history.names.name("acme.core", "fit")) == ["0.2.0", "0.3.0"]


def test_a_version_that_is_set_long_before_its_tag_is_no_release(repo):
    repo.commit("Open 0.1", {"__init__.py": '__version__ = "0.1.0"'})
    repo.day = repo.day.replace(month=3)
    repo.release("0.1.0").commit("Open 0.2", {"__init__.py": '__version__ = "0.2.0"'})
    assert listed(repo.history()) == [("0.1.0", "tagged"), ("0.1.0+main", "main")]


def test_learning_again_reads_only_new_tags_and_gives_the_same_history(repo):
    repo.release("1.0.0", {"core.py": "import os\ndef fit(a): return os.sep", "old.py": "x = 1"})
    repo.release("2.0.0", {"core.py": "def fit(a, b): ...", "old.py": None})
    repo.commit("Unreleased", {"core.py": "def draft(): ..."})
    earlier = repo.history()
    repo.release("3.0.0", {"core.py": "def fit(c): ..."})
    repo.git("checkout", "--quiet", "-b", "stable", "v1.0.0")
    repo.release("1.0.1", {"old.py": "x = 2"}).git("checkout", "--quiet", "main")

    again, report, _ = repo.read(earlier)
    assert report.build.new_releases == 2
    assert contents(again) == contents(repo.history())
    assert not again.names.name("acme.core", "draft")


def test_a_function_is_parsed_once_however_many_releases_have_it(repo):
    functions = "".join(f"def step_{number}():\n    return {number}\n" for number in range(50))
    for minor in range(5):
        repo.release(f"1.{minor}.0", {"core.py": f"LEVEL = {minor}\n{functions}"})
    build = repo.read()[1].build
    assert (build.file_versions, build.parsed_chunks) == (1 + 5, 1 + 5 + 50)


def test_shipped_form_holds_no_code_or_prose(repo):
    repo.release("1.0.0")
    code = 'def fit(rate):\n    raise ValueError("the kettle is empty")'
    repo.release("1.1.0", {"core.py": code, "/CHANGELOG.md": "## 1.1.0\n- `fit` needs a kettle"}, "Fill the kettle")
    assert "kettle" in repr(list(repo.history().store.rows()))
    assert "kettle" not in repr(list(repo.history(keep_source=False).store.rows()))


def test_a_cherry_picked_commit_belongs_to_the_patch_release(repo):
    repo.release("1.0.0", {"core.py": "x = 1"})
    fix = repo.commit("Fix the rate", {"core.py": "x = 2"})
    repo.git("checkout", "--quiet", "-b", "stable", "v1.0.0")
    repo.git("cherry-pick", "-x", fix)
    repo.release("1.0.1").git("checkout", "--quiet", "main")
    history = repo.release("1.1.0").history()
    note = commit_notes(history, "acme/core.py", history.every)[0]
    assert history.releases[note.position].version == "1.0.1"


def test_changelog_entries_are_found_by_name_with_their_line(repo):
    text = "# Changes\n\n## Unreleased\n- `fit` soon\n\n## [1.1.0] - 2023-01-04\n### Fixed\n- `fit` takes\n  lists"
    history = repo.release("1.0.0").release("1.1.0", {"/CHANGELOG.md": text}).history()
    [note] = changelog_notes(history, "fit", history.every)
    assert (note.position, note.text) == (1, "`fit` takes lists")
    assert note.url.endswith("/CHANGELOG.md?plain=1#L8")


def test_restructured_text_changelogs():
    text = "2.0 (2024)\r\n==========\r\n\r\nFixes\r\n-----\r\n\r\n* One\r\n* Two\r\n\r\nOlder\r\n=====\r\n\r\n* Three"
    assert [(str(version), entry) for version, _, entry in changelog_entries(text)] == [("2.0", "One"), ("2.0", "Two")]


@pytest.mark.parametrize(
    "files",
    [
        {"/setup.cfg": "[metadata]\nname = acme\n[options]\ninstall_requires =\n  numpy<2"},
        {"/setup.py": 'needs = ["numpy<2"]\nsetup(name="acme", install_requires=needs)'},
        {"/setup.py": '_deps = ["numpy<2", "x>1"]\nsetup(name="acme", install_requires=[deps["numpy"]])'},
        {
            "/setup.py": 'setup(name="acme", install_requires=read("requirements.txt"))',
            "/requirements.txt": "# pinned\r\n\r\nnumpy<2\r\n".encode("utf-16"),
        },
    ],
)
def test_requirements_are_read_from_each_kind_of_packaging_file(repo, files):
    history = repo.release("1.0.0", {"/pyproject.toml": None, **files}).history()
    assert [str(requirement) for requirement, _ in history.requirements("numpy")] == ["numpy<2"]


def test_a_package_that_moved_into_src_keeps_its_history(repo):
    repo.release("1.0.0", {"__init__.py": None, "/acme/__init__.py": "def fit(): ..."})
    history = repo.release("2.0.0", {"/acme/__init__.py": None, "__init__.py": "def fit(): ..."}).history()
    assert versions(history, history.names.name("acme", "fit")) == ["1.0.0", "2.0.0"]
    assert history.link(0, "acme/__init__.py").endswith("/blob/v1.0.0/acme/__init__.py")


def test_partial_results_say_why(repo, tmp_path):
    repo.commit("Work", {"broken.py": "def fit(): ...\ndef (:\n", "/src/plugin/__init__.py": ""})
    history, report, _ = repo.read()
    assert history.names.name("acme.broken", "fit")
    for reason in ("only the default branch was read", "not read: plugin", "did not parse: acme/broken.py"):
        assert reason in " ".join(report.warnings)
    assert repo.history(packages=("acme", "plugin")).package.roots == ("acme", "plugin")

    repo.git("clone", "--quiet", "--depth=1", repo.path.as_uri(), tmp_path / "shallow")
    assert "shallow clone" in read_repository(tmp_path / "shallow", tmp_path / "out", RepositoryOptions()).warnings[0]


def test_what_cannot_be_read_is_refused_with_the_reason(repo, tmp_path):
    def refusal(path, **options):
        with pytest.raises(HistoryError) as error:
            read_repository(path, tmp_path / "out", RepositoryOptions(**options))
        return str(error.value)

    assert "is not a folder" in refusal(tmp_path / "missing")
    assert "is not a git repository" in refusal(repo.path / "src")
    assert "no package other. Packages found: acme" in refusal(repo.path, packages=("other",))
    repo.commit("Scripts only", {"__init__.py": None, "/train.py": ""})
    assert "--package" in refusal(repo.path)
    repo.commit("No Python", {"/train.py": None})
    assert "no Python files" in refusal(repo.path)
    repo.git("init", "--quiet", tmp_path / "empty")
    assert "no commit" in refusal(tmp_path / "empty")
    (tmp_path / "text").write_text("not a database" * 100)
    with pytest.raises(HistoryError, match="not a history file"):
        History(tmp_path / "text")


def test_nothing_from_the_repository_is_run(repo, tmp_path):
    marker = tmp_path / "ran"
    script = f"open({str(marker)!r}, 'w')"
    repo.release("1.0.0", {"__init__.py": script, "/setup.py": script, "/.gitattributes": "* diff=own filter=own"})
    repo.release("1.1.0", {"core.py": "x = 1"}).git("config", "uploadpack.allowFilter", "true")
    partial = tmp_path / "partial"
    repo.git("clone", "--quiet", "--bare", "--filter=blob:none", repo.path.as_uri(), partial)
    keys = ("core.fsmonitor", "core.pager", "diff.external", "diff.own.textconv", "filter.own.smudge", "gpg.program")
    for folder in (repo.path, partial):
        for key in (*keys, "remote.origin.uploadpack"):
            subprocess.run(["git", "-C", folder, "config", key, f"touch {marker}; true"], check=True)

    assert len(repo.history().releases) == 2
    with pytest.raises(HistoryError, match="without --filter"):
        read_repository(partial, tmp_path / "out", RepositoryOptions())
    assert not marker.exists()


def test_a_namespace_package_is_read_whole(repo):
    _, report, _ = repo.release("1.0.0", {"__init__.py": None, "utils/__init__.py": "", "version.py": ""}).read()
    assert (report.package.roots, report.warnings) == (("acme",), ())


def test_dates_as_versions(repo):
    history = repo.release("20230918").release("20231117").history()
    assert versions(history, history.matching("20231117")) == ["20231117"]


def test_the_module_that_pyproject_names_for_the_version_comes_before_pre_release_tags(repo):
    settings = repo.pyproject() + '\n[tool.setuptools.dynamic]\nversion = {attr = "acme.core.__version__"}'
    assert listed(repo.release("0.1.0b1").history()) == [("0.1.0b1", "tagged")]
    repo.commit("Release", {"/pyproject.toml": settings, "core.py": '__version__ = "2025.3.1"'})
    assert listed(repo.history()) == [("2025.3.1", "untagged")]
