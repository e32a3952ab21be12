"""What the page and /healthz say when the database fails, or a form is too large."""

import io
import json
import sqlite3
from contextlib import closing

import aiohttp
import pytest

from bot.storage import database
from tests.bot.community import ANN, BOB, KNOWN, post_in, words

ANSWER = "torch._six was removed"
MEGABYTE = 2**20


def connect(site):
    return closing(sqlite3.connect(site.community.settings.database_file, isolation_level=None))


async def damage(site, table):
    """Overwrites the table's first page, and restarts so that no cache hides that."""
    await site.community.service.close()
    with connect(site) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    with site.community.settings.database_file.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    await site.restart()


async def health(reader):
    page = await reader.get("/healthz")
    return page.status, json.loads(page.html).get("code")


@pytest.mark.parametrize("table", ["cases", "inbox"])
async def test_a_damaged_table_is_an_error_on_the_page(site, table):
    ann = await site.visitor()
    home = await ann.get("/")
    await damage(site, table)
    page = await ann.submit(home, text=KNOWN)
    assert "database is damaged" in page.text
    assert await health(ann) == (503, "damaged")


async def test_a_member_is_told_once_of_damage_and_the_report_is_kept(site):
    community = site.community
    await community.say(BOB, KNOWN, post_in(1))
    await damage(site, "cases")
    await community.say(ANN, KNOWN)
    for _ in range(10):
        await community.wait(1)
    assert ["database is damaged" in words(post.reply) for post in community.posts()] == [True]
    with connect(site) as connection:
        assert connection.execute("SELECT count(*) FROM inbox WHERE due IS NOT NULL").fetchone() == (1,)


async def test_damage_that_no_query_has_met_fails_the_health_check(site):
    await damage(site, "lessons")
    assert await health(await site.visitor()) == (503, "damaged")


async def test_a_deleted_database_fails_the_health_check(site):
    site.community.settings.database_file.unlink()
    await site.community.wait(1)
    assert await health(await site.visitor()) == (503, "damaged")


async def test_a_message_that_was_turned_away_is_not_processed(open_site, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    site = await open_site(user_rate=1)
    ann = await site.visitor()
    home = await ann.get("/")
    with connect(site) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = await ann.submit(home, text=KNOWN)
        assert (refused.status, await health(ann)) == (503, (503, "unavailable"))
    assert KNOWN in refused.text
    await site.community.wait(1)
    assert ANSWER not in (await ann.get("/")).text
    assert await health(ann) == (200, None)
    assert ANSWER in (await ann.submit(home, text=KNOWN)).text


async def test_the_limit_on_text_is_in_bytes(site):
    ann = await site.visitor()
    form = aiohttp.FormData((await ann.get("/")).fields | {"text": "错" * 4 * MEGABYTE}, default_to_multipart=True)
    page = await ann.post("/", form)
    assert page.status == 413 and "limit of 10 MB" in page.text


async def test_files_that_are_too_large_only_together_are_told_so(site):
    ann = await site.visitor()
    form = aiohttp.FormData((await ann.get("/")).fields)
    for name in "abc":
        form.add_field("files", io.BytesIO(b"x" * 8 * MEGABYTE), filename=f"{name}.log")
    page = await ann.post("/", form)
    assert page.status == 413 and "together are over the limit of 20 MB" in page.text
