"""Reads Telegram Desktop's result.json, of one chat or of a whole account."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field

from knowledge.skipped import Skipped
from knowledge.text import find_urls
from knowledge.threads.chat import group_by_replies
from knowledge.threads.formats.fields import Fields, Format, Line, Text, Time, validate_each
from knowledge.threads.thread import Thread, ThreadPost

_LIKES = ("👍", "❤", "🙏", "💯", "🎉", "🔥")


def _entity_to_markdown(entity: object) -> str:
    if not isinstance(entity, dict):
        return str(entity)
    text = str(entity.get("text", ""))
    match entity.get("type"):
        case "pre":
            return f"\n```\n{text.strip()}\n```\n"
        case "code":
            return f"\n```\n{text.strip()}\n```\n" if "\n" in text else f"`{text}`"
        case "text_link":
            return f"[{text}]({entity.get('href', '')})"
        case "blockquote":
            return "".join(f"> {line}\n" for line in text.splitlines())
    return text


def _to_markdown(text: object) -> object:
    return "".join(map(_entity_to_markdown, text)) if isinstance(text, list) else text


class _Reaction(Fields):
    emoji: str = ""
    count: int = 0


class _Message(Fields):
    id: int
    # `date` is in the exporting computer's time zone, and older exports have nothing else.
    at: Time = Field(validation_alias=AliasChoices("date_unixtime", "date"))
    type: str = "message"
    action: str = ""
    author: Line = Field("", alias="from")
    from_id: str = ""
    text: Annotated[Text, BeforeValidator(_to_markdown)] = ""
    reply_to_message_id: int = 0
    reply_to_peer_id: str = ""
    via_bot: str = ""
    reactions: list[_Reaction] = []


class _Chat(Fields):
    id: int
    type: str
    messages: list[Any] = []


class TelegramFormat(Format):
    def __init__(self, chat_url: str) -> None:
        """`chat_url` is a public group's address. Without it, links open only for the group's members."""
        self._chat_url = chat_url.rstrip("/") if chat_url.startswith("https://t.me/") else ""

    def matches(self, record: dict[str, Any]) -> bool:
        return ("messages" in record and "type" in record) or isinstance(record.get("chats"), dict)

    def read(self, record: dict[str, Any], where: str) -> Iterator[Thread | Skipped]:
        is_account = "messages" not in record
        listed = record["chats"].get("list") if is_account else [record]
        chats, skipped = validate_each(_Chat, listed if isinstance(listed, list) else [], where, "chat")
        yield from skipped
        for chat in chats:
            place = f"{where}, chat {chat.id}" if is_account else where
            if chat.type == "private_group":
                yield Skipped(place, "a basic group, whose messages have no links", is_error=False)
            elif not chat.type.endswith("_supergroup"):
                yield Skipped(place, "a private conversation or a channel", is_error=False)
            elif is_account and chat.type != "public_supergroup":
                yield Skipped(place, "a private group; export it by itself to have it learned", is_error=False)
            else:
                chat_url = (not is_account and self._chat_url) or f"https://t.me/c/{chat.id}"
                yield from _read_chat(chat, chat_url, place)


def _read_chat(chat: _Chat, chat_url: str, where: str) -> Iterator[Thread | Skipped]:
    readable = (
        message for message in chat.messages if not isinstance(message, dict) or message.get("type") != "unsupported"
    )
    messages, skipped = validate_each(_Message, readable, where, "message")
    yield from skipped
    # In a forum, a message that answers nobody is exported as a reply to its topic's first message.
    topic_of = {message.id: message.id for message in messages if message.action == "topic_created"}
    topics = set(topic_of)
    posts: defaultdict[int, list[ThreadPost]] = defaultdict(list)
    for message in messages:
        if message.type == "message":
            parent = 0 if message.reply_to_peer_id else message.reply_to_message_id
            topic_of[message.id] = topic_of.get(parent, 0)
            posts[topic_of[message.id]].append(_to_post(message, 0 if parent in topics else parent, chat, chat_url))
    threads = [thread for topic_posts in posts.values() for thread in group_by_replies(topic_posts)]
    yield from threads
    if not threads:
        yield Skipped(where, "a chat with no question that has a reply", is_error=False)


def _to_post(message: _Message, parent: int, chat: _Chat, chat_url: str) -> ThreadPost:
    return ThreadPost(
        message.author,
        message.at,
        message.text,
        find_urls(message.text),
        url=f"{chat_url}/{message.id}",
        id=str(message.id),
        reply_to=str(parent or ""),
        author_id=message.from_id.removeprefix("user"),
        likes=sum(reaction.count for reaction in message.reactions if reaction.emoji in _LIKES),
        # Only an administrator can write in the group's own name.
        is_maintainer=message.from_id == f"channel{chat.id}",
        is_bot=bool(message.via_bot),
    )
