"""People in a Telegram group, around the real client, service and database."""

import asyncio
import zlib
from contextlib import suppress

from pydantic import SecretStr

from adapters.telegram.runner import TelegramRunner
from bot.clock import ManualClock
from bot.dialogue.outgoing import SPLIT_SECONDS
from bot.service import Service
from tests.adapters.conversations import MODERATOR, Seen
from tests.adapters.telegram.bot_api import BOT, TOKEN
from tests.adapters.telegram.wire import as_typed, split

GROUP = -1001234567890
PATIENCE = 60
"""Seconds until a test that would hang fails instead."""


def pointed_at(api, settings, **changes):
    return settings.model_copy(update={"telegram_token": SecretStr(TOKEN), "telegram_api_url": api.url, **changes})


def user(name, language="en"):
    number = 5_000_000_000 + zlib.crc32(name.encode())
    return {"id": number, "is_bot": False, "first_name": name.title(), "username": name, "language_code": language}


def buttons(message):
    rows = message.get("reply_markup", {}).get("inline_keyboard", [])
    return {button["text"]: button.get("callback_data") or button["url"] for row in rows for button in row}


class People:
    """What the apps do. It needs only the server, so the bot may run in another process."""

    def __init__(self, api):
        self.api, self.id = api, GROUP
        api.chats[GROUP] = {"id": GROUP, "type": "supergroup", "title": "Deep learning"}
        api.admins[GROUP].add(user(MODERATOR)["id"])

    def private(self, who):
        """Opens their private chat with the bot, and returns its id."""
        number = user(who)["id"]
        self.api.chats[number] = {"id": number, "type": "private", "first_name": who.title()}
        return number

    def topic(self, name):
        self.api.chats[self.id] = self.api.chats[self.id] | {"is_forum": True}
        created = self.api.store(self.id, user(MODERATOR), forum_topic_created={"name": name, "icon_color": 7322096})
        self.api.topics[self.id].add(created["message_id"])
        return created["message_id"]

    def write(self, who, text="", *, chat=None, topic=None, reply=None, **content):
        """Stores a message. `who` is a name or a user."""
        chat = chat or self.id
        if text:
            is_caption = content.keys() & {"photo", "document"}
            names = ("caption", "caption_entities") if is_caption else ("text", "entities")
            content = dict(zip(names, as_typed(text), strict=True)) | content
        if topic:
            content |= {"message_thread_id": topic, "is_topic_message": True}
            reply = reply or self.api.messages[chat, topic]
        elif reply and chat < 0:
            content["message_thread_id"] = reply["message_id"]
        if reply:
            content["reply_to_message"] = {name: value for name, value in reply.items() if name != "reply_to_message"}
        return self.api.store(chat, user(who) if isinstance(who, str) else who, **content)

    def post(self, who, text="", **more):
        message = self.write(who, text, **more)
        if self._reaches_bot(message):
            self.api.push(self.api.update(message=message))
        return message

    def _reaches_bot(self, message):
        chat, text = message["chat"]["id"], message.get("text") or message.get("caption", "")
        if not self.api.privacy_mode or chat > 0 or BOT["id"] in self.api.admins[chat]:
            return True
        is_command = text.startswith("/") and text.split()[0].endswith(f"@{BOT['username']}")
        return is_command or message.get("reply_to_message", {}).get("from") == BOT

    def photo(self, png):
        thumbnail = self.api.add_file(b"too small to read") | {"width": 90, "height": 13}
        return [thumbnail, self.api.add_file(png) | {"width": 900, "height": 130}]

    def document(self, name, data):
        return self.api.add_file(data) | {"file_name": name}

    def push_press(self, who, message, data):
        query = {"id": f"query{next(self.api.ids)}", "from": user(who), "chat_instance": "1", "data": data}
        self.api.push(self.api.update(callback_query=query | {"message": message}))
        return query["id"]

    def sent(self, chat=None):
        return self.api.sent(chat or self.id)

    def last(self, chat=None):
        return self.sent(chat)[-1]


class Group(People):
    """Also the `Chat` of the shared conversations."""

    platform = "telegram"

    def __init__(self, api, settings, diagnoser, clock=None):
        super().__init__(api)
        self.settings, self.diagnoser = pointed_at(api, settings), diagnoser
        self.clock = api.clock = clock or ManualClock()
        self.pauses = []

    async def _pause(self, seconds):
        self.pauses.append(seconds)
        await asyncio.sleep(0)

    async def open(self, service=None):
        self.service = service or Service(self.settings, self.diagnoser, self.clock)
        self.runner = TelegramRunner(self.settings, self.service, self._pause)
        self.running = asyncio.create_task(self.runner.run())
        await self.until(self.runner.ready.wait())

    async def close(self):
        await self.runner.drain()
        await self.service.close()
        self.running.cancel()
        with suppress(asyncio.CancelledError):
            if not self.running.done():
                await self.running

    async def restart(self, **changes):
        await self.close()
        self.settings = self.settings.model_copy(update=changes)
        await self.open()

    async def until(self, waiting):
        """Raises what the adapter raised, if it stops first."""
        task = asyncio.ensure_future(waiting)
        done, _ = await asyncio.wait([task, self.running], timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
        task.cancel()
        assert done, "nothing happened"
        return (self.running if self.running in done else task).result()

    async def settle(self):
        await self.until(self.api.until(lambda: not self.api.pending))
        await self.runner.idle()
        await self.service.idle()

    async def wait(self, seconds):
        self.clock.advance(seconds)
        await self.service.sweep()
        await self.service.idle()

    async def say(self, who, text="", **more):
        """Returns the first message, if the text was split."""
        messages = [self.post(who, part, **more) for part in split(text)]
        await self.settle()
        await self.wait(SPLIT_SECONDS + 1)
        return messages[0]

    async def edit(self, message, text):
        words, entities = as_typed(text)
        edited = message | {"text": words, "entities": entities, "edit_date": int(self.clock())}
        self.api.push(self.api.update(edited_message=edited))
        await self.settle()

    async def tap(self, who, message, label):
        """Returns the toast."""
        query = self.push_press(who, message, buttons(message)[label])
        await self.settle()
        return self.api.toasts[query]

    def id_of(self, who):
        return str(user(who)["id"])

    def replies(self):
        def pinged(message):
            links = [one.get("url", "") for one in message["entities"]]
            return tuple(link.removeprefix("tg://user?id=") for link in links if link.startswith("tg://"))

        return [Seen(str(one["message_id"]), one["text"], tuple(buttons(one)), pinged(one)) for one in self.sent()]

    async def say_twice(self, who, text):
        update = self.api.update(message=self.write(who, text))
        self.api.push(update)
        await self.settle()
        await self.restart()
        self.api.push(update)
        await self.settle()

    async def send_picture(self, who, png):
        await self.say(who, photo=self.photo(png))

    async def press(self, who, message, label):
        return await self.tap(who, self.api.messages[self.id, int(message.id)], label)

    async def ask_for_environment(self, who, member):
        theirs = [one for one in self.api.messages.values() if one["from"] == user(member)]
        await self.say(who, "/env", reply=theirs[-1])

    async def forbid_posting(self):
        self.api.muted.add(self.id)
