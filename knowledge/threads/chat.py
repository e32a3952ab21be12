"""Groups a chat's messages into threads."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from knowledge.text import marked_lines
from knowledge.threads.stance import asks_for_help, is_feedback
from knowledge.threads.thread import Thread, ThreadPost

_SAME_POST = timedelta(minutes=2)
_FEEDBACK = timedelta(minutes=30)
_MAX_TITLE_CHARS = 100
_MAX_JOINED_MESSAGES = 10


def group_by_replies(messages: Iterable[ThreadPost]) -> list[Thread]:
    """Return a thread for each question in one channel or topic that somebody else replied to.

    Each message needs `id` and `url`, and `reply_to` if it is a reply. Messages that an author sends in a row become
    one post, with the first one's id. An asker's "that worked" counts without being sent as a reply.
    """
    chains: list[list[ThreadPost]] = []
    place_of: dict[str, tuple[list[ThreadPost], int]] = {}
    asked_in: dict[str, list[ThreadPost]] = {}
    previous: ThreadPost | None = None
    joined = 0
    for message in sorted(messages, key=lambda message: message.at):
        if previous and joined < _MAX_JOINED_MESSAGES and _continues(previous, message):
            chain, index = place_of[message.id] = place_of[previous.id]
            first = chain[index]
            chain[index] = replace(
                first, text=f"{first.text}\n{message.text}".strip(), links=first.links + message.links
            )
            joined += 1
        else:
            if message.reply_to in place_of:
                chain, index = place_of[message.reply_to]
                message = replace(message, reply_to=chain[index].id)
            elif not _follows_up(chain := asked_in.get(message.writer, []), message):
                chains.append(chain := [])
            if chain and chain[0].writer != message.writer:
                asked_in[chain[0].writer] = chain
            place_of[message.id] = (chain, len(chain))
            chain.append(message)
            joined = 1
        previous = message
    return [Thread(chain[0].url, _title_of(chain[0].text), tuple(chain)) for chain in chains if _is_thread(chain)]


def _continues(previous: ThreadPost, message: ThreadPost) -> bool:
    return not message.reply_to and message.writer == previous.writer and message.at - previous.at <= _SAME_POST


def _follows_up(chain: list[ThreadPost], message: ThreadPost) -> bool:
    return bool(chain) and not message.reply_to and message.at - chain[-1].at <= _FEEDBACK and is_feedback(message.text)


def _is_thread(chain: list[ThreadPost]) -> bool:
    question = chain[0]
    has_reply = any(post.writer != question.writer and not post.is_bot for post in chain)
    return has_reply and not question.is_bot and asks_for_help(question.text)


def _title_of(text: str) -> str:
    lines = [line.strip() for line, is_code in marked_lines(text) if line.strip() and not is_code]
    lines = lines or [line.strip() for line in reversed(text.splitlines()) if line.strip(" `")]
    title = next((line for line in lines if asks_for_help(line)), lines[0] if lines else "")
    return title if len(title) <= _MAX_TITLE_CHARS else f"{title[: _MAX_TITLE_CHARS - 1].rstrip()}…"
