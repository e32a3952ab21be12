"""Puts users' text into Markdown so that it stays text."""

import re

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069]")
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)")


def shorten(text: str, limit: int) -> str:
    """Cut text to `limit` characters, marking the cut."""
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def _defused(text: str) -> str:
    # Discord has no escape inside code, so a backtick has to become another character.
    return _MENTION.sub("@\u200b", _CONTROL.sub("", text).replace("`", "'"))


def code(text: str, limit: int = 120) -> str:
    """Put text in an inline code span that it cannot break out of."""
    return f"`{shorten(' '.join(_defused(text).split()), limit) or ' '}`"


def fence(text: str, limit: int = 300) -> str:
    """Put text in a code block that it cannot break out of."""
    return f"```\n{shorten(_defused(text).strip(), limit)}\n```"
