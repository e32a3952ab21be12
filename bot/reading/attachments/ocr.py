"""Recognises text with rapidocr, a small part of the image at a time, since its memory grows with what it is given."""

import ctypes
import platform
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import cache, reduce
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from PIL.Image import Image

_DETECTED_WIDTH = 1600
_TILE_PIXELS = 300_000
_TILE_OVERLAP = 40
# The pieces of a long line, in multiples of its height. A character is about half as wide as that.
_PIECE_WIDTH = 36
_PIECE_OVERLAP = 6
_LEAST_SCORE = 0.5
_M_MMAP_THRESHOLD = -3


class Fragment(NamedTuple):
    text: str
    left: float
    middle: float
    height: float


@cache
def open_engine() -> Any:
    """Raises ImportError without libGL. The engine keeps state between its stages, so threads must take turns."""
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "error",
            "Global.use_cls": False,  # screenshots are upright, and the classifier sometimes flips a line
            "Global.use_rec": False,  # `_read_line` does that
            "Global.use_preprocess_img": False,
            "Global.width_height_ratio": -1,  # or a flat tile is padded to a tall one
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # leaves a core for everybody else
            "Det.limit_type": "max",
            "Det.limit_side_len": _DETECTED_WIDTH,  # lines are found in a smaller copy, and read at full size
            "Rec.rec_batch_num": 1,
        }
    )


def release_memory() -> None:
    """Has glibc return what was freed, now and for large blocks from now on. It would keep about 200 MB."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 1024 * 1024)
        libc.malloc_trim(0)


def fragments(engine: Any, image: "Image") -> Iterator[Fragment]:
    """The image is read in overlapping tiles."""
    shrink = max(1, image.width / _DETECTED_WIDTH)
    step = min(_DETECTED_WIDTH, int(_TILE_PIXELS * shrink**2 / image.width)) - 2 * _TILE_OVERLAP
    top = 0
    while top < image.height:
        start = max(0, top - _TILE_OVERLAP)
        tile = image.crop((0, start, image.width, min(image.height, top + step + _TILE_OVERLAP))).convert("RGB")
        boxes = _find_lines(engine, tile)
        middles = [start + corners[:, 1].mean() for corners in boxes]
        seam = _between_lines(middles, top + step)
        for corners, middle in zip(boxes, middles, strict=True):
            if top <= middle < seam and (text := _read_line(engine, tile, corners)):
                yield Fragment(text, corners[:, 0].min(), middle, float(np.ptp(corners[:, 1])))
        top = seam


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


def _find_lines(engine: Any, tile: "Image") -> list[NDArray[np.float32]]:
    """The four corners of each."""
    if np.ptp(np.asarray(tile)) == 0:  # such as the empty part of a terminal
        return []
    release_memory()
    boxes = engine(tile).boxes
    release_memory()
    return [] if boxes is None else list(boxes.astype(np.float32))


def _between_lines(middles: list[float], lowest: int) -> int:
    """Two tiles place a line a little differently, so one whose middle lay on their seam would be lost or doubled."""
    rows = range(lowest, lowest - _TILE_OVERLAP // 2, -1)
    return max(rows, key=lambda row: min((abs(row - middle) for middle in middles), default=0))


def _read_line(engine: Any, tile: "Image", corners: NDArray[np.float32]) -> str:
    (line,) = engine.crop_text_regions(np.asarray(tile), [corners])
    height, width = line.shape[:2]
    release_memory()
    lefts = range(0, max(1, width - _PIECE_OVERLAP * height), (_PIECE_WIDTH - _PIECE_OVERLAP) * height)
    read = engine.recognize_txt([line[:, left : left + _PIECE_WIDTH * height] for left in lefts])
    return reduce(_splice, read.txts).strip() if max(read.scores) >= _LEAST_SCORE else ""


def _splice(left: str, right: str) -> str:
    """Joins two pieces in the middle of what both read, since a character that was cut in two is misread."""
    reach = 4 * _PIECE_OVERLAP
    matcher = SequenceMatcher(None, left, right, autojunk=False)
    shared = matcher.find_longest_match(max(0, len(left) - reach), len(left), 0, min(reach, len(right)))
    if shared.size < 2:
        return f"{left} {right}"
    return left[: shared.a + shared.size // 2] + right[shared.b + shared.size // 2 :]
