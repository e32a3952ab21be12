"""Finds credentials by their own shape, or by the command or address that they stand in."""

import re
from collections.abc import Iterator

from bot.reading.redaction.cuts import MASK, Cut
from bot.reading.redaction.values import is_placeholder, looks_random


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
    ("Hugging Face token", *_token("api_org_", r"[A-Za-z]{30,}")),
    ("GitLab token", *_token("gl", r"(?:rt|dt|ptt|cbt|ft|oas|agent)-[\w-]{20,}")),
    ("Google API key", *_token("ya29", r"\.[\w.-]{30,}")),
    ("Slack token", *_token("xapp-", r"\d-[\w-]{20,}")),
    ("API key", *_token("ms-", r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b")),
    ("API key", *_token("dapi", r"[0-9a-f]{32}\b")),
    ("API key", *_token("SG", r"\.[\w-]{22}\.[\w-]{43}")),
    ("private key", *_token("AGE-SECRET-KEY-1", r"[A-Z0-9]{58}")),
    ("JSON web token", *_token("eyJ", r"(?<![_-]eyJ)[\w-]{10,}+\.eyJ[\w-]{10,}+\.[\w-]{10,}")),
    ("webhook", "/api/webhooks/", re.compile(r"/api/webhooks/\d{1,25}/(?P<secret>[\w-]{30,})", re.ASCII)),
    ("webhook", "hooks.slack.com", re.compile(r"hooks\.slack\.com/services/(?P<secret>[\w/]{20,})", re.ASCII)),
    ("token", "earer ", re.compile(r"earer (?P<secret>(?=[\w.+/=-]{0,60}\d)[\w.+/=-]{16,})", re.ASCII)),
    ("password", ": Basic ", re.compile(r": Basic (?<=tion: Basic )(?P<secret>[A-Za-z0-9+/=]{8,})")),
    ("W&B key", "wandb", re.compile(r"wandb[ .]login[^\n]{1,20}?(?P<secret>[0-9a-f]{40})")),
    ("password", "://", re.compile(r"://[^\s/:@]{0,100}+:(?P<secret>[^\s/\"'\[]{1,200})@(?=[\w\[])")),
    ("token", "://", re.compile(r"://(?P<secret>[\w-]{20,200}+)@", re.ASCII)),
)
# Where the prefix or the command alone could be chance, the value must be random or no placeholder.
_PREFIXES = (
    *("gsk_", "nvapi-", "r8_", "xai-", "pplx-", "tvly-", "lsv2_", "pcsk_", "KGAT_", "npm_", "dckr_pat_", "GOCSPX-"),
    *("sk_live_", "sk_test_", "rk_live_", "hf_oauth_", "hvs.", "dop_v1_", "glsa_", "glc_", "sntrys_", "sntryu_"),
    *("lin_api_", "ntn_", "shpat_", "PMAK-", "pul-", "rubygems_", "ATATT3", "ABSK"),
)
_RANDOM_TOKENS = (
    *(("API key", prefix, _token(re.escape(prefix), r"[\w-]{24,}")[1]) for prefix in _PREFIXES),
    ("API key", *_token("sk-", r"[\w-]{32,}")),
    # Text read from a screenshot can have gaps, and loses underscores.
    ("Hugging Face token", *_token("hf", r"(?:_ ?| )(?:[A-Za-z0-9] ?){33}[A-Za-z0-9]{1,3}\b")),
    ("token", "login ", re.compile(r"login (?:-\S+ )?(?P<secret>[\w-]{20,})", re.ASCII)),
)
_OPTIONS = r"[^\n|;]{0,200}? "
_PASSWORD = r"""["']?(?P<secret>[^\s"']{3,200})"""
_PASSWORDS = (
    (
        "password",
        "curl ",
        re.compile(rf"""curl(?= ){_OPTIONS}(?:-[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:"']{{0,80}}:{_PASSWORD}"""),
    ),
    ("password", "mysql", re.compile(rf"mysql(?:dump|admin)?(?= ){_OPTIONS}-p{_PASSWORD}")),
    ("password", "sshpass ", re.compile(rf"sshpass -p ?{_PASSWORD}")),
    ("password", "docker login ", re.compile(rf"docker login(?= ){_OPTIONS}-p {_PASSWORD}")),
    *(
        (
            "password",
            word,
            re.compile(
                rf"""{word}["'\]]{{0,2}} ?[=: ] ?["']?[\w.\\-]{{1,80}}:(?!//)(?P<secret>[^\s"']{{1,200}})@[\w\[]"""
            ),
        )
        for word in ("proxy", "PROXY")
    ),
)
_TELEGRAM = re.compile(r":(?<=\d{7}:)A[\w-]{34}(?![\w-])", re.ASCII)
_DISCORD = re.compile(r"\.(?<=[\w-]{23}\.)[\w-]{6}\.[\w-]{27,}", re.ASCII)
_DISCORD_ID = re.compile(r"(?<![A-Za-z0-9])[MNO][DTjz][A-Za-z0-9]{21,26}\Z")
_MOST_GAPS = 4
_DIGITS_BEFORE = re.compile(r"\d{7,12}\Z")


def find_tokens(text: str) -> Iterator[Cut]:
    """Yield the credentials that need no name before them."""
    for table, is_secret in ((_TOKENS, bool), (_RANDOM_TOKENS, _is_random), (_PASSWORDS, _is_given)):
        for kind, literal, pattern in table:
            for found in pattern.finditer(text) if literal in text else ():
                if is_secret(found[found.lastgroup or 0]):
                    yield Cut(*found.span(found.lastgroup or 0), MASK, kind)
    yield from _bot_tokens(text)


def _is_random(value: str) -> bool:
    return value.count(" ") <= _MOST_GAPS and looks_random(value.replace(" ", ""))


def _is_given(value: str) -> bool:
    return not is_placeholder(value)


def _bot_tokens(text: str) -> Iterator[Cut]:
    """These have no fixed prefix, so they are found by their middle."""
    for kind, middle, head in (("Telegram token", _TELEGRAM, _DIGITS_BEFORE), ("Discord token", _DISCORD, _DISCORD_ID)):
        for found in middle.finditer(text):
            if start := head.search(text, max(0, found.start() - 30), found.start()):
                yield Cut(start.start(), found.end(), MASK, kind)
