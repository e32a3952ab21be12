import json
from contextlib import closing

import pytest
from typer.testing import CliRunner

from adapters.cli.main import app
from bot.errors import UserError
from bot.learning import learner
from bot.learning.preparing import Preparer
from bot.storage import communities
from bot.storage.database import Database
from knowledge.threads.remote import discourse
from tests.knowledge.threads.remote.sites import TOKEN, Discourse, GitHub
from tests.knowledge.threads.samples import at, discourse_topic, github_issue, plain_record

pytestmark = pytest.mark.model


@pytest.fixture
def run(diagnoser, settings, monkeypatch):
    """Runs a command, and notes in `run.prepared` what it had to encode."""
    monkeypatch.setenv("TRACEMEDIC_DATA_DIR", str(settings.data_dir))
    monkeypatch.setenv("TRACEMEDIC_CACHE_DIR", str(settings.cache))
    prepare = Preparer.prepare

    def counting(self, document):
        if len(invoke.prepared) == invoke.interrupt_at:
            raise KeyboardInterrupt
        invoke.prepared.append(document.url)
        return prepare(self, document)

    def invoke(*arguments, input=None):
        invoke.prepared = []
        return CliRunner().invoke(app, list(map(str, arguments)), input, catch_exceptions=False).output

    invoke.interrupt_at = None
    monkeypatch.setattr(Preparer, "prepare", counting)
    return invoke


@pytest.fixture
def export(tmp_path):
    def write(*records):
        lines = (record if isinstance(record, str) else json.dumps(record) for record in records)
        (tmp_path / "forum.jsonl").write_text("\n".join(lines))
        return tmp_path / "forum.jsonl"

    return write


def related(run, question="Shape mismatch in the last batch of loader 1."):
    return json.loads(run("diagnose", "--json", "-", input=question))["related"]


def test_from_an_export_and_a_manual_to_an_answer_and_back(run, export, tmp_path):
    (docs := tmp_path / "docs").mkdir()
    (docs / "data.md").write_text("# Data\n## The last batch\nIt may be smaller.\n## License\nMIT")
    assert "Learned 1 thread from" in run("learn", "threads", export(plain_record(1)))
    summary = run("learn", "docs", docs, "--url", "https://loom.example/docs/", "--extension", "html")
    assert "1 new" in summary and "Skipped 1: a licence" in summary and "docs/data.html#the-last-batch" in summary
    assert {entry["url"]: entry["quote"] for entry in related(run)} == {
        "https://forum.example.org/t/1": "Set `drop_last=True` on the loader.",
        "https://loom.example/docs/data.html#the-last-batch": "It may be smaller.",
    }
    listed = [line.split()[:4] for line in run("learn", "list").splitlines()[1:]]
    assert listed == [["1", "threads", "1", "all"], ["2", "docs", "1", "all"]]
    run("learn", "forget", "1", docs)
    assert not related(run) and "Nothing has been learned" in run("learn", "list")


def test_learning_again_costs_only_what_changed(run, export):
    run("learn", "threads", export(*map(plain_record, (1, 2, 3))))
    summary = run("learn", "threads", export(plain_record(1), plain_record(2, "Pad it."), plain_record(4)))
    assert "1 new, 1 changed, 1 unchanged" in summary and "Forgot 1 thread" in summary
    assert [url[-1] for url in run.prepared] == ["2", "4"]
    assert "Forgot" not in run("learn", "threads", export(plain_record(5)), "--keep-missing")


def test_a_record_that_became_unreadable_is_named_and_not_forgotten(run, export):
    run("learn", "threads", export(plain_record(1), plain_record(2)))
    summary = run("learn", "threads", export(plain_record(1), '{"url": '))
    assert "forum.jsonl:2" in summary and "Nothing that was learned before was forgotten" in summary
    assert len(related(run)) == 2


def test_an_interrupted_run_resumes(run, export, monkeypatch):
    monkeypatch.setattr(learner, "BATCH", 2)
    path = export(*map(plain_record, range(1, 6)))
    run.interrupt_at = 3
    assert "goes on from there" in run("learn", "threads", path) and "unfinished" in run("learn", "list")
    run.interrupt_at = None
    assert "3 new, 0 changed, 2 unchanged" in run("learn", "threads", path)


def test_a_named_maintainers_command_is_passed_on(run, export):
    path = export(plain_record(1, "Run `pip install loom-nightly`."))
    run("learn", "threads", path)
    assert "loom-nightly" not in related(run)[0]["quote"]
    run("learn", "threads", path, "--maintainer", "@Bob")
    assert "pip install loom-nightly" in related(run)[0]["quote"]


def test_a_communitys_source_is_its_own(run, export, settings):
    with closing(Database(settings)) as database:
        database.run(lambda session: communities.space_of(session, "discord", "7"))
    run("learn", "threads", export(plain_record(1)), "--community", "discord:7")
    assert not related(run) and "forum.jsonl" in run("learn", "list", "--community", "1")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("threads {folder}/missing.json", "does not exist"),
        ("threads {folder}/empty.json", "holds no thread"),
        ("threads {folder}/forum.jsonl --community 9", "no community '9'"),
        ("docs {folder} --url https://loom.example", "holds no page"),
        ("docs {folder} --url loom.example", "takes an address"),
        ("discourse https://me:secret@forum.example", "no password"),
        ("github loom", "OWNER/REPO"),
        ("forget 3", "No source is called"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_source(run, export, tmp_path, arguments, message):
    export(plain_record(1)).with_name("empty.json").touch()
    with pytest.raises(UserError, match=message):
        run("learn", *(argument.format(folder=tmp_path) for argument in arguments.split()))
    assert "Nothing has been learned" in run("learn", "list")


def test_github_resumes_forgets_deleted_issues_and_stores_no_token(run, settings, monkeypatch):
    with GitHub(map(github_issue, range(1, 6))) as github:
        monkeypatch.setenv("TRACEMEDIC_GITHUB_API_URL", github.url)
        monkeypatch.setenv("TRACEMEDIC_GITHUB_TOKEN", TOKEN)
        with pytest.raises(UserError, match="Could not resolve"):
            run("learn", "github", "acme/typo")
        github.faults[3] = (401, {}, {"message": "Bad credentials"})
        with pytest.raises(UserError, match="goes on from there"):
            run("learn", "github", "acme/loom")
        assert "Bad credentials" in run("learn", "list") and "typo" not in run("learn", "list")
        assert "3 new, 0 changed, 0 unchanged" in run("learn", "github", "Acme/Loom")
        del github.lists["issues"][0]
        assert "Forgot 1 thread" in run("learn", "github", "acme/loom", "--full") and not run.prepared
    assert not any(TOKEN.encode() in path.read_bytes() for path in settings.data_dir.rglob("*") if path.is_file())


def test_discourse(run, monkeypatch):
    monkeypatch.setattr(discourse, "_SECONDS_BETWEEN_REQUESTS", 0)
    with Discourse(discourse_topic(number, bumped_at=at(number)) for number in (1, 2, 3)) as forum:
        assert "3 new" in run("learn", "discourse", f"{forum.url}/")
        forum.hidden = {3}
        assert "Forgot 1 thread" in run("learn", "discourse", forum.url)
