"""The forum tags that show how far a post has come. They are found by name, in either language."""

from collections.abc import Iterable
from typing import Any

import discord

from bot.conversation.events import Place
from bot.conversation.replies import Tag
from bot.locales import say_in_all

MAX_TAGS = 5


def meaning_of(name: str) -> Tag | None:
    wanted = name.strip().casefold()
    return next((tag for tag in Tag if wanted in map(str.casefold, say_in_all(f"commands.tag_{tag}").values())), None)


def outcome(names: Iterable[str], is_locked: bool) -> Tag | None:
    """How a thread with these tags has ended, if it has."""
    meanings = set(map(meaning_of, names))
    return Tag.SOLVED if Tag.SOLVED in meanings else Tag.CLOSED if is_locked or Tag.CLOSED in meanings else None


def cached_outcome(thread: discord.Thread) -> Tag | None:
    """The outcome as the gateway last told it."""
    return outcome((tag.name for tag in thread.applied_tags), thread.locked)


async def fetch_outcome(client: discord.Client, place: Place) -> Tag | None:
    """The outcome now, of an archived thread or one in another replica's server too."""
    applied, metadata = await _fetch_thread(client, place)
    parent = await _parent(client, place)
    available = parent.available_tags if isinstance(parent, discord.ForumChannel) else ()
    return outcome((tag.name for tag in available if str(tag.id) in applied), bool(metadata.get("locked")))


async def _parent(client: discord.Client, place: Place) -> object:
    return client.get_channel(int(place.channel)) or await client.fetch_channel(int(place.channel))


async def _fetch_thread(client: discord.Client, place: Place) -> tuple[list[Any], dict[str, Any]]:
    """Tag ids and metadata. A Thread finds its tags only in the cache, which lacks other replicas' servers."""
    post = dict(await client.http.get_channel(int(place.thread)))
    applied, metadata = post.get("applied_tags", []), post["thread_metadata"]
    assert isinstance(applied, list) and isinstance(metadata, dict)
    return applied, metadata


async def retag(client: discord.Client, place: Place, tag: Tag) -> None:
    forum = await _parent(client, place)
    if not isinstance(forum, discord.ForumChannel):
        return
    ours = {str(one.id): meaning for one in forum.available_tags if (meaning := meaning_of(one.name))}
    if not ours:
        return
    # The whole list is replaced, so it is read afresh.
    before, metadata = await _fetch_thread(client, place)
    kept = [one for one in before if one not in ours]
    after = [*kept, *[one for one, meaning in ours.items() if meaning is tag][:1]][:MAX_TAGS]
    if set(after) == set(before) or (not after and forum.flags.require_tag):
        return
    # An archived post takes no change, unless the same call opens it.
    await client.http.edit_channel(int(place.thread), applied_tags=after, archived=False)
    if metadata["archived"]:
        await client.http.edit_channel(int(place.thread), archived=True)
