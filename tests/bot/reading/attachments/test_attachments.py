import codecs
import gzip
import io
import itertools
import json
import random
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageDraw, ImageFont

from bot.reading.attachments import MAX_BYTES, UnreadableAttachment, ocr, read_attachment
from bot.reading.attachments.ocr import Fragment, in_reading_order
from tests.conftest import MODEL_CACHE
from tools import screenshot_memory

CHINESE = "Traceback:\nImportError: DLL load failed: 找不到指定的模块。\n"
FRENCH = "Traceback:\nImportError: Le module spécifié est introuvable, “créé”\n"
LINES = ["Traceback (most recent call last):", "import paddle", "RuntimeError: No allocator statistics"]


def picture(lines, paper="white", ink="black", kind="PNG", gap=36):
    image = Image.new("RGB", (620, 20 + gap * max(1, len(lines))), paper)
    for number, line in enumerate(lines):
        ImageDraw.Draw(image).text((4, 8 + gap * number), line, ink, ImageFont.load_default(22))
    return saved(image, kind)


def saved(image, kind="PNG"):
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


def refusal(data, name="a.txt"):
    with pytest.raises(UnreadableAttachment) as caught:
        read_attachment(name, data)
    return caught.value


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((CHINESE, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030")),
        (FRENCH, "cp1252"),
        ("ImportError: DLL load failed: 找不到指定的模組。\n", "big5"),
        ("ImportError: DLL load failed: 指定されたモジュールが見つかりません。\n", "shift_jis"),
        ("ImportError: DLL load failed: 지정된 모듈을 찾을 수 없습니다.\n", "cp949"),
        ("ImportError: DLL load failed: Не найден указанный модуль.\n", "cp1251"),
        ("ImportError: 报错了\n", "gbk"),
        ("\x1b[31mKeyError\x1b[0m: 3\n\x1b[2K\x1b[1A" * 30, "utf-8"),
    ],
)
def test_reads_a_log_whatever_its_encoding_and_name(text, encoding):
    attachment = read_attachment("log.png", text.replace("\n", "\r\n").encode(encoding))
    assert (attachment.text, attachment.is_screenshot) == (text, False)


@pytest.mark.parametrize("data", [CHINESE.encode() + CHINESE.encode("gbk"), CHINESE.encode()[:-2]])
def test_a_log_in_two_encodings_or_cut_inside_a_character_keeps_its_ascii(data):
    assert read_attachment("a", data).text.startswith("Traceback:\nImportError: DLL load failed: ")


def test_the_zeros_that_pad_a_log_after_a_crash_are_left_out():
    assert read_attachment("a", CHINESE.encode() + bytes(500)).text == CHINESE


def test_a_notebook_gives_its_output_and_the_code_that_failed():
    error = {"output_type": "error", "ename": "KeyError", "evalue": "3", "traceback": ["\x1b[31mKeyError\x1b[0m: 3"]}
    cells = [
        {"cell_type": "markdown", "source": "About out of memory errors"},
        {"cell_type": "code", "source": "setup()", "outputs": [{"output_type": "stream", "text": ["a\n", "b\n"]}]},
        {"cell_type": "code", "source": ["x = {}\n", "x[3]"], "outputs": [error]},
    ]
    notebook = {"cells": cells, "metadata": {"language_info": {"name": "python", "version": "3.9.7"}}}
    text = read_attachment("a.txt", codecs.BOM_UTF8 + json.dumps(notebook).encode()).text
    assert text == "Python version: 3.9.7\na\nb\nx = {}\nx[3]\nKeyError: 3"


def test_a_cut_off_notebook_is_read_as_text():
    assert "KeyError" in read_attachment("a.ipynb", b'{"cells": [{"ename": "KeyError').text


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"a" * (MAX_BYTES + 1), "too_large"),
        (lambda: gzip.compress(b"log"), "packed"),
        (lambda: random.Random(1).randbytes(4000), "binary"),
        (lambda: b"\x7fELF\x02\x01\x01" + bytes(range(256)) * 9, "binary"),
        (lambda: b" \n", "empty"),
        (lambda: picture(LINES)[:200], "broken_image"),
        (lambda: saved(Image.new("1", (7000, 7000))), "too_many_pixels"),
        (lambda: saved(Image.new("1", (4000, 3000)), "GIF"), "too_many_pixels"),
        (lambda: saved(Image.new("1", (1, 500_000))), "too_many_pixels"),
        (lambda: saved(Image.new("1", (6000, 6000)))[:-2000], "broken_image"),
        (lambda: picture([]), "no_text"),
    ],
)
def test_refuses_with_a_reason_in_both_languages(make, reason):
    error = refusal(make(), name="`@everyone`")
    assert error.key == f"environment.attachment_{reason}"
    assert str(error) == error.say("en") != error.say("zh")
    assert "@everyone" not in error.say("zh")


