"""What a member's next message can mean, and what the bot does about it."""

from collections.abc import Set
from enum import StrEnum


class Meaning(StrEnum):
    FAILED = "failed"
    WORKED = "worked"
    HUMAN = "human"
    LATER = "later"
    FIX_QUESTION = "fix_question"
    ANSWER = "answer"  # to the bot's question
    CORRECTION = "correction"
    MORE_LOG = "more_log"  # or any further detail of the same problem
    NEW_PROBLEM = "new_problem"
    OTHER = "other"


class Action(StrEnum):
    CALL_HUMAN = "call_human"
    NEXT_FIX = "next_fix"
    CLOSE = "close"
    CLOSE_AND_OPEN = "close_and_open"
    CLOSE_AND_EXPLAIN = "close_and_explain"
    OPEN = "open"
    EXPLAIN = "explain"
    DIAGNOSE = "diagnose"
    WAIT = "wait"
    ASK = "ask"  # whether the fix worked


CLOSING = (Action.CLOSE, Action.CLOSE_AND_OPEN, Action.CLOSE_AND_EXPLAIN)
OPENING = (Action.OPEN, Action.CLOSE_AND_OPEN)
EXPLAINING = (Action.EXPLAIN, Action.CLOSE_AND_EXPLAIN)
FACTS = frozenset({Meaning.ANSWER, Meaning.CORRECTION, Meaning.MORE_LOG})
DETAIL = frozenset({Meaning.MORE_LOG})
"""What a report means, and any message that is not classified."""


def action_for(meanings: Set[Meaning]) -> Action:
    """The one action for a message's meanings. With none, the bot is unsure and asks."""
    if Meaning.HUMAN in meanings:
        return Action.CALL_HUMAN
    if Meaning.FAILED in meanings:
        return Action.NEXT_FIX
    has_worked = Meaning.WORKED in meanings
    if Meaning.NEW_PROBLEM in meanings:
        return Action.CLOSE_AND_OPEN if has_worked else Action.OPEN
    if Meaning.FIX_QUESTION in meanings:
        return Action.CLOSE_AND_EXPLAIN if has_worked else Action.EXPLAIN
    if has_worked:
        return Action.CLOSE
    if meanings & FACTS:
        return Action.DIAGNOSE
    return Action.WAIT if meanings else Action.ASK
