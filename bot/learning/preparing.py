"""From a thread or a section of a manual to an entry: its quotation, and the features by which it is found."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import TypeAdapter

from bot.diagnosis.quotation import EntryKind, Quotation
from bot.learning import documents
from bot.learning.addresses import hashed, page_address, section_address
from bot.learning.documents import Document
from bot.learning.gist import GIST_CHARACTERS, gist
from bot.learning.words import error_key, error_lines, quoted_errors, words_of
from bot.reading.lines import CHINESE
from bot.reading.reader import Reader
from bot.reading.versions import versions_of
from bot.storage.entries import PreparedEntry
from embeddings.encoder import Encoder
from embeddings.files import Arrays
from embeddings.postings import bag_of
from embeddings.quantized import Codes, quantize
from knowledge.docs.section import DocSection
from knowledge.threads.answers import AnswerBasis, ThreadAnswer, find_answer
from knowledge.threads.quoting import MAX_QUOTE_CHARS, quote_post, quote_text, quote_title
from knowledge.threads.thread import Thread, ThreadPost, ThreadState

RECIPE_VERSION = 3
"""Raise it when the same document would get another quotation or other features. Stored entries then renew."""
QUOTATION_JSON = TypeAdapter(Quotation)
QUESTION_CHARACTERS = 2500
_REPLY_CHARACTERS = 1500
_REPLIES_READ = 8
_SECTION_CHARACTERS = 8000
_FIRST_REPLIES = 3
_LATE_LINK = 0.5
_MOST_LINKS = 30
_ANSWER_CHARACTERS = 420
_LEAST_REST = 150
_ASKING = re.compile(
    r"(?i)[?？]|\b(?:how (?:to|do|can)|help|error|fail|crash|problem|bug|cannot|can't|unable|(?:n't|not) work|wonder)"
    r"|请问|怎么|如何|报错|错误|失败|无法|问题|吗"
)


class Field(StrEnum):
    """A part of an entry whose words are indexed apart."""

    TITLE = "title"
    BODY = "body"
    REPLIES = "replies"
    ERROR_WORDS = "error_words"
    ERROR_KEYS = "error_keys"


class Passage(StrEnum):
    """A part of an entry that has its own vector."""

    TITLE = "title"
    GIST = "gist"
    ANSWER = "answer"


@dataclass(frozen=True)
class Features:
    """What an entry is found by, before hashing and encoding."""

    quotation: Quotation
    words: dict[Field, list[str]]
    texts: tuple[str, str, str]
    """The text of each Passage."""
    addresses: tuple[str, str, str]
    """Its own, its page's and that of the folder around the page."""
    links: dict[str, float]
    """The addresses that it points to, and how much each counts."""
    is_chinese: bool
    opened_at: float = 0
    people: int = 0
    asks: bool = False
    """Its opening post asks or reports something, unlike an announcement."""
    original: str = ""
    """The address of the thread that it repeats."""


def recipe_of(encoder: Encoder) -> str:
    """Return a name that differs whenever an entry's features would."""
    return f"{RECIPE_VERSION}-{encoder.name}"


class Preparer:
    def __init__(self, reader: Reader, encoder: Encoder) -> None:
        self._reader = reader
        self._encoder = encoder
        self.recipe = recipe_of(encoder)

    def prepare(self, document: Document) -> PreparedEntry:
        """Redact a thread or a section, find its answer and encode it. This takes tens of milliseconds."""
        safe = documents.redacted(document)
        features = self.features(safe)
        return PreparedEntry(
            kind=documents.kind_of(safe),
            key=features.quotation.id,
            digest=documents.digest_of(document),
            at=features.opened_at or None,
            recipe=self.recipe,
            quotation=QUOTATION_JSON.dump_json(features.quotation).decode(),
            features=safetensors.numpy.save({**feature_arrays(features), "vectors": self.vectors(features)}),
            document=documents.to_json(safe),
        )

    def features(self, document: Document) -> Features:
        """Return what a redacted document is found by."""
        return self._of_thread(document) if isinstance(document, Thread) else _of_section(document)

    def vectors(self, features: Features) -> Codes:
        """Return the vectors of an entry's passages."""
        texts = list(dict.fromkeys(features.texts))
        return quantize(self._encoder.encode(texts))[[texts.index(text) for text in features.texts]]

    def _of_thread(self, thread: Thread) -> Features:
        report = self._reader.read(f"{thread.title}\n\n{thread.question.text}")
        replies = [post for post in thread.replies if not post.is_bot]
        errors = error_lines(report)
        summary = gist(report)
        answer = find_answer(thread)
        quotation = _thread_quotation(thread, answer, versions_of(report))
        words = {
            Field.TITLE: words_of(thread.title),
            Field.BODY: words_of(report.text[:QUESTION_CHARACTERS]),
            Field.REPLIES: words_of(" ".join(post.text[:_REPLY_CHARACTERS] for post in replies[:_REPLIES_READ])),
            **_error_words(errors),
        }
        address = page_address(thread.url)
        return Features(
            quotation,
            words,
            (thread.title or summary, summary, _answer_text(thread, answer) or summary),
            (address, address, ""),
            _links(thread),
            report.language == "zh",
            thread.question.at.timestamp(),
            len({post.author for post in thread.posts if not post.is_bot}),
            bool(errors or _ASKING.search(report.text[:QUESTION_CHARACTERS])),
            page_address(quotation.pointer) if quotation.basis is AnswerBasis.DUPLICATE else "",
        )


