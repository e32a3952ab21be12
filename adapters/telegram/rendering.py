"""A reply as a Telegram message and its keyboard."""

import logging
import unicodedata
from collections.abc import Iterator, Sequence

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from adapters.telegram.markup import Run, is_public_address, parse
from bot.conversation.events import Person
from bot.conversation.replies import Button, Reply

log = logging.getLogger(__name__)
MAX_DATA_BYTES = 64
_ROW_WIDTH = 39
"""In Latin letters. A row's buttons share a phone's width equally, and longer labels are cut off."""


def runs_of(reply: Reply) -> list[Run]:
    answer = reply.answer
    blocks = [[Run(answer.title, "b")]] if answer.title else []
    for section in answer.sections:
        body = parse(section.body)
        blocks.append([Run(section.heading, "b"), Run("\n" if body else ""), *body] if section.heading else body)
    blocks.append(parse(answer.footer))
    runs = [run for block in blocks if block for run in (Run("\n\n"), *block)][1:]
    if people := [*([reply.mention] if reply.mention else []), *reply.pinged_people]:
        runs = [*[run for person in people for run in (Run(", "), _mention(person))][1:], Run("\n"), *runs]
    return runs if any(run.text.strip() for run in runs) else [Run("…")]


def _mention(person: Person) -> Run:
    name = " ".join(person.name.split())[:64] or person.id
    # An anonymous admin or a channel has a chat's id, which is negative, and cannot be mentioned.
    return Run(name, "a", f"tg://user?id={person.id}") if person.id.isdecimal() else Run(name, "code")


def keyboard(reply: Reply, has_links: bool = True) -> InlineKeyboardMarkup | None:
    rows = [
        [InlineKeyboardButton(one.label, url=one.url or None, callback_data=one.data or None) for one in part]
        for row in reply.buttons
        for part in _wrapped([one for one in row if _is_sendable(one, has_links)])
    ]
    return InlineKeyboardMarkup(rows) if rows else None


def _is_sendable(button: Button, has_links: bool) -> bool:
    """One bad button would cost the whole message."""
    if button.url:
        return has_links and is_public_address(button.url)
    if not (fits := 0 < len(button.data.encode()) <= MAX_DATA_BYTES):
        log.warning("The button %r was left out: its data must be 1 to %d bytes.", button.label, MAX_DATA_BYTES)
    return fits


def _wrapped(buttons: Sequence[Button]) -> Iterator[list[Button]]:
    row: list[Button] = []
    for button in buttons:
        if row and max(map(_width, [*row, button])) * (len(row) + 1) > _ROW_WIDTH:
            yield row
            row = []
        row.append(button)
    if row:
        yield row


def _width(button: Button) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in button.label)
