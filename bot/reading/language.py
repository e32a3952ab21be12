"""The language that the user writes in, which is seldom the language of the paste."""

import re

from bot.reading.lines import CHINESE
from knowledge.writeup import Language

_ENGLISH_WORD = re.compile(r"\b[A-Za-z']{2,}\b")
_QUOTED = re.compile(r"'[^'\n]{0,80}'|\"[^\"\n]{0,80}\"|`[^`\n]{0,80}`|^#+ .*", re.MULTILINE)
_KANA = re.compile(r"[\u3041-\u3096\u30a1-\u30fa]")
_COMMENT = re.compile(r"#[^\n]*")


def detect_language(prose: str, text: str, default: Language | None) -> Language:
    """Choose the language to reply in."""
    own = _QUOTED.sub(" ", prose) if len(prose) > 40 else prose
    chinese = len(CHINESE.findall(own))
    english = len(_ENGLISH_WORD.findall(own))
    # Japanese shares characters with Chinese. A Chinese message holds at most a few kana, in a name or an emoticon.
    if _is_japanese(own):
        return "en"
    # English templates and messages surround Chinese reports, but hardly ever the other way round.
    if chinese >= 6 or (chinese and chinese * 2 >= english):
        return "zh"
    if english >= 3:
        return "en"
    if _is_japanese(text):
        return default or "en"
    # In a notebook or a script, the comments are the only words of the user's own.
    if sum(len(CHINESE.findall(comment)) for comment in _COMMENT.findall(text)) >= 4:
        return "zh"
    return default or ("zh" if CHINESE.search(text) else "en")


def _is_japanese(text: str) -> bool:
    kana = len(_KANA.findall(text))
    return kana >= 2 and kana * 4 >= len(CHINESE.findall(text))