def test_reads_light_and_dark_screenshots_from_several_threads():
    pictures = [picture(LINES), picture(LINES, "#1e1e1e", "#f14c4c", "JPEG"), picture(LINES, gap=790, kind="WEBP")]
    with ThreadPoolExecutor(3) as pool:
        for attachment in pool.map(lambda data: read_attachment("message.txt", data), pictures):
            assert attachment.is_screenshot
            assert attachment.text.replace(" ", "") == "\n".join(LINES).replace(" ", "")


def test_a_photo_on_its_side_is_turned_upright():
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    Image.open(io.BytesIO(picture(LINES))).rotate(90, expand=True).save(file := io.BytesIO(), "JPEG", exif=exif)
    assert "allocator" in read_attachment("a", file.getvalue()).text


@pytest.mark.parametrize("error", [1, -1])
def test_no_line_is_lost_or_doubled_between_tiles(monkeypatch, error):
    middles, errors = range(30, 11_970, 19), itertools.cycle([error, -error])
    image = Image.new("L", (1900, 12_000))
    for middle in middles:
        image.putpixel((0, middle), 255)

    def find_lines(engine, tile):
        off = next(errors)
        return [np.array([[0, row + off - 7], [9, row + off + 7]]) for row in np.flatnonzero(np.asarray(tile)[:, 0, 0])]

    monkeypatch.setattr(ocr, "_find_lines", find_lines)
    monkeypatch.setattr(ocr, "_read_line", lambda *_: "text")
    assert [found.middle for found in ocr.fragments(None, image)] == pytest.approx([*middles], abs=1)


def test_a_long_line_is_read_whole():
    line = (
        "RuntimeError: CUDA out of memory. Tried to allocate 20.00 MiB (10.76 GiB total capacity; 9.87 GiB "
        "already allocated; 13.44 MiB free; 9.92 GiB reserved in total by PyTorch) If reserved memory is large try "
        "setting max_split_size_mb to avoid fragmentation."
    )
    image = Image.new("RGB", (2300, 40), "white")
    ImageDraw.Draw(image).text((4, 8), line, "black", ImageFont.load_default(17))
    assert re.findall(r"\w", read_attachment("a", saved(image)).text) == re.findall(r"\w", line)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.usefixtures("diagnoser")  # it exports the model
def test_the_bot_stays_under_its_memory_limit_while_it_reads_screenshots(monkeypatch):
    monkeypatch.setenv("TRACEMEDIC_CACHE_DIR", str(MODEL_CACHE))
    measured = screenshot_memory.measure(shapes := ["1080p", "40 MP", "tall JPEG"])
    assert all("RuntimeError" in measured[shape][2] for shape in shapes)
    assert max(peak for peak, _, _ in measured.values()) < screenshot_memory.LIMIT_MEGABYTES


def test_says_so_when_recognition_cannot_be_imported(monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    monkeypatch.setattr(ocr, "open_engine", ocr.open_engine.__wrapped__)
    assert "libGL" in str(refusal(picture(LINES)))


def test_fragments_at_one_height_become_a_line():
    fragments = [Fragment("c", 0, 40, 20), Fragment("b", 90, 9, 20), Fragment("a", 0, 12, 20)]
    assert in_reading_order(fragments) == "a b\nc"


JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["code", "error", "stream", "execute_result", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["cell_type", "outputs", "output_type", "source", "traceback", "data"]), inner
        )
    ),
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.binary(max_size=60) | JSON.map(lambda cells: json.dumps({"cells": cells, "metadata": cells}).encode()))
def test_any_bytes_are_read_or_refused(data):
    try:
        assert read_attachment("a", data).text.encode().strip()
    except UnreadableAttachment as error:
        assert error.say("zh")
