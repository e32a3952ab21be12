"""Finds the post that answers a thread."""

import re
from dataclasses import dataclass
from enum import StrEnum

from knowledge.text import URL
from knowledge.threads.cues import Cue, cues_of
from knowledge.threads.discussion import Discussion, best_offer
from knowledge.threads.passages import split_passages
from knowledge.threads.stance import ADVICE_WORTH, Stance, is_bot, read_stance
from knowledge.threads.thread import Thread, ThreadPost
from knowledge.threads.trust import is_own_thread

_LIKES_THAT_CONFIRM = 3
_GUIDE = re.compile(
    r"\bFAQs?\b|^\W*(?:guide|tutorial|announcement|PSA)\W*[]:]|常见问题|^\W*(?:教程|公告)", re.IGNORECASE
)
_CHANGE = re.compile(r"/(?:pull|commit|merge_requests)/\w+")


class AnswerBasis(StrEnum):
    """Why a post or a pointer counts as the answer, strongest first."""

    ACCEPTED = "accepted"
    CONFIRMED_BY_ASKER = "confirmed_by_asker"
    SELF_SOLVED = "self_solved"
    CONFIRMED_BY_OTHERS = "confirmed_by_others"
    PULL_REQUEST = "pull_request"
    DUPLICATE = "duplicate"
    MAINTAINER = "maintainer"
    ANNOUNCEMENT = "announcement"
    REPLY = "reply"


@dataclass(frozen=True, slots=True)
class ThreadAnswer:
    """A post, a pointer, or both. `pointer` is the URL of the duplicate's original or of the pull request."""

    basis: AnswerBasis
    post: ThreadPost | None = None
    pointer: str = ""


def find_answer(thread: Thread) -> ThreadAnswer | None:
    """Return the thread's answer, or None when nobody gave one. An announcement's is its opening post."""
    accepted = next((post for post in thread.replies if post.is_accepted), None)
    if accepted and (accepted.writer != thread.question.writer or read_stance(accepted).worth):
        return ThreadAnswer(AnswerBasis.ACCEPTED, accepted)
    if _is_announcement(thread):
        return ThreadAnswer(AnswerBasis.ANNOUNCEMENT, thread.question)
    discussion = Discussion(thread)
    return (
        _by_asker(discussion)
        or _by_others(discussion)
        or _by_change(discussion, thread)
        or _by_original(discussion, thread)
        or _by_offer(discussion)
    )


def _is_announcement(thread: Thread) -> bool:
    """The opening post of an announcement or an FAQ is what a later asker needs, and its replies are about it."""
    title = cues_of(thread.title)
    if Cue.QUESTION in title or is_bot(thread.question):
        return False
    if thread.question.is_maintainer and _GUIDE.search(thread.title):
        return True
    opening = [passage.cues for passage in split_passages(thread.question.text[:1000])[:3]]
    is_trouble = Cue.ASKS in title or any(cues & {Cue.QUESTION, Cue.FAILURE, Cue.DOUBT} for cues in opening)
    return bool(opening) and not is_trouble and any(Cue.ANNOUNCEMENT in cues for cues in (title, *opening))


def _by_asker(discussion: Discussion) -> ThreadAnswer | None:
    if not discussion.solution:
        return None
    post = discussion.solution.post
    return ThreadAnswer(AnswerBasis.SELF_SOLVED if discussion.is_askers(post) else AnswerBasis.CONFIRMED_BY_ASKER, post)


def _by_others(discussion: Discussion) -> ThreadAnswer | None:
    def support(offer: Stance) -> float:
        is_liked = offer.post.likes >= _LIKES_THAT_CONFIRM and offer.worth >= ADVICE_WORTH
        return discussion.confirmed.count(offer) + is_liked * offer.post.likes / _LIKES_THAT_CONFIRM

    best = max(discussion.offers, key=support, default=None)
    return ThreadAnswer(AnswerBasis.CONFIRMED_BY_OTHERS, best.post) if best and support(best) else None


def _by_change(discussion: Discussion, thread: Thread) -> ThreadAnswer | None:
    fixes = [offer.post for offer in discussion.offers if Cue.FIXED in offer.cues]
    if thread.closed_by:
        told = [post for post in fixes if post.is_maintainer]
        return ThreadAnswer(AnswerBasis.PULL_REQUEST, told[-1] if told else None, thread.closed_by)
    for post in () if thread.duplicate_of else fixes:
        for link in post.links:
            if _CHANGE.search(link) and is_own_thread(link, thread.url):
                return ThreadAnswer(AnswerBasis.PULL_REQUEST, post, link)
    return None


def _by_original(discussion: Discussion, thread: Thread) -> ThreadAnswer | None:
    if thread.duplicate_of:
        return ThreadAnswer(AnswerBasis.DUPLICATE, pointer=thread.duplicate_of)
    for reply in discussion.replies:
        post = reply.post
        originals = [link for link in post.links if is_own_thread(link, thread.url) and not _CHANGE.search(link)]
        if originals and Cue.MOVED in reply.cues and "merged" in post.text and not discussion.offers:
            return ThreadAnswer(AnswerBasis.DUPLICATE, pointer=originals[0])
        is_claimed = reply.cues & {Cue.DUPLICATE, Cue.QUESTION} == {Cue.DUPLICATE} and reply in discussion.offers
        # A reply that is little more than a link to another thread says the same.
        is_bare = discussion.offers == [reply] and len(URL.sub("", post.text)) < 60
        if originals and (is_claimed or is_bare):
            return ThreadAnswer(AnswerBasis.DUPLICATE, post, originals[0])
    return None


def _by_offer(discussion: Discussion) -> ThreadAnswer | None:
    offers = [offer for offer in discussion.offers if offer not in discussion.follow_ups]
    if not offers:
        return None
    post = best_offer([offer for offer in offers if offer.post.is_maintainer and offer.worth >= 1] or offers).post
    return ThreadAnswer(AnswerBasis.MAINTAINER if post.is_maintainer else AnswerBasis.REPLY, post)
