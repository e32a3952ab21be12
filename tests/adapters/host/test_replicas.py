import asyncio
import signal

import pytest

from adapters.telegram.webhook import PATH, SECRET_HEADER
from tests.adapters.conversations import ALLOCATOR, ASKER, MODERATOR
from tests.adapters.host.process import patiently
from tests.adapters.telegram.group import buttons
from tests.bot.community import unknown_error

FIX = "Rebuild the ledger once"


@pytest.mark.postgres
async def test_two_replicas_answer_once_and_share_what_is_taught(new_postgres, bot, api, people):
    shared = {"database_url": new_postgres(), "telegram_webhook_url": f"https://medic.example.org{PATH}"}
    replicas = one, other = [bot(name, metrics_token="scraper", **shared) for name in ("one", "other")]
    await asyncio.gather(one.serve(), other.serve())
    await asyncio.gather(*(replica.logs("Connected to Telegram") for replica in replicas))

    async def deliver(*targets):
        updates, api.pending, headers = api.pending, [], {SECRET_HEADER: api.webhook["secret"]}
        posts = [target.request("POST", PATH, json=update, headers=headers) for update in updates for target in targets]
        assert {status for status, _ in await asyncio.gather(*posts)} == {200}
        await targets[0].settle()

    def answers_to(message):
        sent = api.sent(message["chat"]["id"])
        return [
            one["text"] for one in sent if one.get("reply_to_message", {}).get("message_id") == message["message_id"]
        ]

    names = [f"member{number}" for number in range(20)]
    chats = [people.post(name, ALLOCATOR, chat=people.private(name))["chat"]["id"] for name in names]
    await deliver(one, other)
    assert [len(api.sent(chat)) for chat in chats] == [1] * len(chats)
    assert sum([await replica.metric("reports_total") for replica in replicas]) == len(chats)

    # Both meet the error before it is taught, so each has knowledge that must be replaced.
    asked = people.post(ASKER, unknown_error())
    await deliver(one)
    waiting = people.post("patient", unknown_error("patient", 5))
    await deliver(other)
    people.post(MODERATOR, FIX, reply=asked)
    await deliver(one)
    moderation = people.private(MODERATOR)
    people.post(MODERATOR, "/teach", reply=asked)
    await deliver(one)

    def drafts():
        return [message for message in people.sent() + people.sent(moderation) if "Publish" in buttons(message)]

    await patiently(api.until(drafts))
    people.push_press(MODERATOR, drafts()[0], buttons(drafts()[0])["Publish"])
    await deliver(one)
    assert sum(FIX in text for text in answers_to(waiting)) == 1

    # Each answers while the other is frozen, so the answer is surely its own.
    for name, replica, frozen in (("cai", one, other), ("dee", other, one)):
        frozen.child.send_signal(signal.SIGSTOP)
        message = people.post(name, unknown_error(name, 8))
        await deliver(replica)
        frozen.child.send_signal(signal.SIGCONT)
        assert [FIX in text for text in answers_to(message)] == [True]
    assert "Traceback" not in "".join(one.log + other.log)
