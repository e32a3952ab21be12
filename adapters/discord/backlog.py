"""What was posted while the bot was away. Discord replays nothing to a new session."""

import logging
from collections.abc import AsyncIterator
from datetime import datetime, timedelta

import discord

from adapters.discord import incoming, tags
from adapters.discord.failures import translated
from bot.conversation.platform import Refused, TryLater

log = logging.getLogger(__name__)
# Both are within the week for which the service knows a message again.
THREAD_AGE = timedelta(days=3)
CHANNEL_AGE = timedelta(hours=12)
MAX_MESSAGES = 100


async def missed(guild: discord.Guild) -> AsyncIterator[discord.Message]:
    """Recent messages, oldest first in each channel, without the questions that people have dealt with."""
    channels: list[discord.Thread | discord.TextChannel] = [*guild.threads, *guild.text_channels]
    for channel in channels:
        since = discord.utils.utcnow() - (THREAD_AGE if isinstance(channel, discord.Thread) else CHANNEL_AGE)
        since = max(since, guild.me.joined_at or since)
        if not _is_worth_reading(channel, since):
            continue
        try:
            with translated():
                history = [one async for one in channel.history(limit=MAX_MESSAGES)][::-1]
        except (Refused, TryLater) as error:
            log.warning("Could not catch up on Discord channel %s: %s", channel.id, error)
            continue
        settled = _settled(history, channel, guild.me.id)
        for message in history:
            if message.created_at >= since and message.id not in settled:
                yield message


def _is_worth_reading(channel: discord.Thread | discord.TextChannel, since: datetime) -> bool:
    if discord.utils.snowflake_time(channel.last_message_id or channel.id) < since:
        return False
    if isinstance(channel, discord.Thread) and (channel.parent is None or tags.cached_outcome(channel)):
        return False
    if incoming.is_uninvited(channel):
        return False
    may = channel.permissions_for(channel.guild.me)
    return may.view_channel and may.read_message_history


def _settled(history: list[discord.Message], channel: discord.abc.Snowflake, bot_id: int) -> set[int]:
    """Exchanges between people that the bot had no part in. Fed one by one, the question would still get an answer."""
    written = [one for one in history if incoming.is_from_a_person(one)]
    own = [one for one in history if one.author.id == bot_id]
    if isinstance(channel, discord.Thread):
        return {one.id for one in written} if not own and len({one.author.id for one in written}) > 1 else set()
    authors = {one.id: one.author.id for one in written}
    known = {authors.get(incoming.replied_id(one) or 0) for one in own}
    settled: set[int] = set()
    for answer in written:
        helped = {authors.get(incoming.replied_id(answer) or 0), *(user.id for user in answer.mentions)}
        helped -= {answer.author.id, *known}
        if questions := {one.id for one in written if one.id < answer.id and one.author.id in helped}:
            settled |= {answer.id, *questions}
    return settled
