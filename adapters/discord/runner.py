"""Keeps the bot connected to Discord."""

import asyncio
import itertools
import logging
from typing import TYPE_CHECKING

import discord

from adapters.discord.client import DiscordClient
from adapters.discord.failures import translated
from adapters.discord.setup import MISSING_INTENT, WRONG_TOKEN, token_of
from bot.conversation.platform import Refused, TryLater
from bot.delivery.limits import backoff
from bot.errors import UserError
from bot.service import Service
from bot.settings import Settings

if TYPE_CHECKING:
    from discord.types.gateway import SessionStartLimit

log = logging.getLogger(__name__)
_WRONG_SHARDS = "Discord rejected the shards: correct discord_shards and discord_shard_ids, or leave both unset."
_FEW_CONNECTIONS = "Discord allows only %d more of its %d connections a day, so the bot waits %d seconds."
_FATAL_CLOSES = {4004: WRONG_TOKEN, 4010: _WRONG_SHARDS, 4011: _WRONG_SHARDS}


async def run_discord(settings: Settings, service: Service) -> None:
    """Runs until it is cancelled, which should come after `service.close()`. Raises UserError for a wrong setting."""
    token = token_of(settings)
    if any(not 0 <= one < (settings.discord_shards or 0) for one in settings.discord_shard_ids):
        raise UserError("Each of discord_shard_ids must be at least 0 and below discord_shards, which must be set too.")
    # discord.py mends a dropped session by itself, but gives up on a failure while logging in.
    for attempt in itertools.count(1):
        try:
            await _session(settings, service, token)
            reason = "Discord closed the connection"
        except TryLater as error:
            reason = str(error)
        log.warning("%s. Trying again in %d seconds.", reason, backoff(attempt))
        await asyncio.sleep(backoff(attempt))


def connection_delay(limit: "SessionStartLimit", shards: int) -> float:
    """Seconds to wait before connecting. Discord resets the token of a bot that uses up the day's connections.

    Docker restarts a container with next to no wait. So once half are used, the rest are spread over what is left of
    the day, less a tenth for discord.py's own reconnections.
    """
    if limit["remaining"] > limit["total"] / 2:
        return 0
    spare = limit["remaining"] - limit["total"] / 10
    return limit["reset_after"] / 1000 * shards / max(spare, shards)


async def _session(settings: Settings, service: Service, token: str) -> None:
    try:
        async with DiscordClient(settings, service) as client:
            with translated():
                await client.login(token)
                shards, _, limit = await client.http.get_bot_gateway()
                if wait := connection_delay(limit, settings.discord_shards or shards):
                    log.warning(_FEW_CONNECTIONS, limit["remaining"], limit["total"], wait)
                    await asyncio.sleep(wait)
                await client.connect()
    except discord.LoginFailure:
        raise UserError(WRONG_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        raise UserError(MISSING_INTENT) from None
    except discord.ConnectionClosed as error:
        if error.code in _FATAL_CLOSES:
            raise UserError(_FATAL_CLOSES[error.code]) from None
        raise TryLater(f"Discord closed the connection with code {error.code}") from None
    except discord.GatewayNotFound:
        raise TryLater("Discord's gateway is down") from None
    except Refused as error:
        raise UserError(f"Discord turned the bot away: {str(error)[:200]}.") from None
