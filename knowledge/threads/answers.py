"""Finds the post that answers a thread."""

import re
from dataclasses import dataclass
from enum import StrEnum

from knowledge.text import URL
from knowledge.threads.cues import Cue, cues_of
from knowledge.threads.passages import split_passages, terms_of
from knowledge.threads.stance import ADVICE_WORTH, Outcome, Stance, is_bot, is_yes_or_no, read_stance
from knowledge.threads.thread import Thread, ThreadPost
from knowledge.threads.trust import is_own_thread, is_safe_link

MAX_REPLIES_READ = 200
_LIKES_THAT_CONFIRM = 3
_HINT_WORTH = 2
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
    talk = _Talk(thread)
    return talk.by_asker() or talk.by_others() or talk.by_pointer() or talk.by_reply()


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


class _Talk:
    """A thread's replies, up to where the asker turns to another question."""

    def __init__(self, thread: Thread) -> None:
        self._thread = thread
        self._stances: list[Stance] = []
        self._helps: list[Stance] = []
        """Replies that offer something, and that the asker has not said failed."""
        self._untried: list[Stance] = []
        """Those of them that came after the asker last wrote."""
        self._solved: ThreadAnswer | None = None
        self._follow_ups: list[Stance] = []
        """Helpful replies to a further question, which someone put after the first had an answer."""
        self._has_asked_again = False
        self._confirmations: list[Stance] = []
        for post in thread.replies[:MAX_REPLIES_READ]:
            if is_bot(post):
                continue
            stance = read_stance(post)
            if not self._is_askers(post):
                self._hear_other(stance)
            elif not self._hear_asker(stance):
                break
            self._stances.append(stance)

    def by_asker(self) -> ThreadAnswer | None:
        return self._solved

    def by_others(self) -> ThreadAnswer | None:
        def support(stance: Stance) -> float:
            is_liked = stance.post.likes >= _LIKES_THAT_CONFIRM and stance.worth >= ADVICE_WORTH
            return self._confirmations.count(stance) + is_liked * stance.post.likes / _LIKES_THAT_CONFIRM

        best = max(self._helps, key=support, default=None)
        return ThreadAnswer(AnswerBasis.CONFIRMED_BY_OTHERS, best.post) if best and support(best) else None

    def by_pointer(self) -> ThreadAnswer | None:
        thread = self._thread
        fixes = [stance for stance in self._helps if Cue.FIXED in stance.cues]
        if thread.closed_by:
            told = [stance.post for stance in fixes if stance.post.is_maintainer]
            return ThreadAnswer(AnswerBasis.PULL_REQUEST, told[-1] if told else None, thread.closed_by)
        if thread.duplicate_of:
            return ThreadAnswer(AnswerBasis.DUPLICATE, pointer=thread.duplicate_of)
        for stance in fixes:
            for link in self._own_links(stance.post):
                if _CHANGE.search(link):
                    return ThreadAnswer(AnswerBasis.PULL_REQUEST, stance.post, link)
        for stance in self._stances:
            originals = [link for link in self._own_links(stance.post) if not _CHANGE.search(link)]
            is_claimed = Cue.DUPLICATE in stance.cues and Cue.QUESTION not in stance.cues and stance in self._helps
            # A reply that is little more than a link to another thread says the same.
            is_bare = self._helps == [stance] and len(re.sub(r"http\S+", "", stance.post.text)) < 60
            if originals and not self._helps and "merged" in stance.post.text and Cue.MOVED in stance.cues:
                return ThreadAnswer(AnswerBasis.DUPLICATE, pointer=originals[0])
            if originals and (is_claimed or is_bare):
                return ThreadAnswer(AnswerBasis.DUPLICATE, stance.post, originals[0])
        return None

    def by_reply(self) -> ThreadAnswer | None:
        helps = [help for help in self._helps if help not in self._follow_ups]
        if not helps:
            return None
        post = _best([help for help in helps if help.post.is_maintainer and help.worth >= 1] or helps).post
        return ThreadAnswer(AnswerBasis.MAINTAINER if post.is_maintainer else AnswerBasis.REPLY, post)

    def _is_askers(self, post: ThreadPost) -> bool:
        return bool(post.writer) and post.writer == self._thread.question.writer

    def _own_links(self, post: ThreadPost) -> list[str]:
        return [link for link in post.links if is_own_thread(link, self._thread.url)]

    def _hear_other(self, stance: Stance) -> None:
        if target := self._confirmed_by(stance):
            self._confirmations.append(target)
            return
        # Somebody else's "it fails for me too" is no advice, though it may list what was tried.
        is_complaint = stance.outcome is Outcome.FAILED and Cue.THANKS in stance.cues and bool(self._helps)
        asks = stance.cues & {Cue.QUESTION, Cue.REQUEST, Cue.SAME_PROBLEM} == {Cue.QUESTION}
        is_newcomer = not stance.post.is_maintainer and all(s.post.writer != stance.post.writer for s in self._stances)
        if asks and is_newcomer and not stance.worth and self._is_answered():
            self._has_asked_again = True
        if stance.worth and not is_complaint and not self._is_only_unsafe_link(stance.post):
            self._helps.append(stance)
            self._untried.append(stance)
            self._follow_ups += [stance] if self._has_asked_again else []

    def _is_answered(self) -> bool:
        return any(stance in self._helps or is_yes_or_no(stance.passages) for stance in self._stances)

    def _is_only_unsafe_link(self, post: ThreadPost) -> bool:
        """Nothing of such a post could be quoted."""
        is_bare = not post.is_maintainer and len(URL.sub("", post.text).strip()) < 8
        return (
            is_bare
            and bool(post.links or not post.text)
            and not any(is_safe_link(link, self._thread.url) for link in post.links)
        )

    def _hear_asker(self, stance: Stance) -> bool:
        """Return whether the thread is still about its first question."""
        is_new_question = Cue.NEW_QUESTION in stance.cues
        if self._solved:
            # Only what the asker says next can take a success back.
            if stance.outcome is not Outcome.FAILED or is_new_question or self._untried:
                return False
            self._helps = [help for help in self._helps if help.post is not self._solved.post]
            self._solved = None
            return True
        meant = self._named_by(stance) or self._untried
        self._untried = []
        if stance.outcome is Outcome.FAILED:
            self._helps = [help for help in self._helps if help not in meant]
        elif stance.outcome is Outcome.WORKED or stance.found_it_alone or stance.post.is_accepted:
            self._solved = self._solution(stance, meant)
        is_content = stance.outcome is not Outcome.FAILED and any(help.worth > _HINT_WORTH for help in meant)
        # After a failure, what follows is about the first question again.
        is_failure = stance.outcome is Outcome.FAILED
        self._has_asked_again = not is_failure and (
            self._has_asked_again or (is_content and Cue.QUESTION in stance.cues)
        )
        if stance.outcome is Outcome.WORKED and not self._solved and self._helps:
            return False
        moves_on = is_new_question or {Cue.THANKS, Cue.QUESTION} <= stance.cues
        return not (moves_on and (self._solved or is_content))

    def _confirmed_by(self, stance: Stance) -> Stance | None:
        """The reply that someone with the same problem says worked for them."""
        is_helper = stance.post.is_maintainer or any(help.post.writer == stance.post.writer for help in self._helps)
        if stance.outcome is not Outcome.WORKED or stance.found_it_alone or is_helper:
            return None
        is_bare = stance.worth < ADVICE_WORTH and (Cue.THANKS in stance.cues or len(stance.post.text) < 80)
        meant = self._named_by(stance) or (self._helps[-1:] if is_bare else [])
        return _best(meant) if meant and _best(meant) not in self._follow_ups else None

    def _solution(self, stance: Stance, meant: list[Stance]) -> ThreadAnswer | None:
        opening = frozenset().union(*(passage.cues for passage in stance.passages[:3]))
        is_own_action = {Cue.OWN_ACTION, Cue.SUCCESS} <= opening and not stance.cues & {Cue.THANKS, Cue.QUESTION}
        is_own_fix = stance.found_it_alone or is_own_action or (stance.post.is_accepted and stance.worth > 0)
        tells_how = stance.worth >= ADVICE_WORTH or (is_own_fix and stance.worth >= 1)
        if tells_how and (
            is_own_fix or (not self._helps and Cue.SUCCESS in opening and Cue.QUESTION not in stance.cues)
        ):
            return ThreadAnswer(AnswerBasis.SELF_SOLVED, stance.post)
        credits = stance.outcome is Outcome.WORKED and (Cue.THANKS in stance.cues or not stance.found_it_alone)
        if not meant and Cue.THANKS in stance.cues and Cue.OWN_ACTION not in stance.cues:
            meant = self._helps[-1:]
        if (credits or stance.post.is_accepted) and meant:
            target = _best(meant, stance.post.text)
            return None if target in self._follow_ups else ThreadAnswer(AnswerBasis.CONFIRMED_BY_ASKER, target.post)
        return None

    def _named_by(self, stance: Stance) -> list[Stance]:
        """The helpful replies that a post answers, quotes or mentions the author of."""
        post = stance.post
        if replied := [help for help in self._helps if post.reply_to and help.post.id == post.reply_to]:
            return replied
        text = post.text[:3000]
        quotes = [quote for line in text.split("\n") if line[:1] == ">" and len(quote := line.strip("> ")[:60]) > 8]
        if quoted := [help for help in self._helps if any(quote in help.post.text for quote in quotes[:3])]:
            return quoted
        names = {name.casefold() for name in re.findall(r"@([\w.-]*\w)", text, re.ASCII)}
        mentioned = [help for help in self._helps if help.post.author.casefold() in names]
        return [help for help in mentioned if help in self._untried] or mentioned[-1:]


def _best(helps: list[Stance], confirmation: str = "") -> Stance:
    """Early replies answer the question, and later ones each other. A confirmation repeats the words of its reply."""
    echoed = terms_of(confirmation[:500])

    def merit(numbered: tuple[int, Stance]) -> float:
        position, stance = numbered
        post = stance.post
        is_proven = stance.found_it_alone or Cue.FIXED in stance.cues
        standing = 2 * post.is_maintainer + is_proven + min(post.likes, 3) / 2
        echo = len(echoed & terms_of(post.text[:2000])) if echoed else 0
        return min(stance.worth, 4) + standing + 0.6 * min(echo, 4) - 0.8 * min(position, 4)

    return max(enumerate(helps), key=merit)[1]
