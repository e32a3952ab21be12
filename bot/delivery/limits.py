"""How much the bot takes, and how fast."""

from cachetools import LRUCache

from bot.clock import MINUTE
from bot.reading.attachments import MAX_BYTES

MAX_ATTACHMENTS = 10
"""Files and links read from one message."""
MAX_WAITING_EACH = 100
"""One person's messages in the queue, so that nobody can fill it alone."""
MAX_IN_FLIGHT = 8
"""Calls to platforms that have begun and are not yet recorded. A kill can double only these."""
MAX_IN_FLIGHT_A_PLATFORM = 6
"""Fewer, so that a platform that hangs does not silence the others."""
DOWNLOAD_SECONDS = 20
MAX_REDIRECTS = 3
_REMEMBERED = 20_000


class Rate:
    """A token bucket for each key. The least recently used are forgotten, so memory stays flat.

    It is our own because a backlog is counted by when each message was sent, and a duplicate is refunded.
    """

    def __init__(self, per_minute: float) -> None:
        self._size = per_minute
        self._buckets: LRUCache[object, tuple[float, float]] = LRUCache(_REMEMBERED)

    def take(self, key: object, now: float) -> bool:
        """Uses up one token, or returns False if there is none."""
        tokens = self._tokens(key, now)
        _, last = self._buckets.get(key, (0, now))
        self._buckets[key] = (tokens - 1 if tokens >= 1 else tokens, max(now, last))
        return tokens >= 1

    def give_back(self, key: object) -> None:
        """Returns a token that was not needed after all."""
        if key in self._buckets:
            tokens, last = self._buckets[key]
            self._buckets[key] = (tokens + 1, last)

    def _tokens(self, key: object, now: float) -> float:
        tokens, last = self._buckets.get(key, (self._size, now))
        return min(self._size, tokens + max(0, now - last) * self._size / MINUTE)


def is_too_long(text: str) -> bool:
    """Whether a text is over the limit, which is in bytes of UTF-8."""
    return len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES


def backoff(attempts: int) -> float:
    """Seconds to wait after that many failures."""
    return float(min(2 ** min(attempts, 10), 5 * MINUTE))
