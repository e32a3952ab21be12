"""Masks credentials, e-mail addresses and home-folder names, and leaves versions and error messages alone.

Every pattern starts with a literal and looks a bounded distance around it, which keeps the time linear.
"""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

MASK = "[redacted]"
EMAIL_MASK = "[email]"


@dataclass(frozen=True)
class Redacted:
    text: str
    secrets: tuple[str, ...] = ()
    """The kinds of credential found, such as "GitHub token". Addresses and names are not among them."""


class _Cut(NamedTuple):
    start: int
    end: int
    replacement: str = MASK
    kind: str | None = None


def _token(prefix: str, rest: str) -> tuple[str, re.Pattern[str]]:
    # An escaped line break, a URL's escape and a colour code end in a letter or digit, but are no part of a word.
    starts_word = rf"(?<![A-Za-z0-9]{prefix})|(?<=\\[nrt]{prefix})|(?<=%[0-9A-F]{{2}}{prefix})|(?<=\dm{prefix})"
    return prefix, re.compile(rf"{prefix}(?:{starts_word}){rest}", re.ASCII)


_KEY_BODY = r"[A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:(?:\s|\\n){0,9}+[A-Za-z0-9+/=]{16,}+)++"
_KEY_END = r"(?:[\s\\A-Za-z0-9+/=]{0,40}-----END[A-Z ]{0,50}-----)?"
_TOKENS = (
    ("private key", *_token("-----BEGIN", _KEY_BODY + _KEY_END)),
    ("Hugging Face token", *_token("hf_", r"[A-Za-z0-9]{30,}")),
    ("GitHub token", *_token("gh", r"[pousr]_[A-Za-z0-9]{30,}")),
    ("GitHub token", *_token("github_pat_", r"\w{30,}")),
    ("GitLab token", *_token("glpat-", r"[\w-]{20,}")),
    ("API key", *_token("sk-", r"(?=[\w-]{0,60}[A-Za-z0-9]{16})(?=[\w-]{0,60}\d)[\w-]{20,}")),
    ("AWS key", *_token("AKIA", r"[A-Z0-9]{16}\b")),
    ("AWS key", *_token("ASIA", r"[A-Z0-9]{16}\b")),
    ("Alibaba Cloud key", *_token("LTAI", r"[A-Za-z0-9]{12,}")),
    ("Tencent Cloud key", *_token("AKID", r"[A-Za-z0-9]{28,}")),
    ("Google API key", *_token("AIza", r"[\w-]{35,}")),
    ("Slack token", *_token("xox", r"[abeprs]-[\w-]{10,}")),
    ("PyPI token", *_token("pypi-AgE", r"[\w-]{30,}")),
    ("W&B key", *_token("wandb_v1_", r"\w{30,}")),
    ("JSON web token", *_token("eyJ", r"(?<![_-]eyJ)[\w-]{10,}+\.eyJ[\w-]{10,}+\.[\w-]{10,}")),
    ("webhook", "/api/webhooks/", re.compile(r"/api/webhooks/\d{1,25}/(?P<secret>[\w-]{30,})", re.ASCII)),
    ("webhook", "hooks.slack.com", re.compile(r"hooks\.slack\.com/services/(?P<secret>[\w/]{20,})", re.ASCII)),
    ("token", "earer ", re.compile(r"earer (?P<secret>(?=[\w.+/=-]{0,60}\d)[\w.+/=-]{16,})", re.ASCII)),
    ("password", ": Basic ", re.compile(r": Basic (?<=tion: Basic )(?P<secret>[A-Za-z0-9+/=]{8,})")),
    ("W&B key", "wandb", re.compile(r"wandb[ .]login[^\n]{1,20}?(?P<secret>[0-9a-f]{40})")),
    ("password", "://", re.compile(r"://[^\s/:@]{0,100}+:(?P<secret>[^\s/\"'\[]{1,200})@(?=[\w\[])")),
    ("token", "://", re.compile(r"://(?P<secret>[\w-]{20,200}+)@", re.ASCII)),
)
_TELEGRAM = re.compile(r":(?<=\d{7}:)A[\w-]{34}(?![\w-])", re.ASCII)
_DISCORD = re.compile(r"\.(?<=[\w-]{23}\.)[\w-]{6}\.[\w-]{27,}", re.ASCII)
_DISCORD_ID = re.compile(r"(?<![A-Za-z0-9])[MNO][DTjz][A-Za-z0-9]{21,26}\Z")
_DIGITS_BEFORE = re.compile(r"\d{7,12}\Z")

_SECRET_NAMES = {
    "password": ("password", "passwd", "pwd", "_pass", "密码"),
    "token": ("token", "令牌"),
    "API key": ("key", "secret", "signature", "密钥"),
}
_JUDGED_LENGTH = 64
_ASSIGNED = re.compile(r"""["'\]]{0,2}(?P<sign> {0,3}(?:[=:：]|是|为) {0,3}| )(?P<quote>["'“‘]?)""")
_NAME_CHARACTERS = string.ascii_letters + string.digits + "_-"
_BARE_VALUE = re.compile(r"""[^\s"'`,;&<>(){}\[\]\x80-\U0010ffff]+""")
_QUOTED_VALUE = re.compile(r"""[^\n"'”’]{1,200}(?=["'”’])|[^\s"'”’]+""")
_RANDOM = re.compile(r"(?=\D*\d)(?=.*[A-Za-z0-9]{12})[\w+/=.%~-]{16,}", re.ASCII)
_CREDENTIAL_KEY = re.compile(r"(?:api|access|secret|private|auth|app|account|license|subscription|kaggle)[_-]?$", re.I)
_NOT_A_VALUE = re.compile(r"[$%{<*\[/~]|(?:none|null|true|false|str|yes|no|pass\w*d|pwd|x+)$|[a-z]:[\\/]", re.I)
_CODE = re.compile(r"[A-Za-z_]+(?:[._][A-Za-z_]+)+$")

