"""The words by which people ask, advise, confirm and object in a thread, in English and Chinese."""

import re

_ASKS = re.compile(r"[?？]|\b(?:how|why|help|error|fail\w*|crash\w*|can't|cannot)\b|Error|怎么|如何|请问|报错|吗", re.I)
_FEEDBACK = re.compile(r"thank|work|fixed|solved|still|谢|解决|可以了|还是", re.I)


def asks_for_help(text: str) -> bool:
    """Whether a chat message is a question or reports a problem."""
    return bool(_ASKS.search(text))


def is_feedback(text: str) -> bool:
    """Whether a message says how some advice turned out."""
    return bool(_FEEDBACK.search(text))
