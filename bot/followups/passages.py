"""Finds the passage of an offered writeup that answers a question about its fix."""

import re
from collections.abc import Iterator, Sequence

from bot.conversation.case import Case
from bot.locales import say
from bot.replies.answer import Answer, Section
from bot.replies.card_text import filled, opening
from embeddings.encoder import Encoder
from embeddings.lexical import tokenize
from knowledge.conditions import broken
from knowledge.writeup import Card, Writeup

_LONGEST_QUESTION = 400
_LONGEST_PASSAGE = 1200
_SHARE_NEEDED = 0.5
_PASSAGE_END = re.compile(r"\n(?=(?:\d+\.|[-*]) )|\n\n")
_BULLET = re.compile(r"^(?:\d+\.|[-*]) ")
_WHY = re.compile(
    r"(?i)\bwhy (?:does|did|would|will) (?:that|this|it) (?:help|work|fix|happen)|为什么这样|什么原[因理]"
)
_VERIFY = re.compile(
    r"(?i)\b(?:know|tell|check|verify)\b.{0,20}\b(?:worked|works|fixed)|(?:确认|判断|验证).{0,8}(?:好|生效|解决)"
)
# A passage says what to do. Whether that is safe, or what it costs, is for a person to say.
_HOW = re.compile(r"(?i)\b(?:how|where|which|what|command|example)\b|怎么|咋|如何|哪|什么|啥|多[少大]|命令")
_ASKING_WORDS = re.compile(
    r"(?i)\b(?:how|where|which|whats?|do|does|did|can|could|should|would|i|you|we|it|that|this|the|an?|to|is|are|in|on|of"
    r"|for|my|me|with|and|but|so|ok|use|turn|enable|set|put|add|run|exactly|please|thanks|sorry|mean|means|by|s)\b"
    r"|请问|怎么|如何|咋|哪里|哪个|什么|意思|应该|具体|使用|开启|设置|一下|谢谢|不过|[这那]个|[的了吗呢啊我要在是用开啥哪]"
)


def passage_for(question: str, writeups: Sequence[Writeup], case: Case, encoder: Encoder) -> Answer | None:
    """The passage that names what the question names, and adds something to it. The encoder chooses among several."""
    question = question[:_LONGEST_QUESTION]
    cards = [writeup.card(case.language) for writeup in writeups]
    if len(cards) == 1 and (_WHY.search(question) or _VERIFY.search(question)):
        return _quoted(filled(cards[0].cause if _WHY.search(question) else cards[0].check, {}), case)
    wanted = set(tokenize(_ASKING_WORDS.sub(" ", question)))
    shown = case.reply.shown.markdown() if case.reply.shown else ""
    fitting = [
        passage
        for card in cards
        for passage in _passages(card, case)
        if len(wanted.intersection(tokenize(passage))) > _SHARE_NEEDED * len(wanted)
        and ("`" in passage or passage not in shown)
    ]
    if not (fitting and _HOW.search(question)):
        return None
    vectors = encoder.encode([question, *fitting])
    return _quoted(fitting[int((vectors[1:] @ vectors[0]).argmax())], case)


def _passages(card: Card, case: Case) -> Iterator[str]:
    for fix in card.fixes:
        if not (fix.is_for_a_situation or broken(fix.when, case.diagnosis.environment.get)):
            text = filled(fix.text, {})
            for passage in [text] if "```" in text else _PASSAGE_END.split(text):
                yield _BULLET.sub("", passage) if passage != text else passage
    yield filled(card.check, {})


def _quoted(passage: str, case: Case) -> Answer | None:
    text = opening(passage, _LONGEST_PASSAGE)
    return Answer("", (Section(say("conversation.from_writeup", case.language), text),)) if text else None
