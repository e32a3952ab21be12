"""Finds the post that answers a thread."""

from dataclasses import dataclass
from enum import StrEnum

from knowledge.threads.thread import Thread, ThreadPost


class AnswerBasis(StrEnum):
    """Why a post or a pointer counts as the answer, strongest first."""

    ACCEPTED = "accepted"
    CONFIRMED_BY_ASKER = "confirmed_by_asker"
    SELF_SOLVED = "self_solved"
    CONFIRMED_BY_OTHERS = "confirmed_by_others"
    PULL_REQUEST = "pull_request"
    DUPLICATE = "duplicate"
    MAINTAINER = "maintainer"
    REPLY = "reply"


@dataclass(frozen=True, slots=True)
class ThreadAnswer:
    """A post, a pointer, or both. `pointer` is the URL of the duplicate's original or of the pull request."""

    basis: AnswerBasis
    post: ThreadPost | None = None
    pointer: str = ""


def find_answer(thread: Thread) -> ThreadAnswer | None:
    """Return the thread's answer, or None when nobody gave one."""
    replies = [post for post in thread.replies if not post.is_bot]
    if accepted := next((post for post in replies if post.is_accepted), None):
        return ThreadAnswer(AnswerBasis.ACCEPTED, accepted)
    if thread.closed_by:
        return ThreadAnswer(AnswerBasis.PULL_REQUEST, pointer=thread.closed_by)
    if thread.duplicate_of:
        return ThreadAnswer(AnswerBasis.DUPLICATE, pointer=thread.duplicate_of)
    others = [post for post in replies if post.author != thread.question.author]
    if maintainers := [post for post in others if post.is_maintainer]:
        return ThreadAnswer(AnswerBasis.MAINTAINER, maintainers[0])
    return ThreadAnswer(AnswerBasis.REPLY, others[0]) if others else None
