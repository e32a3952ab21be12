"""Slow work must hold nothing that other people need."""

import asyncio
import threading

import pytest

from bot.casework.runtime import LONG_TEXT
from bot.delivery import downloads, intake
from bot.diagnosis.diagnoser import Diagnoser
from bot.service import Receipt
from bot.triage import replay, stats
from tests.bot.community import ANN, BOB, CAI, KNOWN, MOD, post_in, unknown_error, words

PATIENCE = 60
"""Seconds until a test that would hang fails instead."""
PICTURE = b"\x89PNG\r\n\x1a\n"


class Stall:
    """Holds a function's thread until it is released."""

    def __init__(self, monkeypatch, owner, name, when=lambda *arguments: True):
        self._reached, self._released, real = threading.Event(), threading.Event(), getattr(owner, name)

        def stalled(*arguments):
            if when(*arguments):
                self._reached.set()
                self._released.wait()
            return real(*arguments)

        monkeypatch.setattr(owner, name, stalled)

    async def check_others_are_answered(self, community):
        try:
            async with asyncio.timeout(PATIENCE):
                assert await asyncio.to_thread(self._reached.wait, PATIENCE)
                log = community.file("run.log", KNOWN.encode())
                await community.service.receive(community.message(BOB, KNOWN, post_in(20)))
                await community.service.receive(community.message(CAI, "", post_in(21), files=(log,)))
                for place in (post_in(20), post_in(21)):
                    await community.service.idle(place)
                    assert "torch._six" in words(community.last(place))
        finally:
            self._released.set()


@pytest.mark.parametrize(
    ("command", "module", "name"), [("stats", stats, "_tally"), ("teach", replay, "_diagnoser_with")]
)
async def test_a_moderators_slow_command(community, monkeypatch, command, module, name):
    await community.say(ANN, unknown_error(), post_in(1), title="Ledger")
    await community.say(MOD, "Rebuild the ledger once", post_in(1))
    stall = Stall(monkeypatch, module, name)
    slow = asyncio.create_task(community.command(MOD, command, post_in(1)))
    await stall.check_others_are_answered(community)
    assert (await slow).reply


@pytest.mark.parametrize("lines", [1, LONG_TEXT // 10])
async def test_a_slow_diagnosis(community, monkeypatch, lines):
    stall = Stall(monkeypatch, Diagnoser, "diagnose", lambda _, text, *context: "loading the data" in text)
    await community.service.receive(community.message(ANN, "loading the data\n" * lines + KNOWN))
    await stall.check_others_are_answered(community)
    await community.service.idle()
    assert "torch._six" in words(community.last())


async def test_a_flood_of_slow_screenshots(community, monkeypatch):
    stall = Stall(monkeypatch, downloads, "read_attachment", lambda _, data: data == PICTURE)
    for number in range(40):
        picture = community.file("shot.png", PICTURE)
        await community.service.receive(community.message(ANN, "", post_in(100 + number), files=(picture,)))
    await stall.check_others_are_answered(community)


async def test_one_person_fills_neither_the_queue_nor_the_download_slots(community, monkeypatch):
    monkeypatch.setattr(intake, "MAX_WAITING_EACH", 10)
    await community.restart(queue_depth=12)
    released = asyncio.Event()

    async def download():
        await released.wait()
        return KNOWN.encode()

    slow = community.file("slow.log", download)
    flood = [community.message(ANN, "", post_in(100 + number), files=(slow,)) for number in range(15)]
    assert [await community.service.receive(one) for one in flood] == [Receipt.STORED] * 10 + [Receipt.REFUSED] * 5
    log = community.file("run.log", KNOWN.encode())
    await community.service.receive(community.message(BOB, "", post_in(1), files=(log,)))
    await asyncio.wait_for(community.service.idle(post_in(1)), PATIENCE)
    assert "torch._six" in words(community.last(post_in(1)))
    released.set()
