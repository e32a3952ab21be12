"""What a post does in its thread: whether it helps, and whether it says that something worked."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from knowledge.text import CHINESE, URL
from knowledge.threads.cues import Cue
from knowledge.threads.passages import Passage, split_passages
from knowledge.threads.thread import ThreadPost

ADVICE_WORTH = 3.0
_STATEMENT_WORTH = 1.0
_TELLS_HOW = {Cue.ADVICE, Cue.EXPLANATION, Cue.OWN_ACTION}
_TECHNICAL = re.compile(r"`|--\w|\w_\w|\d\.\d|\w=|[a-z][A-Z]")
# "Try the latest release, and post the log if it still fails" advises before it asks.
_IMPERATIVE = re.compile(r"(?:please )?(?:try|use|update|upgrade|install|reinstall|set|make sure|see)\b", re.IGNORECASE)
_FIRST_PERSON = re.compile(r"\b(?:I|[Ww]e|[Mm]y|i)\b|我")
_CONDITION = re.compile(r"if\b|otherwise\b|如果|若", re.IGNORECASE)
# A failure that may come, or that is over.
_NOT_NOW = re.compile(r"^if\b|\bhad (?:already )?tried\b|\bwhy it did|^如果|之前", re.IGNORECASE)
# People say how it went at once. Further down, "works" and "fails" are about something else.
_VERDICT_SENTENCES = 4
_BOT_NAME = re.compile(
    r".*(?:\[bot\]|[-_ ]bot|bot-\d+)|github-actions|stale|dosu(?:bot)?|system|discobot"
    r"|(?:pytorch|google-ml-|tensorflow)(?:bot|butler)",
    re.IGNORECASE,
)


class Outcome(Enum):
    NONE = auto()
    WORKED = auto()
    FAILED = auto()


@dataclass(frozen=True, eq=False)
class Stance:
    """`worth` adds up how much of the post could help a later asker. It is 0 for a post that is no answer."""

    post: ThreadPost
    passages: list[Passage]
    cues: frozenset[Cue]
    outcome: Outcome
    worth: float
    found_it_alone: bool
    """Whether the author tells of having solved the problem without help."""


def is_bot(post: ThreadPost) -> bool:
    """Whether a program wrote the post. Some exports tell that only by the author's name."""
    return post.is_bot or bool(_BOT_NAME.fullmatch(post.author))


def read_stance(post: ThreadPost) -> Stance:
    """Read one post."""
    passages = split_passages(post.text)
    cues = frozenset(cue for passage in passages for cue in passage.cues)
    outcome = _outcome_of(passages)
    is_done = outcome is Outcome.WORKED or not (outcome is Outcome.FAILED or cues & {Cue.QUESTION, Cue.DOUBT})
    found_it_alone = is_done and any(_claims(passage, Cue.SELF_SOLVED) for passage in passages)
    worth = _worth_of_post(post, passages, cues, solved=found_it_alone or outcome is Outcome.WORKED)
    return Stance(post, passages, cues, outcome, worth, found_it_alone)


def worth_of(passage: Passage) -> float:
    """Return how likely a passage is to hold a fix or a cause: 0 for talk about the thread, 3 or more for advice."""
    cues = passage.cues
    if passage.is_code:
        return 0 if passage.is_output else ADVICE_WORTH
    if Cue.RUDE in cues:
        return 0
    has_link = bool(URL.search(passage.text))
    if _IMPERATIVE.match(passage.text) and Cue.ADVICE in cues:
        return ADVICE_WORTH + bool(_TECHNICAL.search(passage.text))
    if (
        Cue.REQUEST in cues
        or Cue.MOVED in cues
        or (Cue.QUESTION in cues and Cue.SUGGESTION not in cues and not has_link)
    ):
        return 0
    if Cue.QUESTION in cues:
        return 0 if Cue.SAME_PROBLEM in cues else 2
    is_remark = cues & {Cue.THANKS, Cue.COURTESY, Cue.SAME_PROBLEM, Cue.HOUSEKEEPING, Cue.SIGN_OFF}
    is_report = cues & {Cue.SUCCESS, Cue.SELF_SOLVED}
    length = _length_in_words(passage.text)
    is_technical = bool(_TECHNICAL.search(passage.text))
    if is_remark and not (is_report or Cue.FIXED in cues or (has_link and Cue.SAME_PROBLEM not in cues)):
        # "Thanks for the log, you need to upgrade" still advises.
        is_polite = is_remark <= {Cue.THANKS, Cue.COURTESY}
        return ADVICE_WORTH if is_polite and Cue.ADVICE in cues and length > 9 else 0
    if is_report and not (is_technical or has_link or cues & _TELLS_HOW or length > 11):
        return 0
    if cues & {Cue.ADVICE, Cue.FIXED, Cue.SELF_SOLVED} or (is_report and Cue.OWN_ACTION in cues):
        return ADVICE_WORTH + is_technical
    if has_link or cues & {Cue.EXPLANATION, Cue.DUPLICATE}:
        return 2.5
    return _STATEMENT_WORTH * min(length / 8, 1) + is_technical


