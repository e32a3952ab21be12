"""Learned threads and sections of a manual, as a reply quotes them."""

from collections.abc import Sequence
from urllib.parse import quote

from bot.diagnosis.quotation import EntryKind, Quotation
from bot.diagnosis.result import Related
from bot.locales import say
from bot.markup import shorten
from bot.replies.answer import REPLY_LIMIT, Answer, Section
from bot.replies.quoted_text import block_quote, inline
from knowledge.threads.answers import AnswerBasis
from knowledge.writeup import Language

_TITLE_CHARACTERS = 90
_AUTHOR_CHARACTERS = 30
_URL_CHARACTERS = 300
_VERSIONS_NAMED = 2
_BETWEEN_SECTIONS = 2


def compose_quotation(quotation: Quotation, language: Language) -> Answer:
    """Return one learned entry by itself, for nobody's report in particular."""
    return Answer("", tuple(quoted_sections([Related(quotation, 1.0, shown=True)], language, REPLY_LIMIT)))


def quoted_sections(quoted: Sequence[Related], language: Language, room: int) -> list[Section]:
    """Return a section for each quotation. Each names its source whatever the room, and the quotes share the rest."""
    frames = [_frame(related, language) for related in quoted]
    room -= sum(len(Answer("", (frame,)).markdown()) + _BETWEEN_SECTIONS for frame in frames)
    sections = []
    for index, (related, frame) in enumerate(zip(quoted, frames, strict=True)):
        # The best gets the most room, and leaves what it does not use to the next.
        share = room if index == len(quoted) - 1 else int(room * 0.6)
        words = "" if related.quotation.is_unanswered else block_quote(related.quotation.quote, language, share - 2)
        title, _, credit = frame.body.partition("\n")
        # A line right below a block quote would become part of it.
        gap = "\n" if words.endswith("”") else ""
        body = f"{title}\n{words}\n{gap}{credit}" if words else frame.body
        sections.append(Section(frame.heading, body.strip()))
        room -= len(body) - len(frame.body)
    return sections


def _frame(related: Related, language: Language) -> Section:
    """The heading, the title on one line, and whose words they are on the next."""
    quotation = related.quotation
    if quotation.kind is EntryKind.DOCS:
        heading = "docs"
    elif quotation.is_unanswered:
        heading = "closed_unanswered" if quotation.is_closed else "still_open"
    else:
        heading = "thread"
    credit = [
        _basis(quotation, language),
        quotation.at.isoformat() if quotation.at else "",
        *(
            say("quotations.other_version", language, name=inline(name), theirs=inline(theirs), yours=inline(yours))
            for name, (theirs, yours) in list(related.other_versions.items())[:_VERSIONS_NAMED]
        ),
        _link(quotation.url),
    ]
    title = inline(shorten(quotation.title, _TITLE_CHARACTERS))
    return Section(say(f"quotations.{heading}", language), f"{title}\n{' · '.join(filter(None, credit))}")


def _basis(quotation: Quotation, language: Language) -> str:
    if quotation.basis is None:
        return ""
    author = inline(shorten(quotation.author, _AUTHOR_CHARACTERS)) or say("quotations.someone", language)
    basis = say(f"quotations.{quotation.basis}", language, author=author)
    if quotation.basis in (AnswerBasis.PULL_REQUEST, AnswerBasis.DUPLICATE):
        basis = f"{basis} {_link(quotation.pointer)}".strip()
        return f"{say('quotations.reply', language, author=author)} · {basis}" if quotation.quote else basis
    return basis


def _link(url: str) -> str:
    address = quote(url, safe="/:#?&=%+,;~", errors="replace")
    return f"<{address}>" if address.startswith(("https://", "http://")) and len(address) <= _URL_CHARACTERS else ""
