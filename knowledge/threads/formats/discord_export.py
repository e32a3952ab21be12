"""Reads DiscordChatExporter's JSON: one file for each channel, thread or forum post, or for each part of one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import AliasPath, Field

from knowledge.skipped import Skipped
from knowledge.text import find_urls
from knowledge.threads.chat import group_by_replies
from knowledge.threads.formats.fields import Fields, Format, Line, Text, Time, validate, validate_each
from knowledge.threads.thread import Thread, ThreadPost

_PRIVATE_CHANNELS = ("DirectTextChat", "DirectGroupTextChat", "GuildPrivateThread", "1", "3", "12")
_THREADS = ("GuildPublicThread", "GuildNewsThread", "10", "11")
# The exporter writes a type that it has no name for as its number. 21 stands for the message that a thread grew from.
_THREAD_STARTER = ("21", "ThreadStarterMessage")
_WRITTEN = ("Default", "Reply", "0", "19", "20", "23", *_THREAD_STARTER)
_STAFF_ROLE = re.compile(
    r"(?:admin(?:istrator)?|mod(?:erator)?|maintainer|staff|core team)s?|管理员|版主", re.IGNORECASE
)
_LIKES = ("👍", "❤️", "❤", "✅", "🙏", "💯", "🎉")


class _Role(Fields):
    name: str = ""


class _Author(Fields):
    id: str = ""
    name: Line = ""
    is_bot: bool = Field(False, alias="isBot")
    roles: list[_Role] = []


class _Reaction(Fields):
    emoji: str = Field("", validation_alias=AliasPath("emoji", "name"))
    count: int = 0


class _Message(Fields):
    id: int
    type: str = "Default"
    timestamp: Time
    content: Text = ""
    author: _Author
    reactions: list[_Reaction] = []
    reply_to: str | None = Field(None, validation_alias=AliasPath("reference", "messageId"))


class _Channel(Fields):
    guild_id: int = Field(validation_alias=AliasPath("guild", "id"))
    id: int = Field(validation_alias=AliasPath("channel", "id"))
    type: str = Field("", validation_alias=AliasPath("channel", "type"))
    name: Line = Field("", validation_alias=AliasPath("channel", "name"))
    messages: list[Any]

    @property
    def url(self) -> str:
        return f"https://discord.com/channels/{self.guild_id}/{self.id}"


class DiscordFormat(Format):
    def __init__(self) -> None:
        self._channels: dict[int, tuple[_Channel, str, dict[str, ThreadPost]]] = {}

    def matches(self, record: dict[str, Any]) -> bool:
        return "guild" in record and "messages" in record

    def read(self, record: dict[str, Any], where: str) -> Iterator[Thread | Skipped]:
        channel = validate(_Channel, record, where, "a channel")
        if isinstance(channel, Skipped):
            yield channel
        elif channel.type in _PRIVATE_CHANNELS:
            yield Skipped(where, "a private conversation", is_error=False)
        else:
            messages, skipped = validate_each(_Message, channel.messages, where, "message")
            yield from skipped
            channel.messages = []
            _, _, posts = self._channels.setdefault(channel.id, (channel, where, {}))
            posts.update(
                (str(message.id), _to_post(message, channel)) for message in messages if message.type in _WRITTEN
            )

    def finish(self) -> Iterator[Thread | Skipped]:
        thread_ids = {str(channel.id) for channel, _, _ in self._channels.values() if channel.type in _THREADS}
        # A thread has the id of the message that it grew from, which stands in the parent channel's file.
        starters = {id: posts[id] for _, _, posts in self._channels.values() for id in thread_ids & posts.keys()}
        for channel, where, posts in self._channels.values():
            ordered = sorted(posts.values(), key=lambda post: post.at)
            if channel.type in _THREADS:
                threads = _as_thread(channel, ordered, starters.get(str(channel.id)))
            else:
                threads = group_by_replies(post for post in ordered if post.id not in thread_ids)
            yield from threads
            if not threads:
                yield Skipped(where, "a channel with no question that has a reply", is_error=False)


def _as_thread(channel: _Channel, posts: list[ThreadPost], starter: ThreadPost | None) -> list[Thread]:
    if not posts:
        return []
    question = starter or posts[0]
    replies = [post for post in posts if post.id != question.id and post.text]
    return [Thread(channel.url, channel.name, (replace(question, reply_to=""), *replies))]


def _to_post(message: _Message, channel: _Channel) -> ThreadPost:
    return ThreadPost(
        message.author.name,
        message.timestamp,
        message.content,
        find_urls(message.content),
        url=f"{channel.url}/{message.id}",
        id=str(message.id),
        reply_to=(message.reply_to or "") if message.type in ("Reply", "19") else "",
        author_id=message.author.id,
        likes=sum(reaction.count for reaction in message.reactions if reaction.emoji in _LIKES),
        is_maintainer=any(_STAFF_ROLE.fullmatch(role.name.strip()) for role in message.author.roles),
        is_bot=message.author.is_bot,
    )