def is_yes_or_no(passages: list[Passage]) -> bool:
    """Whether a post says nothing but yes or no."""
    return len(passages) == 1 and Cue.YES_OR_NO in passages[0].cues


def asks_for_help(text: str) -> bool:
    """Whether a chat message asks something of substance or reports a problem."""
    passages = split_passages(text)
    return any(
        passage.is_output or Cue.ASKS in passage.cues or (Cue.QUESTION in passage.cues and _length_in_words(text) > 4)
        for passage in passages
    )


def is_feedback(text: str) -> bool:
    """Whether a chat message thanks, or says how some advice turned out."""
    passages = split_passages(text)
    return _outcome_of(passages) is not Outcome.NONE or any(Cue.THANKS in passage.cues for passage in passages)


def _length_in_words(text: str) -> float:
    return len(re.findall(r"[A-Za-z0-9][\w'’.-]*", text, re.ASCII)) + len(CHINESE.findall(text)) / 1.7


def _claims(passage: Passage, cue: Cue) -> bool:
    return cue in passage.cues and not passage.cues & {Cue.QUESTION, Cue.UNSURE, Cue.DOUBT, Cue.FAILURE}


def _outcome_of(passages: list[Passage]) -> Outcome:
    """The last word counts: "A did not help. B fixed it" worked, and "That fixed it. No, it is back" did not."""
    outcome = Outcome.NONE
    sentences = [passage for passage in passages if not passage.is_code]
    for position, passage in enumerate(sentences):
        is_verdict = position < _VERDICT_SENTENCES or outcome is not Outcome.NONE or len(sentences) <= 6
        if not is_verdict:
            break
        if Cue.NEW_QUESTION in passage.cues and outcome is Outcome.WORKED:
            break
        if _claims(passage, Cue.SUCCESS) or (outcome is Outcome.FAILED and _claims(passage, Cue.SELF_SOLVED)):
            outcome = Outcome.WORKED
        elif Cue.FAILURE in passage.cues and not _NOT_NOW.search(passage.text):
            outcome = Outcome.FAILED
        elif Cue.DOUBT in passage.cues and outcome is Outcome.WORKED:
            return Outcome.NONE
    return outcome


def _worth_of_post(post: ThreadPost, passages: list[Passage], cues: frozenset[Cue], *, solved: bool) -> float:
    worths = [worth_of(passage) for passage in passages]
    # An export may keep a link in `links` alone, and leave "see this topic:" in the text.
    if passages and passages[-1].text.endswith((":", "：")) and post.links and not cues & {Cue.REQUEST, Cue.MOVED}:
        worths.append(2.5)
    best = max(worths, default=0)
    # "Yes" answers one question, and would mislead anyone who asked another.
    if is_yes_or_no(passages):
        return 0
    if Cue.SAME_PROBLEM in cues and not solved and not post.is_maintainer:
        # What such a post says it tried is no advice, unless it also tells the reader what to do.
        advice = [passage for passage in passages if Cue.ADVICE in passage.cues and worth_of(passage)]
        if cues & {Cue.FAILURE, Cue.QUESTION}:
            advice = [passage for passage in advice if _IMPERATIVE.match(passage.text) or " can " in passage.text]
            advice = [passage for passage in advice if not _FIRST_PERSON.search(passage.text)]
        if not advice:
            return 0
    # A remark beside a request for details, or beside a question, is part of the asking.
    if best < 2 * _STATEMENT_WORTH and Cue.SUGGESTION not in cues and sum(worths) < 3:
        asking = {Cue.REQUEST, Cue.QUESTION, Cue.HOUSEKEEPING, Cue.THANKS}
        is_asking = any(passage.cues & asking and not _CONDITION.match(passage.text) for passage in passages)
        if is_asking or (sum(worths) <= _STATEMENT_WORTH and not post.is_maintainer and not post.links):
            return 0
    if not passages and post.links and not re.search(r"!\[|<img |^>", post.text, re.MULTILINE):
        return 2
    return best + min(sum(worths) - best, 6) / 3
