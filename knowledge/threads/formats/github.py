"""Reads GitHub's issues and discussions, as `gh --json`, the GraphQL API and the REST API give them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BeforeValidator, Field

from knowledge.skipped import Skipped
from knowledge.text import find_urls, marked_lines
from knowledge.threads.formats.fields import Fields, Format, Line, OptionalUrl, Text, Time, Url, validate, validate_each
from knowledge.threads.thread import Thread, ThreadPost, ThreadState

MAINTAINER_ROLES = ("OWNER", "MEMBER", "COLLABORATOR")
_LIKES = ("THUMBS_UP", "HEART", "HOORAY", "ROCKET", "+1", "heart", "hooray", "rocket")
_ENVELOPES = ("data", "repository", "search", "issues", "discussions", "issue", "discussion", "items", "nodes", "edges")
_ISSUE_NUMBER = re.compile(r"(?<![\w/&#`])([\w.-]{1,39}/[\w.-]{1,100})?#(\d{1,7})\b")
_TEMPLATE_HINT = re.compile(r"<!--(?:(?!<!--).){0,2000}?-->", re.DOTALL)


def nodes_of(value: Any) -> list[Any]:
    """Return the items of a list or of a GraphQL connection. REST gives a count in their place, which has none."""
    if isinstance(value, dict):
        value = value.get("nodes") or value.get("edges")
    items = value if isinstance(value, list) else []
    return [item.get("node", item) if isinstance(item, dict) else item for item in items if item is not None]


def _either(*names: str | AliasPath, default: Any = ...) -> Any:
    return Field(default, validation_alias=AliasChoices(*names))


_Nodes = Annotated[list[Any], BeforeValidator(nodes_of)]


class _User(Fields):
    login: Line = ""
    kind: str = _either("__typename", "type", default="")
    is_bot: bool = False


class _Reactions(Fields):
    content: str = ""
    count: int = _either(AliasPath("users", "totalCount"), AliasPath("reactors", "totalCount"), default=0)


class _Comment(Fields):
    id: str = ""
    url: OptionalUrl = _either("html_url", "url", default="")
    body: Text = ""
    at: Time = _either("createdAt", "created_at")
    author: _User = _either("author", "user", default=_User())
    role: str = _either("authorAssociation", "author_association", default="")
    groups: list[_Reactions] = _either("reactionGroups", default=[])
    reactions: dict[str, Any] = {}
    upvotes: int = _either("upvoteCount", default=1)
    is_answer: bool = _either("isAnswer", default=False)
    is_hidden: bool = _either("isMinimized", default=False)
    replies: _Nodes = []


class _Pointer(Fields):
    url: OptionalUrl = ""
    merged: bool = True


class _Event(Fields):
    kind: str = _either("__typename", default="")
    closer: _Pointer = _Pointer()
    canonical: _Pointer = _Pointer()


class _Issue(_Comment):
    url: Url = _either("html_url", "url")
    # The export that `kb import` asks for has no date but the comments'.
    at: Time = _either("createdAt", "created_at", AliasPath("comments", 0, "createdAt"))
    title: Line
    state: str = ""
    closed: bool | None = None
    reason: str = _either("stateReason", "state_reason", default="")
    labels: _Nodes = []
    comments: _Nodes = _either("comment_data", "comments_data", "comments", default=[])
    answer_id: str = _either(AliasPath("answer", "id"), default="")
    answer_url: str = _either("answer_html_url", AliasPath("answer", "url"), default="")
    events: Annotated[list[_Event], BeforeValidator(nodes_of)] = _either("timelineItems", default=[])
    pulls: Annotated[list[_Pointer], BeforeValidator(nodes_of)] = _either("closedByPullRequestsReferences", default=[])


class GitHubFormat(Format):
    def __init__(self) -> None:
        # REST lists issues and comments apart. Both are kept by the issue's address in the API.
        self._issues: dict[str, tuple[dict[str, Any], str]] = {}
        self._comments: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)

    def matches(self, record: dict[str, Any]) -> bool:
        is_issue = "title" in record and any(key in record for key in ("body", "number", "comments"))
        return is_issue or "issue_url" in record or any(isinstance(record.get(key), dict | list) for key in _ENVELOPES)

    def read(self, record: dict[str, Any], where: str) -> Iterator[Thread | Skipped]:
        if "title" not in record and "issue_url" not in record:
            yield from self._read_envelope(record, where)
        elif "title" not in record:
            self._comments[str(record["issue_url"])].append(record)
        elif record.get("pull_request") or "/pull/" in str(record.get("html_url") or record.get("url")):
            self._issues[str(record.get("url"))] = ({}, where)
            yield Skipped(where, "a pull request", is_error=False)
        elif isinstance(record.get("comments"), int) and not {"comment_data", "comments_data"} & record.keys():
            self._issues[str(record.get("url") or record.get("html_url"))] = (record, where)
        else:
            yield from read_issue(record, where)

    def finish(self) -> Iterator[Thread | Skipped]:
        for api_url, (record, where) in self._issues.items():
            comments = self._comments.pop(api_url, [])
            if record and record["comments"] and not comments:
                yield Skipped(where, "an issue whose comments are not in the input; give a folder that has both")
            elif record:
                yield from read_issue({**record, "comments": comments}, where)
        for api_url in self._comments:
            yield Skipped(api_url, "comments whose issue is not in the input; give a folder that has both")

    def _read_envelope(self, record: dict[str, Any], where: str) -> Iterator[Thread | Skipped]:
        for key in _ENVELOPES:
            value = record.get(key)
            if isinstance(value, dict):
                yield from self.read(value, where)
            elif isinstance(value, list):
                for index, item in enumerate(nodes_of(value), 1):
                    place = f"{where}, item {index}"
                    is_known = isinstance(item, dict) and self.matches(item)
                    yield from self.read(item, place) if is_known else [Skipped(place, "not an issue or a discussion")]


def read_issue(record: dict[str, Any], where: str) -> Iterator[Thread | Skipped]:
    """Yield the thread of one issue or discussion, after any of its comments that cannot be read."""
    issue = validate(_Issue, record, where, "an issue")
    if isinstance(issue, Skipped):
        yield issue
        return
    comments, skipped = validate_each(_Comment, issue.comments, where, "comment")
    posts = []
    for comment in comments:
        replies, skipped_replies = validate_each(_Comment, comment.replies, where, "reply")
        skipped += skipped_replies
        posts += [_to_post(comment, issue)] if not comment.is_hidden else []
        posts += [_to_post(reply, issue, comment.id) for reply in replies if not reply.is_hidden]
    yield from skipped
    state = _state_of(issue)
    # An issue may have been reopened or unmarked since, so only the last event of a kind counts.
    closers = [event.closer for event in issue.events if event.kind == "ClosedEvent" or event.closer.url][-1:]
    closers += issue.pulls
    marks = [event for event in issue.events if event.canonical.url or event.kind == "UnmarkedAsDuplicateEvent"]
    originals = [event.canonical.url for event in marks if event.canonical.url != issue.url]
    names = (label.get("name") if isinstance(label, dict) else label for label in issue.labels)
    yield Thread(
        issue.url,
        issue.title,
        (_to_post(issue, issue), *sorted(posts, key=lambda post: post.at)),
        state,
        tuple(name for name in names if isinstance(name, str)),
        duplicate_of=originals[-1] if originals and state is not ThreadState.OPEN else "",
        closed_by=next((closer.url for closer in closers if closer.url and closer.merged), "")
        if state is ThreadState.CLOSED
        else "",
    )


def _state_of(issue: _Issue) -> ThreadState:
    if issue.closed or issue.state.lower() == "closed":
        is_dropped = issue.reason.lower() in ("not_planned", "outdated")
        return ThreadState.NOT_PLANNED if is_dropped else ThreadState.CLOSED
    return ThreadState.OPEN if issue.state or issue.closed is False else ThreadState.UNKNOWN


def _to_post(comment: _Comment, issue: _Issue, reply_to: str = "") -> ThreadPost:
    text = _TEMPLATE_HINT.sub("", comment.body).strip()
    counts = [group.count for group in comment.groups if group.content in _LIKES]
    counts += [count for name, count in comment.reactions.items() if name in _LIKES and isinstance(count, int)]
    is_named_answer = (comment.id and comment.id == issue.answer_id) or (
        comment.url and comment.url == issue.answer_url
    )
    return ThreadPost(
        comment.author.login,
        comment.at,
        text,
        _links_of(text, issue.url),
        url=comment.url,
        id=comment.id,
        reply_to=reply_to,
        # A discussion's comment starts with its author's own vote.
        likes=sum(counts) + max(comment.upvotes - 1, 0),
        is_accepted=comment.is_answer or bool(is_named_answer),
        is_maintainer=comment.role in MAINTAINER_ROLES,
        is_bot=comment.author.is_bot or comment.author.kind == "Bot",
    )


def _links_of(text: str, issue_url: str) -> tuple[str, ...]:
    """With `#123` written out. GitHub redirects /issues/123 when that number is a pull request or a discussion."""
    site, repository = "/".join(issue_url.split("/")[:3]), "/".join(issue_url.split("/")[3:5])
    prose = "\n".join(line for line, is_code in marked_lines(text) if not is_code)
    numbered = (f"{site}/{other or repository}/issues/{number}" for other, number in _ISSUE_NUMBER.findall(prose))
    return tuple(dict.fromkeys((*find_urls(text), *numbered)))
