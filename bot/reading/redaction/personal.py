"""Finds e-mail addresses and the names of home folders."""

import re
from collections.abc import Iterator

from bot.reading.redaction.cuts import Cut, offsets_of

EMAIL_MASK = "[email]"
_MAIL_DOMAIN = re.compile(
    r"@(?!self\.)(?:[A-Za-z0-9-]{1,63}\.){1,5}(?:(?i:com|org|net|edu|gov|info|dev|xyz|top|tech)|[a-z]{2}|[A-Z]{2})(?![\w(-]|\.\w)",
    re.ASCII,
)
_MAILBOX = re.compile(r"[A-Za-z0-9][A-Za-z0-9._%+-]{0,63}\Z")
_PROMPT = re.compile(r"@[\w.-]{1,63}(?::[~/]| ~| [\w.-]{1,40} ?[\]%])", re.ASCII)
_NAME = r"""[^\s\\/:*?"'`<>|,;()\[\]{}$%，。；：”’）]"""
_HOME = re.compile(
    r"(?:(?<=/home)|(?<=/Users)|(?<=\\Users)|(?<=:[\\/]users)|(?<=:\\\\users)|(?<=\\home)|(?<=\\用户))[\\/]{1,4}"
    rf"(?P<name>{_NAME}++(?:[ ']{_NAME}++){{0,2}}(?=\\)|{_NAME}++(?=/)"
    rf"|[A-Za-z0-9_-]++(?:\.[A-Za-z0-9_-]++)*+|{_NAME}++)"
)
# These name a hosted service or nobody, and the service can be the cause.
_SHARED_ACCOUNTS = frozenset(
    {"root", "git", "aistudio", "jovyan", "runner", "public", "shared", "...", "anaconda3", "miniconda3"}
)


def find_addresses(text: str) -> Iterator[Cut]:
    """Yield e-mail addresses, and the user's name in a shell's prompt."""
    for at in offsets_of(text, "@"):
        domain = _MAIL_DOMAIN.match(text, at)
        if not domain and not _PROMPT.match(text, at):
            continue
        name = _MAILBOX.search(text, max(0, at - 64), at)
        if not name or name[0] in ("git", "root"):
            continue
        # The credentials in a URL have their own rule, and its host must stay readable.
        if "://" in text[max(0, name.start() - 200) : name.start()].rsplit(" ", 1)[-1].rsplit("\n", 1)[-1]:
            continue
        yield Cut(name.start(), domain.end(), EMAIL_MASK) if domain else Cut(name.start(), at, "user")


def find_homes(text: str, lowered: str) -> Iterator[Cut]:
    """Yield the names of home folders. `lowered` is the text in lower case, at the same offsets."""
    for folder in ("home", "users", "用户"):
        for at in offsets_of(lowered, folder):
            found = _HOME.match(text, at + len(folder))
            if found and found["name"].lower() not in _SHARED_ACCOUNTS:
                # A space or a non-ASCII letter in a path is itself a cause of errors.
                placeholder = "user" if found["name"].isascii() else "用户名"
                yield Cut(*found.span("name"), placeholder + " name" * (" " in found["name"]))
