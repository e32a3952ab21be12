"""Finds the post that answers a thread."""

import re
from dataclasses import dataclass
from enum import StrEnum

from knowledge.threads.cues import Cue
from knowledge.threads.stance import ADVICE_WORTH, Outcome, Stance, is_bot, read_stance
from knowledge.threads.thread import Thread, ThreadPost
from knowledge.threads.trust import is_own_thread

MAX_REPLIES_READ = 200
_LIKES_THAT_CONFIRM = 3
_HINT_WORTH = 2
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
    REPLY = "reply"


@dataclass(frozen=True, slots=True)
class ThreadAnswer:
    """A post, a pointer, or both. `pointer` is the URL of the duplicate's original or of the pull request."""

    basis: AnswerBasis
    post: ThreadPost | None = None
    pointer: str = ""


def find_answer(thread: Thread) -> ThreadAnswer | None:
    """Return the thread's answer, or None when nobody gave one."""
    accepted = next((post for post in thread.replies if post.is_accepted), None)
    if accepted and (accepted.writer != thread.question.writer or read_stance(accepted).worth):
        return ThreadAnswer(AnswerBasis.ACCEPTED, accepted)
    talk = _Talk(thread)
    return talk.by_asker() or talk.by_others() or talk.by_pointer() or talk.by_reply()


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
        """Helpful replies to a further question, which the asker put after getting an answer."""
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
        if not self._helps:
            return None
        post = _best([help for help in self._helps if help not in self._follow_ups] or self._helps).post
        return ThreadAnswer(AnswerBasis.MAINTAINER if post.is_maintainer else AnswerBasis.REPLY, post)

    def _is_askers(self, post: ThreadPost) -> bool:
        return bool(post.writer) and post.writer == self._thread.question.writer

    def _own_links(self, post: ThreadPost) -> list[str]:
        return [link for link in post.links if is_own_thread(link, self._thread.url)]

    def _hear_other(self, stance: Stance) -> None:
        is_verdict = stance.outcome is Outcome.WORKED and not stance.found_it_alone
        if is_verdict and (
            named := self._named_by(stance) or (self._helps[-1:] if stance.worth < ADVICE_WORTH else [])
        ):
            if (target := _best(named)).post.writer != stance.post.writer and not stance.post.is_maintainer:
                self._confirmations.append(target)
                return
        # Somebody else's "it fails for me too" is no advice, though it may list what was tried.
        is_complaint = stance.outcome is Outcome.FAILED and Cue.THANKS in stance.cues and bool(self._helps)
        if stance.worth and not is_complaint:
            self._helps.append(stance)
            self._untried.append(stance)
            self._follow_ups += [stance] if self._has_asked_again else []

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
        self._has_asked_again |= is_content and Cue.QUESTION in stance.cues
        moves_on = is_new_question or {Cue.THANKS, Cue.QUESTION} <= stance.cues
        return not (moves_on and (self._solved or is_content))

    def _solution(self, stance: Stance, meant: list[Stance]) -> ThreadAnswer | None:
        tells_how = stance.worth >= ADVICE_WORTH or (stance.found_it_alone and stance.worth >= 1)
        credits = stance.outcome is Outcome.WORKED and (Cue.THANKS in stance.cues or not stance.found_it_alone)
        if tells_how and not (meant and credits and not stance.found_it_alone):
            return ThreadAnswer(AnswerBasis.SELF_SOLVED, stance.post)
        if (credits or stance.post.is_accepted) and (candidates := meant or self._helps[-1:]):
            return ThreadAnswer(AnswerBasis.CONFIRMED_BY_ASKER, _best(candidates).post)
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


def _best(helps: list[Stance]) -> Stance:
    """Early replies answer the question, and later ones each other."""

    def merit(numbered: tuple[int, Stance]) -> float:
        position, stance = numbered
        is_proven = stance.found_it_alone or Cue.FIXED in stance.cues
        likes = min(stance.post.likes, 3) / 2
        return min(stance.worth, 4) + 2 * stance.post.is_maintainer + is_proven + likes - 0.8 * min(position, 4)

    return max(enumerate(helps), key=merit)[1]
