"""The Bot API client, with the token kept out of logs and errors."""

import logging
import re
import warnings
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, cast

import httpx
from telegram import Bot, Update, error
from telegram.request import HTTPXRequest

from adapters.proxies import UNUSABLE_PROXY
from bot.conversation.platform import Gone, Refused, TooLarge, TryLater
from bot.errors import UserError
from bot.settings import Settings

RawUpdate = dict[str, Any]
Pause = Callable[[float], Awaitable[None]]
"""Waits that many seconds, as `asyncio.sleep` does."""

WRONG_TOKEN = "Telegram rejected the token: send /token to @BotFather, and set telegram_token to what it answers."
WANTED_UPDATES = (
    Update.MESSAGE,
    Update.EDITED_MESSAGE,
    Update.CALLBACK_QUERY,
    Update.INLINE_QUERY,
    Update.MY_CHAT_MEMBER,
)
# A send that times out may have arrived and is then doubled, so this is well above the library's five seconds.
REQUEST_SECONDS = 20.0
_TOKEN = re.compile(r"\d{5,20}(?::|%3A)[\w-]{20,}", re.ASCII)
_GONE = ("not found", "message_id_invalid", "topic_deleted", "can't be edited", "file_id")

# Each other "bad webhook" is about the name's address or the connection to it, and may pass.
_WRONG_WEBHOOK = ("https url", "only on ports")
_LOGGED_OUT = "it was logged out of this server: set telegram_api_url to the server that it moved to"


class BadToken(TryLater):
    """Replies wait in the outbox until the operator has set a new token."""


class Contested(TryLater):
    """Updates go to another poller or to a webhook."""


class Moved(TryLater):
    """The group became a supergroup."""

    def __init__(self, chat_id: int) -> None:
        super().__init__("the group has a new id", retry_after=1)
        self.chat_id = chat_id


class Client(Bot):
    def __init__(self, settings: Settings) -> None:
        if settings.telegram_token is None:
            raise UserError("There is no Telegram token: set telegram_token or TRACEMEDIC_TELEGRAM_TOKEN.")
        token = settings.telegram_token.get_secret_value()
        if not _TOKEN.fullmatch(token):
            raise UserError(WRONG_TOKEN)
        for name in ("httpx", "telegram.Bot", "telegram.request.BaseRequest"):
            logging.getLogger(name).addFilter(_is_safe_to_log)
        warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")
        seconds, base = REQUEST_SECONDS, settings.telegram_api_url.rstrip("/")
        try:
            request = HTTPXRequest(
                read_timeout=seconds, write_timeout=seconds, connect_timeout=seconds, pool_timeout=seconds
            )
        except (ValueError, httpx.InvalidURL):
            raise UserError(UNUSABLE_PROXY) from None
        super().__init__(token, f"{base}/bot", f"{base}/file/bot", request, request)
        with self._unfrozen():
            self.files_dir = settings.telegram_files_dir
            self.uses_telegrams_server = base == Settings.model_fields["telegram_api_url"].default

    def __repr__(self) -> str:
        return "Client()"

    async def raw_updates(self, offset: int | None, seconds: int) -> list[RawUpdate]:
        """`get_updates` fails a whole batch, for ever, over one update that it cannot parse."""
        wanted = {"offset": offset, "timeout": seconds, "allowed_updates": WANTED_UPDATES}
        try:
            updates = await self.do_api_request("getUpdates", wanted, read_timeout=seconds + REQUEST_SECONDS)
        except error.EndPointNotFound:  # what this call makes of a revoked token
            raise error.InvalidToken from None
        return cast(list[RawUpdate], updates)


def _is_safe_to_log(record: logging.LogRecord) -> bool:
    # httpx logs each address, and the library whole messages and error pages. We log the failures ourselves.
    return record.name == "httpx" and not _TOKEN.search(record.getMessage())


def without_token(text: str) -> str:
    return _TOKEN.sub("[token]", text)


@contextmanager
def translated() -> Iterator[None]:
    """Turns the library's errors into the service's, and drops their causes, which can hold the token."""
    try:
        yield
    except error.TelegramError as failure:
        raise _translate(failure) from None


def _translate(failure: error.TelegramError) -> Exception:
    reason = without_token(failure.message)[:200]
    match failure:
        case error.InvalidToken():
            return BadToken("Telegram rejected the token")
        case error.Conflict():
            return Contested(reason)
        case error.ChatMigrated():
            return Moved(failure.new_chat_id)
        case error.RetryAfter():
            wait = failure.retry_after
            return TryLater("Telegram's rate limit", wait.total_seconds() if isinstance(wait, timedelta) else wait)
        case error.BadRequest() if "file is too big" in reason.lower():
            return TooLarge(reason)
        case error.BadRequest() if "temporarily unavailable" in reason.lower():
            return TryLater(reason)
        case error.BadRequest() if "bad webhook" in reason.lower():
            return Refused(reason) if any(words in reason.lower() for words in _WRONG_WEBHOOK) else TryLater(reason)
        case error.BadRequest() if reason.lower() == "logged out":
            return Refused(_LOGGED_OUT)
        case error.BadRequest() if any(words in reason.lower() for words in _GONE):
            return Gone(reason)
        case error.BadRequest() | error.Forbidden():
            return Refused(reason)
    return TryLater(reason)
