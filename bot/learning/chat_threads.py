"""Turns a solved case, or a channel's past messages, into threads to learn."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.conversation.case import NO_MESSAGE, Case, Role
from bot.conversation.events import Message, Person
from knowledge.text import URL
from knowledge.threads.answers import find_answer
from knowledge.threads.chat import group_by_replies
from knowledge.threads.thread import Thread, ThreadPost, ThreadState

Link = Callable[[str], str | None]
"""Gives the address of the message with an id, where the platform has one."""
_TITLE_CHARACTERS = 100


def thread_of_case(case: Case, link: Link, left_out: Container[str]) -> Thread | None:
    """The case as a thread, or None if no person's message solved it. `left_out` holds the ids of who opted out."""
    parts = [part for part in case.parts if part.person.id not in left_out and part.whole]
    if not parts or parts[0].role is not Role.AUTHOR:
        return None
    posts = tuple(
        replace(
            _post(part.person, part.at, part.whole, part.id, None if part.id.startswith(NO_MESSAGE) else link),
            is_maintainer=part.role is Role.MODERATOR,
            is_accepted=part.id == case.handling.solution,
        )
        for part in parts
    )
    has_title = case.opening.is_post and case.opening.message_id == case.place.thread
    title = parts[0].text.partition("\n")[0] if has_title else case.diagnosis.headline
    thread = Thread(posts[0].url or f"case:{case.id}", title[:_TITLE_CHARACTERS], posts, ThreadState.CLOSED)
    if case.handling.solution:
        return thread if any(post.is_accepted for post in posts) else None
    # With an answer of the bot's still standing, Solved may mean that one, so the posts must speak for themselves.
    if case.is_with_moderator or not case.diagnosis.leading:
        thread = _with_accepted_post(thread)
    return thread if find_answer(thread) else None


def threads_of_messages(messages: Sequence[Message], link: Link) -> list[Thread]:
    """The messages of one thread as that thread, or those of a plain channel grouped by their replies."""
    posts = [
        replace(
            _post(message.author, message.sent_at or 0, message.text, message.id, link), reply_to=message.reply_to or ""
        )
        for message in messages
    ]
    if not messages or not messages[-1].place.thread:
        return group_by_replies(posts)
    title = messages[0].title or messages[0].text.strip().partition("\n")[0][:_TITLE_CHARACTERS]
    return [Thread(posts[0].url, title, tuple(posts))] if messages[0].id == messages[-1].place.thread else []


def without_people(thread: Thread, left_out: Container[str]) -> Thread | None:
    """The thread without these people's posts, or None if one of them opened it."""
    posts = tuple(post for post in thread.posts if post.author_id not in left_out)
    return None if thread.question.author_id in left_out else replace(thread, posts=posts)


def _post(person: Person, at: float, text: str, message_id: str, link: Link | None) -> ThreadPost:
    url = (link(message_id) if link else None) or ""
    links = tuple(found[0] for found in URL.finditer(text))
    return ThreadPost(person.name, datetime.fromtimestamp(at, UTC), text, links, url, message_id, author_id=person.id)


def _with_accepted_post(thread: Thread) -> Thread:
    """Marks the helper's message that solved the case: the one that reads as the answer, or else the last statement."""
    answer = find_answer(thread)
    helpers = [post for post in thread.replies if post.writer != thread.question.writer]
    statements = [post for post in helpers if post.is_maintainer and not post.text.rstrip().endswith(("?", "？"))]
    solving = answer.post if answer else statements[-1] if statements else None
    if solving not in helpers:
        return thread
    return replace(thread, posts=tuple(replace(post, is_accepted=post is solving) for post in thread.posts))
