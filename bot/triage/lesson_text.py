"""A lesson is an ordinary writeup file. This drafts one from a case, and edits one part of it at a time."""

import re
from typing import Any

import yaml

from bot.conversation.case import Case, Role
from bot.conversation.problems import Rejected
from bot.dialogue import wording
from bot.dialogue.fingerprint import skeleton
from bot.locales import say
from bot.markup import shorten
from knowledge.cards import HEADINGS
from knowledge.writeup import ANY_FRAMEWORK

PARTS = ("signature", "title", "cause", "fix")
_DIVIDER = re.compile(r"^---[ \t]*$", re.MULTILINE)
_FENCE_OR_HEADING = re.compile(r"^\s*(?:```|~~~).*$|^#{1,2}[ \t]+\S.*$", re.MULTILINE)
_LONGEST_FIX = 1000


def from_case(case: Case, writeup_id: str, frameworks: set[str]) -> str:
    """Drafts a lesson whose signature is the error line, and whose fix is what a helper said."""
    language, headings = case.language, HEADINGS[case.language]
    example = case.diagnosis.error or case.diagnosis.headline
    fields = {
        "id": writeup_id,
        "kind": "cause",
        "frameworks": sorted(frameworks) or [ANY_FRAMEWORK],
        "messages": [skeleton(example.rstrip("…"))],
        "confirmed": "maintainer",
        "sources": ["forum-post"],
        "examples": [example],
    }
    # Markup in a member's error must not become markup in a title.
    title = shorten(" ".join(re.sub(r"[`*@<>\[\]|{}]", " ", skeleton(example)).split()), 100) or writeup_id
    facts = wording.facts_line(case.diagnosis.environment, language)
    sections = {
        "cause": say("triage.lesson_cause", language),
        "affects": say("triage.lesson_seen", language, facts=facts) if facts else None,
        "fix": _helpers_answer(case),
    }
    body = "".join(
        f"\n## {headings[name]}\n{_contained(text)}\n" for name, text in sections.items() if text is not None
    )
    return _join(fields, f"\n# {title}\n{body}")


def _helpers_answer(case: Case) -> str:
    if marked := [part.text for part in case.parts if part.id == case.handling.solution]:
        return shorten(marked[0], _LONGEST_FIX)
    for role in (Role.MODERATOR, Role.MEMBER):
        said = [part.text for part in case.parts if part.role is role and part.text]
        if answers := [text for text in said if not text.rstrip().endswith(("?", "？"))]:
            return shorten("\n\n".join(answers[-2:]), _LONGEST_FIX)
    return ""


def _contained(text: str) -> str:
    """Text that cannot start a section of its own or leave a code block open."""
    lines, is_code = [], False
    for line in text.strip().split("\n"):
        is_code ^= line.lstrip().startswith(("```", "~~~"))
        lines.append(line if is_code else re.sub(r"^#{1,2}[ \t]+", "", line))
    return "\n".join([*lines, "```"] if is_code else lines)


def _join(fields: dict[str, Any], body: str) -> str:
    return f"---\n{yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=10_000)}---{body}"


def _split(text: str) -> tuple[dict[str, Any], str]:
    try:
        _, front, body = _DIVIDER.split(text, maxsplit=2)
        fields = yaml.safe_load(front)
    except (ValueError, yaml.YAMLError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise Rejected("triage.lesson_broken")
    return fields, body


def _span(body: str, part: str) -> tuple[int, int]:
    """Where the first card has this part."""
    headings, is_code = [], False
    for found in _FENCE_OR_HEADING.finditer(body):
        if not found[0].startswith("#"):
            is_code = not is_code
        elif not is_code:
            headings.append(found)
    names = tuple(f"## {one.get(part)}" for one in HEADINGS.values())
    for index, heading in enumerate(headings):
        if part == "title" and not heading[0].startswith("##"):
            return heading.start() + 2, heading.end()
        if heading[0].startswith(names):
            return heading.end(), headings[index + 1].start() if index + 1 < len(headings) else len(body)
    raise Rejected("triage.lesson_broken")


def get(text: str, part: str) -> str:
    """One of the PARTS of a lesson."""
    fields, body = _split(text)
    if part == "signature":
        return "\n".join(one for one in fields.get("messages") or () if isinstance(one, str))
    start, end = _span(body, part)
    return body[start:end].strip()


def put(text: str, part: str, value: str) -> str:
    """The lesson with one of its PARTS replaced."""
    fields, body = _split(text)
    if part == "signature":
        compound = [one for one in fields.get("messages") or () if not isinstance(one, str)]
        return _join(fields | {"messages": [*filter(None, map(str.strip, value.splitlines())), *compound]}, body)
    start, end = _span(body, part)
    new = " ".join(value.split()) if part == "title" else f"\n{_contained(value)}\n" + "\n" * (end < len(body))
    return _join(fields, body[:start] + new + body[end:])


def with_near_misses(text: str, near_misses: list[str]) -> str:
    """The lesson with more near misses."""
    if not near_misses:
        return text
    fields, body = _split(text)
    return _join(fields | {"near_misses": [*(fields.get("near_misses") or ()), *near_misses]}, body)


def with_source(text: str, url: str) -> str:
    """The lesson with this address as its source, if it is one on the web."""
    fields, body = _split(text)
    return _join(fields | {"sources": [url]}, body) if url.startswith(("https://", "http://")) else text
