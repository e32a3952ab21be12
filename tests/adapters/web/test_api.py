import asyncio
import gzip
import io
import json
import threading

import pytest
from sqlalchemy import create_engine

from adapters.web.api import MAX_BODY
from adapters.web.limits import SMALL_BYTES
from bot.reading.reader import MAX_TEXT_CHARACTERS
from bot.replies.contract import as_json
from tests.bot.community import KNOWN

URL = "/v1/diagnose"


async def ask(reader, text=KNOWN, **more):
    return await reader.post(URL, io.BytesIO(json.dumps({"text": text}).encode()), **more)


def code_of(page):
    body = json.loads(page.html)
    assert body["error"]
    return page.status, body["code"]


@pytest.fixture
async def gate(diagnoser, monkeypatch):
    """Holds the diagnosis of a text that starts with HOLD."""
    entered, release = asyncio.Semaphore(0), threading.Event()
    loop, diagnose = asyncio.get_running_loop(), type(diagnoser).diagnose

    def held(self, text):
        if text.startswith("HOLD"):
            loop.call_soon_threadsafe(entered.release)
            release.wait(60)
        return diagnose(self, text)

    monkeypatch.setattr(type(diagnoser), "diagnose", held)
    yield entered, release
    release.set()


@pytest.mark.parametrize("text", [KNOWN, f"导入就报错了，怎么办\n{KNOWN}", "good morning", ""])
async def test_it_returns_the_contracts_object(site, diagnoser, text):
    page = await ask(await site.visitor(), text)
    assert page.headers["Content-Type"].startswith("application/json")
    assert json.loads(page.html) == as_json(diagnoser.diagnose(text))


async def test_bad_requests_name_their_cause(site):
    reader, padding = await site.visitor(), b" " * 300_000
    for body, code in [
        (b"", "bad_json"),
        (b"\xff\xfe{", "bad_json"),
        (b"[" * 30_000, "bad_json"),
        (b"{" + padding, "bad_json"),
        (b"[]", "no_text"),
        (b'{"text": 5}' + padding, "no_text"),
    ]:
        assert code_of(await reader.post(URL, body)) == (400, code)
    assert code_of(await reader.get(URL)) == (405, "bad_method")
    assert code_of(await reader.get("/v1/other")) == (404, "not_found")
    assert json.loads((await ask(reader, f"{KNOWN} \ud800\0")).html)["verdict"] == "known"


async def test_a_log_at_the_limit_is_read_and_one_byte_more_is_not(site, diagnoser):
    reader, steps = await site.visitor(), "step 12 of 500: the loss is 0.25, and all is well so far\n" * 100_000
    log = f"{steps}{KNOWN}\n{steps}"[:MAX_TEXT_CHARACTERS]
    assert len(log) == MAX_TEXT_CHARACTERS
    answer = json.loads((await ask(reader, log)).html)
    assert (answer["verdict"], answer["matches"][0]["id"]) == ("known", diagnoser.diagnose(KNOWN).matches[0].id)
    assert code_of(await ask(reader, log + "x")) == (413, "too_large")


async def test_an_oversized_body_is_refused_before_it_is_sent(site):
    incoming, outgoing = await asyncio.open_connection("127.0.0.1", site.server.port)
    outgoing.write(f"POST {URL} HTTP/1.1\r\nHost: test\r\nContent-Length: {MAX_BODY + 1}\r\n\r\n".encode())
    assert b" 413 " in await incoming.readline()
    outgoing.close()


async def test_a_compressed_body_counts_at_its_full_size(site):
    body = gzip.compress(b" " * (MAX_BODY + 1))
    page = await (await site.visitor()).post(URL, body, headers={"Content-Encoding": "gzip"})
    assert code_of(page) == (413, "too_large")


@pytest.mark.parametrize(("behind_proxy", "neighbours_status"), [(False, 429), (True, 200)])
async def test_each_client_has_a_rate(open_site, behind_proxy, neighbours_status):
    reader = await (await open_site(http_rate=1, behind_proxy=behind_proxy)).visitor()
    assert (await ask(reader, headers={"X-Forwarded-For": "2001:db8::1"})).status == 200
    refused = await ask(reader, headers={"X-Forwarded-For": "192.0.2.9, 2001:db8::2"})
    assert code_of(refused) == (429, "rate_limited") and refused.headers["Retry-After"] == "60"
    assert (await ask(reader, headers={"X-Forwarded-For": "192.0.2.7"})).status == neighbours_status
    assert (await reader.get("/healthz")).status == 200


def test_the_default_rate_admits_a_hundred_a_second(settings):
    assert settings.http_rate >= 100 * 60


async def test_past_the_queues_depth_comes_a_503_and_then_recovery(open_site, gate):
    (entered, release), reader = gate, await (await open_site(http_queue_depth=1)).visitor()
    slow = asyncio.create_task(ask(reader, "HOLD"))
    await entered.acquire()
    assert code_of(await ask(reader)) == (503, "busy")
    assert json.loads((await reader.get("/healthz")).html) == {"status": "ok"}
    release.set()
    assert ((await slow).status, (await ask(reader)).status) == (200, 200)


async def test_large_texts_hold_up_no_small_one(site, gate):
    (entered, release), reader = gate, await site.visitor()
    large = [asyncio.create_task(ask(reader, "HOLD\n" + "step\n" * SMALL_BYTES)) for _ in range(4)]
    await entered.acquire()
    assert (await ask(reader)).status == 200
    assert not any(one.done() for one in large)
    release.set()
    assert {one.status for one in await asyncio.gather(*large)} == {200}


async def test_health_fails_with_the_database_and_diagnoses_go_on(site, tmp_path):
    site.community.service.database.engine = create_engine(f"sqlite:///{tmp_path}/gone/tracemedic.db")
    reader = await site.visitor()
    assert code_of(await reader.get("/healthz")) == (503, "unavailable")
    assert (await ask(reader)).status == 200
