"""Follows a thread's replies in order: what was offered, and what the asker and others said of it."""

import re

from knowledge.text import URL
from knowledge.threads.cues import Cue
from knowledge.threads.passages import terms_of
from knowledge.threads.stance import ADVICE_WORTH, Outcome, Stance, is_bot, is_yes_or_no, read_stance
from knowledge.threads.thread import Thread, ThreadPost
from knowledge.threads.trust import is_safe_link

MAX_REPLIES_READ = 200
_HINT_WORTH = 2


class Discussion:
    """A thread's replies, up to where the asker has a fix or turns to another question."""

    def __init__(self, thread: Thread) -> None:
        self.replies: list[Stance] = []
        self.offers: list[Stance] = []
        """Other people's replies that could help, and that the asker has not said failed."""
        self.follow_ups: list[Stance] = []
        """The offers that came after someone asked a further question."""
        self.confirmed: list[Stance] = []
        """An offer, once for each other person who said that it worked."""
        self.solution: Stance | None = None
        """The offer that the asker confirmed, or the asker's own fix."""
        self._thread = thread
        self._untried: list[Stance] = []
        self._has_further_question = False
        for post in thread.replies[:MAX_REPLIES_READ]:
            if is_bot(post):
                continue
            reply = read_stance(post)
            if not self.is_askers(post):
                self._read_others(reply)
            elif not (self._read_retraction(reply) if self.solution else self._read_askers(reply)):
                break
            self.replies.append(reply)

    def is_askers(self, post: ThreadPost) -> bool:
        """Whether the person who opened the thread wrote a post."""
        return bool(post.writer) and post.writer == self._thread.question.writer

    def _read_others(self, reply: Stance) -> None:
        if offer := self._confirmed_by(reply):
            self.confirmed.append(offer)
        elif self._is_further_question(reply):
            self._has_further_question = True
        elif self._is_offer(reply):
            self.offers.append(reply)
            self._untried.append(reply)
            self.follow_ups += [reply] if self._has_further_question else []

    def _read_askers(self, reply: Stance) -> bool:
        """Return whether the thread is still about its first question."""
        meant = self._named_by(reply) or self._untried
        self._untried = []
        if reply.outcome is Outcome.FAILED:
            self.offers = [offer for offer in self.offers if offer not in meant]
            self._has_further_question = False
            return True
        if reply.outcome is Outcome.WORKED or reply.found_it_alone or reply.post.is_accepted:
            self.solution = self._solution_in(reply, meant)
        if reply.outcome is Outcome.WORKED and self.offers and not self.solution:
            return False
        is_answered = any(offer.worth > _HINT_WORTH for offer in meant)
        self._has_further_question |= is_answered and Cue.QUESTION in reply.cues
        moves_on = Cue.NEW_QUESTION in reply.cues or {Cue.THANKS, Cue.QUESTION} <= reply.cues
        return not (moves_on and (self.solution or is_answered))

    def _read_retraction(self, reply: Stance) -> bool:
        """Return whether the asker takes a success back, which only their very next post can."""
        if reply.outcome is not Outcome.FAILED or Cue.NEW_QUESTION in reply.cues or self._untried:
            return False
        self.offers = [offer for offer in self.offers if offer is not self.solution]
        self.solution = None
        return True

    def _is_offer(self, reply: Stance) -> bool:
        post = reply.post
        # "Thanks, but it fails for me" is no advice, though it may list what was tried.
        is_complaint = reply.outcome is Outcome.FAILED and Cue.THANKS in reply.cues and bool(self.offers)
        is_only_link = bool(post.links) and len(URL.sub("", post.text).strip()) < 8
        is_relayed = post.is_maintainer or any(is_safe_link(link, self._thread.url) for link in post.links[:20])
        return reply.worth > 0 and not is_complaint and (is_relayed or not is_only_link)

    def _is_further_question(self, reply: Stance) -> bool:
        """A newcomer asks something else, after the first question had an answer."""
        post = reply.post
        asks = not reply.worth and reply.cues & {Cue.QUESTION, Cue.REQUEST, Cue.SAME_PROBLEM} == {Cue.QUESTION}
        is_newcomer = not post.is_maintainer and all(earlier.post.writer != post.writer for earlier in self.replies)
        is_answered = bool(self.offers) or any(is_yes_or_no(earlier.passages) for earlier in self.replies)
        return asks and is_newcomer and is_answered

    def _confirmed_by(self, reply: Stance) -> Stance | None:
        """The offer that someone with the same problem says worked for them."""
        is_helper = reply.post.is_maintainer or any(offer.post.writer == reply.post.writer for offer in self.offers)
        if reply.outcome is not Outcome.WORKED or reply.found_it_alone or is_helper:
            return None
        is_bare = reply.worth < ADVICE_WORTH and (Cue.THANKS in reply.cues or len(reply.post.text) < 80)
        return self._about_first_question(self._named_by(reply) or (self.offers[-1:] if is_bare else []), "")

    def _solution_in(self, reply: Stance, meant: list[Stance]) -> Stance | None:
        """What an asker's report of success stands for: their own fix, or an offer."""
        opening = frozenset().union(*(passage.cues for passage in reply.passages[:3]))
        is_own_action = {Cue.OWN_ACTION, Cue.SUCCESS} <= opening and not reply.cues & {Cue.THANKS, Cue.QUESTION}
        is_unhelped = not self.offers and Cue.SUCCESS in opening and Cue.QUESTION not in reply.cues
        is_own_fix = reply.found_it_alone or is_own_action
        if (is_own_fix and reply.worth >= 1) or (is_unhelped and reply.worth >= ADVICE_WORTH):
            return reply
        if not meant and Cue.THANKS in reply.cues and Cue.OWN_ACTION not in reply.cues:
            meant = self.offers[-1:]
        gives_credit = reply.outcome is Outcome.WORKED and (Cue.THANKS in reply.cues or not reply.found_it_alone)
        return self._about_first_question(meant, reply.post.text) if gives_credit or reply.post.is_accepted else None

    def _about_first_question(self, meant: list[Stance], confirmation: str) -> Stance | None:
        offer = best_offer(meant, confirmation) if meant else None
        return None if offer in self.follow_ups else offer

    def _named_by(self, reply: Stance) -> list[Stance]:
        """The offers that a reply answers, quotes or mentions the author of."""
        post = reply.post
        if answered := [offer for offer in self.offers if post.reply_to and offer.post.id == post.reply_to]:
            return answered
        text = post.text[:3000]
        quotes = [quote for line in text.split("\n") if line[:1] == ">" and len(quote := line.strip("> ")[:60]) > 8]
        if quoted := [offer for offer in self.offers if any(quote in offer.post.text for quote in quotes[:3])]:
            return quoted
        names = {name.casefold() for name in re.findall(r"@([\w.-]*\w)", text, re.ASCII)}
        mentioned = [offer for offer in self.offers if offer.post.author.casefold() in names]
        return [offer for offer in mentioned if offer in self._untried] or mentioned[-1:]


def best_offer(offers: list[Stance], confirmation: str = "") -> Stance:
    """Return the likeliest answer among offers in their order. A confirmation tends to repeat its offer's words."""
    echoed = terms_of(confirmation[:500])

    def merit(numbered: tuple[int, Stance]) -> float:
        position, offer = numbered
        post = offer.post
        is_proven = offer.found_it_alone or Cue.FIXED in offer.cues
        standing = 2 * post.is_maintainer + is_proven + min(post.likes, 3) / 2
        echo = len(echoed & terms_of(post.text[:2000])) if echoed else 0
        # Early replies answer the question, and later ones each other.
        return min(offer.worth, 4) + standing + 0.6 * min(echo, 4) - 0.8 * min(position, 4)

    return max(enumerate(offers), key=merit)[1]
