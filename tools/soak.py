"""Feeds the service chat and reports, and fails if its memory keeps growing. Linux only.

python -m tools.soak [--messages 100000] [--reports 0.1]
"""

import argparse
import asyncio
import resource
import sys
import tempfile
import time
from pathlib import Path

from adapters.web.platform import PagePlatform
from bot.clock import ManualClock
from bot.conversation.events import Message, Person, Place
from bot.diagnosis.startup import open_diagnoser
from bot.service import Receipt, Service
from bot.settings import load_settings
from tools.traffic import Traffic

PEOPLE, SERVERS, CHANNELS = 50_000, 20, 10
AT_ONCE = 10
SECONDS_APART = 30
"""On the service's clock, so that 100,000 messages span a month and old ones expire meanwhile."""
ALLOWED_GROWTH = 0.03
"""Over the second half. The first fills caches that have a fixed size."""


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


async def soak(service: Service, clock: ManualClock, messages: int, report_share: float) -> list[float]:
    traffic, platform, sizes = Traffic(), PagePlatform(), list[float]()
    service.attach(platform)

    def message(number: int) -> Message:
        pick = traffic.random.randrange
        place = Place(platform.name, f"server{pick(SERVERS)}", f"channel{pick(CHANNELS)}")
        text = traffic.report() if traffic.random.random() < report_share else traffic.remark()
        return Message(place, Person(str(pick(PEOPLE)), "member"), str(number), text)

    started = time.process_time()
    for first in range(0, messages, AT_ONCE):
        receipts = await asyncio.gather(*(service.receive(message(first + one)) for one in range(AT_ONCE)))
        if set(receipts) != {Receipt.STORED}:
            sys.exit(f"A message was not taken: {receipts}")
        await service.idle()
        clock.advance(AT_ONCE * SECONDS_APART)
        await service.sweep()
        if (done := first + AT_ONCE) * 10 // messages > len(sizes):
            sizes.append(resident_megabytes())
            cost = (time.process_time() - started) / done * 1000
            print(f"{done:>8} messages  {sizes[-1]:6.1f} MB  {cost:5.1f} ms of CPU each", flush=True)
    await service.close()
    return sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=100_000)
    parser.add_argument("--reports", type=float, default=0.1, help="the share that are reports, not chat")
    options = parser.parse_args()
    if options.messages < 10 * AT_ONCE:
        parser.error(f"--messages must be at least {10 * AT_ONCE}")
    settings, clock = load_settings(), ManualClock()
    diagnoser = open_diagnoser(settings)
    with tempfile.TemporaryDirectory() as folder:
        scratch = settings.model_copy(update={"data_dir": Path(folder), "database_url": None, "default_mode": "help"})
        sizes = asyncio.run(soak(Service(scratch, diagnoser, clock), clock, options.messages, options.reports))
    growth = sizes[-1] / sizes[4] - 1
    print(f"Memory changed by {growth:+.1%} over the second half.")
    sys.exit(growth > ALLOWED_GROWTH)


if __name__ == "__main__":
    main()
