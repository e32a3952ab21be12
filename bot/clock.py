"""Time, as something that tests can set."""

from collections.abc import Callable

Clock = Callable[[], float]
"""Returns Unix time, as `time.time` does."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class ManualClock:
    def __init__(self, now: float = 1_800_000_000.0) -> None:
        self._now = now

    def __call__(self) -> float:
        return self._now

    def advance(self, seconds: float) -> None:
        self._now += seconds
