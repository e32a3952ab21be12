"""Finds the message that solved a case, and divides it into a cause and a fix."""

import re

from bot.conversation.case import Case, Part, Role
from bot.learning.chat_threads import thread_of_case
from knowledge.threads.answers import find_answer
from knowledge.threads.cues import Cue, cues_of

MASKED_LINK = re.compile(r"(?s)```.*?```|`[^`\n]*`|!?\[([^\[\]\n]{1,300})\]\(<?(\w+://[^\s<>)]+)>?[^)\n]{0,200}\)")
"""A Markdown link, whose words hide its address. Code matches too, with no groups, so that it is passed over."""
_SENTENCE = re.compile(r"(?:`[^`\n]*`|[^\n`])+?(?:[.!?](?=\s+[^a-z\s]|\s*$)|[。！？；，]|(?=\n)|$)\s*")
_STATEMENT = re.compile(
    r"(?i)^(?:the|this|that|it|your|our|there|since)\b"
    r"|^\S+(?: \S+)? (?:is|was|are|were|has|changed|broke|dropped)\b|^[这是]"
)
_INSTRUCTION = {Cue.ADVICE, Cue.SUGGESTION, Cue.OWN_ACTION}
_SMALL_TALK = {Cue.GREETING, Cue.THANKS}


def answer_in(case: Case) -> str:
    """The marked solution, or else the message that reads as the answer, or else a helper's last statement."""
    if marked := [part.text for part in case.parts if part.id == case.handling.solution]:
        return marked[0]
    thread = thread_of_case(case, lambda _: None, ())
    answer = find_answer(thread) if thread else None
    statements = [part for part in case.parts[1:] if _is_statement(part)]
    found = [part for part in case.parts[1:] if answer and answer.post and part.id == answer.post.id]
    for role in (Role.MODERATOR, Role.MEMBER):
        found = found or [part for part in statements if part.role is role][-1:]
    return "\n\n".join(part.text for part in _said_with(case, found[0])) if found else ""


def _is_statement(part: Part) -> bool:
    return bool(part.text) and not part.text.rstrip().endswith(("?", "？"))


def _said_with(case: Case, solving: Part) -> list[Part]:
    """In chat, a helper often gives the cause and the fix in two messages."""
    index = case.parts.index(solving)
    nearby = case.parts[index - 1 : index + 2] if solving.role is not Role.AUTHOR else [solving]
    return [part for part in nearby if part is solving or (part.person == solving.person and _is_statement(part))]


def with_links_shown(message: str) -> str:
    """The message with each link's address written out."""
    return MASKED_LINK.sub(lambda link: f"{link[1]} (<{link[2]}>)" if link[2] else link[0], message)


def cause_and_fix(message: str) -> tuple[str, str]:
    """The sentences that open the message by saying why, and the rest. The cause is empty if there are none."""
    message = with_links_shown(message.strip())
    start = end = 0
    while (sentence := _SENTENCE.match(message, end)) and sentence.end() < len(message):
        words = sentence[0].strip()
        cues = cues_of(words)
        if start == end and cues & _SMALL_TALK and len(words) < 30:
            start = sentence.end()
        elif (
            cues & _INSTRUCTION
            or words.endswith((":", "："))
            or not (Cue.EXPLANATION in cues or _STATEMENT.match(words))
        ):
            break
        end = sentence.end()
    cause = re.sub("[，；]$", "。", message[start:end].strip())
    return (cause, message[end:]) if cause else _with_cause_last(message[start:])


def _with_cause_last(message: str) -> tuple[str, str]:
    last = list(_SENTENCE.finditer(message))[1:][-1:]
    cues = cues_of(last[0][0]) if last and last[0].end() == len(message) else frozenset()
    if Cue.EXPLANATION not in cues or cues & _INSTRUCTION:
        return "", message
    return last[0][0].strip(), re.sub("[，；]$", "。", message[: last[0].start()].strip())
