"""Whose links and commands the bot may pass on."""

from collections.abc import Collection
from dataclasses import replace

from knowledge.threads.thread import Thread


def with_maintainers(thread: Thread, maintainers: Collection[str]) -> Thread:
    """Mark the posts of the authors named, by name or id, as a maintainer's."""
    names = {name.removeprefix("@").casefold() for name in maintainers} - {""}
    if not names:
        return thread
    posts = tuple(
        replace(post, is_maintainer=True) if names & {post.author.casefold(), post.author_id} else post
        for post in thread.posts
    )
    return replace(thread, posts=posts)
