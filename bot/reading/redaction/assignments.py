"""Finds secrets by structure: a secret-like name, any separator, and a secret-like value."""

import re
import string
from collections.abc import Iterator
from enum import Enum, auto

from bot.reading.redaction.cuts import MASK, Cut, offsets_of
from bot.reading.redaction.values import is_code, is_placeholder, looks_random

_LAST_WORDS = {
    "password": ("pass", "pwd", "密码", "口令"),
    "token": ("token", "auth", "credential", "cookie", "令牌"),
    "API key": ("key", "secret", "signature", "密钥", "秘钥"),
}
_REST_OF_NAME = re.compile(
    r"(?:(?<=pass)(?:word|wd|phrase|code)|(?<=auth)orization|(?<=key)[ _-]?id|(?<=credential)s)?"
    r"(?:_?\d{1,2}|_(?:prod|dev|test|value|str|secure|old|new))?(?![a-z0-9_])"
)
_PASS_AFTER = ("", "admin", "database", "db", "key", "mysql", "proxy", "smtp", "ssh", "user")
"""Elsewhere, "pass" is a forward pass or a compiler's."""
_NAME_CHARACTERS = string.ascii_letters + string.digits + "_-"
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_CREDENTIAL_WORDS = frozenset(
    re.findall(
        r"\w+",
        "access account admin api app auth aws azure bearer bot client comet consumer deploy encryption github gitlab "
        "hf hub huggingface jwt kaggle license master modelscope ms neptune oauth openai private refresh secret "
        "security service session signing subscription swanlab wandb webhook",
    )
)
# A tokenizer's tokens and a dictionary's keys, whose values can look as random as a secret.
_OTHER_WORDS = frozenset(
    re.findall(
        r"\w+",
        "bos by cache cls commit compile continuation dict end eos eot fingerprint first forward function graph hash "
        "idempotency image kernel last lookup mask missing next node object op pad page partition primary pub public "
        "rendezvous rng second sep single sort special start state stop tensor unexpected unk",
    )
)
# YAML and CSV double a quote inside a quoted text.
_QUOTE = r"""(?:'{2}|"{2})(?=\w)|\\{0,3}["']|[`“”‘’]|&quot;|&\#39;"""
_SEPARATOR = re.compile(
    rf"""(?:{_QUOTE}|[\])*]){{0,3}}
    (?:\ \[[^\]\n]{{0,30}}\](?=:) | :\ ?(?:str|Optional\[str\]|str\ \|\ None)(?=\ ?=))?  # a prompt's default, or a type
    (?:[ \t\u3000]{{0,80}}+(?P<sign>=>|:=|->|==?|[:：＝是为][:：]?|\.{{3,80}}+(?=\ ))\*{{0,2}}
      |[ \t]{{0,80}}+(?:[|│,>]|is(?=\ ):?)
      |(?=[ \t]))
    [ \t\u3000]{{0,80}}+(?:(?:Bearer|Basic|[Tt]oken|Bot|Key)\ )?
    (?:[bfru]?(?P<quote>{_QUOTE}))?(?:(?:Bearer|Basic|[Tt]oken|Bot|Key)\ )?""",
    re.VERBOSE,
)
_LONGEST_VALUE = 4000
_JUDGED_LENGTH = 100
_KEY_VALUE = re.compile(r"""(?:[^\s"'`,;&<>(){}\[\]\\|\x80-\U0010ffff]|\|(?=\w))+(?<![.:])""")
# A password may hold any sign, so it ends only at a space or where the next argument starts.
_PASSWORD_VALUE = re.compile(r"""(?:(?![,;&]\w{1,30}=|</|\\n)[^\s"'`\x80-\U0010ffff])+(?<![,;)\]}.\\])""")
_QUOTED_VALUE = re.compile(rf"(?:(?!{_QUOTE})[^\n]){{1,200}}+(?={_QUOTE})|(?:(?!{_QUOTE})\S)+")
_TAKES_A_VALUE = re.compile(r"(?:\b(?:ENV|ARG|setx|setenv|set) +[\w-]*|\blogin +\S+\s+|--[\w-]*)\Z")
_SHORTEST_KEY = 8


