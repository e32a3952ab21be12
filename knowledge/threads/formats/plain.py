"""Reads tracemedic's own format: `{"url", "title", "posts": [{"author", "at", "text", "links"}]}`."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from knowledge.skipped import Skipped
from knowledge.text import find_urls
from knowledge.threads.formats.fields import Fields, Format, Line, OptionalUrl, Text, Time, Url, validate, validate_each
from knowledge.threads.thread import Thread, ThreadPost, ThreadState

_Texts = Annotated[list[Text], BeforeValidator(lambda value: value.split() if isinstance(value, str) else value)]


class _Written(Fields):
    """People and their scripts write this format, so the case of a field's name does not matter."""

    @model_validator(mode="before")
    @classmethod
    def _lower_names(cls, value: Any) -> Any:
        return {key.strip().lower(): item for key, item in value.items()} if isinstance(value, dict) else value


class _Post(_Written):
    author: Line = ""
    at: Time
    text: Text
    links: _Texts | None = None
    url: OptionalUrl = ""
    likes: int = 0
    accepted: bool = False
    maintainer: bool = False
    bot: bool = False


class _Thread(_Written):
    url: Url
    title: Line = ""
    posts: list[Any] = Field(min_length=1)
    state: Text = ""
    labels: list[Text] = []
    duplicate_of: OptionalUrl = ""
    closed_by: OptionalUrl = ""


class PlainFormat(Format):
    def matches(self, record: dict[str, Any]) -> bool:
        return any(key.strip().lower() == "posts" for key in record)

    def read(self, record: dict[str, Any], where: str) -> Iterator[Thread | Skipped]:
        thread = validate(_Thread, record, where, "a thread")
        if isinstance(thread, Skipped):
            yield thread
            return
        question = validate(_Post, thread.posts[0], where, "a thread's first post")
        if isinstance(question, Skipped):
            yield question
            return
        posts, skipped = validate_each(_Post, thread.posts, where, "post")
        yield from skipped
        yield Thread(
            thread.url,
            thread.title,
            tuple(_to_post(post) for post in (question, *sorted(posts[1:], key=lambda post: post.at))),
            ThreadState.__members__.get(thread.state.upper(), ThreadState.UNKNOWN),
            tuple(thread.labels),
            thread.duplicate_of,
            thread.closed_by,
        )


def _to_post(post: _Post) -> ThreadPost:
    return ThreadPost(
        post.author,
        post.at,
        post.text,
        find_urls(post.text) if post.links is None else tuple(dict.fromkeys(post.links)),
        url=post.url,
        likes=post.likes,
        is_accepted=post.accepted,
        is_maintainer=post.maintainer,
        is_bot=post.bot,
    )
