"""What the service asks of Telegram."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from telegram import ChatMember, ForceReply, InlineKeyboardMarkup, LinkPreviewOptions, ReplyParameters

from adapters import downloads
from adapters.telegram import files
from adapters.telegram.client import Client, Moved, translated
from adapters.telegram.incoming import GENERAL, PLATFORM
from adapters.telegram.markup import as_html, as_plain
from adapters.telegram.rendering import keyboard, runs_of
from bot.conversation.events import Place, RemoteFile
from bot.conversation.platform import Audience, Redirect, Refused, Traits
from bot.conversation.replies import Post, Reply, Tag, TextFile
from bot.service import Service

log = logging.getLogger(__name__)
T = TypeVar("T")
NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_ADMINS = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
_BAD_MARKUP = ("entit", "url")


class TelegramPlatform:
    name = PLATFORM
    traits = Traits(has_forms=False, posts_per_minute=20, paces_whole_space=True, responds_privately=False)

    def __init__(self, client: Client, service: Service) -> None:
        self._client = client
        self._service = service

    async def send(self, post: Post) -> str:
        place, reply = post.place, post.reply
        quoted = ReplyParameters(int(post.reply_to), allow_sending_without_reply=True) if post.reply_to else None

        async def call(text: str, mode: str | None, buttons: InlineKeyboardMarkup | None) -> str:
            sent = await self._client.send_message(
                _chat(place),
                text,
                parse_mode=mode,
                reply_markup=ForceReply(selective=not place.is_direct) if reply.wants_text else buttons,
                message_thread_id=_topic(place),
                reply_parameters=quoted,
                link_preview_options=NO_PREVIEW,
            )
            return str(sent.message_id)

        return await self._formatted(place, reply, call)

    async def edit(self, post: Post, message_id: str) -> None:
        async def call(text: str, mode: str | None, buttons: InlineKeyboardMarkup | None) -> None:
            await self._client.edit_message_text(
                text,
                _chat(post.place),
                int(message_id),
                parse_mode=mode,
                reply_markup=buttons,
                link_preview_options=NO_PREVIEW,
            )

        try:
            await self._formatted(post.place, post.reply, call)
        except Refused as refusal:
            if "not modified" not in str(refusal):
                raise

    async def send_file(self, place: Place, file: TextFile) -> None:
        async with self._calling(place.space):
            await self._client.send_document(
                _chat(place), file.text.encode(), filename=file.name, message_thread_id=_topic(place)
            )

    async def delete(self, place: Place, message_id: str) -> None:
        try:
            async with self._calling(place.space):
                await self._client.delete_message(_chat(place), int(message_id))
        except Refused as refusal:
            if "can't be deleted" not in str(refusal):
                raise
            # After 48 hours a message can only be emptied.
            async with self._calling(place.space):
                await self._client.edit_message_text("…", _chat(place), int(message_id))

    async def tag(self, place: Place, tag: Tag) -> None:
        """Telegram has no tags."""

    async def fetch_file(self, file: RemoteFile, max_bytes: int) -> bytes:
        return await files.fetch(self._client, file.ref, max_bytes)

    async def fetch_link(self, url: str, max_bytes: int) -> bytes | Redirect:
        return await downloads.fetch_link(url, max_bytes)

    async def is_moderator(self, space: str, person_id: str) -> bool:
        if not (space and person_id.isdecimal()):
            # Only a group's admins can write in its name.
            return bool(space) and person_id == space
        try:
            async with self._calling(space):
                return (await self._client.get_chat_member(space, int(person_id))).status in _ADMINS
        except Moved as moved:
            return await self.is_moderator(str(moved.chat_id), person_id)
        except Refused:
            # Unless the bot is an admin itself, Telegram may not tell it about one member.
            async with self._calling(space):
                return any(str(one.user.id) == person_id for one in await self._client.get_chat_administrators(space))

    async def audience(self, place: Place) -> Audience:
        """Every member of a group can read all its topics."""
        return Audience.SPACE

    async def hears_everything(self, space: str) -> bool:
        """In privacy mode only an admin bot is sent ordinary messages."""
        return bool(self._client.can_read_all_group_messages) or await self.is_moderator(space, str(self._client.id))

    def link(self, place: Place, message_id: str | None) -> str | None:
        # Only supergroups' messages have addresses. Their ids are -100 and at least ten more digits.
        number = -int(place.space or 0) - 10**12
        if number <= 0 or not message_id:
            return None
        return "/".join(filter(None, ["https://t.me/c", str(number), str(_topic(place) or ""), message_id]))

    async def _formatted(
        self, place: Place, reply: Reply, call: Callable[[str, str | None, InlineKeyboardMarkup | None], Awaitable[T]]
    ) -> T:
        runs = runs_of(reply)
        try:
            async with self._calling(place.space):
                return await call(as_html(runs), "HTML", keyboard(reply))
        except Refused as refusal:
            if not any(words in str(refusal).lower() for words in _BAD_MARKUP):
                raise
            log.warning("Telegram rejected a message's formatting, so it goes as plain text.")
        async with self._calling(place.space):
            return await call(as_plain(runs), None, keyboard(reply, has_links=False))

    @asynccontextmanager
    async def _calling(self, space: str) -> AsyncIterator[None]:
        try:
            with translated():
                yield
        except Moved as moved:
            await self._service.move_space(PLATFORM, space, str(moved.chat_id))
            raise


def _chat(place: Place) -> int:
    return int(place.space or place.channel)


def _topic(place: Place) -> int | None:
    return int(place.channel) if place.space and place.channel not in ("", GENERAL) else None
