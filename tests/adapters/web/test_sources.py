"""Adding, refreshing and removing sources in the console."""

import pytest
from pydantic import SecretStr

from adapters.cli.learn_files import _learn as learn_by_command
from adapters.web import uploads
from tests.adapters.web.sources import (
    ALL,
    ANSWER,
    DOCS_URL,
    GUIDE,
    MANUAL,
    OWN,
    QUESTION,
    export,
    refresher,
    send,
    stored,
)
from tests.bot.community import ANN, BOB, KNOWN, post_in, words
from tests.knowledge.test_archives import zipped
from tests.knowledge.threads.remote.sites import TOKEN, Discourse, GitHub
from tests.knowledge.threads.samples import discourse_post, discourse_topic, github_issue
from tests.repositories import Repo


async def listing(site, reader, path=ALL):
    """The page once the waiting jobs are done."""
    await refresher(site).read_waiting()
    return await reader.get(path)


def uploaded(site):
    return list(site.community.settings.data_dir.glob("uploads/*"))


async def test_a_new_operator_gets_from_an_empty_bot_to_an_answer_across_a_restart(site):
    operator = await site.operator()
    assert (await operator.get("/console")).path == ALL
    fields = {"url": DOCS_URL, "extension": ".html", "folder": "docs"}
    page = await send(operator, f"{ALL}/edit?kind=docs", {"loom-main.zip": MANUAL}, **fields)
    assert "Waiting for its turn" in page.text
    await site.restart()
    page = await listing(site, operator)
    assert "2 new" in page.text and page.links(f"{DOCS_URL}/guide/train.html#") and not uploaded(site)
    assert ANSWER in (await operator.submit(page, "Ask", text=QUESTION)).text
    assert ANSWER in (await (await site.visitor()).say(QUESTION)).text

    await operator.submit(page, "Remove")
    assert not stored(site) and not list(site.community.settings.data_dir.rglob("*.npz"))
    assert "has been removed" in (await operator.submit(page, "Remove")).text


async def test_a_moderators_manual_answers_only_there_and_its_votes_are_counted(site):
    community = site.community
    mod = await site.moderator()
    await send(mod, f"{OWN}/edit?kind=docs", {"训练.md": GUIDE.encode("utf-16")}, url="docs.example.org")
    page = await listing(site, mod, OWN)
    assert ANSWER in (await mod.submit(page, "Ask", text=QUESTION)).text
    assert ANSWER not in (await (await site.visitor()).say(QUESTION)).text
    for number, (person, label) in enumerate([(ANN, "Solved"), (BOB, "Didn't help")]):
        await community.say(person, QUESTION, post_in(number))
        assert ANSWER in words(community.last(post_in(number)))
        await community.press(person, community.last(post_in(number)), label, post_in(number))
    for reader, path in ((mod, OWN), (await site.operator(), ALL)):
        assert "Helped1 Didn't help1" in " ".join((await reader.get(path)).text.split())
    assert "added a source" in (await mod.get("/console/1/log")).text


async def test_an_upload_replaces_another_only_when_asked_to(site):
    mod = await site.moderator()
    for numbers in ((1, 2, 3), (4,)):
        await send(mod, f"{OWN}/edit?kind=threads", {"result.json": export(*numbers)})
    assert "being read" in (await send(mod, f"{OWN}/edit?source=1", {"new.jsonl": export(1)})).text
    await listing(site, mod, OWN)
    assert [(source.name, source.entries) for source in stored(site)] == [("result.json", 3), ("result.json (2)", 1)]
    await send(mod, f"{OWN}/edit?source=1", {"new.zip": zipped({"a.jsonl": export(1), "b/c.jsonl": export(5)})})
    assert "1 new, 0 changed, 2 gone" in (await listing(site, mod, OWN)).text


@pytest.mark.parametrize(
    ("kind", "files", "fields", "said"),
    [
        ("threads", {"a.jsonl": export(1) + b"\n{broken\n"}, {}, "a.jsonl:2"),
        ("threads", {"a.json": b"[1]"}, {}, "a.json holds no thread"),
        ("docs", {"a.zip": MANUAL[:100]}, {}, "Cannot unpack a.zip"),
        ("docs", {"a.zip": MANUAL}, {"folder": "manual"}, "has no folder 'manual'"),
    ],
)
async def test_what_cannot_be_read_is_named_without_the_servers_folders(site, kind, files, fields, said):
    mod = await site.moderator()
    await send(mod, f"{OWN}/edit?kind={kind}", files, url=DOCS_URL, **fields)
    page = await listing(site, mod, OWN)
    assert said in page.text and "uploads" not in page.html and not uploaded(site)


