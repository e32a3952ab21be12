"""Shows a response to the person who asked. Telegram has no private replies in a group, only toasts."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from telegram import InlineQueryResultArticle, InputTextMessageContent

from adapters.telegram.client import Client, Pause, translated
from adapters.telegram.incoming import private_chat
from adapters.telegram.markup import as_html, as_plain, parse
from adapters.telegram.platform import NO_PREVIEW, TelegramPlatform
from adapters.telegram.rendering import MAX_DATA_BYTES, runs_of
from bot.conversation.commands import CommandSpec
from bot.conversation.events import Command, Interaction, Message, Person, Place, Press
from bot.conversation.platform import Gone, Refused, TryLater
from bot.conversation.replies import Button, Post, Reply, Response
from bot.delivery.limits import backoff
from bot.dialogue import wording
from bot.locales import say
from bot.replies.answer import Answer, Section
from bot.service import Suggestion

ATTEMPTS = 4
LONGEST_WAIT = 90
TOAST_SECONDS = 3
"""A press must be answered soon, so its toast waits no longer than this to learn how the reply fared."""
_SHORT_TOAST = 45


def repeated_command(press: Press, commands: Sequence[CommandSpec]) -> Command | None:
    """The command behind a "Send it to me" button. It runs as whoever pressed, so their own rights count."""
    name, _, rest = press.data.partition(" ")
    target_id, _, arguments = rest.partition(" ")
    spec = next((one for one in commands if one.is_for_moderators and f"/{one.name}" == name), None)
    if spec is None:
        return None
    target = Message(press.place, Person(""), target_id) if target_id else None
    return Command(press.place, press.person, press.id, spec.name, spec.parse(arguments), target=target)


class Responder:
    def __init__(self, client: Client, platform: TelegramPlatform, pause: Pause) -> None:
        self._client = client
        self._platform = platform
        self._pause = pause

    async def to_command(self, command: Command, response: Response) -> None:
        reply = response.reply
        if reply and _must_leave_the_group(command, response):
            is_sent = await self._send_privately(command.person, reply)
            reply = _notice(_say("sent_privately", command)) if is_sent else self._invitation(command)
        elif reply and command.name == "help" and command.place.space:
            reply = await self._with_privacy_hint(command, reply)
        elif response.notice and not response.is_receipt:
            reply = _notice(response.notice)
        if reply:
            await self._send(command.place, reply, command.message_id)

    async def explain(self, place: Place, message_id: str, text: str) -> None:
        await self._send(place, _notice(text), message_id)

    async def to_press(self, press: Interaction, message_id: str, response: Response) -> None:
        showing = asyncio.create_task(self._show_pressed(press, message_id, response))
        try:
            await asyncio.wait([showing], timeout=TOAST_SECONDS)
            await self.toast(press.id, showing.result() if showing.done() and not showing.exception() else "")
            await showing
        finally:
            showing.cancel()

    async def toast(self, query_id: str, text: str) -> None:
        # After downtime the press is too old to answer, but what it asked for has still been done.
        with suppress(Refused, TryLater), translated():
            await self._client.answer_callback_query(query_id, text[:200] or None, len(text) > _SHORT_TOAST)

    async def to_search(self, query_id: str, found: Sequence[Suggestion]) -> None:
        results = [
            InlineQueryResultArticle(
                str(index),
                one.title,
                InputTextMessageContent(as_html(runs_of(Reply(one.answer))), "HTML", link_preview_options=NO_PREVIEW),
                description=as_plain(parse(one.answer.sections[0].body))[:150] if one.answer.sections else None,
            )
            for index, one in enumerate(found)
        ]
        with translated():
            # Personal, because the results are in the language of the person's app.
            await self._client.answer_inline_query(query_id, results, cache_time=60, is_personal=True)

    async def _show_pressed(self, press: Interaction, message_id: str, response: Response) -> str:
        """Returns the toast."""
        reply = response.reply
        if reply is None:
            return response.notice
        if _must_leave_the_group(press, response):
            is_sent = await self._send_privately(press.person, reply)
            return _say("sent_privately" if is_sent else "open_chat_then_press", press, bot=self._client.username)
        if response.replaces and not (reply.wants_text or reply.file):
            with suppress(Gone):
                await self._patiently(lambda: self._platform.edit(Post("", press.place, reply), message_id))
                return ""
        # Only a reply is shown among the comments under a channel's post.
        await self._send(press.place, reply, None if press.place.is_direct else message_id)
        return ""

    async def _send_privately(self, person: Person, reply: Reply) -> bool:
        """A bot cannot open a private chat, and does not know who an anonymous admin is."""
        with suppress(Refused):
            if person.id.isdecimal():
                await self._send(private_chat(person.id), replace(reply, mention=None))
                return True
        return False

    def _invitation(self, command: Command) -> Reply:
        username = self._client.username
        data = " ".join([f"/{command.name}", command.target.id if command.target else "", *command.options.values()])
        buttons = [Button(_say("button_open_chat", command), url=f"https://t.me/{username}?start=start")]
        if len(data.encode()) <= MAX_DATA_BYTES:
            buttons.append(Button(_say("button_send_to_me", command), data))
        key = "open_chat" if command.person.id.isdecimal() else "anonymous"
        return replace(_notice(_say(key, command)), buttons=(tuple(buttons),))

    async def _with_privacy_hint(self, command: Command, reply: Reply) -> Reply:
        with suppress(Refused, TryLater):
            if not await self._platform.hears_everything(command.place.space):
                hint = Section("", _say("privacy_mode", command, bot=self._client.username))
                return replace(reply, answer=replace(reply.answer, sections=(*reply.answer.sections, hint)))
        return reply

    async def _send(self, place: Place, reply: Reply, reply_to: str | None = None) -> None:
        await self._patiently(lambda: self._platform.send(Post("", place, reply, reply_to)))
        if file := reply.file:
            await self._patiently(lambda: self._platform.send_file(place, file))

    async def _patiently(self, call: Callable[[], Awaitable[object]]) -> None:
        """Responses are not in the outbox, since one may hold a sign-in link. So they are retried here."""
        for attempt in range(1, ATTEMPTS + 1):
            try:
                await call()
                return
            except TryLater as error:
                wait = error.retry_after or backoff(attempt)
                if attempt == ATTEMPTS or wait > LONGEST_WAIT:
                    raise
            await self._pause(wait)


def _must_leave_the_group(interaction: Interaction, response: Response) -> bool:
    return response.is_confidential and not interaction.place.is_direct


def _say(key: str, interaction: Interaction, **values: object) -> str:
    return say(f"telegram.{key}", interaction.person.language or "en", **values)


def _notice(text: str) -> Reply:
    return Reply(Answer("", (Section("", wording.escape(text)),)))