_MAIL_DOMAIN = re.compile(
    r"@(?!self\.)(?:[A-Za-z0-9-]{1,63}\.){1,5}(?i:com|org|net|edu|gov|info|dev|xyz|top|tech|[a-z]{2})(?![\w(-]|\.\w)",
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


def redact(text: str) -> Redacted:
    """Mask credentials and personal details, and list the kinds of credential found."""
    lowered = text.replace("İ", "i").lower()  # the one letter whose lower case is longer
    cuts = [*_tokens(text), *_bot_tokens(text), *_assignments(text, lowered), *_addresses(text), *_homes(text, lowered)]
    pieces: list[str] = []
    kinds: dict[str, None] = {}
    done = 0
    for cut in sorted(cuts, key=lambda cut: cut.start):
        if cut.start >= done:
            pieces += [text[done : cut.start], cut.replacement]
            if cut.kind:
                kinds[cut.kind] = None
        done = max(done, cut.end)
    return Redacted("".join(pieces) + text[done:], tuple(kinds))


def _places(text: str, word: str) -> Iterator[int]:
    at = text.find(word)
    while at >= 0:
        yield at
        at = text.find(word, at + len(word))


def _tokens(text: str) -> Iterator[_Cut]:
    for kind, literal, pattern in _TOKENS:
        if literal in text:
            for found in pattern.finditer(text):
                yield _Cut(*found.span(found.lastgroup or 0), MASK, kind)


def _bot_tokens(text: str) -> Iterator[_Cut]:
    """These have no fixed prefix, so they are found by their middle."""
    for kind, middle, head in (("Telegram token", _TELEGRAM, _DIGITS_BEFORE), ("Discord token", _DISCORD, _DISCORD_ID)):
        for found in middle.finditer(text):
            if start := head.search(text, max(0, found.start() - 30), found.start()):
                yield _Cut(start.start(), found.end(), MASK, kind)


def _assignments(text: str, lowered: str) -> Iterator[_Cut]:
    for kind, words in _SECRET_NAMES.items():
        for word in words:
            done = 0
            for at in _places(lowered, word):
                if at < done or not (assigned := _ASSIGNED.match(text, at + len(word))):
                    continue
                pattern = _QUOTED_VALUE if assigned["quote"] else _BARE_VALUE
                value = pattern.match(text, assigned.end(), assigned.end() + _JUDGED_LENGTH)
                if value and _is_secret(kind, word, text[max(0, at - 40) : at], assigned, value):
                    done = (pattern.match(text, value.start()) or value).end()
                    yield _Cut(value.start(), done, MASK, kind)


def _is_secret(kind: str, word: str, before: str, assigned: re.Match[str], found: re.Match[str]) -> bool:
    value, sign = found[0], assigned["sign"].strip()
    is_called = not assigned["quote"] and found.string[found.end() : found.end() + 1] in ("(", "[")
    if is_called or _NOT_A_VALUE.match(value):
        return False
    prefix = before[len(before.rstrip(_NAME_CHARACTERS)) :]
    if not sign and not prefix.startswith("--"):
        return False
    if kind == "password":
        if word == "pwd" and "/" in value:
            return False
        # "Password: required" is a sentence, and "password=args.password" is code.
        is_word = sign == ":" and value.isalpha() and value.islower()
        return bool(assigned["quote"]) or not (is_word or _CODE.match(value))
    is_variable = sign == "=" and prefix.isupper() and prefix.endswith("_")
    if word == "key" and not (_CREDENTIAL_KEY.search(prefix) or is_variable):
        return False
    if is_variable and word != "key" and len(value) >= 8 and value.isalnum():
        return True
    return bool(_RANDOM.fullmatch(value))


def _addresses(text: str) -> Iterator[_Cut]:
    for at in _places(text, "@"):
        domain = _MAIL_DOMAIN.match(text, at)
        if not domain and not _PROMPT.match(text, at):
            continue
        name = _MAILBOX.search(text, max(0, at - 64), at)
        if not name or name[0] in ("git", "root"):
            continue
        # The credentials in a URL have their own rule, and its host must stay readable.
        if "://" in text[max(0, name.start() - 200) : name.start()].rsplit(" ", 1)[-1].rsplit("\n", 1)[-1]:
            continue
        yield _Cut(name.start(), domain.end(), EMAIL_MASK) if domain else _Cut(name.start(), at, "user")


def _homes(text: str, lowered: str) -> Iterator[_Cut]:
    for folder in ("home", "users", "用户"):
        for at in _places(lowered, folder):
            found = _HOME.match(text, at + len(folder))
            if found and found["name"].lower() not in _SHARED_ACCOUNTS:
                # A space or a non-ASCII letter in a path is itself a cause of errors.
                placeholder = "user" if found["name"].isascii() else "用户名"
                yield _Cut(*found.span("name"), placeholder + " name" * (" " in found["name"]))
