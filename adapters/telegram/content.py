"""A message's text, entities and files, whether it came as text, with a caption or as a rich message."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import telegram
from telegram import MessageEntity

from adapters.telegram.entities import utf16_length
from bot.conversation.events import RemoteFile

_ENTITY_TYPES = {"url": MessageEntity.TEXT_LINK} | {
    name: name for name in ("bold", "italic", "strikethrough", "spoiler", "code", "pre", "mention", "text_mention")
}
_TEXT_FIELDS = ("summary", "text", "expression", "alternative_text")


@dataclass
class Content:
    text: str = ""
    entities: list[MessageEntity] = field(default_factory=list)
    files: list[RemoteFile] = field(default_factory=list)

    def mentions(self) -> Iterator[tuple[str, telegram.User | None]]:
        """The words of each mention, and the user where Telegram tells who it is."""
        units = self.text.encode("utf-16-le", "surrogatepass")
        for entity in self.entities:
            if entity.type in (MessageEntity.MENTION, MessageEntity.TEXT_MENTION):
                words = units[2 * entity.offset : 2 * (entity.offset + entity.length)]
                yield words.decode("utf-16-le", "replace"), entity.user


def content_of(message: telegram.Message) -> Content:
    """What the message holds. A rich message is flattened to one block a line."""
    # New in Bot API 10.1, so python-telegram-bot 22 leaves it unparsed.
    if rich := message.api_kwargs.get("rich_message"):
        flattener = _Flattener()
        flattener.add_block(rich)
        flattener.content.text = flattener.content.text.rstrip()
        return flattener.content
    # A GIF comes as a document too.
    files = _files(message.photo, None if message.animation else message.document)
    return Content(message.text or message.caption or "", list(message.entities or message.caption_entities), files)


def _files(photo: Sequence[telegram.PhotoSize], document: telegram.Document | None) -> list[RemoteFile]:
    if photo:
        largest = max(photo, key=lambda size: size.width * size.height)
        return [RemoteFile("photo.jpg", largest.file_id, largest.file_size)]
    return [RemoteFile(document.file_name or "file", document.file_id, document.file_size)] if document else []


class _Flattener:
    """Goes by the fields that a block has and not by its type, so that later types are read too."""

    def __init__(self) -> None:
        self.content = Content()
        self._offset = 0

    def add_block(self, block: Mapping[str, Any]) -> None:
        if label := block.get("label"):
            self._add_text(f"{label} ")
        self._add_line(block)
        for inner in (*block.get("blocks", ()), *block.get("items", ())):
            self.add_block(inner)
        for row in block.get("cells", ()):
            texts = [cell["text"] for cell in row if cell.get("text")]
            self._add_line([part for text in texts for part in (" ", text)][1:])
        document = telegram.Document.de_json(block["document"]) if "document" in block else None
        self.content.files += _files(telegram.PhotoSize.de_list(block.get("photo", [])), document)
        self._add_line(block.get("caption"))
        self._add_line(block.get("credit"))

    def _add_line(self, rich_text: object) -> None:
        start = self._offset
        self._add_text(rich_text)
        if self._offset > start:
            self._add_text("\n")

    def _add_text(self, rich_text: object) -> None:
        match rich_text:
            case str():
                self.content.text += rich_text
                self._offset += utf16_length(rich_text)
            case list():
                for part in rich_text:
                    self._add_text(part)
            case dict():
                start = self._offset
                self._add_text([rich_text.get(name) for name in _TEXT_FIELDS])
                if kind := _ENTITY_TYPES.get(rich_text.get("type", "")):
                    user = telegram.User.de_json(rich_text["user"]) if "user" in rich_text else None
                    entity = MessageEntity(kind, start, self._offset - start, url=rich_text.get("url"), user=user)
                    self.content.entities.append(entity)
