"""The anchors that each site generator gives to headings."""

import re
import unicodedata
from enum import StrEnum
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from docutils.nodes import make_id

# Letters, their marks, digits and underscores.
_GITHUB_KEEPS = ("Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Me", "Nd", "Nl", "Pc")


class AnchorStyle(StrEnum):
    GITHUB = "github"
    DOCUSAURUS = "docusaurus"
    MKDOCS = "mkdocs"
    MKDOCS_UNICODE = "mkdocs-unicode"
    SPHINX = "sphinx"
    JUPYTER = "jupyter"


class Anchors:
    """Hands out one page's anchors. Headings must come in the page's order, since repeats are numbered."""

    def __init__(self, style: AnchorStyle) -> None:
        self._style = style
        self._taken: set[str] = set()
        self._numbers: dict[str, count[int]] = {}

    def reserve(self, anchor: str) -> None:
        """Note an anchor that the author wrote."""
        self._taken.add(anchor)

    def add(self, heading: str) -> str:
        """Return the anchor of the next heading, given as plain text."""
        anchor = _slug(heading, self._style)
        if self._style is not AnchorStyle.JUPYTER and (not anchor or anchor in self._taken):
            prefix = self._numbered_prefix(anchor)
            numbers = self._numbers.setdefault(prefix, count(1))
            anchor = next(f"{prefix}{number}" for number in numbers if f"{prefix}{number}" not in self._taken)
        self._taken.add(anchor)
        return anchor

    def _numbered_prefix(self, slug: str) -> str:
        if self._style is AnchorStyle.SPHINX:
            return "id"
        if self._style in (AnchorStyle.MKDOCS, AnchorStyle.MKDOCS_UNICODE):
            return re.sub(r"_\d+$", "", slug) + "_"
        return f"{slug}-"


def _slug(heading: str, style: AnchorStyle) -> str:
    match style:
        case AnchorStyle.SPHINX:
            return make_id(heading)
        case AnchorStyle.JUPYTER:
            return heading.replace(" ", "-")
        case AnchorStyle.MKDOCS:
            ascii_only = unicodedata.normalize("NFKD", heading).encode("ascii", "ignore").decode()
            return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", ascii_only).strip().lower())
        case AnchorStyle.MKDOCS_UNICODE:
            return re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
    kept = (char for char in heading.lower() if char in " -" or unicodedata.category(char) in _GITHUB_KEEPS)
    return "".join(kept).replace(" ", "-")


def detect_style(folder: Path, base_url: str) -> AnchorStyle:
    """Tell the generator by the site's address, or by a configuration file in the folder or up to two above it."""
    host = urlsplit(base_url).hostname or ""
    if host in ("github.com", "gitee.com", "gitlab.com"):
        return AnchorStyle.GITHUB
    folder = folder.resolve()
    for place in (folder, *folder.parents[:2]):
        if (place / "conf.py").is_file():
            return AnchorStyle.SPHINX
        if any(place.glob("docusaurus.config.*")):
            return AnchorStyle.DOCUSAURUS
        for config in place.glob("mkdocs.y*ml"):
            return AnchorStyle.MKDOCS_UNICODE if b"slugify" in _head(config) else AnchorStyle.MKDOCS
    if (folder / "index.rst").is_file() or b"{toctree}" in _head(folder / "index.md"):
        return AnchorStyle.SPHINX
    return AnchorStyle.GITHUB


def _head(path: Path) -> bytes:
    if not path.is_file():
        return b""
    try:
        with path.open("rb") as file:
            return file.read(100_000)
    except OSError:
        return b""
