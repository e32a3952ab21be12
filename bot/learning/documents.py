"""A thread or a section of a manual as it is stored: named, redacted and of bounded size."""

import hashlib
from dataclasses import replace

from pydantic import TypeAdapter

from bot.diagnosis.quotation import EntryKind
from bot.learning.addresses import hashed
from bot.reading.condense import condense
from bot.reading.redaction import redact
from knowledge.docs.section import DocSection
from knowledge.threads.thread import Thread, ThreadPost

Document = Thread | DocSection
_JSON: TypeAdapter[Document] = TypeAdapter(Document)
_POST_CHARACTERS = 20_000
_TITLE_CHARACTERS = 300


def kind_of(document: Document) -> EntryKind:
    """Return which kind of entry a document becomes."""
    return EntryKind.THREAD if isinstance(document, Thread) else EntryKind.DOCS


def entry_id(kind: EntryKind, number: int) -> str:
    """Return the id of the entry that an index knows by this number."""
    return f"{kind}_{number:016x}"


def thread_key(url: str) -> str:
    """Return the id of the thread at this address."""
    return entry_id(EntryKind.THREAD, hashed(url))


def key_of(document: Document) -> str:
    """Return the entry's id, which stays the same when its text changes."""
    if isinstance(document, Thread):
        return thread_key(document.url)
    return entry_id(EntryKind.DOCS, hashed("\n".join([document.url, *document.headings])))


def digest_of(document: Document) -> str:
    """Return a hash that changes with anything in the document."""
    return hashlib.blake2b(repr(document).encode(), digest_size=12).hexdigest()


def redacted(document: Document) -> Document:
    """Return the document without secrets and personal details."""
    if isinstance(document, Thread):
        title = _safe(document.title)[:_TITLE_CHARACTERS]
        return replace(document, title=title, posts=tuple(map(_redacted_post, document.posts)))
    return replace(
        document,
        page_title=_safe(document.page_title),
        headings=tuple(map(_safe, document.headings)),
        text=_safe(document.text),
        links=tuple(map(_safe, document.links)),
    )


def _redacted_post(post: ThreadPost) -> ThreadPost:
    text = _safe(condense(post.text) if len(post.text) > _POST_CHARACTERS else post.text)
    if len(text) > _POST_CHARACTERS:
        text = f"{text[: _POST_CHARACTERS // 2]}\n…\n{text[-_POST_CHARACTERS // 2 :]}"
    return replace(post, author=_safe(post.author), text=text, links=tuple(map(_safe, post.links)))


def _safe(text: str) -> str:
    # JSON can carry half a surrogate pair, which no database takes.
    return redact(text.encode(errors="replace").decode().replace("\0", "")).text


def to_json(document: Document) -> str:
    """Return the document as it is stored."""
    return _JSON.dump_json(document, exclude_defaults=True).decode()


def from_json(text: str) -> Document:
    """Return a stored document."""
    return _JSON.validate_json(text)
