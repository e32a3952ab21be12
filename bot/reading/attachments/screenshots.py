"""Reads the text in a screenshot with rapidocr, which is loaded on first use."""

import io
import logging
import threading
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.reading.attachments.errors import UnreadableAttachment

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_MEGAPIXELS = 40
MAX_PIXELS = MAX_MEGAPIXELS * 1_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")
_WIDEST = 2400
_TILE_HEIGHT = 1600
_TILE_OVERLAP = 100
_MOST_TILES = 8
_MARGIN = 24

_log = logging.getLogger(__name__)
_one_at_a_time = threading.Lock()


class Fragment(NamedTuple):
    text: str
    left: float
    middle: float
    height: float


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
            image = _prepare(image)
        except (OSError, ValueError, SyntaxError):
            raise UnreadableAttachment("broken_image", name) from None
        try:
            engine = _engine()
        except ImportError as error:
            _log.error("Screenshots cannot be read: %s. Install libGL (libgl1) or opencv-python-headless.", error)
            raise UnreadableAttachment("no_ocr", name) from error
        text = in_reading_order(_fragments(engine, image))
    if not text:
        raise UnreadableAttachment("no_text", name)
    return text.replace("+cul", "+cu1")  # the one misreading that changes a version


def in_reading_order(fragments: Iterable[Fragment]) -> str:
    """Join recognised fragments into lines, top to bottom and left to right."""
    lines: list[list[Fragment]] = []
    for fragment in sorted(fragments, key=lambda fragment: fragment.middle):
        if lines and fragment.middle - lines[-1][0].middle < min(fragment.height, lines[-1][0].height) / 2:
            lines[-1].append(fragment)
        else:
            lines.append([fragment])
    return "\n".join(
        " ".join(fragment.text for fragment in sorted(line, key=lambda fragment: fragment.left)) for line in lines
    )


def _open(name: str, data: bytes) -> "Image":
    """Reads only the header, so a refusal is quick."""
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise UnreadableAttachment("too_many_pixels", name, limit=MAX_MEGAPIXELS) from None
    except (OSError, ValueError, SyntaxError):
        raise UnreadableAttachment("broken_image", name) from None
    if image.width * image.height > MAX_PIXELS:
        raise UnreadableAttachment("too_many_pixels", name, limit=MAX_MEGAPIXELS)
    return image


def _prepare(image: "Image") -> "Image":
    """Upright, opaque, dark on light, and with a margin, since text that touches the edge is missed."""
    from PIL import Image, ImageOps, ImageStat

    image = ImageOps.exif_transpose(image)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image.convert("RGB")
    image.thumbnail((_WIDEST, _TILE_HEIGHT * _MOST_TILES))
    if ImageStat.Stat(image.convert("L")).median[0] < 128:
        image = ImageOps.invert(image)
    background = tuple(ImageStat.Stat(image).median)
    return ImageOps.expand(image, _MARGIN, background)


def _fragments(engine: Any, image: "Image") -> Iterable[Fragment]:
    """A scrolling screenshot is read in overlapping tiles, so that its letters are not shrunk."""
    for top in range(0, image.height, _TILE_HEIGHT):
        start = max(0, top - _TILE_OVERLAP)
        tile = image.crop((0, start, image.width, min(image.height, top + _TILE_HEIGHT + _TILE_OVERLAP)))
        result = engine(tile)
        if not getattr(result, "txts", None):
            continue
        for corners, text in zip(result.boxes, result.txts, strict=True):
            heights = corners[:, 1] + start
            if text.strip() and top <= heights.mean() < top + _TILE_HEIGHT:
                yield Fragment(text.strip(), corners[:, 0].min(), heights.mean(), heights.max() - heights.min())


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "error",
            "Global.use_cls": False,  # screenshots are upright, and the classifier sometimes flips a line
            "Global.max_side_len": _WIDEST + 2 * _MARGIN,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # leaves a core for everybody else
            "Det.limit_type": "max",
            "Det.limit_side_len": _WIDEST + 2 * _MARGIN,
        }
    )
