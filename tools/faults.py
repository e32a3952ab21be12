"""The long run of the fault harness. Its status is 1 if the guarantee in docs/operators.md did not hold."""

import argparse
import asyncio
import json
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from bot.delivery.limits import MAX_IN_FLIGHT
from tests.faults import harness


def main() -> None:
    """Run the harness, and print its counts."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--database-url", help="An empty PostgreSQL database, which is filled and briefly shut. Default: SQLite."
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        counts = asyncio.run(harness.run(Path(folder), options.kills, options.seed, options.database_url))
    print(json.dumps(asdict(counts), indent=2))
    faults = counts.lost, counts.extra_cases, counts.doubled_without_a_kill, counts.threads_lost_or_doubled
    sys.exit(int(any(faults) or counts.most_doubled_by_a_kill > MAX_IN_FLIGHT))


if __name__ == "__main__":
    main()
