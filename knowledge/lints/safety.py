"""Finds advice that lets a downloaded file run code, given with no warning."""

import re
from collections.abc import Iterator

from knowledge.writeup import Card

_UNSAFE = re.compile(
    r"(?:trust_remote_code|allow_pickle|trust_repo) ?= ?True|--trust[-_]remote[-_]code"
    r"|\b(?:weights_only|safe_mode|verify) ?= ?False|TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD|enable_unsafe_deserialization"
    r"|\b(?:pickle|dill|joblib)\.loads?\b|\bread_pickle\b|\byaml\.(?:unsafe_load|UnsafeLoader|Loader)\b"
    r"|_create_unverified_context|--trusted-host|--no-check-certificate"
)
_DISCOURAGED_BEFORE = re.compile(r"(?:\b(?:not|never|remove|without)|不是|不要|去掉|删掉) ?`?$", re.IGNORECASE)
_DISCOURAGED_AFTER = re.compile(r"`? ?(?:does not help|没有用)")
_WARNING = re.compile(r"(?<!-)\btrust(?:s|ed)?\b(?!-)|可信|信任", re.IGNORECASE)
_RESTRICTED_LOAD = re.compile(r"\bweights_only ?= ?True")
_TORCH_BELOW_2_6 = re.compile(r"(?i)torch\b[^\n。]{0,12}?(?<![\d.])(?:1\.\d+|2\.[0-5])(?!\d)")
_ADVISORY = "CVE-2025-32434"


def unsafe_advice(card: Card) -> Iterator[str]:
    """Name each unwarned piece of unsafe advice. A reply may show one fix alone, so each needs its own warning."""
    for text in (*(fix.text for fix in card.fixes), card.check):
        advised = [found[0] for found in _UNSAFE.finditer(text) if not _is_discouraged(found)]
        if advised and not _WARNING.search(text):
            yield f"advises {advised[0]} without saying, in that section, that the source must be trusted"
        relies_on_old_torch = re.search(r"\bweights_only\b", text) and _TORCH_BELOW_2_6.search(text)
        if (_RESTRICTED_LOAD.search(text) or relies_on_old_torch) and _ADVISORY not in text:
            yield f"must say that weights_only=True can run code below PyTorch 2.6 ({_ADVISORY})"


def _is_discouraged(found: re.Match[str]) -> bool:
    before = found.string[max(0, found.start() - 12) : found.start()]
    return bool(_DISCOURAGED_BEFORE.search(before) or _DISCOURAGED_AFTER.match(found.string, found.end()))
