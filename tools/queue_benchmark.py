"""Times the moderators' queue with many stored cases: python -m tools.queue_benchmark [--cases N] [--postgres URL]."""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import SecretStr
from sqlalchemy import insert
from sqlalchemy.orm import Session

from bot.clock import DAY
from bot.conversation.case import CLOSED, QUEUED
from bot.conversation.events import Person, Place
from bot.diagnosis.startup import open_diagnoser
from bot.service import Service
from bot.settings import load_settings
from bot.storage import communities
from bot.storage.tables import CaseRow
from bot.triage import queue, stats
from bot.triage.access import OPERATOR, Moderator

RUNS = 5
STATE = "x" * 2000
"""Stands in for a case's text. The timed queries never parse it, but it makes the rows as wide as real ones."""


def fill(session: Session, space: str, count: int, share_queued: float) -> int:
    """Half the cases share 200 errors, and the others each have their own."""
    community = communities.space_of(session, "benchmark", space).community
    chance, now = random.Random(1), time.time()
    rows = [
        {
            "community": community,
            "place": Place("benchmark", space, "help", str(number)),
            "author": f"benchmark:{chance.randrange(count // 3 + 1)}",
            "status": chance.choice(QUEUED if chance.random() < share_queued else CLOSED),
            "fingerprint": f"{chance.randrange(200) if number % 2 else chance.getrandbits(60):016x}",
            "opened_at": now - (count - number) / count * 29 * DAY,
            "updated_at": now,
            "headline": f"RuntimeError: error number {number}",
            "state": STATE,
        }
        for number in range(count)
    ]
    session.execute(insert(CaseRow), rows)
    return community


async def measure(service: Service, count: int) -> None:
    queries: dict[str, Callable[..., Any]] = {"queue": queue.groups, "stats": stats.summary}
    for share in (0.1, 1.0):
        community = service.database.run(partial(fill, space=str(share), count=count, share_queued=share))
        who = Moderator(OPERATOR, Person(OPERATOR), community)
        for name, query in queries.items():
            seconds = []
            for _ in range(RUNS):
                start = time.perf_counter()
                await service.review(who, query)
                seconds.append(time.perf_counter() - start)
            figures = f"median {statistics.median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms"
            print(f"{count:,} cases, {share:.0%} queued: {name} {figures}")
    await service.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=100_000)
    parser.add_argument("--postgres", metavar="URL", help="An empty database, which is left filled.")
    arguments = parser.parse_args()
    settings = load_settings()
    diagnoser = open_diagnoser(settings)
    with tempfile.TemporaryDirectory() as folder:
        url = SecretStr(arguments.postgres) if arguments.postgres else None
        scratch = settings.model_copy(update={"data_dir": Path(folder), "database_url": url})
        asyncio.run(measure(Service(scratch, diagnoser), arguments.cases))


if __name__ == "__main__":
    main()
