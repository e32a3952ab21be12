"""`tracemedic chat`: the same dialogue as in a private chat, in the terminal."""

import asyncio
import itertools
import locale
import select
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.options import print_markdown, settings_of
from bot.conversation.events import Command, Interaction, Message, Person, Place, Press, RemoteFile
from bot.conversation.platform import Redirect, Refused, Traits
from bot.conversation.replies import FORM_PREFIX, Button, Post, Reply, Tag
from bot.learning.opening import open_with_learned
from bot.locales import say
from bot.service import Service
from knowledge.writeup import Language

HERE = Place("terminal", "", "terminal", is_direct=True)
_PASTE_PAUSE = 0.05


class Terminal:
    name = HERE.platform
    traits = Traits(has_forms=False)

    def __init__(self) -> None:
        self.buttons: dict[str, Button] = {}
        self._shown: dict[str, str] = {}

    def show(self, reply: Reply, seen: str = "") -> None:
        """A terminal cannot edit, so a changed reply is printed from the first paragraph that differs."""
        old, new = seen.split("\n\n"), reply.answer.markdown().split("\n\n")
        same = len(list(itertools.takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))))
        print()
        print_markdown("\n\n".join(new[same:]))
        pressable = [one for row in reply.buttons for one in row if one.data and not one.data.startswith(FORM_PREFIX)]
        if pressable:
            self.buttons = {f"/{number}": button for number, button in enumerate(pressable, 1)}
            print("\n" + "   ".join(f"[{key}] {button.label}" for key, button in self.buttons.items()))

    async def send(self, post: Post) -> str:
        await self.edit(post, post.id)
        return post.id

    async def edit(self, post: Post, message_id: str) -> None:
        seen = self._shown.get(message_id, "")
        if post.reply.answer.markdown() != seen:
            self.show(post.reply, seen)
            self._shown[message_id] = post.reply.answer.markdown()

    async def delete(self, place: Place, message_id: str) -> None:
        self._shown.pop(message_id, None)

    async def tag(self, place: Place, tag: Tag) -> None:
        pass

    async def fetch_file(self, file: RemoteFile, max_bytes: int) -> bytes:
        return await asyncio.to_thread(Path(file.ref).read_bytes)

    async def fetch_link(self, url: str, max_bytes: int) -> bytes | Redirect:
        raise Refused("the terminal chat fetches no links")

    async def is_moderator(self, space: str, person_id: str) -> bool:
        return False

    def link(self, place: Place, message_id: str | None) -> str | None:
        return None


class Chat:
    def __init__(self, service: Service, language: Language) -> None:
        self._service, self._language = service, language
        self._you = Person("you", "you", language)
        self._terminal = Terminal()
        self._ids = map(str, itertools.count(1))
        self._commands = {f"/{name}": spec for spec in service.commands for name in spec.names.values()}
        service.attach(self._terminal)

    async def hear(self, text: str) -> None:
        word, rest = [*text.split(maxsplit=1), ""][:2]
        if button := self._terminal.buttons.get(text.strip()):
            await self._interact(Press(HERE, self._you, next(self._ids), button.data))
        elif spec := self._commands.get(word):
            await self._interact(Command(HERE, self._you, next(self._ids), spec.name, spec.parse(rest)))
        elif word == "/file":
            await self._send_file(rest.strip().strip("'\""))
        elif word.startswith("/") and word[1:].isalnum() and not rest:
            print(say("conversation.terminal_unknown", self._language, word=word))
        else:
            await self._service.receive(Message(HERE, self._you, next(self._ids), text))
        await self._service.idle()

    async def _send_file(self, name: str) -> None:
        if file := _local_file(name):
            await self._service.receive(Message(HERE, self._you, next(self._ids), files=(file,)))
        else:
            print(say("conversation.terminal_no_file", self._language, name=name))

    async def _interact(self, interaction: Interaction) -> None:
        response = await self._service.interact(interaction)
        if response.reply:
            self._terminal.show(response.reply)
            if response.reply.file:
                print(response.reply.file.text)
        elif response.notice and not response.is_receipt:
            print(response.notice)


def _local_file(name: str) -> RemoteFile | None:
    try:
        path = Path(name).expanduser()
        return RemoteFile(path.name, str(path), path.stat().st_size) if path.is_file() else None
    except (OSError, RuntimeError, ValueError):
        return None


def _as_text(typed: bytes) -> str:
    return typed.decode(sys.stdin.encoding, errors="replace").removeprefix("\ufeff").replace("\r\n", "\n")


def _typed() -> Iterator[str]:
    """At a keyboard, a message is a line, or all the lines of a paste."""
    while True:
        print("\n> ", end="", flush=True)
        data = sys.stdin.buffer.readline()
        if not data:
            return
        while select.select([sys.stdin], [], [], _PASTE_PAUSE)[0] and (more := sys.stdin.buffer.readline()):
            data += more
        yield _as_text(data)


def _paragraphs() -> Iterator[str]:
    """Where a paste cannot be told from typing, a command is one line and a message ends at a line with a lone dot."""
    lines: list[bytes] = []
    for line in sys.stdin.buffer:
        is_command = line.startswith(b"/") and b"/" not in line.split()[0][1:]
        if is_command or line.strip() == b".":
            yield _as_text(b"".join(lines))
            yield _as_text(line) if is_command else ""
            lines = []
        else:
            lines.append(line)
    yield _as_text(b"".join(lines))


def chat_command(
    context: typer.Context,
    language: Annotated[Language | None, typer.Option(help="For commands. A report is answered in its own.")] = None,
) -> None:
    """Talk to the bot in the terminal. Nothing is kept afterwards."""
    settings = settings_of(context)
    diagnoser, _ = open_with_learned(settings)
    language = language or ("zh" if (locale.getlocale()[0] or "").lower().startswith(("zh", "chinese")) else "en")
    is_keyboard = sys.stdin.isatty() and sys.platform != "win32"
    print(say("conversation.terminal_welcome", language))
    if not is_keyboard:
        print(say("conversation.terminal_dot", language))
    with tempfile.TemporaryDirectory() as folder, asyncio.Runner() as runner:
        alone: dict[str, object] = {
            "data_dir": Path(folder),
            "database_url": None,
            "paste_hosts": [],
            "user_rate": 10_000,
            "chat_rate": 10_000,
        }
        service = Service(settings.model_copy(update=alone), diagnoser)
        chat = Chat(service, language)
        try:
            for text in filter(str.strip, _typed() if is_keyboard else _paragraphs()):
                if text.strip() in ("/quit", "/exit"):
                    break
                runner.run(chat.hear(text))
        except KeyboardInterrupt:
            print()
        finally:
            runner.run(service.close())
