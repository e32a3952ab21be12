"""Reads a repository's issues and discussions through GitHub's GraphQL API."""

import re
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from typing import Any

from knowledge.skipped import Skipped
from knowledge.threads.formats.github import nodes_of, read_issue
from knowledge.threads.remote.client import JsonClient, Overloaded, RemoteError, Wait
from knowledge.threads.remote.paging import Cursor, Page, Position

MAX_COMMENTS = 1000
_REPOSITORY = re.compile(r"(?:https?://[^/\s]+/|github\.com/)?(\w[\w-]*/[\w.-]+?)(?:\.git|/(?:issues|discussions))?/?")
_PAGE_SIZES = {"issues": 50, "discussions": 20}
_MORE = "pageInfo { hasNextPage endCursor }"
_POST = (
    "id url body createdAt authorAssociation author { __typename login }"
    " reactionGroups { content reactors { totalCount } }"
)
_ISSUE_COMMENTS = f"{_MORE} nodes {{ {_POST} isMinimized }}"
_REPLIES = f"{_MORE} nodes {{ {_POST} isMinimized isAnswer }}"
_DISCUSSION_COMMENTS = (
    f"{_MORE} nodes {{ {_POST} isMinimized isAnswer upvoteCount replies(first: 20) {{ {_REPLIES} }} }}"
)
_THREAD = f"{_POST} title updatedAt stateReason labels(first: 20) {{ nodes {{ name }} }}"
_FIELDS = {
    "issues": f"""{_THREAD} state comments(first: 50) {{ {_ISSUE_COMMENTS} }}
        closedByPullRequestsReferences(first: 5, includeClosedPrs: true) {{ nodes {{ url merged }} }}
        timelineItems(last: 5, itemTypes: [CLOSED_EVENT, MARKED_AS_DUPLICATE_EVENT, UNMARKED_AS_DUPLICATE_EVENT]) {{
          nodes {{
            __typename
            ... on ClosedEvent {{ closer {{ ... on PullRequest {{ url merged }} ... on Commit {{ url }} }} }}
            ... on MarkedAsDuplicateEvent {{ canonical {{ ... on Issue {{ url }} ... on PullRequest {{ url }} }} }}
          }}
        }}""",
    "discussions": f"{_THREAD} closed comments(first: 30) {{ {_DISCUSSION_COMMENTS} }}",
}
LIST_QUERIES = {
    name: f"""query ($owner: String!, $name: String!, $size: Int!, $after: String) {{
      repository(owner: $owner, name: $name) {{
        list: {name}(first: $size, after: $after, orderBy: {{field: UPDATED_AT, direction: DESC}}) {{
          totalCount {_MORE} nodes {{ {fields} }}
        }}
      }}
    }}"""
    for name, fields in _FIELDS.items()
}
MORE_QUERIES = {
    name: f"""query ($id: ID!, $after: String) {{
      node(id: $id) {{ ... on {parent} {{ list: {connection}(first: 100, after: $after) {{ {fields} }} }} }}
    }}"""
    for name, parent, connection, fields in (
        ("issues", "Issue", "comments", _ISSUE_COMMENTS),
        ("discussions", "Discussion", "comments", _DISCUSSION_COMMENTS),
        ("replies", "DiscussionComment", "replies", _REPLIES),
    )
}


class _Forbidden(RemoteError):
    """The token may not read this list."""


def repository_name(text: str) -> str:
    """Return OWNER/REPO from that or from the repository's address, or nothing if it is neither."""
    found = _REPOSITORY.fullmatch(text.strip())
    return found[1].lower() if found else ""


def read_github(repository: str, cursor: Cursor, api_url: str, token: str, wait: Wait) -> Iterator[Page]:
    """Yield what changed since `cursor`, which is moved past each page as it is yielded. Raises RemoteError."""
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise RemoteError("GitHub's API needs a token: set github_token, or TRACEMEDIC_GITHUB_TOKEN, to one.")
    with closing(JsonClient(api_url, wait, {"Authorization": f"Bearer {token}"})) as client:
        api = _Api(client, api_url)
        yield from api.read_list(repository, "issues", cursor.position("issues"))
        try:
            yield from api.read_list(repository, "discussions", cursor.position("discussions"))
        except _Forbidden as error:
            yield Page([Skipped(repository, "discussions, which the token may not read", str(error))])


class _Api:
    def __init__(self, client: JsonClient, url: str) -> None:
        self._client = client
        self._url = url

    def read_list(self, repository: str, name: str, position: Position) -> Iterator[Page]:
        owner, _, repo = repository.partition("/")
        size = _PAGE_SIZES[name]
        while True:
            variables = {"owner": owner, "name": repo, "size": size, "after": position.next_page or None}
            try:
                listed = self._query(LIST_QUERIES[name], variables, tries=2)
            except Overloaded:
                # GitHub ends a query after ten seconds, which a page of long threads can need.
                if size == 1:
                    raise
                size = max(size // 4, 1)
                continue
            nodes = nodes_of(listed)
            changes = [datetime.fromisoformat(node["updatedAt"]) for node in nodes]
            since = position.complete_until
            changed = [node for node, at in zip(nodes, changes, strict=True) if not since or at >= since]
            items = [item for node in changed for item in read_issue(self._completed(node, name), node["url"])]
            share = None if since else (position.read + len(nodes)) / max(listed["totalCount"], 1)
            position.advance(changes, _next_page(listed) if len(changed) == len(nodes) else "")
            yield Page(items, share)
            if not position.next_page:
                return

    def _completed(self, node: dict[str, Any], name: str) -> dict[str, Any]:
        """The thread with the comments and replies that did not fit on the list's page."""
        comments = self._all_nodes(node["id"], node["comments"], name)
        for comment in comments:
            if "replies" in comment:
                comment["replies"] = self._all_nodes(comment["id"], comment["replies"], "replies")
        return {**node, "comments": comments}

    def _all_nodes(self, parent: str, connection: dict[str, Any], name: str) -> list[Any]:
        nodes = nodes_of(connection)
        while nodes_of(connection) and (after := _next_page(connection)) and len(nodes) < MAX_COMMENTS:
            connection = self._query(MORE_QUERIES[name], {"id": parent, "after": after})
            nodes += nodes_of(connection)
        return nodes

    def _query(self, query: str, variables: dict[str, Any], tries: int = 5) -> dict[str, Any]:
        response = self._client.request(self._url, {"query": query, "variables": variables}, tries)
        data = response.body.get("data") or {}
        if listed := (data.get("repository") or data.get("node") or {}).get("list"):
            return dict(listed)
        error = (response.body.get("errors") or [response.body])[0]
        message = str(error.get("message") or f"HTTP {response.status}, and no GraphQL in it")[:300].rstrip(".")
        if response.status == 401:
            raise RemoteError(f"GitHub refused the token in github_token: {message}.")
        if error.get("type") in ("FORBIDDEN", "INSUFFICIENT_SCOPES"):
            raise _Forbidden(f"GitHub answered: {message}.")
        is_overloaded = error.get("type") == "RESOURCE_LIMITS_EXCEEDED" or "timeout" in message
        raise (Overloaded if is_overloaded else RemoteError)(f"GitHub answered: {message}.")


def _next_page(connection: dict[str, Any]) -> str:
    return str(connection["pageInfo"]["endCursor"]) if connection["pageInfo"]["hasNextPage"] else ""
