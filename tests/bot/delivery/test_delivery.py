import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event, true

from bot.conversation.case import Status
from bot.conversation.events import Person
from bot.conversation.platform import Refused, TryLater
from bot.delivery import limits
from bot.handlers.messages import MessageHandler
from bot.service import Receipt
from bot.storage import database, outbox
from bot.storage.inbox import LEASE_SECONDS
from tests.bot.community import ANN, BOB, CAI, GROUP, KNOWN, MOD, post_in, unknown_error, words


def people(count):
    return [Person(f"p{number}") for number in range(count)]


async def test_retry_after_is_respected_and_order_kept(community):
    community.discord.failures.append(TryLater("429", retry_after=30))
    first, second = await community.say(ANN, KNOWN), await community.say(BOB, KNOWN)
    await community.say(CAI, KNOWN, post_in(1))
    await community.wait(29)
    assert (len(community.posts()), len(community.posts(post_in(1)))) == (0, 1)
    await community.restart()
    await community.wait(1)
    assert [post.reply_to for post in community.posts()] == [first.id, second.id]


async def test_failures_back_off_and_keep_the_nonce(community):
    community.discord.failures += [TryLater("502"), TimeoutError()]
    await community.say(ANN, KNOWN)
    ((_, queued),) = await community.service.database.read(lambda session: outbox.posts(session, true()))
    await community.wait(2)
    await community.wait(3)
    assert not community.posts()
    await community.wait(1)
    assert [post.id for post in community.posts()] == [queued.id]


async def test_a_reply_that_changed_between_attempts_is_edited_after_the_send(community):
    community.discord.failures.append(TimeoutError())
    await community.say(ANN, unknown_error())
    await community.say(ANN, "3.10")
    await community.wait(2)
    assert community.discord.calls == ["send", "edit"]


async def test_a_missing_permission_is_not_retried_and_reaches_the_moderators(community):
    await community.command(MOD, "alerts", post_in(9))
    community.discord.failures.append(Refused("Missing Send Messages"))
    await community.say(ANN, KNOWN)
    await community.wait(600)
    assert not community.posts()
    assert (await community.case()).status is Status.UNANSWERED
    assert "Missing Send Messages" in words(community.last(post_in(9)))


async def test_a_group_is_paced(community):
    for person in people(22):
        await community.say(person, KNOWN, GROUP)
    assert len(community.posts(GROUP)) == 20
    await community.wait(6)
    assert len(community.posts(GROUP)) == 22


async def test_a_flood_is_refused_once_and_delays_nobody(community):
    await community.restart(user_rate=3)
    receipts = [await community.deliver(community.message(ANN, KNOWN)) for _ in range(6)]
    assert receipts == [Receipt.STORED] * 3 + [Receipt.REFUSED] * 3
    await community.say(BOB, KNOWN)
    assert ["faster than" in words(post.reply) for post in community.posts()] == [False, True, False]


async def test_a_backlog_is_not_a_flood(community):
    await community.restart(user_rate=2)
    old = [community.message(ANN, KNOWN, sent_at=community.clock() - 60 * ago) for ago in range(5, 0, -1)]
    assert {await community.deliver(message) for message in old} == {Receipt.STORED}


def stalled_file(community):
    started, release = asyncio.Event(), asyncio.Event()

    async def download():
        started.set()
        await release.wait()
        return KNOWN.encode()

    return community.file("shot.png", download), started, release


async def test_a_slow_file_delays_only_its_sender_until_the_queue_is_full(community):
    await community.restart(queue_depth=2)
    file, started, release = stalled_file(community)
    await community.service.receive(community.message(ANN, "", files=(file,)))
    await started.wait()
    await community.service.receive(community.message(BOB, KNOWN, post_in(1)))
    await community.service.idle(post_in(1))
    assert community.posts(post_in(1))

    await community.service.receive(community.message(ANN, "python 3.9"))
    assert await community.service.receive(community.message(CAI, KNOWN, post_in(2))) is Receipt.REFUSED
    release.set()
    await community.service.close()
    assert "too much waiting" in words(community.last(post_in(2)))
    assert "torch._six" in words(community.last())


