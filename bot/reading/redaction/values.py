"""Tells a secret's value from a word, a name in code, a path or a placeholder."""

import re

_ALPHABET = re.compile(r"[\w+/=.%~:|-]+", re.ASCII)
_HEX = re.compile(r"(?=.*\d)(?=.*[a-f])(?:[0-9a-f]{20,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})", re.IGNORECASE)
_RUN = re.compile(r"[A-Za-z0-9]{12,}")
_LETTER_BESIDE_DIGIT = re.compile(r"[A-Za-z](?=\d)|\d(?=[A-Za-z])")
_LOWER_BEFORE_UPPER = re.compile(r"[a-z](?=[A-Z])")
_WORD = re.compile(r"[A-Z]?(?=[a-z]{0,3}[aeiouy])[a-z]{3,}|(?<![A-Za-z0-9])[A-Z]{3,}(?![A-Za-z0-9])")
_PLACEHOLDER = re.compile(
    r"\$\{|\$\(|\{\{|\[redacted|\[email\]|(?:\$(?:[A-Z][A-Z_]+\d?|[a-z][a-z_]+|\d|env:\w+)|%\w+%|%\(?\w*\)?s|<[\w -]*>?"
    r"|\{[\w.]*\}?|\[\w*\]?|[\w-]{0,8}?(?:\*{3,}|\.{3,}|…|[xX]{3,})[\w*.-]{0,8}|\W{1,2})$"
    r"|(?i:(?:none|null|nil|true|false|str|string|bytes|bool|int|optional\S*|yes|no|empty|pass\w*d|pwd|secret)$"
    r"|(?:your|my|enter|insert|replace)[_ -]|你的)"
)
_PATH = re.compile(
    r"(?:~|\.{0,2})/[a-z._-]{2,}(?:/|$)|[A-Za-z]:[\\/]|\w+://|[\w./-]+\.(?:json|pem|txt|key|ya?ml|crt|py)$"
)
_CODE = re.compile(
    r"(?:(?:[a-z]+\d?|[A-Z]+\d?)?(?:[._](?:[a-z]+\d{0,2}|[A-Z]+\d?|(?:[A-Z][a-z]+)+|))+)$|[A-Za-z_.]{3,}[(\[]"
)
_SHORTEST_RANDOM = 16


def looks_random(value: str) -> bool:
    """Whether it is long, and made by a generator and not of words."""
    if len(value) < _SHORTEST_RANDOM or not _ALPHABET.fullmatch(value):
        return False
    if _HEX.search(value):
        return True
    in_words = sum(map(len, _WORD.findall(value))) / len(value)
    digit_changes, case_changes = (
        len(pattern.findall(value)) for pattern in (_LETTER_BESIDE_DIGIT, _LOWER_BEFORE_UPPER)
    )
    if in_words < 0.45 and case_changes >= 2 and digit_changes + case_changes >= len(value) / 7:
        return True
    return any(
        len(_LETTER_BESIDE_DIGIT.findall(run)) >= 3 and (len(run) >= 20 or in_words < 0.6)
        for run in _RUN.findall(value)
    )


def is_placeholder(value: str) -> bool:
    """Whether it only stands for a secret, or says where one is kept."""
    return bool(_PLACEHOLDER.match(value) or _PATH.match(value))


def is_code(value: str) -> bool:
    """Whether an unquoted value is a variable, an attribute or a call."""
    return bool(_CODE.match(value))
