"""A lesson is an ordinary writeup file. This reads and replaces one part of it at a time."""

import re
from typing import Any

import yaml

from bot.conversation.problems import Rejected
from knowledge import bounded_yaml
from knowledge.cards import HEADINGS
from knowledge.text import CHINESE
from knowledge.writeup import ANY_FRAMEWORK, Language

UNNAMED = "local-lesson"
"""The id of a lesson that has not been saved yet."""
_DIVIDER = re.compile(r"^---[ \t]*$", re.MULTILINE)
_FENCE_OR_HEADING = re.compile(r"^[ \t]*(?:```|~~~).*$|^#{1,2}[ \t].*$", re.MULTILINE)
_ID = re.compile(r"""^id:[ \t]*["']?([a-z0-9-]{1,200})["']?[ \t]*(?:#.*)?$""", re.MULTILINE)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True  # a writeup may not have them

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def blank(language: Language) -> str:
    """A lesson with nothing filled in."""
    fields = {
        "id": UNNAMED,
        "kind": "cause",
        "frameworks": [ANY_FRAMEWORK],
        "confirmed": "maintainer",
        "sources": ["forum-post"],
    }
    return _join(fields, f"\n# \n\n## {HEADINGS[language]['cause']}\n\n## {HEADINGS[language]['fix']}\n")


def id_of(text: str) -> str:
    """The writeup's id, or "". It is found without parsing, since a draft may be broken."""
    return found[1] if (found := _ID.search(text)) else ""


def with_id(text: str, writeup_id: str) -> str:
    """The lesson under another id."""
    return _ID.sub(f"id: {writeup_id}", text, count=1)


def title_of(text: str) -> str:
    """The first title, or "". It is found without parsing too."""
    return next((line[2:] for line in text.partition("\n---")[2].splitlines() if line.startswith("# ")), "").strip()


def _join(fields: dict[str, Any], body: str) -> str:
    return f"---\n{yaml.dump(fields, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10_000)}---{body}"


def _split(text: str) -> tuple[dict[str, Any], str]:
    try:
        _, front, body = _DIVIDER.split(text, maxsplit=2)
        fields = bounded_yaml.load(front)
        repr(fields)  # fails for a number that is too long to be written again
    except bounded_yaml.YAML_ERRORS:
        fields = None
    if not isinstance(fields, dict):
        raise Rejected("teaching.broken")
    return fields, body


def front_matter(text: str) -> dict[str, Any]:
    """The fields at the top of the file. Raises Rejected, as the functions below do, if it is not laid out as one."""
    return _split(text)[0]


def with_fields(text: str, **changes: Any) -> str:
    """The lesson with these fields replaced. An empty one is left out."""
    fields, body = _split(text)
    return _join({name: value for name, value in (fields | changes).items() if value or name not in changes}, body)


def _headings(body: str) -> list[re.Match[str]]:
    headings, is_code = [], False
    for found in _FENCE_OR_HEADING.finditer(body):
        if not found[0].startswith("#"):
            is_code = not is_code
        elif not is_code:
            headings.append(found)
    return headings


def language_of(text: str) -> Language:
    """The language of the first card."""
    sections = [found[0] for found in _headings(_split(text)[1]) if found[0].startswith("##")]
    return "zh" if sections and CHINESE.search(sections[0]) else "en"


def heading_count(text: str) -> int:
    """How many titles and sections there are."""
    return len(_headings(_split(text)[1]))


def _span(body: str, part: str) -> tuple[int, int, int] | None:
    """Where the first card has this part: the start of its heading, and the start and end of its text."""
    headings = _headings(body)
    names = tuple(f"## {names.get(part)}".lower() for names in HEADINGS.values())
    for index, heading in enumerate(headings):
        if not heading[0].startswith("##"):
            if index:
                break
            if part == "title":
                return heading.start(), heading.start() + 2, heading.end()
        elif heading[0].lower().startswith(names):
            end = headings[index + 1].start() if index + 1 < len(headings) else len(body)
            return heading.start(), heading.end(), end
    if part == "affects":
        return None
    raise Rejected("teaching.broken")


def get(text: str, part: str) -> str:
    """The `title`, `cause`, `affects` or `fix` of the first card."""
    body = _split(text)[1]
    return body[span[1] : span[2]].strip() if (span := _span(body, part)) else ""


def put(text: str, part: str, value: str) -> str:
    """The lesson with one of those replaced."""
    fields, body = _split(text)
    if (span := _span(body, part)) is None:
        fix = _span(body, "fix")
        assert fix is not None
        section = f"## {HEADINGS[language_of(text)][part]}\n{_contained(value)}\n\n" if value else ""
        return _join(fields, body[: fix[0]] + section + body[fix[0] :])
    heading, start, end = span
    if part == "affects" and not value:
        return _join(fields, body[:heading] + body[end:])
    new = " ".join(value.split()) if part == "title" else f"\n{_contained(value)}\n" + "\n" * (end < len(body))
    return _join(fields, body[:start] + new + body[end:])


def _contained(text: str) -> str:
    """Text that cannot start a section of its own or leave a code block open."""
    lines, is_code = [], False
    for line in re.sub(r"```([^`\n]+)```", r"`\1`", text).strip().split("\n"):
        lines.append(line if is_code else re.sub(r"^(?:#{1,2}\s+)+", "", line))
        is_code ^= lines[-1].lstrip().startswith(("```", "~~~"))
    return "\n".join([*lines, "```"] if is_code else lines)


def with_near_misses(text: str, near_misses: list[str]) -> str:
    """The lesson with more near misses."""
    if not near_misses:
        return text
    return with_fields(text, near_misses=[*(front_matter(text).get("near_misses") or ()), *near_misses])


def with_source(text: str, url: str) -> str:
    """The lesson with this address as its source, if it is one on the web."""
    return with_fields(text, sources=[url]) if url.startswith(("https://", "http://")) else text
