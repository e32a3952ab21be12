"""Reads a Discourse topic, as /t/ID.json gives it."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import AliasPath, Field

from knowledge.html_text import absolute_url, html_to_markdown, parse_html
from knowledge.skipped import Skipped
from knowledge.text import find_urls
from knowledge.threads.formats.fields import Fields, Format, Line, Text, Time, validate, validate_each
from knowledge.threads.thread import Thread, ThreadPost, ThreadState

_REGULAR_POST = 1
_LIKE_ACTION = 2
_LEADER_LEVEL = 4
_TOPIC_PATH = re.compile(r"/t/(?:[^/?#]*[^/?#\d][^/?#]*/)?(\d+(?:/\d+)?)/?(?:[?#].*)?")


class _Action(Fields):
    id: int = 0
    count: int = 0


class _Post(Fields):
    post_number: int
    username: Line = ""
    user_id: int = 0
    created_at: Time
    cooked: Text
    post_type: int = _REGULAR_POST
    reply_to_post_number: int | None = None
    actions_summary: list[_Action] = []
    accepted_answer: bool = False
    staff: bool = False
    trust_level: int = 0
    hidden: bool = False
    user_deleted: bool = False
    deleted_at: str = ""


class _Topic(Fields):
    id: int
    title: Line
    posts: list[Any] = Field(validation_alias=AliasPath("post_stream", "posts"))
    post_ids: list[int] = Field([], validation_alias=AliasPath("post_stream", "stream"))
    accepted_number: int = Field(0, validation_alias=AliasPath("accepted_answer", "post_number"))
    archetype: str = "regular"
    closed: bool = False
    tags: list[Any] = []


class DiscourseFormat(Format):
    def __init__(self, site_url: str) -> None:
        self._site_url = site_url

    def matches(self, record: dict[str, Any]) -> bool:
        return "post_stream" in record

    def read(self, record: dict[str, Any], where: str) -> Iterator[Thread | Skipped]:
        if self._site_url:
            yield from read_topic(record, self._site_url, where)
        else:
            yield Skipped(where, "a Discourse topic does not name its site; give the forum's address with --url")


def read_topic(record: dict[str, Any], site_url: str, where: str) -> Iterator[Thread | Skipped]:
    """Yield the thread of one topic. Its address has no slug, so that it survives a change of title."""
    topic = validate(_Topic, record, where, "a topic")
    if isinstance(topic, Skipped):
        yield topic
        return
    if topic.archetype == "private_message":
        yield Skipped(where, "a private conversation", is_error=False)
        return
    posts, skipped = validate_each(_Post, topic.posts, where, "post")
    yield from skipped
    # The other types are whispers between staff, and notes such as "closed after 14 days".
    posts = [
        post
        for post in sorted(posts, key=lambda post: post.post_number)
        if post.post_type == _REGULAR_POST and not (post.hidden or post.user_deleted or post.deleted_at)
    ]
    if not posts or posts[0].post_number != 1:
        yield Skipped(where, "a topic without its first post", is_error=False)
        return
    if len(topic.post_ids) > len(topic.posts):
        yield Skipped(
            where, "a topic's later posts, which its JSON lacks; `learn discourse` reads them", is_error=False
        )
    site_url = site_url.rstrip("/")
    names = (tag.get("name") if isinstance(tag, dict) else tag for tag in topic.tags)
    yield Thread(
        f"{site_url}/t/{topic.id}",
        topic.title,
        tuple(_to_post(post, topic, site_url) for post in posts),
        ThreadState.CLOSED if topic.closed else ThreadState.UNKNOWN,
        tuple(name for name in names if isinstance(name, str)),
    )


def _to_post(post: _Post, topic: _Topic, site_url: str) -> ThreadPost:
    text = _to_markdown(post.cooked, site_url)
    return ThreadPost(
        post.username,
        post.created_at,
        text,
        tuple(dict.fromkeys(_without_slug(link, site_url) for link in find_urls(text))),
        url=f"{site_url}/t/{topic.id}/{post.post_number}",
        id=str(post.post_number),
        reply_to=str(post.reply_to_post_number or ""),
        likes=sum(action.count for action in post.actions_summary if action.id == _LIKE_ACTION),
        is_accepted=post.accepted_answer or post.post_number == topic.accepted_number,
        # Only staff can grant the highest trust level.
        is_maintainer=post.staff or post.trust_level >= _LEADER_LEVEL,
        is_bot=post.user_id < 0,
    )


def _to_markdown(cooked: str, site_url: str) -> str:
    """A link's preview becomes the link, since its text is the other page's."""
    soup = parse_html(cooked)
    for preview in soup.select("aside.onebox, aside.quote"):
        link = preview.select_one("header a[href], h3 a[href], .title a[href]")
        if not link and "quote" in preview["class"]:
            continue
        address = str(preview.get("data-onebox-src") or (link["href"] if link else ""))
        preview.replace_with(soup.new_tag("p", string=absolute_url(f"{site_url}/", address)))
    for element in soup.select("aside.quote > .title, .lightbox-wrapper, a.anchor"):
        element.extract()
    for mention in soup.select("a.mention, a.mention-group"):
        mention.unwrap()
    for link in soup.select("a[href]"):
        link["href"] = absolute_url(f"{site_url}/", str(link["href"]))
    return html_to_markdown(soup)


def _without_slug(link: str, site_url: str) -> str:
    topic = _TOPIC_PATH.fullmatch(link.removeprefix(site_url))
    return f"{site_url}/t/{topic[1]}" if topic else link
