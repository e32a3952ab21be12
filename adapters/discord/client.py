"""The gateway client: Discord's events in, the service's events out."""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import discord
from discord.http import Route

from adapters.discord import backlog, commands, incoming, interactions, tags
from adapters.discord.failures import translated
from adapters.discord.platform import DiscordPlatform
from adapters.proxies import proxy_options
from bot.conversation.events import Deletion, Place
from bot.conversation.platform import Refused, TryLater
from bot.service import Service
from bot.settings import Settings

log = logging.getLogger(__name__)
# The least that discord.py accepts. A longer wait goes back to the outbox.
_RATE_LIMIT_SECONDS = 30.0


class DiscordClient(discord.AutoShardedClient):
    def __init__(self, settings: Settings, service: Service) -> None:
        shards: dict[str, Any] = {
            "shard_count": settings.discord_shards,
            "shard_ids": settings.discord_shard_ids or None,
        }
        super().__init__(
            intents=discord.Intents(
                guilds=True, guild_messages=True, dm_messages=True, message_content=settings.discord_message_content
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            # Raw events need no cache, which would hold unmasked text.
            max_messages=None,
            max_ratelimit_timeout=_RATE_LIMIT_SECONDS,
            **proxy_options(Route.BASE),
            **shards,
        )
        self.platform = DiscordPlatform(self)
        self._service = service
        self._catching_up = asyncio.Lock()
        self._shards_up: dict[int, bool] = {}

    async def setup_hook(self) -> None:
        try:
            with translated():
                await commands.sync(self, self._service.commands)
        except (Refused, TryLater) as error:
            log.warning("Discord's commands were not updated, and stay as they were until the next start: %s", error)
        self._service.attach(self.platform)

    async def on_ready(self) -> None:
        log.info("Connected to Discord as %s, in %d servers.", self.user, len(self.guilds))

    async def on_shard_connect(self, shard: int) -> None:
        self._note_shard(shard, is_up=True)

    async def on_shard_resumed(self, shard: int) -> None:
        self._note_shard(shard, is_up=True)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._note_shard(shard, is_up=False)

    def _note_shard(self, shard: int, is_up: bool) -> None:
        self._shards_up[shard] = is_up
        self._service.metrics.adapter_up.labels(incoming.NAME).set(all(self._shards_up.values()))

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Fires for each server in every new session, and after an outage."""
        await self._name(guild)
        async with self._catching_up:
            async for message in backlog.missed(guild):
                await self.on_message(message)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._name(guild)

    async def on_guild_update(self, _before: discord.Guild, guild: discord.Guild) -> None:
        await self._name(guild)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await interactions.handle(self._service, interaction)

    async def on_message(self, message: discord.Message) -> None:
        """Forum posts come here too: on_thread_create can fire before their opening message exists."""
        await self._receive(message)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        # A link preview or a pin is an update too, but sets no time of editing.
        if event.message.edited_at:
            await self._receive(event.message)

    async def on_thread_update(self, before: discord.Thread, post: discord.Thread) -> None:
        if (outcome := tags.cached_outcome(post)) and outcome is not tags.cached_outcome(before):
            await self._service.end_thread(incoming.place_of(post, post.guild.id), outcome)
        if before.name == post.name or not isinstance(post.parent, discord.ForumChannel):
            return
        try:
            with translated():
                opening = await post.fetch_message(post.id)
        except (Refused, TryLater) as error:
            log.info("A renamed post was not read again: %s", error)
        else:
            await self._receive(opening, revision="renamed")

    async def on_thread_remove(self, thread: discord.Thread) -> None:
        thread.me = None  # discord.py leaves it set when the bot is taken out of a thread

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._deleted(event.channel_id, event.guild_id, [event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._deleted(event.channel_id, event.guild_id, event.message_ids)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        place = Place(incoming.NAME, str(event.guild_id), str(event.parent_id), str(event.thread_id))
        await self._service.receive(Deletion(place))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._service.receive(Deletion(incoming.place_of(channel, channel.guild.id), is_whole_channel=True))

    async def _name(self, guild: discord.Guild) -> None:
        await self._service.name_space(incoming.NAME, str(guild.id), guild.name)

    async def _receive(self, message: discord.Message, revision: str = "") -> None:
        if not (self.user and incoming.is_from_a_person(message) and incoming.is_readable(message)):
            return
        if channel := await self._channel(message.channel.id, message.guild.id if message.guild else None):
            event = incoming.message_of(message, channel, self.user.id)
            if event.is_addressed or not incoming.is_uninvited(channel):
                await self._service.receive(replace(event, revision=event.revision + revision))

    async def _deleted(self, channel_id: int, guild_id: int | None, message_ids: Iterable[int]) -> None:
        if channel := await self._channel(channel_id, guild_id):
            ids = tuple(map(str, sorted(message_ids)))
            await self._service.receive(Deletion(incoming.place_of(channel, guild_id), ids))

    async def _channel(self, channel_id: int, guild_id: int | None) -> discord.abc.Snowflake | None:
        """Archived threads leave the cache, and only the whole thread says which channel it is in."""
        if guild_id is None:
            return discord.Object(channel_id)
        try:
            with translated():
                return self.get_channel(channel_id) or await self.fetch_channel(channel_id)
        except (Refused, TryLater) as error:
            log.warning("An event in Discord channel %s was skipped: %s", channel_id, error)
            return None