async def test_work_cut_short_resumes_at_once_after_a_restart(community):
    file, started, release = stalled_file(community)
    await community.service.receive(community.message(ANN, "", files=(file,)))
    await started.wait()
    await community.service.close(seconds=0)
    release.set()
    community.service = community.new_replica()
    await community.wait(0)
    assert len(community.posts()) == 1


async def test_a_stalled_replica_is_overtaken_and_does_not_answer_again(community):
    file, started, release = stalled_file(community)
    other = community.new_replica()
    await community.service.receive(community.message(ANN, "", files=(file,)))
    await started.wait()
    community.file("shot.png", KNOWN.encode())
    for seconds, replies in ((0, 0), (LEASE_SECONDS + 1, 1)):
        community.clock.advance(seconds)
        await other.sweep()
        await other.idle()
        assert len(community.posts()) == replies
    release.set()
    await community.service.idle()
    await other.close()
    assert community.discord.calls == ["send"]


async def test_two_replicas_given_the_same_events_answer_each_once(community):
    replicas = [community.service, community.new_replica()]
    messages = [community.message(person, KNOWN) for person in people(12)]
    await asyncio.gather(
        *(one.receive(message) for message in messages for one in replicas), *(one.sweep() for one in replicas)
    )
    await asyncio.gather(*(one.idle() for one in replicas))
    await replicas[1].close()
    await community.wait(0)
    assert sorted(post.reply_to for post in community.posts()) == sorted(message.id for message in messages)


@pytest.fixture
def lock(community, monkeypatch):
    if not community.service.database.is_sqlite:
        pytest.skip("only SQLite locks as a whole")
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    with closing(sqlite3.connect(community.settings.data_dir / database.FILE_NAME, isolation_level=None)) as other:
        yield other


async def test_a_locked_database_loses_nothing(community, lock):
    await community.restart()
    lock.execute("BEGIN IMMEDIATE")
    assert await community.deliver(community.message(ANN, KNOWN)) is Receipt.NOT_STORED
    assert "try again" in (await community.command(BOB, "help")).notice
    await community.wait(1)
    lock.execute("ROLLBACK")
    await community.wait(1)
    assert len(community.posts()) == 1


async def test_a_send_that_could_not_be_recorded_is_not_repeated(community, lock, monkeypatch):
    await community.restart()
    send = community.discord.send

    async def send_then_lock(post):
        lock.execute("BEGIN IMMEDIATE")
        return await send(post)

    monkeypatch.setattr(community.discord, "send", send_then_lock)
    await community.say(ANN, KNOWN)
    lock.execute("ROLLBACK")
    await community.wait(600)
    assert community.discord.calls == ["send"]


async def test_an_unwritable_database_loses_nothing(community):
    engine = community.service.database.engine
    statement = "PRAGMA query_only=ON" if community.service.database.is_sqlite else "SET TRANSACTION READ ONLY"

    def read_only(connection, *_):
        connection.execute(statement)

    event.listen(engine, "checkout", read_only)
    assert await community.deliver(community.message(ANN, KNOWN)) is Receipt.NOT_STORED
    event.remove(engine, "checkout", read_only)
    engine.dispose()
    await community.wait(1)
    assert len(community.posts()) == 1


async def test_a_database_that_takes_only_small_writes_does_not_use_up_the_attempts(community, monkeypatch):
    def full(*_):
        raise database.Unavailable("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(MessageHandler, "prepare", lambda *_: full)
        await community.say(ANN, KNOWN)
        for _ in range(20):
            await community.wait(1)
    await community.wait(1)
    assert "torch._six" in words(community.last())


async def test_a_message_that_always_fails_does_not_block_its_lane(community, monkeypatch, caplog):
    prepare = MessageHandler.prepare
    monkeypatch.setattr(
        MessageHandler, "prepare", lambda self, moderated: 1 / len(self._message.text) and prepare(self, moderated)
    )
    await community.say(ANN, "")
    await community.say(ANN, unknown_error())
    for _ in range(8):
        await community.wait(1)
    assert ["went wrong" in words(post.reply) for post in community.posts()] == [True, False]
    caplog.clear()


def test_rates_remember_a_bounded_number_of_people(monkeypatch):
    monkeypatch.setattr(limits, "_REMEMBERED", 2)
    rate = limits.Rate(1)
    assert [rate.take(key, 0) for key in "aabca"] == [True, False, True, True, True]
