"""Who can read a channel, and what was written there before, for learning from it."""

from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import UTC, datetime

import discord

from adapters.discord import incoming
from bot.conversation.events import Message, Place
from bot.conversation.platform import Audience, Refused

MAX_THREADS = 5000
MAX_CHANNEL_MESSAGES = 20_000
MAX_THREAD_MESSAGES = 200
Channel = discord.TextChannel | discord.ForumChannel


async def audience(client: discord.Client, place: Place) -> Audience:
    """The whole server only if no role or member is kept out of the channel."""
    if place.thread:
        thread = await client.fetch_channel(int(place.thread))
        if not isinstance(thread, discord.Thread) or thread.is_private():
            return Audience.PRIVATE
    channel = _channel(client, place)
    everyone = channel.permissions_for(channel.guild.default_role)
    keeps_some_out = any(
        False in (overwrite.view_channel, overwrite.read_message_history) for overwrite in channel.overwrites.values()
    )
    is_open = everyone.view_channel and everyone.read_message_history and not keeps_some_out and not channel.nsfw
    return Audience.SPACE if is_open else Audience.CHANNEL


async def past_messages(client: discord.Client, place: Place, since: float) -> AsyncIterator[list[Message]]:
    """A text channel's own messages, then those of each public thread or post, oldest first in each list."""
    channel, start = _channel(client, place), datetime.fromtimestamp(since, UTC)
    if not channel.permissions_for(channel.guild.me).read_message_history:
        raise Refused("Missing Read Message History")  # Discord would answer with an empty list
    own: dict[str, Message] = {}
    if isinstance(channel, discord.TextChannel):
        newest = channel.history(limit=MAX_CHANNEL_MESSAGES, after=start, oldest_first=False)
        own = {message.id: message for message in reversed(await _written(newest, channel))}
    if own:
        yield list(own.values())
    async for thread in _threads(channel, start):
        messages = await _written(thread.history(limit=MAX_THREAD_MESSAGES, oldest_first=True), thread)
        # A thread shares its id with the message that it was started from.
        if messages and (starter := own.get(str(thread.id))):
            messages.insert(0, replace(starter, title=thread.name))
        if messages:
            yield messages


def _channel(client: discord.Client, place: Place) -> Channel:
    channel = client.get_channel(int(place.channel))
    if not isinstance(channel, Channel):
        raise Refused("this is not a text channel or forum that the bot can see")
    return channel


async def _threads(channel: Channel, start: datetime) -> AsyncIterator[discord.Thread]:
    for thread in channel.threads:
        if not thread.is_private() and not thread.archived and discord.utils.snowflake_time(thread.id) >= start:
            yield thread
    async for thread in channel.archived_threads(limit=MAX_THREADS):
        if thread.archive_timestamp < start:
            return  # they come by the time of archiving, newest first
        if discord.utils.snowflake_time(thread.id) >= start:
            yield thread


async def _written(messages: AsyncIterator[discord.Message], channel: Channel | discord.Thread) -> list[Message]:
    return [
        incoming.message_of(message, channel, channel.guild.me.id)
        async for message in messages
        if incoming.is_from_a_person(message) and incoming.is_readable(message)
    ]
