import json

import pytest

from adapters.cli.kb_import import import_command
from bot.errors import UserError
from knowledge.errors import WriteupError
from knowledge.parser import parse_writeup

TOKEN = "hf_" + "aB3dE" * 7
ISSUE = {
    "title": "Loading fails",
    "url": "https://example.org/issues/7",
    "author": {"login": "asker"},
    "body": f"<!-- describe it -->import torch\r\nlogin('{TOKEN}')\r\n---\r\nOSError: the shard is truncated",
    "comments": [
        {"author": {"login": "passer"}, "authorAssociation": "NONE", "body": "Reinstall Windows."},
        {"author": {"login": "stale-bot"}, "authorAssociation": "MEMBER", "body": "This is stale."},
        {"author": None, "authorAssociation": "MEMBER", "body": "@asker The download broke off.\nPlease run it again."},
        {"author": {"login": "keeper"}, "authorAssociation": "OWNER", "body": "Closing."},
    ],
}


@pytest.fixture
def export(tmp_path):
    path = tmp_path / "issues.json"
    # PowerShell's > writes UTF-16.
    path.write_text(json.dumps([ISSUE]), encoding="utf-16")
    return path


def imported(export):
    import_command([export], to=export.parent / "drafts")
    [path] = (export.parent / "drafts").iterdir()
    return path


def test_an_issue_becomes_a_redacted_draft_with_the_maintainers_answer(export):
    path = imported(export)
    text = path.read_text(encoding="utf-8")
    writeup = parse_writeup(text)
    card = writeup.cards["en"]
    assert (writeup.draft, writeup.id, writeup.frameworks) == (True, path.stem, ("pytorch",))
    assert (card.cause, card.fixes[0].text) == ("The download broke off.", "Please run it again.")
    assert writeup.sources == (ISSUE["url"],)
    assert "OSError: the shard is truncated" in writeup.examples[0]
    assert TOKEN not in text


def test_a_second_import_leaves_an_edited_draft_alone(export, capsys):
    imported(export).write_text("edited")
    assert imported(export).read_text() == "edited"
    assert "already there" in capsys.readouterr().out


def test_only_a_complete_draft_can_be_approved(export):
    approved = imported(export).read_text(encoding="utf-8").replace("status: draft\n", "")
    assert not parse_writeup(approved).draft
    with pytest.raises(WriteupError, match="Fix"):
        parse_writeup(approved.replace("Please run it again.", ""))


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("cut.json", b'[{"title": "a"', "Invalid JSON"),
        ("numbers.json", b'[{"number": 1}]', "item 1 title"),
        ("empty.md", b"", "no title with text"),
        ("picture.txt", b"\x89PNG\0\0", "encoding"),
        ("absent.md", None, "No such file"),
    ],
)
def test_a_bad_file_is_named_and_nothing_is_written(export, name, content, reason):
    bad = export.with_name(name)
    if content is not None:
        bad.write_bytes(content)
    with pytest.raises(UserError, match=f"{name}.*{reason}"):
        import_command([export, bad], to=export.parent / "drafts")
    assert not (export.parent / "drafts").exists()


def test_a_folder_gives_a_draft_for_each_question_and_names_its_other_files(tmp_path, capsys):
    files = {
        "faq.md": "**Why is it slow?**\n\nNo cache.\n\n**Why is it big?**\n\nNo pruning.",
        "more/HANG.MD": "---\ntitle: Why does it hang?\n---\n## With one GPU\nWait.\n## With two\nRestart.",
        "more/_category_.json": '{"label": "More"}',
        "requirements.txt": "sphinx\nmyst-parser",
        "LICENSE.md": "# Terms\nUse it freely.",
    }
    (tmp_path / "more").mkdir()
    with pytest.raises(UserError, match=r"has no \.md"):
        import_command([tmp_path], to=tmp_path / "drafts")
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    for _ in range(2):
        import_command([tmp_path], to=tmp_path / "drafts")
    titles = [parse_writeup(path.read_text()).cards["en"].title for path in sorted(tmp_path.glob("drafts/*"))]
    assert titles == ["Why does it hang?", "Why is it big?", "Why is it slow?"]
    assert "_category_.json: skipped" in capsys.readouterr().out
    with pytest.raises(UserError, match="another folder"):
        import_command([tmp_path], to=tmp_path)
