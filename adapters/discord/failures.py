"""Discord's errors as the service's: try later, gone or refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import discord

from adapters.downloads import NETWORK_ERRORS
from bot.conversation.platform import Gone, Refused, TryLater

POST_NOT_READY = 40058
THREAD_ARCHIVED = 50083
REPLY_NEEDS_HISTORY = 160002
THREAD_EXISTS = 160004
_REASONS = {
    50001: "I cannot see that channel",
    50007: "their direct messages are closed",
    50013: "I lack a permission in that channel",
    60003: "this server requires two-factor authentication on the account that owns the bot",
    160005: "the thread is locked",
    200000: "AutoMod blocked the reply",
}


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except discord.RateLimited as error:
        raise TryLater("Discord's rate limit", error.retry_after) from error
    except discord.HTTPException as error:
        raise _meaning(error) from error
    except NETWORK_ERRORS as error:
        raise TryLater(f"Discord cannot be reached ({type(error).__name__})") from error


def _meaning(error: discord.HTTPException) -> Exception:
    reason = f"{_REASONS.get(error.code, error.text)} (Discord error {error.code or error.status})"
    if error.status == HTTPStatus.NOT_FOUND:
        return Gone(reason)
    # After a 401 the operator sets a new token, and the reply should still be waiting then.
    is_passing = error.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.UNAUTHORIZED) or error.code == POST_NOT_READY
    if is_passing or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        wait = error.response.headers.get("Retry-After", "")
        return TryLater(reason, float(wait) if wait.isdecimal() else None)
    return Refused(reason)
