"""A card's Markdown, made to fit one user and one length."""

import re
from collections.abc import Mapping

from bot.markup import code

PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")
_BLOCK = re.compile(r"(?s)[ \t]*```.*?```|(?:(?![ \t]*```)[^\n]+(?:\n|$))+")
_ITEM_START = re.compile(r"\n(?=(?:\d+\.|[-*]) )")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z`])|(?<=[。！？])")
# A single line break inside a paragraph is the author's editor wrapping, and chat clients would show it.
_SOFT_BREAK = re.compile(r"(?<=\S)\n *(?!(?:\d+\.|[-*]) )(?=\S)")
_CHINESE_JOIN = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef])\0(?=[\u3000-\u9fff\uff00-\uffef])")


def filled(text: str, values: Mapping[str, str]) -> str:
    """Put in the user's values, leaving out each paragraph whose value is missing."""
    kept = []
    for block in _blocks(text):
        if _is_code(block):
            kept.append(block)
        elif all(name in values for name in PLACEHOLDER.findall(block)):
            flowing = _CHINESE_JOIN.sub("", _SOFT_BREAK.sub("\0", block)).replace("\0", " ")
            kept.append(PLACEHOLDER.sub(lambda found: code(values[found[1]], 80), flowing))
    return _joined(kept)


def opening(text: str, limit: int) -> str:
    """Return as much of the start as fits: whole blocks, items or sentences, and never half a command."""
    if len(text) <= limit:
        return text
    kept: list[str] = []
    for block in _blocks(text):
        room = limit - len(_joined([*kept, "x"])) + 1
        if len(block) > room:
            if not _is_code(block) and (part := _first_pieces(block, room)):
                kept.append(part)
            break
        kept.append(block)
    # A last sentence that introduces a command which did not fit leads nowhere.
    if kept and kept[-1].endswith((":", "：")):
        kept[-1] = _first_pieces(kept[-1], len(kept[-1]) - 1)
    return _joined([block for block in kept if block])


def _first_pieces(block: str, room: int) -> str:
    ends = [found.start() for pattern in (_ITEM_START, _SENTENCE_END) for found in pattern.finditer(block)]
    whole = [
        end
        for end in ends
        if end <= room and block.count("`", 0, end) % 2 == 0 and not re.search(r"(?:^|\n)\d+\.$", block[:end])
    ]
    return block[: max(whole, default=0)].rstrip()


def _blocks(text: str) -> list[str]:
    return [block.strip("\n") for block in _BLOCK.findall(text) if block.strip()]


def _is_code(block: str) -> bool:
    return block.lstrip().startswith("```")


def _joined(blocks: list[str]) -> str:
    text = ""
    for block in blocks:
        text += ("" if not text else "\n" if _is_code(block) or text.endswith("```") else "\n\n") + block
    return text
