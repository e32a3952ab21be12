"""Puts someone else's words into Markdown so that they stay text: no markup, no live link and no mention."""

import re

from bot.locales import say
from bot.markup import code, fence, shorten
from knowledge.text import printable
from knowledge.threads.quoting import COMMAND_LEFT_OUT, LINK_LEFT_OUT
from knowledge.writeup import Language

_FENCE = re.compile(r"(?ms)^[ \t]*```[^\n`]*\n(.*?)(?:^[ \t]*```[ \t]*$|\Z)")
# Clients turn a bare domain into a link, and Telegram turns /word into a command. Neither happens in code.
_CODE_OR_LIVE = re.compile(
    r"`+([^`\n]+)`+|((?:\w+://|[\w@/:.~+-]*[\w-]\.[a-z]{2}|(?:\d+\.){3}\d|(?<!\w)[@/]\w)(?:[!-_a-~]*[\w/])?)",
    re.ASCII | re.IGNORECASE,
)
_MARKUP = re.compile(r"[\\`*_~|\[\]<>#]|&(?=#?\w+;)|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_LEAST_ROOM = 40


def inline(text: str) -> str:
    """Return one line of text as Markdown that shows it as written, apart from its code spans."""
    pieces = _CODE_OR_LIVE.split(" ".join(printable(text).split()))
    markdown = _escaped(pieces[0])
    for span, live, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        # Two spans that touch would run together.
        markdown += " " * markdown.endswith("`") + code(span or live, 400) + _escaped(after)
    return _LIST_NUMBER.sub(r"\1\\\2", markdown)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def with_markers_worded(text: str, language: Language) -> str:
    """Return a quote with words in place of the markers of what was left out."""
    for marker, key in ((LINK_LEFT_OUT, "link_left_out"), (COMMAND_LEFT_OUT, "command_left_out")):
        text = text.replace(marker, say(f"quotations.{key}", language))
    return text


def block_quote(text: str, language: Language, limit: int) -> str:
    """Return as much of a quote as fits. A block of code is kept whole or left out, never cut into half a command."""
    kept: list[str] = []
    for index, piece in enumerate(_FENCE.split(with_markers_worded(text, language))):
        if not piece.strip():
            continue
        room = limit - sum(len(block) + 1 for block in kept)
        block = fence(piece, len(piece)) if index % 2 else _prose(piece)
        if len(block) > room:
            kept.append("" if index % 2 else _shortened(piece, room))
            break
        kept.append(block)
    return "\n".join(filter(None, kept))


def _prose(text: str) -> str:
    return "> “" + "\n> ".join(inline(line) for line in text.split("\n") if line.strip()) + "”"


def _shortened(text: str, room: int) -> str:
    length = room
    while length >= _LEAST_ROOM:
        start = shorten(text, length).removesuffix("…")
        if start.count("`") % 2:
            start = start.rpartition("`")[0]
        elif " " in start[-30:]:
            start = start.rpartition(" ")[0]
        if len(block := _prose(f"{start.rstrip()} …")) <= room:
            return block
        length -= max(len(block) - room, 10)
    return ""
