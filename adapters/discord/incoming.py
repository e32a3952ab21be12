"""Discord's channels, people and messages as the service's values."""

import re
from collections.abc import Iterable

import discord

from bot.conversation.events import Message, Person, Place, RemoteFile
from knowledge.writeup import Language

NAME = "discord"
_LANGUAGES: dict[str, Language] = {"en": "en", "zh": "zh"}


def place_of(channel: discord.abc.Snowflake, guild_id: int | None) -> Place:
    if guild_id is None:
        return Place(NAME, "", str(channel.id), is_direct=True)
    if isinstance(channel, discord.Thread):
        return Place(NAME, str(guild_id), str(channel.parent_id), str(channel.id))
    return Place(NAME, str(guild_id), str(channel.id))


def language_of(locale: discord.Locale) -> Language | None:
    return _LANGUAGES.get(locale.value[:2])


def person_of(user: discord.abc.User, language: Language | None = None) -> Person:
    return Person(str(user.id), user.display_name, language)


def is_from_a_person(message: discord.Message) -> bool:
    is_written = message.type in (discord.MessageType.default, discord.MessageType.reply)
    return is_written and not message.author.bot and message.webhook_id is None


def is_readable(message: discord.Message) -> bool:
    """Without the message-content intent, most messages arrive empty."""
    return any(one.content or one.attachments for one in _with_forwards(message))


def is_uninvited(channel: discord.abc.Snowflake) -> bool:
    """Manage Threads shows the bot every private thread, also those that nobody added it to."""
    return isinstance(channel, discord.Thread) and channel.is_private() and channel.me is None


def attachments_of(message: discord.Message) -> list[discord.Attachment]:
    return [attachment for one in _with_forwards(message) for attachment in one.attachments]


def replied_id(message: discord.Message) -> int | None:
    """A forward has a reference too, but answers nobody."""
    is_reply = message.type is discord.MessageType.reply
    return message.reference.message_id if is_reply and message.reference else None


def message_of(message: discord.Message, channel: discord.abc.Snowflake, bot_id: int) -> Message:
    """`channel` is given apart because a message's own is only a stub when its thread has left the cache."""
    guild = message.guild
    # Typing @ offers the bot's role beside the bot, and people pick either.
    role = f"|&{guild.self_role.id}" if guild and guild.self_role else ""
    content, calls = re.subn(rf"<@(?:!?{bot_id}{role})>", "", message.content)
    texts = [content.strip(), *(one.content for one in message.message_snapshots)]
    replied, reply_to = message.reference and message.reference.resolved, replied_id(message)
    answers_bot = bool(reply_to) and isinstance(replied, discord.Message) and replied.author.id == bot_id
    # A forum post's opening message has the post's own id.
    post = channel if isinstance(channel, discord.Thread) and channel.id == message.id else None
    return Message(
        place_of(channel, guild.id if guild else None),
        person_of(message.author),
        str(message.id),
        "\n".join(filter(None, texts)),
        tuple(
            RemoteFile(one.filename, f"{one.url} {channel.id} {message.id} {one.id}", one.size)
            for one in attachments_of(message)
        ),
        title=post.name if post else "",
        tags=tuple(tag.name for tag in post.applied_tags) if post else (),
        reply_to=str(reply_to) if reply_to else None,
        mentions=tuple(str(user.id) for user in message.mentions if not user.bot),
        is_addressed=bool(calls) or answers_bot or any(user.id == bot_id for user in message.mentions),
        revision=message.edited_at.isoformat() if message.edited_at else "",
        sent_at=message.created_at.timestamp(),
    )


def _with_forwards(message: discord.Message) -> Iterable[discord.Message | discord.MessageSnapshot]:
    return message, *message.message_snapshots
