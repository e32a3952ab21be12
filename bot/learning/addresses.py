"""Decides that two links lead to the same thread or page."""

import hashlib
import re
from urllib.parse import unquote

_SCHEME = re.compile(r"^https?://(?:www\.)?")
# Some forums name a thread in the query, so only a query that says where a link came from is dropped.
_TRACKING = re.compile(r"\?(?:u|tab|highlight|ref|source|utm_\w+)=.*")
_DISCOURSE_TOPIC = re.compile(r"^(.*?/t)/(?:[^/]*[^/\d][^/]*/)?(\d+)(?:[/?].*)?$")
_GITHUB_THREAD = re.compile(r"^(github\.com/[^/]+/[^/]+)/(?:issues|discussions|pull)/(\d+).*")
_MANUAL_VERSION = re.compile(r"/(?:latest|stable|main|master|dev|v?\d+(?:\.[\dx]+)+)(?=/)")
_PAGE_SUFFIX = re.compile(r"(?:/index|/readme)?(?:\.(?:html?|mdx?|rst|ipynb))?/*$")


def page_address(url: str) -> str:
    """Return the address without what may differ between links to one page: anchor, post, slug, suffix and release."""
    address = _SCHEME.sub("", unquote(_TRACKING.sub("", url.partition("#")[0])).lower())
    address = _GITHUB_THREAD.sub(r"\1/issues/\2", _DISCOURSE_TOPIC.sub(r"\1/\2", address))
    return _PAGE_SUFFIX.sub("", _MANUAL_VERSION.sub("", address), count=1)


def section_address(url: str) -> str:
    """Return the page's address with the anchor."""
    return f"{page_address(url)}#{unquote(url.partition('#')[2]).lower()}"


def hashed(text: str) -> int:
    """Return 64 bits that stand for a text."""
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest())