class _Name(Enum):
    PASSWORD = auto()
    CREDENTIAL = auto()
    """Such as `api_key`: any value that is no word counts."""
    VAGUE = auto()
    """Such as `key`: only a random value counts."""


def find_assignments(text: str, lowered: str) -> Iterator[Cut]:
    """Yield the values of secret-like names. `lowered` is the text in lower case, at the same offsets."""
    for kind, words in _LAST_WORDS.items():
        for word in words:
            done = 0
            for at in offsets_of(lowered, word):
                rest = _REST_OF_NAME.match(lowered, at + len(word)) if word.isascii() else None
                if at < done or (word.isascii() and not rest):
                    continue
                end = rest.end() if rest else at + len(word)
                if (separator := _SEPARATOR.match(text, end)) and (span := _secret_after(kind, at, end, separator)):
                    done = span[1]
                    yield Cut(*span, MASK, kind)


def _secret_after(kind: str, start: int, end: int, separator: re.Match[str]) -> tuple[int, int] | None:
    text = separator.string
    before = text[max(0, start - 80) : start]
    name = _kind_of_name(kind, before, text[start:end].lower())
    pattern = _QUOTED_VALUE if separator["quote"] else _PASSWORD_VALUE if name is _Name.PASSWORD else _KEY_VALUE
    if name is None or not (found := pattern.match(text, separator.end(), separator.end() + _JUDGED_LENGTH)):
        return None
    is_assigned = bool(separator["sign"] or (separator[0].strip("\"', \t") == "" and _TAKES_A_VALUE.search(before)))
    if not _is_secret(name, found, separator, is_assigned):
        return None
    return (pattern.match(text, found.start(), found.start() + _LONGEST_VALUE) or found).span()


def _kind_of_name(kind: str, before: str, word: str) -> _Name | None:
    prefix = before[len(before.rstrip(_NAME_CHARACTERS)) :]
    # "API key" and "AWS Secret Access Key" are names too.
    parts = [part.lower() for part in _NAME_PART.findall(prefix or "".join(before.split(" ")[-2:]))]
    qualifier = parts[-1] if parts else ""
    if word.partition("_")[0] == "pass":
        is_variable = prefix.endswith(("_", "-")) and qualifier in _PASS_AFTER
        return _Name.PASSWORD if is_variable else None
    if kind == "password":
        return _Name.PASSWORD
    if qualifier in _OTHER_WORDS:
        return None
    is_credential = qualifier in _CREDENTIAL_WORDS or word.startswith("secret") or not word.isascii()
    is_variable = word == "token" and prefix.isupper() and prefix.endswith("_")
    return _Name.CREDENTIAL if is_credential or is_variable else _Name.VAGUE


def _is_secret(name: _Name, found: re.Match[str], separator: re.Match[str], is_assigned: bool) -> bool:
    value, is_quoted = found[0], bool(separator["quote"])
    if is_placeholder(value) or value.startswith("--"):
        return False
    is_called = not is_quoted and found.string[found.end() : found.end() + 1] in ("(", "[")
    if looks_random(value) and not is_called:
        return True
    if name is _Name.VAGUE or not is_assigned or (not is_quoted and (is_called or is_code(value))):
        return False
    if name is _Name.PASSWORD:
        # "Password: required" is a sentence.
        is_word = not is_quoted and separator["sign"] != "=" and value.isalpha() and value[1:].islower()
        return not is_word and len(value) > 2 and " " not in (value[0], value[-1])
    is_mixed = any(map(str.isdigit, value)) or sum(map(str.isupper, value[1:])) > len(value) / 4 < sum(
        map(str.islower, value)
    )
    return len(value) >= _SHORTEST_KEY and " " not in value and is_mixed
