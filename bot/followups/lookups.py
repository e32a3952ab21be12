"""Answers "how do I check my version?", which many fixes lead to and few explain."""

import re

from bot.locales import say
from bot.replies.answer import Answer, Section
from knowledge.writeup import Language

_LONGEST = 200
_HOW_TO_SEE = re.compile(
    r"(?i)\b(?:how|where)\b.{0,15}\b(?:check|find out|find my|see|tell|know|look up)\b"
    r"|(?:怎么|怎样|如何|咋|哪里?)(?:查|看|知道)"
)
# Which version to install is another question, and so is any version that these commands do not show.
_SOMETHING_ELSE = re.compile(
    r"(?i)\b(?:should|needs?|install|right|correct|compatible|match\w*|supports?|latest)\b|cudnn|nccl|gcc|glibc|rocm|amd"
    r"|该|要装|需要|对应|兼容|匹配|支持|最新|昇腾"
)
_GPU = re.compile(r"(?i)cuda|driver|gpu|card\b|驱动|显卡")
_PACKAGE = re.compile(r"(?i)python|torch|tensorflow|keras|jax|paddle|numpy|transformers|package|飞桨|[包库]")
_VERSION = re.compile(r"(?i)version|\b(?:which|what) \w+ (?:i have|is installed)|版本|型号")


def lookup_for(question: str, language: Language) -> Answer | None:
    """The commands that show what the question wants to look up."""
    if len(question) > _LONGEST or _SOMETHING_ELSE.search(question):
        return None
    if not (_HOW_TO_SEE.search(question) and _VERSION.search(question)):
        return None
    keys = [key for key, subject in (("gpu", _GPU), ("packages", _PACKAGE)) if subject.search(question)]
    sections = tuple(Section("", say(f"conversation.look_up_{key}", language)) for key in keys)
    return Answer("", sections) if sections else None
