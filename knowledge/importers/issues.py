"""Reads the output of `gh issue list --json number,title,body,url,author,comments`."""

import re

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from knowledge.importers.entry import Entry, Material, UnreadableMaterial
from knowledge.text import printable

_MAINTAINERS = ("OWNER", "MEMBER", "COLLABORATOR")
_BOT = re.compile(r"(?:\bbot\]?|^github-actions|^stale|^dosubot)$", re.IGNORECASE)
_HOUSEKEEPING = re.compile(r"\W*(?:closing|closed|thanks?|any updates?|\+1|same here|感谢|谢谢|已关闭)", re.IGNORECASE)
_SOLVED = re.compile(r"\b(?:solved|fixed|resolved|works now|that work(?:s|ed))\b|解决了|已解决", re.IGNORECASE)
_MENTION = re.compile(r"^(?:@[\w-]+[,:]? +)+", re.MULTILINE)
_TEMPLATE_HINT = re.compile(r"<!--.{0,2000}?-->", re.DOTALL)
_SHORT = 80


class _Author(BaseModel):
    login: str = ""


class _Comment(BaseModel):
    body: str = ""
    author: _Author | None = None
    association: str = Field("", alias="authorAssociation")


class _Issue(BaseModel):
    title: str
    body: str | None = None
    url: str = ""
    author: _Author | None = None
    comments: list[_Comment] = []


def read_issues(text: str) -> Material:
    """Read GitHub issues in JSON into entries."""
    # `gh issue view --json` prints one issue, with no list around it.
    listed = f"[{text}]" if text.lstrip().startswith("{") else text
    try:
        issues = TypeAdapter(list[_Issue]).validate_json(listed)
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(f"item {part + 1}" if isinstance(part, int) else part for part in first["loc"])
        raise UnreadableMaterial(
            f"{place}{': ' if place else ''}{first['msg']}. "
            "Export with: gh issue list --json number,title,body,url,author,comments"
        ) from None
    return Material(
        tuple(Entry(printable(issue.title), _answer(issue), _tidy(issue.body or ""), issue.url) for issue in issues)
    )


def _answer(issue: _Issue) -> str:
    """What the maintainers said, and how the reporter says it was solved. Bystanders' guesses stay out."""
    kept = []
    for comment in issue.comments:
        body = _tidy(comment.body)
        is_solution = bool(comment.author and comment.author == issue.author and _SOLVED.search(body))
        is_chatter = len(body) < _SHORT and _HOUSEKEEPING.match(body)
        is_bot = comment.author and _BOT.search(comment.author.login)
        if body and not is_bot and (is_solution or (comment.association in _MAINTAINERS and not is_chatter)):
            kept.append(body)
    return "\n\n".join(kept)


def _tidy(text: str) -> str:
    return _MENTION.sub("", _TEMPLATE_HINT.sub("", printable(text))).strip()