def _thread_quotation(thread: Thread, answer: ThreadAnswer | None, versions: dict[str, str]) -> Quotation:
    post = answer.post if answer else None
    return Quotation(
        id=documents.key_of(thread),
        kind=EntryKind.THREAD,
        url=(post and post.url) or thread.url,
        title=quote_title(thread),
        quote=quote_post(post, thread) if post else "",
        author=post.author if post else "",
        at=(post or thread.question).at.date(),
        basis=answer.basis if answer else None,
        pointer=answer.pointer if answer else "",
        versions=versions,
        is_closed=thread.state in (ThreadState.CLOSED, ThreadState.NOT_PLANNED),
    )


def _answer_text(thread: Thread, answer: ThreadAnswer | None) -> str:
    """The title, then the answer if someone vouched for it, or else the first helpers' replies."""
    is_vouched_for = answer and answer.basis not in (
        AnswerBasis.MAINTAINER,
        AnswerBasis.ANNOUNCEMENT,
        AnswerBasis.REPLY,
    )
    posts = [answer.post] if answer and answer.post and is_vouched_for else helpers_replies(thread)[:2]
    return f"{thread.title}\n{' '.join(post.text for post in posts)}"[:_ANSWER_CHARACTERS] if posts else ""


def helpers_replies(thread: Thread) -> list[ThreadPost]:
    """Return the replies of people other than the asker."""
    return [post for post in thread.replies if post.author != thread.question.author and not post.is_bot]


def _links(thread: Thread) -> dict[str, float]:
    """A helper's early link is an answer to the question. Later ones often follow a change of subject."""
    early = helpers_replies(thread)[:_FIRST_REPLIES]
    links = dict.fromkeys(_addresses([thread.duplicate_of] if thread.duplicate_of else []), 1.0)
    for post in (*early, *thread.posts):
        for address in () if post.is_bot else _addresses(post.links[:_MOST_LINKS]):
            links.setdefault(address, 1.0 if post in early else _LATE_LINK)
    links.pop(page_address(thread.url), None)
    return dict(list(links.items())[: 2 * _MOST_LINKS])


def _addresses(urls: Iterable[str]) -> list[str]:
    return [address for url in urls for address in (page_address(url), *([section_address(url)] * ("#" in url)))]


def _of_section(section: DocSection) -> Features:
    path = " › ".join(dict.fromkeys(filter(None, [section.page_title, *section.headings])))
    text = section.text[:_SECTION_CHARACTERS]
    words = {
        Field.TITLE: words_of(section.title),
        Field.BODY: words_of(f"{path}\n{text}"),
        Field.REPLIES: [],
        **_error_words(quoted_errors(f"{section.title}\n{text}")),
    }
    opening, rest = f"{path}\n{text}"[:GIST_CHARACTERS], text[GIST_CHARACTERS : 2 * GIST_CHARACTERS]
    whole = text if len(text) > 2 * MAX_QUOTE_CHARS else ""
    page = page_address(section.url)
    title = " › ".join(dict.fromkeys(filter(None, [section.page_title, section.title])))
    return Features(
        Quotation(documents.key_of(section), EntryKind.DOCS, section.url, title, quote_text(text), text=whole),
        words,
        (section.title, opening, f"{section.title}\n{rest}" if len(rest) > _LEAST_REST else opening),
        (section_address(section.url), page, page.rpartition("/")[0]),
        {},
        len(CHINESE.findall(f"{path} {text[:1000]}")) >= 6,
    )


def _error_words(errors: list[str]) -> dict[Field, list[str]]:
    return {
        Field.ERROR_WORDS: words_of("\n".join(errors)),
        Field.ERROR_KEYS: list(filter(None, map(error_key, errors))),
    }


def feature_arrays(features: Features) -> Arrays:
    """Return an entry's features, other than its vectors, in the form that segments are built from."""
    arrays: dict[str, NDArray[Any]] = {}
    for field, words in features.words.items():
        arrays[f"{field}.terms"], arrays[f"{field}.counts"] = bag_of(words)
    quotation = features.quotation
    is_confirmed = quotation.basis not in (None, AnswerBasis.REPLY, AnswerBasis.DUPLICATE)
    flags = [quotation.basis is not None, is_confirmed, features.is_chinese, features.asks]
    names = [int(quotation.id[-16:], 16), *map(hashed, (*features.addresses, features.original))]
    return arrays | {
        "names": np.array(names, dtype=np.uint64),
        "facts": np.array([features.opened_at, features.people, *flags], dtype=np.float32),
        "links": np.array(list(map(hashed, features.links)), dtype=np.uint64),
        "link_weights": np.array(list(features.links.values()), dtype=np.float32),
    }