async def test_a_refused_form_says_why_keeps_what_was_typed_and_stores_nothing(site, monkeypatch, tmp_path):
    monkeypatch.setattr(uploads, "MAX_UPLOAD_BYTES", 1_000_000)
    operator, page_file = await site.operator(), {"a.md": b"# A"}
    for kind, files, fields, said in [
        ("docs", None, {}, "Choose files to upload or give a path"),
        ("docs", page_file, {"location": str(tmp_path)}, "but not both"),
        ("docs", None, {"location": str(tmp_path / "absent")}, "has no file or folder"),
        ("docs", page_file, {"url": "javascript://a:b"}, "Give an address"),
        ("docs", {"a.pdf": b"%PDF"}, {}, "a.pdf cannot be learned here"),
        ("docs", {"a.zip": MANUAL, **page_file}, {}, "by itself"),
        ("docs", {"a.zip": MANUAL}, {"folder": "../.."}, "as it is in the ZIP file"),
        ("docs", {"a.md": b"x" * 1_000_001}, {}, "up to 1 MB"),
        ("docs", {"a" * 300 + ".md": b"x"}, {}, "too long"),
        ("github", None, {"location": "loom"}, "OWNER/REPO."),
        ("github", None, {"location": "acme/loom"}, "has no github_token"),
        ("repo", None, {"location": "https://me:secret@example.org/loom"}, "Leave the name and password out"),
        ("repo", None, {"location": str(tmp_path), "since": "latest"}, "such as 1.4"),
    ]:
        fields = {"url": DOCS_URL} | fields
        page = await send(operator, f"{ALL}/edit?kind={kind}", files, **fields)
        assert (page.status, said in page.text) == (422, True), said
        assert fields.get("location", fields["url"]) in [attrs.get("value") for _, attrs in page.tags]
    assert not stored(site) and not uploaded(site)


async def test_what_a_command_learned_is_refreshed_with_its_options_and_can_be_changed(site, tmp_path):
    (manual := tmp_path / "manual").mkdir()
    (manual / "train.md").write_text(GUIDE)
    learn_by_command(site.community.settings, "docs", manual, None, {"url": DOCS_URL, "extension": "/"})
    (manual / "train.md").write_text(GUIDE.partition("## Choose")[0])
    operator = await site.operator()
    await operator.click(ALL, "Refresh")
    page = await listing(site, operator)
    assert "0 new, 0 changed, 1 gone" in page.text and page.links(f"{DOCS_URL}/train/#")
    assert "already in the list" in (await send(operator, f"{ALL}/edit", location=str(manual), url=DOCS_URL)).text
    await send(operator, f"{ALL}/edit?source=1", location=str(manual), url=DOCS_URL, extension=".html")
    assert (await listing(site, operator)).links(f"{DOCS_URL}/train.html#")

    manual.rename(tmp_path / "moved")
    await operator.click(ALL, "Refresh")
    page = await listing(site, operator)
    assert "does not exist" in page.text and ANSWER in (await operator.submit(page, "Ask", text=QUESTION)).text


async def test_remote_sources_and_a_repository(site, tmp_path):
    repo = Repo(tmp_path).release("1.0.0").release("1.1.0").release("1.2.0")
    topic = discourse_topic(1, [discourse_post(2)]) | {"bumped_at": "2024-03-01T09:30:00Z"}
    with GitHub([github_issue(1)]) as github, Discourse([topic]) as forum:
        await site.community.restart(github_token=SecretStr(TOKEN), github_api_url=github.url)
        await site.restart()
        operator = await site.operator()
        for kind, location in [("github", "acme/lom"), ("github", "acme/loom"), ("discourse", forum.url)]:
            await send(operator, f"{ALL}/edit?kind={kind}", location=location)
        await send(operator, f"{ALL}/edit?kind=repo", location=repo.path.as_uri(), since="1.1")
        page = await listing(site, operator)
    assert [source.entries for source in stored(site)] == [0, 1, 1, 2]
    assert "Could not resolve to a Repository" in page.text and TOKEN not in page.html
    repo.release("1.3.0")
    await operator.submit(page, do="refresh:4")
    await listing(site, operator)
    assert stored(site)[3].entries == 3


async def test_a_question_that_no_source_answers_shows_the_reply_and_opens_no_case(site):
    mod = await site.moderator()
    await send(mod, f"{OWN}/edit?kind=threads", {"a.jsonl": export(1)})
    page = await mod.submit(await listing(site, mod, OWN), "Ask", text=KNOWN)
    assert "No thread or page was close enough" in page.text and "torch._six was removed" in page.text
    assert (await mod.get("/console/1/cases/1")).status == 404
