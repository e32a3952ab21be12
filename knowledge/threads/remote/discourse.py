"""Reads a Discourse forum's topics as a visitor who is not signed in, so that nothing restricted is learned."""

from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from typing import Any

from pydantic import AliasPath, Field

from knowledge.skipped import Skipped
from knowledge.threads.formats.discourse import read_topic
from knowledge.threads.formats.fields import Fields, Time, validate
from knowledge.threads.remote.client import JsonClient, RemoteError, Wait
from knowledge.threads.remote.paging import Cursor, Page
from knowledge.threads.thread import Thread

MAX_POSTS = 500
_POSTS_PER_REQUEST = 20
# Discourse's default limit is 200 requests a minute from one address.
_SECONDS_BETWEEN_REQUESTS = 0.35
# Accepting an answer does not move a topic up the list, and mostly follows the answer within days.
_READ_AGAIN = timedelta(days=2)
_NOT_PUBLIC = (403, 404, 410)


class _Listed(Fields):
    id: int
    bumped_at: Time
    pinned: bool = False


class _List(Fields):
    topics: list[_Listed] = Field(validation_alias=AliasPath("topic_list", "topics"))
    more: str | None = Field(None, validation_alias=AliasPath("topic_list", "more_topics_url"))


def read_discourse(site_url: str, cursor: Cursor, wait: Wait, *, public_only: bool = False) -> Iterator[Page]:
    """Yield what changed since `cursor`, which is moved past each page as it is yielded. Raises RemoteError."""
    position = cursor.position("latest")
    since = position.complete_until and position.complete_until - _READ_AGAIN
    with closing(JsonClient(site_url, wait, public_only=public_only)) as client:
        while True:
            number = int(position.next_page or 0)
            listed = _list_page(client, site_url, number)
            changed = [topic for topic in listed.topics if not since or topic.bumped_at >= since]
            page = Page([])
            for topic in changed:
                url = f"{site_url}/t/{topic.id}"
                if (record := _whole_topic(client, url, wait)) is None:
                    page.gone.append(url)
                else:
                    page.items.extend(_read_whole(record, site_url, url))
            # A pinned topic heads the list however old it is.
            is_all_new = all(topic in changed or topic.pinned for topic in listed.topics)
            has_more = listed.more and listed.topics and is_all_new
            position.advance([topic.bumped_at for topic in listed.topics], str(number + 1) if has_more else "")
            yield page
            if not has_more:
                return


def _list_page(client: JsonClient, site_url: str, number: int) -> _List:
    url = f"{site_url}/latest.json?order=activity&page={number}"
    response = client.request(url)
    if response.status in (401, 403):
        raise RemoteError(f"{site_url} refuses visitors who are not signed in, and only public topics are learned.")
    listed = validate(_List, response.body, url, "a list")
    if isinstance(listed, Skipped):
        raise RemoteError(f"{url} gave no list of Discourse topics (HTTP {response.status}). Is that the forum's root?")
    return listed


def _whole_topic(client: JsonClient, url: str, wait: Wait) -> dict[str, Any] | None:
    topic = _get(client, f"{url}.json", wait)
    stream = topic.get("post_stream") if topic else None
    if not isinstance(stream, dict):
        return topic
    have = {post.get("id") for post in stream["posts"]}
    missing = [id for id in stream.pop("stream", [])[:MAX_POSTS] if id not in have]
    for start in range(0, len(missing), _POSTS_PER_REQUEST):
        query = "&".join(f"post_ids[]={int(id)}" for id in missing[start : start + _POSTS_PER_REQUEST])
        more = _get(client, f"{url}/posts.json?{query}", wait) or {}
        stream["posts"] += more.get("post_stream", {}).get("posts", [])
    return topic


def _get(client: JsonClient, url: str, wait: Wait) -> dict[str, Any] | None:
    wait(_SECONDS_BETWEEN_REQUESTS, "")
    response = client.request(url)
    # A firewall's refusal has the same status, and must not pass for a deleted topic.
    if response.status in _NOT_PUBLIC and response.body:
        return None
    if response.status not in (200, 404):
        raise RemoteError(f"{url} answered HTTP {response.status}.")
    return response.body


def _read_whole(record: dict[str, Any], site_url: str, url: str) -> list[Thread | Skipped]:
    try:
        return list(read_topic(record, site_url, url))
    except RecursionError:
        return [Skipped(url, "a record nested too deeply")]
