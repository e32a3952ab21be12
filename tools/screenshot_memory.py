"""Measures the bot's peak memory while it reads screenshots of the largest shapes allowed. Linux only."""

import io
import multiprocessing
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

LIMIT_MEGABYTES = 600
LINE = "RuntimeError: CUDA out of memory. Tried to allocate 20.00 MiB "
SHAPES: dict[str, tuple[int, int, str, str] | tuple[int, int, str, str, int]] = {
    "1080p": (1920, 1080, "RGB", "PNG"),
    "phone": (1170, 2532, "RGB", "JPEG"),
    "4K": (3840, 2160, "RGBA", "PNG"),
    "1080p WebP": (1920, 1080, "RGBA", "WEBP"),
    "4K WebP": (3840, 2160, "RGBA", "WEBP"),
    "4K TIFF": (3840, 2160, "RGBA", "TIFF"),
    "4K animation": (3840, 2160, "RGBA", "WEBP", 2),
    "40 MP": (8000, 5000, "RGBA", "PNG"),
    "40 MP JPEG": (8000, 5000, "RGB", "JPEG"),
    "tall": (2400, 16_000, "RGB", "PNG"),
    "tall JPEG": (3100, 12_800, "RGB", "JPEG"),
    "fine print": (2400, 100, "RGB", "PNG"),
    "narrow": (100, 12_800, "RGB", "PNG"),
    "flat": (40_000, 100, "RGB", "PNG"),
}


def screenshot(width: int, height: int, mode: str, kind: str, frames: int = 1) -> bytes:
    """A terminal with a line or two as wide as the image, in letters that stay legible."""
    image, size = Image.new(mode, (width, height), "#1e1e1e"), 10 if height <= 100 else max(14, min(width // 130, 60))
    for top in range(10, min(height - size, 4 * size), 2 * size):
        ImageDraw.Draw(image).text((8, top), LINE * (1 + width // size // 25), "white", ImageFont.load_default(size))
    more = [image.rotate(180) for _ in range(frames - 1)]
    file = io.BytesIO()
    image.save(file, kind, compression="tiff_lzw", lossless=True, save_all=bool(more), append_images=more)
    return file.getvalue()


def _peak_megabytes() -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6


def _read_in_a_bot(pictures: dict[str, bytes]) -> dict[str, tuple[float, float, str]]:
    import asyncio

    import adapters.discord.runner
    import adapters.host.server
    import adapters.telegram.runner  # noqa: F401
    from bot.diagnosis.startup import open_diagnoser
    from bot.reading.attachments import UnreadableAttachment, read_attachment
    from bot.service import Service
    from bot.settings import Settings

    results = {}
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data_dir=Path(folder), cache_dir=Settings().cache)
        service = Service(settings, open_diagnoser(settings))
        service.diagnoser.diagnose(LINE)
        for name, data in {"none": b"text", **pictures}.items():
            Path("/proc/self/clear_refs").write_text("5")  # resets the peak
            started = time.process_time()
            try:
                text = asyncio.run(asyncio.to_thread(read_attachment, name, data)).text
            except UnreadableAttachment as error:
                text = str(error)
            service.diagnoser.diagnose(text)
            results[name] = _peak_megabytes(), time.process_time() - started, text
    return results


def measure(names: list[str]) -> dict[str, tuple[float, float, str]]:
    """For each shape, the peak in megabytes, the processor's seconds and the text. One new process reads them all."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_read_in_a_bot, {name: screenshot(*SHAPES[name]) for name in names}).result()


if __name__ == "__main__":
    measured = measure(sys.argv[1:] or list(SHAPES))
    for shape, (peak, seconds, read) in measured.items():
        print(f"{shape:12} {peak:5.0f} MB {seconds:5.1f} s  {read[:70]!r}")
    sys.exit(int(max(peak for peak, _, _ in measured.values()) >= LIMIT_MEGABYTES))
