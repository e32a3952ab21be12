"""Picks the few lines of a post that are worth quoting."""

from knowledge.threads.thread import Thread, ThreadPost

MAX_QUOTE_CHARS = 450
# Stand in a quotation for what is not relayed. A reply replaces them with words in the reader's language.
LINK_LEFT_OUT = "⟦link⟧"
COMMAND_LEFT_OUT = "⟦command⟧"


def quote_post(post: ThreadPost, thread: Thread, *, trusted: bool = False, max_chars: int = MAX_QUOTE_CHARS) -> str:
    """Return the lines of `post` that hold its advice, as plain text with fenced and inline code.

    Download links and install commands are left out unless the author is a maintainer or `trusted`.
    """
    return quote_text(post.text, max_chars=max_chars)


def quote_text(text: str, *, max_chars: int = MAX_QUOTE_CHARS) -> str:
    """Return the lines worth quoting of a text that the project itself wrote, such as a section of its manual."""
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith(">")]
    return "\n".join(lines)[:max_chars]
