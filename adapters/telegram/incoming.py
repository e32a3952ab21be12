"""Telegram's messages as the service's events."""

import re
from collections.abc import Sequence
from dataclasses import replace

import telegram
from cachetools import LRUCache

from adapters.telegram.content import content_of
from adapters.telegram.entities import rebuild, utf16_length
from bot.conversation.commands import CommandSpec, OptionKind
from bot.conversation.events import Command, Message, Person, Place
from bot.conversation.problems import Rejected
from knowledge.writeup import LANGUAGES

PLATFORM = "telegram"
GENERAL = "general"
"""The channel of the General topic, whose messages carry no topic id. An empty one would stand for the whole group."""
SPLIT_LENGTH = 2000
"""The apps cut a long text at a line break, which can come as early as half of the 4,096 allowed."""
_COMMAND = re.compile(r"/(?P<name>\w+)(?:@(?P<bot>\w+))?(?:\s+|$)")
_USERNAME = re.compile(r"(?<![\w@])@(\w{4,32})\b", re.ASCII)
_REMEMBERED_NAMES = 20_000


def private_chat(person_id: object) -> Place:
    return Place(PLATFORM, "", str(person_id), is_direct=True)


def place_of(message: telegram.MaybeInaccessibleMessage) -> Place:
    if message.chat.type == telegram.Chat.PRIVATE:
        return private_chat(message.chat.id)
    # A chain of replies has a thread id too, but nothing can be sent to it.
    topic = message.message_thread_id if isinstance(message, telegram.Message) and message.is_topic_message else None
    return Place(PLATFORM, str(message.chat.id), str(topic or (GENERAL if message.chat.is_forum else "")))


def person_of(user: telegram.User) -> Person:
    code = (user.language_code or "").split("-")[0]
    return Person(str(user.id), user.full_name, next((one for one in LANGUAGES if one == code), None))


def author_of(message: telegram.Message) -> Person:
    """All anonymous admins, and all who post as a channel, share one stand-in `from`."""
    if message.sender_chat or not message.from_user:
        chat = message.sender_chat or message.chat
        return Person(str(chat.id), message.author_signature or chat.title or "")
    return person_of(message.from_user)


def _replied_to(message: telegram.Message) -> telegram.Message | None:
    """In a topic, what is no reply seems to reply to the topic's creation, and a comment to the channel's post."""
    replied = message.reply_to_message
    return None if replied is None or replied.forum_topic_created or replied.is_automatic_forward else replied


def _is_from_bot(message: telegram.Message) -> bool:
    return bool(message.from_user and message.from_user.is_bot and not message.sender_chat)


class Reader:
    def __init__(self, me: telegram.User, commands: Sequence[CommandSpec]) -> None:
        self._me = me
        self._my_name = re.compile(rf"(?<![\w@])@{me.username}\b ?", re.IGNORECASE | re.ASCII)
        self._commands = {name: spec for spec in commands for name in spec.names.values()}
        self._commands["start"] = self._commands["help"]
        # Telegram has no way to look up an @name, so those of recent speakers are kept, in memory only.
        self._speakers: LRUCache[tuple[int, str], Person] = LRUCache(_REMEMBERED_NAMES)

    def read(self, original: telegram.Message, is_edit: bool) -> Message | Command | None:
        """None for what is not meant for the bot. Raises Rejected for a command aimed at an unknown @name."""
        is_own_card = original.via_bot is not None and original.via_bot.id == self._me.id
        if _is_from_bot(original) or original.is_automatic_forward or is_own_card:
            return None
        self._remember(original)
        message = self._message(original)
        if is_edit:
            message = replace(message, revision=str(original.edit_date or original.date), may_continue=False)
        called = None if original.forward_origin else _COMMAND.match(message.text)
        if called and called["bot"] and called["bot"].lower() != (self._me.username or "").lower():
            return None
        # The apps mark /tmp as a command too, so only the bot's own are taken for one.
        if called and (spec := self._commands.get(called["name"].lower())):
            arguments = message.text[called.end() :]
            if is_edit:
                return replace(message, text=arguments) if spec.name == "diagnose" and arguments else None
            return self._command(original, message, spec, arguments)
        return message if message.text.strip() or message.files or message.is_addressed else None

    def _message(self, original: telegram.Message) -> Message:
        content = content_of(original)
        text, times_named = self._my_name.subn("", rebuild(content.text, content.entities))
        replied = _replied_to(original)
        answers_me = replied is not None and replied.from_user is not None and replied.from_user.id == self._me.id
        files = tuple(content.files)
        return Message(
            place_of(original),
            author_of(original),
            str(original.message_id),
            text,
            files,
            reply_to=str(replied.message_id) if replied else None,
            mentions=tuple(person.id for person in self._mentioned(original).values()),
            is_addressed=bool(times_named or (answers_me and (text or files))),
            may_continue=bool(original.media_group_id) or utf16_length(original.text or "") >= SPLIT_LENGTH,
            sent_at=original.date.timestamp(),
        )

    def _command(self, original: telegram.Message, message: Message, spec: CommandSpec, arguments: str) -> Command:
        member = None
        if any(option.kind is OptionKind.MEMBER for option in spec.options):
            member, arguments = self._member(original, spec, arguments)
        replied = _replied_to(original)
        # A bot's message leads moderators to its case, but is nothing to diagnose and has no environment.
        if replied and _is_from_bot(replied) and spec.name in ("diagnose", "env"):
            replied = None
        # What Telegram quotes has no reply of its own, and its place is the command's.
        target = replace(self._message(replied), place=message.place, may_continue=False) if replied else None
        return Command(
            message.place,
            message.author,
            message.id,
            spec.name,
            spec.parse(arguments),
            message.files,
            target,
            member,
            message.id,
            message.may_continue,
        )

    def _member(self, original: telegram.Message, spec: CommandSpec, arguments: str) -> tuple[Person | None, str]:
        """A name counts only if nothing but choices is beside it, since pasted output can hold an @ too."""
        known = self._mentioned(original)
        for name in [*known, *(found[0] for found in _USERNAME.finditer(arguments))][:5]:
            rest = arguments.replace(name, "", 1)
            choices = {option.name for option in spec.options if option.kind is OptionKind.CHOICE}
            if spec.parse(rest).keys() <= choices:
                if name not in known:
                    raise Rejected("telegram.unknown_name", command=spec.name)
                return known[name], rest
        return None, arguments

    def _mentioned(self, original: telegram.Message) -> dict[str, Person]:
        """By the words that name them."""
        people = {
            words: person_of(user) if user else self._speakers.get((original.chat.id, words.lower()))
            for words, user in content_of(original).mentions()
        }
        return {words: person for words, person in people.items() if person}

    def _remember(self, original: telegram.Message) -> None:
        if (user := original.from_user) and user.username and not original.sender_chat:
            self._speakers[original.chat.id, f"@{user.username.lower()}"] = person_of(user)
