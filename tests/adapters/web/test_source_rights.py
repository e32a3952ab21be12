"""A community's moderator is not the server's operator."""

from functools import partial

import pytest
from pydantic import SecretStr
from sqlalchemy import select

from bot.learning import managing
from bot.storage import source_jobs, sources
from bot.storage.learned_tables import EntryRow
from tests.adapters.web.sources import ALL, DOCS_URL, GUIDE, OWN, export, refresher, send, stored
from tests.adapters.web.test_access import ELSEWHERE, OTHER_MOD
from tests.adapters.web.test_markup import MARKUP, check
from tests.knowledge.test_archives import zipped
from tests.knowledge.threads.remote.sites import TOKEN, Discourse


def waiting(site):
    return site.community.service.database.run(partial(source_jobs.waiting, now=float("inf")))


async def test_a_moderator_cannot_name_the_servers_files_or_use_its_token(open_site, tmp_path):
    site = await open_site(github_token=SecretStr(TOKEN))
    mod = await site.moderator()
    for kind, location in [("docs", tmp_path), ("threads", tmp_path), ("repo", tmp_path), ("github", "acme/loom")]:
        page = await send(mod, f"{OWN}/edit?kind={kind}", location=str(location), url=DOCS_URL)
        assert page.status == 403 and "Only the bot's operator" in page.text
    assert (await mod.get(ALL)).status == 403
    assert (await send(mod, f"{ALL}/edit?kind=threads", {"a.jsonl": export(1)})).status == 403
    assert not stored(site)


async def test_an_uploaded_page_cannot_include_the_servers_files(site, tmp_path):
    for suffix in ("md", "rst", "csv"):
        (tmp_path / f"private.{suffix}").write_text("The vault opens with zorblax, as everybody here knows very well.")
    up, filler = "../" * 20, "This page explains how the trainer saves and loads its checkpoints.\n\n"
    table = f".. csv-table::\n   :file: {tmp_path}/private.csv\n"
    pages = {
        "a.md": f"# A\n\n{filler}```{{include}} {up}{tmp_path}/private.md\n```\n",
        "b.rst": f"B\n===\n\n{filler}.. include:: {up}{tmp_path}/private.rst\n\n{table}",
    }
    await send(await site.moderator(), f"{OWN}/edit?kind=docs", {"../../a.zip": zipped(pages)}, url=DOCS_URL)
    await refresher(site).read_waiting()
    database = site.community.service.database.run(
        lambda session: str(session.scalars(select(EntryRow.document)).all())
    )
    assert [(source.name, source.entries) for source in stored(site)] == [("a.zip", 2)]
    assert "saves and loads" in database and "zorblax" not in database


async def test_a_moderators_forum_must_be_public(site):
    mod = await site.moderator()
    with Discourse([]) as forum:
        for location in (forum.url, forum.url.replace("http:", "https:")):
            assert "name no port" in (await send(mod, f"{OWN}/edit?kind=discourse", location=location)).text
        await send(mod, f"{OWN}/edit?kind=discourse", location="forum.example.org", is_moderators="")

        def point_at_loopback(session):
            """As if the name that was given led there."""
            session.get(sources.SourceRow, 1).name = forum.url

        site.community.service.database.run(point_at_loopback)
        await refresher(site).read_waiting()
    assert not forum.requests and "no public address" in (await mod.get(OWN)).text


async def test_a_moderator_changes_only_what_the_communitys_moderators_added(site, tmp_path):
    site.community.discord.moderators.add(("elsewhere", OTHER_MOD.id))
    mod, other, operator = await site.moderator(), await site.moderator(OTHER_MOD, ELSEWHERE), await site.operator()
    for name, page in (("shared", ALL), ("given", OWN)):
        (tmp_path / name).mkdir()
        await send(operator, f"{page}/edit?kind=docs", location=str(tmp_path / name), url=DOCS_URL)
    await send(other, "/console/2/sources/edit?kind=threads", {"theirs.jsonl": export(1)})
    await refresher(site).read_waiting()
    before, page = stored(site), await mod.get(OWN)
    assert "shared" in page.text and "The operator can see why" in page.text and "Remove" not in page.buttons
    assert "theirs" not in page.html
    assert str(tmp_path) not in page.html + (await mod.get("/console/1/log")).html
    for number, status in ((1, 403), (2, 403), (3, 404)):
        assert (await mod.get(f"{OWN}/edit?source={number}")).status == status
        assert (await send(mod, f"{OWN}/edit?source={number}", {"a.jsonl": export(2)})).status == status
        for action in ("refresh", "remove"):
            assert (await mod.submit(page, do=f"{action}:{number}")).status in (403, 422)
    assert stored(site) == before and not waiting(site)


@pytest.mark.parametrize("more", [{"csrf": "wrong"}, {"headers": {"Sec-Fetch-Site": "cross-site"}}])
async def test_an_upload_needs_the_token_and_this_origin(site, more):
    page = await send(await site.operator(), f"{ALL}/edit?kind=threads", {"a.jsonl": export(1)}, **more)
    assert page.status == 403 and not stored(site) and not (site.community.settings.data_dir / "uploads").exists()


async def test_a_communitys_moderators_add_only_so_many(site, monkeypatch):
    monkeypatch.setattr(managing, "MODERATOR_SOURCES", 1)
    mod = await site.moderator()
    pages = [await send(mod, f"{OWN}/edit?kind=threads", {"a.jsonl": export(1)}) for _ in range(2)]
    assert [page.status for page in pages] == [200, 422] and "Remove one first" in pages[1].text
    await mod.click(OWN, "Remove")
    assert not list(site.community.settings.data_dir.glob("uploads/*"))


async def test_markup_stays_text(site):
    mod, name = await site.moderator(), "<marquee onstart=go()>.md"
    await send(mod, f"{OWN}/edit?kind=docs", {name: GUIDE.encode()}, url=DOCS_URL, folder="<marquee>")
    await refresher(site).read_waiting()
    check(await mod.click(OWN, "Ask", text=MARKUP))
    check(await mod.get(f"{OWN}/edit?source=1"))
    check(await send(mod, f"{OWN}/edit?kind=docs", url=MARKUP, extension=MARKUP))
