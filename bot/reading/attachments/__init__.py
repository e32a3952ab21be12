"""Turns a log, a notebook or a screenshot into text. The content decides which it is, not the file's name."""

from dataclasses import dataclass

from bot.reading.attachments.errors import UnreadableAttachment
from bot.reading.attachments.notebooks import notebook_text
from bot.reading.attachments.screenshots import MAX_PIXELS, is_image, screenshot_text
from knowledge.files import decode

__all__ = ["MAX_BYTES", "MAX_PIXELS", "Attachment", "UnreadableAttachment", "read_attachment"]

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf", b"\xfd7zXZ", b"%PDF-", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Attachment:
    text: str
    is_screenshot: bool = False


def read_attachment(name: str, data: bytes) -> Attachment:
    """Return a file's text. Raises UnreadableAttachment. A screenshot takes seconds: call it in a thread."""
    if len(data) > MAX_BYTES:
        raise UnreadableAttachment("too_large", name, limit=MAX_MEGABYTES)
    if is_image(data):
        return Attachment(screenshot_text(name, data), is_screenshot=True)
    if data.startswith(_ARCHIVES):
        raise UnreadableAttachment("packed", name)
    try:
        text = decode(data)
    except UnicodeError:
        raise UnreadableAttachment("binary", name) from None
    cells = notebook_text(text)
    if cells is not None:
        text = cells
    if not text.strip():
        raise UnreadableAttachment("empty", name)
    return Attachment(text)
