"""Hands each update to the service, and says whether Telegram may then forget it."""

import asyncio
import logging
import traceback
from collections.abc import Awaitable, Callable, Hashable
from functools import partial

import telegram
from cachetools import LRUCache

from adapters.telegram.client import Client, Pause, RawUpdate, without_token
from adapters.telegram.incoming import GENERAL, PLATFORM, Reader, author_of, person_of, place_of, private_chat
from adapters.telegram.lanes import Lanes
from adapters.telegram.platform import TelegramPlatform
from adapters.telegram.responses import Responder, repeated_command
from bot.conversation.events import Command, Message, Place, Press, digest
from bot.conversation.platform import Refused, TryLater
from bot.conversation.problems import Problem
from bot.service import Receipt, Service
from bot.storage.database import Unavailable

log = logging.getLogger(__name__)
_REMEMBERED_GROUPS = 5000
_REMEMBERED_MESSAGES = 50_000


class Updates:
    def __init__(self, client: Client, platform: TelegramPlatform, service: Service, pause: Pause) -> None:
        self._client = client
        self._service = service
        self._reader = Reader(client.bot, service.commands)
        self._responder = Responder(client, platform, pause)
        self._groups: LRUCache[int, tuple[str, bool]] = LRUCache(_REMEMBERED_GROUPS)
        self._contents: LRUCache[tuple[str, str, str], str] = LRUCache(_REMEMBERED_MESSAGES)
        self.lanes = Lanes()

    def take(self, raw: RawUpdate) -> asyncio.Task[bool]:
        """The task ends with True once the update is stored, or needs no storing."""
        return self.lanes.start(_lane(raw), partial(self._handle_safely, raw))

    async def _handle_safely(self, raw: RawUpdate) -> bool:
        try:
            return await self._handle(telegram.Update.de_json(raw, self._client))
        except Unavailable as error:
            log.warning("%s Telegram keeps the update.", error)
            return False
        except Exception:
            # It would fail again, and hold up every update behind it.
            log.error("Update %s was skipped.\n%s", raw["update_id"], without_token(traceback.format_exc()))
            return True

    async def _handle(self, update: telegram.Update) -> bool:
        if message := update.message or update.edited_message:
            return await self._message(message, is_edit=update.message is None)
        if update.callback_query:
            await self._press(update.callback_query)
        elif query := update.inline_query:
            self._respond(query.id, partial(self._search, query))
        elif (change := update.my_chat_member) and change.new_chat_member.status not in ("left", "kicked"):
            await self._note_group(change.chat)
        return True

    async def _message(self, message: telegram.Message, is_edit: bool) -> bool:
        if message.migrate_to_chat_id or message.migrate_from_chat_id:
            old, new = message.migrate_from_chat_id or message.chat.id, message.migrate_to_chat_id or message.chat.id
            await self._service.move_space(PLATFORM, str(old), str(new))
            return True
        await self._note_group(message.chat)
        place, author = place_of(message), author_of(message)
        try:
            event = self._reader.read(message, is_edit)
        except Problem as problem:
            text = problem.text(author.language or "en")
            self._respond((place, author.id), partial(self._responder.explain, place, str(message.id), text))
            return True
        if isinstance(event, Command):
            response = await self._service.interact(event)
            self._respond((place, author.id), partial(self._responder.to_command, event, response))
            return True
        return event is None or await self._receive(event)

    async def _receive(self, message: Message) -> bool:
        """A reaction or a link preview comes as an edit too, so one that changes no text or file is dropped."""
        key = message.place.space, message.place.channel, message.id
        content = digest(message.text, [(file.name, file.size) for file in message.files])
        if message.revision and self._contents.get(key) == content:
            return True
        receipt = await self._service.receive(message)
        if receipt in (Receipt.STORED, Receipt.IGNORED):
            self._contents[key] = content
        return receipt is not Receipt.NOT_STORED

    async def _press(self, query: telegram.CallbackQuery) -> None:
        if query.message is None or not query.data:
            self._respond(query.id, partial(self._responder.toast, query.id, ""))
            return
        await self._note_group(query.message.chat)
        press = Press(place_of(query.message), person_of(query.from_user), query.id, query.data)
        response = await self._service.interact(repeated_command(press, self._service.commands) or press)
        self._respond(query.id, partial(self._responder.to_press, press, str(query.message.message_id), response))

    async def _search(self, query: telegram.InlineQuery) -> None:
        # Telegram does not say in which group a search is typed, so no community's own writeups are offered.
        person, words = person_of(query.from_user), query.query.strip()
        found = await self._service.suggest(private_chat(person.id), person, words) if words else []
        await self._responder.to_search(query.id, found)

    async def _note_group(self, chat: telegram.Chat) -> None:
        state = chat.title or "", bool(chat.is_forum)
        if chat.type not in (chat.GROUP, chat.SUPERGROUP) or self._groups.get(chat.id) == state:
            return
        # The messages of a group that turns topics on become those of General, and the other way round.
        plain, general = (Place(PLATFORM, str(chat.id), channel) for channel in ("", GENERAL))
        await self._service.move_cases(*((plain, general) if chat.is_forum else (general, plain)))
        if chat.title:
            await self._service.name_space(PLATFORM, str(chat.id), chat.title)
        self._groups[chat.id] = state

    def _respond(self, lane: Hashable, show: Callable[[], Awaitable[None]]) -> None:
        """Apart from the update, so that waiting out a rate limit holds up nothing."""

        async def attempt() -> None:
            try:
                await show()
            except (Refused, TryLater, Unavailable) as error:
                log.warning("A response did not reach Telegram: %s", error)
            except Exception:
                log.error("A response failed.\n%s", without_token(traceback.format_exc()))

        self.lanes.start(("response", lane), attempt)


def _lane(raw: RawUpdate) -> Hashable:
    """A person's presses do not wait behind their screenshot, since a press must be answered soon."""
    try:
        if press := raw.get("callback_query"):
            return "press", int(press["from"]["id"])
        message = raw.get("message") or raw["edited_message"]
        return int(message["chat"]["id"]), int((message.get("sender_chat") or message["from"])["id"])
    except (KeyError, TypeError, ValueError, AttributeError):
        return int(raw["update_id"])
