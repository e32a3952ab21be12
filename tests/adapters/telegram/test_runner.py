import asyncio
import itertools
from contextlib import contextmanager

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer
from pydantic import SecretStr

from adapters.telegram import polling
from adapters.telegram.client import WRONG_TOKEN, Client
from adapters.telegram.setup import PRIVACY_MODE_ON, check_telegram
from adapters.telegram.webhook import PATH, SECRET_HEADER
from bot.errors import UserError
from bot.storage.database import Unavailable
from tests.adapters.conversations import ALLOCATOR, ASKER, STRANGER, only
from tests.adapters.telegram.bot_api import DROP, HANG, TOKEN, too_many_requests
from tests.adapters.telegram.group import pointed_at
from tests.adapters.telegram.wire import ApiError, bad_request

HOOK = f"https://medic.example.org{PATH}"


@contextmanager
def unwritable(chat):
    async def refuse(action):
        raise Unavailable("The database is locked.")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chat.service.database, "write", refuse)
        yield


async def next_polls(chat, count):
    goal = len(chat.api.called("getUpdates")) + count
    await chat.until(chat.api.until(lambda: len(chat.api.called("getUpdates")) >= goal))


async def test_an_update_is_not_confirmed_until_it_is_stored(chat):
    with unwritable(chat):
        chat.post(ASKER, ALLOCATOR)
        await next_polls(chat, 3)
        await chat.close()
    assert chat.api.pending
    await chat.open()
    await chat.settle()
    only(chat.sent())


async def test_a_slow_command_holds_up_nobody_and_survives_a_crash(chat):
    chat.api.faults["getFile"].append(HANG)
    slow = chat.post(ASKER, "/diagnose", document=chat.document("run.log", ALLOCATOR.encode()))
    await next_polls(chat, 1)
    chat.post(STRANGER, ALLOCATOR)
    await chat.until(chat.api.until(chat.sent))
    assert chat.api.pending[0]["message"] == slow

    await chat.service.idle()
    chat.running.cancel()
    await asyncio.wait([chat.running])
    await chat.restart()
    await chat.settle()
    assert [one["reply_to_message"]["from"]["username"] for one in chat.sent()] == [STRANGER, ASKER]


async def test_failures_at_the_start_and_while_polling_are_waited_out(chat):
    await chat.close()
    chat.api.faults["getMe"] += [ApiError(502, "Bad Gateway"), DROP]
    chat.api.faults["setMyCommands"].append(too_many_requests(900))
    chat.api.faults["getUpdates"] += [too_many_requests(9), DROP]
    chat.post(ASKER, ALLOCATOR)
    await chat.open()
    await chat.settle()
    only(chat.sent())
    assert chat.pauses == [2, 4, 9, 4]


async def test_update_ids_may_start_again_lower(chat, monkeypatch):
    monkeypatch.setattr(polling, "POLL_SECONDS", 0)
    await chat.say(ASKER, ALLOCATOR)
    await next_polls(chat, 2)
    chat.api.update_ids = itertools.count(3)
    await chat.say(STRANGER, ALLOCATOR)
    assert len(chat.sent()) == 2


async def test_an_update_that_cannot_be_parsed_blocks_no_other(chat, caplog, monkeypatch):
    monkeypatch.setattr("tests.adapters.telegram.bot_api.checked", lambda model, data: data)
    chat.api.push(chat.api.update(message={"message_id": 1}))
    await chat.say(ASKER, ALLOCATOR)
    only(chat.sent())
    assert "was skipped" in caplog.text
    caplog.clear()


async def test_replies_still_leave_while_the_bot_drains(chat):
    chat.api.faults["sendMessage"].append(too_many_requests(30))
    await chat.say(ASKER, ALLOCATOR)
    await chat.runner.drain()
    chat.post(STRANGER, ALLOCATOR)
    await chat.wait(30)
    assert (len(chat.sent()), len(chat.api.pending)) == (1, 1)


@pytest.mark.parametrize("token", [TOKEN[:-1] + "x", "not a token", "令牌"])
async def test_a_wrong_token_is_one_sentence(chat, token):
    with pytest.raises(UserError) as raised:
        await chat.restart(telegram_token=SecretStr(token))
    assert str(raised.value) == WRONG_TOKEN
    assert await check_telegram(chat.settings) == [(False, WRONG_TOKEN)]


