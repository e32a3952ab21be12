"""The language that the user writes in, which is seldom the language of the paste."""

import re

from bot.reading.lines import CHINESE
from knowledge.writeup import Language

_ENGLISH_WORD = re.compile(r"\b[A-Za-z']{2,}\b")
_QUOTED = re.compile(r"'[^'\n]{0,80}'|\"[^\"\n]{0,80}\"|`[^`\n]{0,80}`|^#+ .*", re.MULTILINE)


def detect_language(prose: str, text: str, default: Language | None) -> Language:
    """Choose the language to reply in."""
    own = _QUOTED.sub(" ", prose) if len(prose) > 40 else prose
    chinese = len(CHINESE.findall(own))
    english = len(_ENGLISH_WORD.findall(own))
    # English templates and messages surround Chinese reports, but hardly ever the other way round.
    if chinese >= 6 or (chinese and chinese * 2 >= english):
        return "zh"
    if english >= 3:
        return "en"
    return default or ("zh" if CHINESE.search(text) else "en")
