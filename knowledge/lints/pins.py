"""Finds advice to install a release that pip's default index does not have."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from packaging.utils import canonicalize_name
from pydantic import BaseModel, ConfigDict

from knowledge.conditions import in_range
from knowledge.files import DATA, read_yaml
from knowledge.writeup import Card

_PIN = re.compile(r"(?<![\w.-])([\w.-]{1,60})==(\d[\w.+*]{0,40})")
_OTHER_INDEX = re.compile(r"\s(?:-f|-i|--find-links|--index-url|--extra-index-url)[ =]")
_CODE_BLOCK = re.compile(r"(?s)```.*?```")
_OFFERED = re.compile(r"(?<![\d.=])\d+\.\d+\.\d+(?!\d| ?(?:or later|及以上|或更高))")
"""A release that prose offers, as opposed to a lower bound."""


class Unlisted(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    versions: str
    found_at: str
    sources: tuple[str, ...]
    title: str = ""


def unavailable_pins(card: Card) -> Iterator[str]:
    """Name each release that a fix asks for without saying where to get it."""
    for fix in card.fixes:
        for line in fix.text.replace("\\\n", " ").splitlines():
            if not _OTHER_INDEX.search(line):
                yield from _unavailable_in_command(line)
        yield from _unavailable_in_prose(fix.text)


def _unavailable_in_command(line: str) -> Iterator[str]:
    for name, version in _PIN.findall(line):
        unlisted = _unlisted().get(canonicalize_name(name))
        if unlisted and in_range(version, unlisted.versions):
            yield f"pins {name}=={version}, which the default index lacks; it is at {unlisted.found_at}"
        elif "+" in version:
            yield f"pins {name}=={version}; a build with a + in its version needs --index-url or -f"


def _unavailable_in_prose(text: str) -> Iterator[str]:
    for name, unlisted in _unlisted().items():
        if not unlisted.title or unlisted.found_at in text:
            continue
        # What is said of Paddle ends with the line, or at a relative such as PaddleOCR.
        title = re.escape(unlisted.title)
        about = re.findall(rf"(?ai)\b(?:{title}|{re.escape(name)})\b((?:(?!{title}).)*)", _CODE_BLOCK.sub("", text))
        versions = [version for version in _OFFERED.findall(" ".join(about)) if in_range(version, unlisted.versions)]
        if versions:
            yield f"offers {unlisted.title} {versions[0]}, which the default index lacks; it is at {unlisted.found_at}"


@cache
def _unlisted() -> Mapping[str, Unlisted]:
    return {name: Unlisted(**row) for name, row in read_yaml(DATA / "tables" / "unlisted_releases.yaml").items()}