async def poll_as_a_rival(chat):
    await chat.until(chat.api.until(lambda: chat.api.poller))
    async with Client(chat.settings) as rival:
        await rival.raw_updates(None, 0)


async def test_a_newly_started_bot_gives_way_to_another_poller(chat, monkeypatch):
    monkeypatch.setattr(polling, "NEWCOMER_SECONDS", float("inf"))
    await poll_as_a_rival(chat)
    with pytest.raises(UserError, match="Another program is polling"):
        await chat.until(asyncio.Future())


async def test_a_bot_that_has_been_running_outlasts_another_poller(chat, monkeypatch, caplog):
    monkeypatch.setattr(polling, "NEWCOMER_SECONDS", 0)
    chat.api.faults["getUpdates"].append(ApiError(409, "Conflict: terminated by other getUpdates request"))
    await chat.say(ASKER, ALLOCATOR)
    only(chat.sent())
    assert polling.SECOND_POLLER in caplog.text


async def test_polling_leaves_a_webhook_alone(chat):
    await chat.restart(telegram_webhook_url=HOOK)
    with pytest.raises(UserError, match="remove the webhook"):
        await chat.restart(telegram_webhook_url=None)
        await chat.until(asyncio.Future())
    assert chat.api.webhook["url"] == HOOK
    with pytest.raises(UserError, match=r"rejected telegram_webhook_url.*https"):
        await chat.restart(telegram_webhook_url="http://medic.example.org")


@pytest.mark.parametrize(
    "reason", ["Failed to resolve host: Temporary failure in name resolution", "IP address 10.0.0.1 is reserved"]
)
async def test_a_webhook_that_telegram_cannot_resolve_yet_is_registered_later(chat, reason):
    chat.api.faults["setWebhook"].append(bad_request(f"bad webhook: {reason}"))
    await chat.restart(telegram_webhook_url=HOOK)
    assert (chat.api.webhook["url"], chat.pauses) == (HOOK, [2])


async def test_the_webhook_checks_its_secret_and_acknowledges_only_what_is_stored(chat):
    assert chat.runner.routes == []
    await chat.restart(telegram_webhook_url=HOOK)
    app = web.Application()
    app.add_routes(chat.runner.routes)
    update = chat.api.update(message=chat.write(ASKER, ALLOCATOR))
    async with TestClient(TestServer(app)) as http:

        async def deliver(secret=chat.api.webhook["secret"], **body):
            headers = {SECRET_HEADER: secret} if secret else {}
            response = await http.post(PATH, headers=headers, **(body or {"json": update}))
            await chat.settle()
            return response.status

        assert [await deliver(secret) for secret in (None, "wrong", "密")] == [403] * 3
        assert [await deliver(data=body) for body in (b"{", b"[]", b"\xff", b'{"update_id": "1"}')] == [400] * 4
        with unwritable(chat):
            assert await deliver() == 503
        assert not chat.sent()
        assert [await deliver(), await deliver()] == [200, 200]
        only(chat.sent())
        await chat.runner.drain()
        assert await deliver() == 503


async def test_the_doctor_reports_the_token_privacy_mode_and_the_webhook(api, settings):
    async def failures(**changes):
        return [words for passed, words in await check_telegram(pointed_at(api, settings, **changes)) if not passed]

    api.privacy_mode = True
    assert (True, PRIVACY_MODE_ON) in await check_telegram(pointed_at(api, settings))
    assert await failures() == []
    assert "There is no Telegram token" in only(await failures(telegram_token=None))
    assert "does not have telegram_webhook_url" in only(await failures(telegram_webhook_url=HOOK))

    api.webhook = {"url": HOOK, "error": "Connection refused"}
    assert await failures() == [polling.WEBHOOK_IN_THE_WAY]
    assert await failures(telegram_webhook_url=HOOK) == []
    api.push({"update_id": 1})
    assert "Connection refused" in only(await failures(telegram_webhook_url=HOOK))

    api.faults["getMe"].append(ApiError(502, "Bad Gateway"))
    outage = only(await failures())
    assert "could not be checked" in outage
    assert TOKEN.split(":")[1] not in outage
    assert not api.called("getUpdates")
