"""What a process that dies can double or charge. `close(seconds=0)` stands in for the kill."""

import asyncio
from collections import Counter

from sqlalchemy import func, select

from bot.conversation.events import Person, Place
from bot.delivery.limits import MAX_IN_FLIGHT
from bot.delivery.worker import MAX_ATTEMPTS, Worker
from bot.storage.inbox import LEASE_SECONDS
from bot.storage.tables import InboxRow
from tests.bot.community import ANN, GROUP, KNOWN, post_in, words

PATIENCE = 60
BACKLOG = 5


async def kill(community):
    await community.service.close(seconds=0)
    community.service = community.new_replica()


async def store_replies(community, places):
    """Leaves one reply waiting in each place."""
    community.service._sender.run = lambda place: asyncio.sleep(0)
    for number, place in enumerate(places):
        await community.say(Person(f"p{number}"), KNOWN, place)
    await community.restart()


async def test_a_kill_in_a_burst_doubles_only_what_was_in_flight(community, monkeypatch):
    places = [place for number in range(15) for place in (post_in(number), Place("telegram", f"-{number}", ""))]
    await store_replies(community, places)
    sent, enough = Counter(), asyncio.Event()

    async def send(post):
        sent[post.place] += 1
        if len(sent) >= 20:
            enough.set()
        return post.id

    for platform in (community.discord, community.telegram):
        monkeypatch.setattr(platform, "send", send)
    await community.service.sweep()
    await asyncio.wait_for(enough.wait(), PATIENCE)
    await kill(community)
    await community.wait(0)
    assert sent.keys() == set(places)
    assert sent.total() - len(places) <= MAX_IN_FLIGHT


async def test_a_platform_that_hangs_holds_few_sends_and_silences_no_other(community, monkeypatch):
    await store_replies(community, [*map(post_in, range(12)), GROUP])
    begun = []

    async def hang(post):
        begun.append(post)
        await asyncio.Event().wait()

    monkeypatch.setattr(community.discord, "send", hang)
    await community.service.sweep()
    await asyncio.wait_for(community.service.idle(GROUP), PATIENCE)
    await kill(community)
    assert community.posts(GROUP)
    assert len(begun) < MAX_IN_FLIGHT


def stall_jobs(monkeypatch):
    """Returns an event that is set when a job is taken in hand."""
    reached = asyncio.Event()

    async def never_ends(self, leased):
        reached.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(Worker, "_handle", never_ends)
    return reached


async def test_kills_are_charged_only_to_the_message_in_hand(community, monkeypatch):
    def leased_jobs(session):
        return session.scalar(select(func.count()).where(InboxRow.leased_until > community.clock() + 1))

    with monkeypatch.context() as patch:
        reached = stall_jobs(patch)
        for number in range(BACKLOG):
            await community.service.receive(community.message(Person(f"p{number}"), KNOWN, post_in(number)))
        for _ in range(MAX_ATTEMPTS):
            await community.service.sweep()
            async with asyncio.timeout(PATIENCE):
                await reached.wait()
                while await community.service.database.read(leased_jobs) < BACKLOG:
                    pass
            await kill(community)
            reached.clear()
            community.clock.advance(LEASE_SECONDS)
    await community.wait(0)
    assert all("torch._six" in words(community.last(post_in(number))) for number in range(BACKLOG))


async def test_a_message_that_kills_the_process_each_time_is_given_up(community, monkeypatch, caplog):
    reached = stall_jobs(monkeypatch)
    await community.service.receive(community.message(ANN, KNOWN))
    for _ in range(MAX_ATTEMPTS + 1):  # the first kill is not counted, since the message may only have been waiting
        await community.service.sweep()
        await asyncio.wait_for(reached.wait(), PATIENCE)
        await kill(community)
        reached.clear()
    await community.wait(0)
    assert "went wrong" in words(community.last())
    caplog.clear()
