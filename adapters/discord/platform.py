"""What the service asks of Discord.

It all works by ids over HTTP: archived threads leave the cache, and any replica may send for any server.
"""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import Final

import discord

from adapters import downloads
from adapters.discord import history, incoming, rendering, tags
from adapters.discord.failures import REPLY_NEEDS_HISTORY, THREAD_ARCHIVED, THREAD_EXISTS, translated
from bot.conversation.events import Message, Place, RemoteFile
from bot.conversation.platform import Audience, Gone, Redirect, Traits, TryLater
from bot.conversation.replies import Post, Tag
from bot.markup import shorten

MODERATOR_PERMISSIONS = discord.Permissions(manage_messages=True)
MAX_THREAD_NAME = 100
_THREAD_MINUTES: Final = 4320


class DiscordPlatform:
    name = incoming.NAME
    traits = Traits()

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def send(self, post: Post) -> str:
        channel, may_embed = self._channel(post.place), self._may_embed(post.place)
        fields = rendering.message_fields(post.reply, may_embed=may_embed)
        fields["nonce"] = post.id
        with self._calling():
            if post.reply_to:
                reference = channel.get_partial_message(int(post.reply_to)).to_reference(fail_if_not_exists=False)
                try:
                    return str((await channel.send(**fields, reference=reference)).id)
                except discord.HTTPException as error:
                    if error.code != REPLY_NEEDS_HISTORY:
                        raise
            return str((await channel.send(**fields)).id)

    async def edit(self, post: Post, message_id: str) -> None:
        message = self._channel(post.place).get_partial_message(int(message_id))
        fields = rendering.message_fields(post.reply, may_embed=self._may_embed(post.place))
        await self._change(post.place, lambda: message.edit(**fields))

    async def delete(self, place: Place, message_id: str) -> None:
        await self._change(place, self._channel(place).get_partial_message(int(message_id)).delete)

    async def tag(self, place: Place, tag: Tag) -> None:
        if place.thread:
            with self._calling():
                await tags.retag(self._client, place, tag)

    async def fetch_file(self, file: RemoteFile, max_bytes: int) -> bytes:
        url, *origin = file.ref.split(" ")
        try:
            return await downloads.fetch_file(url, max_bytes)
        except Gone:
            if not origin:
                raise
        # The address is signed and expires. Its message has a fresh one.
        channel_id, message_id, attachment_id = map(int, origin)
        with self._calling():
            message = await self._client.get_partial_messageable(channel_id).fetch_message(message_id)
        for attachment in incoming.attachments_of(message):
            if attachment.id == attachment_id:
                return await downloads.fetch_file(attachment.url, max_bytes)
        raise Gone("the file was removed")

    async def fetch_link(self, url: str, max_bytes: int) -> bytes | Redirect:
        return await downloads.fetch_link(url, max_bytes)

    async def open_thread(self, thread: Place, title: str) -> None:
        name = shorten(title, MAX_THREAD_NAME)
        with self._calling():
            try:
                # Message.create_thread needs the server in the cache.
                await self._client.http.start_thread_with_message(
                    int(thread.channel), int(thread.thread), name=name, auto_archive_duration=_THREAD_MINUTES
                )
            except discord.HTTPException as error:
                if error.code != THREAD_EXISTS:
                    raise

    async def archive(self, thread: Place) -> None:
        with self._calling():
            await self._client.http.edit_channel(int(thread.thread), archived=True)

    async def outcome(self, thread: Place) -> Tag | None:
        with self._calling():
            return await tags.fetch_outcome(self._client, thread)

    async def is_moderator(self, space: str, person_id: str) -> bool:
        member = await self._member(space, person_id)
        return member is not None and member.guild_permissions >= MODERATOR_PERMISSIONS

    async def roles_of(self, space: str, person_id: str) -> list[str]:
        member = await self._member(space, person_id)
        return [str(role.id) for role in member.roles] if member else []

    async def _member(self, space: str, person_id: str) -> discord.Member | None:
        with self._calling(), contextlib.suppress(discord.NotFound, discord.Forbidden):
            guild = self._client.get_guild(int(space))
            if guild is None or guild.unavailable:
                guild = await self._client.fetch_guild(int(space), with_counts=False)
            # The gateway keeps roles current, but not who holds them: that would take the members intent.
            return await guild.fetch_member(int(person_id))
        return None

    async def audience(self, place: Place) -> Audience:
        with self._calling():
            return await history.audience(self._client, place)

    async def history(self, place: Place, since: float) -> AsyncIterator[list[Message]]:
        with self._calling():
            async for messages in history.past_messages(self._client, place, since):
                yield messages

    def link(self, place: Place, message_id: str | None) -> str | None:
        path = filter(None, [place.space or "@me", place.thread or place.channel, message_id])
        return f"https://discord.com/channels/{'/'.join(path)}"

    @contextlib.contextmanager
    def _calling(self) -> Iterator[None]:
        # The service runs on for other platforms, and what is due here must wait for the next connection.
        if self._client.is_closed():
            raise TryLater("the bot is not connected to Discord")
        with translated():
            yield

    def _channel(self, place: Place) -> discord.PartialMessageable:
        guild_id = int(place.space) if place.space else None
        return self._client.get_partial_messageable(int(place.thread or place.channel), guild_id=guild_id)

    def _may_embed(self, place: Place) -> bool:
        channel = self._client.get_channel(int(place.channel))
        if not isinstance(channel, discord.abc.GuildChannel):
            return True
        # permissions_for drops Embed Links along with Send Messages, which a thread does not need.
        permissions = channel.permissions_for(channel.guild.me)
        return permissions.embed_links or not permissions.send_messages

    async def _change(self, place: Place, change: Callable[[], Awaitable[object]]) -> None:
        """Sending opens an archived thread by itself. Editing and deleting do not."""
        with self._calling():
            try:
                await change()
            except discord.HTTPException as error:
                if error.code != THREAD_ARCHIVED:
                    raise
                # An archived thread is not cached, so the public Thread.edit would cost one more request.
                await self._client.http.edit_channel(int(place.thread), archived=False)
                await change()
                # Or closing a stale case would put its post back among the active ones.
                with contextlib.suppress(discord.HTTPException):
                    await self._client.http.edit_channel(int(place.thread), archived=True)
