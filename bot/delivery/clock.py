"""The public name of the clock for tests. It is defined in `bot.clock`."""

from bot.clock import ManualClock

__all__ = ["ManualClock"]
