"""Checks a screenshot, and scales it down before its text is recognised."""

import io
import logging
import threading
from contextlib import closing
from typing import TYPE_CHECKING

import numpy as np

from bot.reading.attachments import ocr
from bot.reading.attachments.errors import UnreadableAttachment

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_MEGAPIXELS = 40
MAX_PIXELS = MAX_MEGAPIXELS * 1_000_000
MAX_BUFFERED_MEGAPIXELS = 9
"""For formats whose decoders hold several copies of the image."""
_SHORTEST_SIDE = 100
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")
_WIDEST = 2400
_TALLEST = 12_800
_MOST_KEPT_PIXELS = 12_000_000
_HUGE_PIXELS = {"PNG": 9_000_000, "WEBP": 2_100_000}
_BAND_PIXELS = 500_000
_MARGIN = 24

_log = logging.getLogger(__name__)
_one_at_a_time = threading.Lock()


def is_image(data: bytes) -> bool:
    """Tell from its first bytes whether a file is an image."""
    is_webp = data[:4] == b"RIFF" and data[8:12] == b"WEBP"
    is_bitmap = data[:2] == b"BM" and data[6:10] == bytes(4)
    return is_webp or is_bitmap or data.startswith(_SIGNATURES)


def screenshot_text(name: str, data: bytes) -> str:
    """Recognise the text in an image. Raises UnreadableAttachment."""
    image = _open(name, data)
    # The engine keeps state between its stages, and one decoded image at a time bounds the memory.
    with _one_at_a_time:
        try:
            engine = ocr.open_engine()
        except ImportError as error:
            _log.error("Screenshots cannot be read: %s. Install libGL (libgl1) or opencv-python-headless.", error)
            raise UnreadableAttachment("no_ocr", name) from error
        ocr.release_memory()
        try:
            image = _prepare(_decoded(image, data))
        except (OSError, ValueError, SyntaxError):
            raise UnreadableAttachment("broken_image", name) from None
        text = ocr.in_reading_order(ocr.fragments(engine, image))
    if not text:
        raise UnreadableAttachment("no_text", name)
    return text.replace("+cul", "+cu1")  # the one misreading that changes a version


def _open(name: str, data: bytes) -> "Image":
    """Reads only the header, so a refusal is quick."""
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise UnreadableAttachment("too_many_pixels", name, limit=MAX_MEGAPIXELS) from None
    except (OSError, ValueError, SyntaxError):
        raise UnreadableAttachment("broken_image", name) from None
    is_lean = image.format in ("PNG", "JPEG", "MPO") and not image.info.get("progressive") and image.mode != "CMYK"
    limit = MAX_MEGAPIXELS if is_lean and not getattr(image, "is_animated", False) else MAX_BUFFERED_MEGAPIXELS
    # Each row costs memory however narrow it is, and so does each column of a band.
    if max(image.width, _SHORTEST_SIDE) * max(image.height, _SHORTEST_SIDE) > limit * 1_000_000:
        raise UnreadableAttachment("too_many_pixels", name, limit=limit)
    return image


def _decoded(image: "Image", data: bytes) -> "Image":
    """Pillow takes 4 bytes a pixel, and 16 for WebP, so a huge image is decoded straight to grey, and opaque."""
    if image.width * image.height <= _HUGE_PIXELS.get(image.format or "", MAX_PIXELS):
        return image
    import cv2
    from PIL import Image

    try:
        pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_GRAYSCALE)
    except cv2.error:
        pixels = None
    if pixels is None:
        raise ValueError("not a whole image")
    return Image.fromarray(pixels)


def _prepare(image: "Image") -> "Image":
    """Upright, grey, dark on light, and with a margin, since text that touches the edge is missed."""
    from PIL import ExifTags, ImageOps, ImageStat

    exif = image.getexif()
    is_on_its_side = exif.get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
    with closing(image):
        small = _grey(image, (_TALLEST, _WIDEST) if is_on_its_side else (_WIDEST, _TALLEST))
    small.getexif()[ExifTags.Base.Orientation] = exif.get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(small, in_place=True)
    if ImageStat.Stat(small).median[0] < 128:
        small = ImageOps.invert(small)
    return ImageOps.expand(small, _MARGIN, ImageStat.Stat(small).median[0])


def _grey(image: "Image", largest: tuple[int, int]) -> "Image":
    """Converted and scaled in bands, so that the full image is never copied."""
    from PIL import Image

    by_area = (_MOST_KEPT_PIXELS / (image.width * image.height)) ** 0.5
    scale = min(1, by_area, largest[0] / image.width, largest[1] / image.height)
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    image.draft("L", size)
    narrow, step = Image.new("L", (size[0], image.height)), max(1, _BAND_PIXELS // image.width)
    for top in range(0, image.height, step):
        band = image.crop((0, top, image.width, min(image.height, top + step)))
        if band.has_transparency_data:
            band = Image.alpha_composite(Image.new("RGBA", band.size, "white"), band.convert("RGBA"))
        narrow.paste(band.convert("L").resize((size[0], band.height)), (0, top))
    return narrow.resize(size)
