"""Unpacks an uploaded ZIP file, within limits."""

import zipfile
import zlib
from collections.abc import Collection
from pathlib import Path, PurePosixPath

MAX_FILES = 20_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_DEPTH = 50
"""Python makes, walks and deletes folders by recursion."""
# The other methods inflate a block whole, whatever size the archive declares.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class BadArchive(Exception):
    """Its message says what is wrong with the archive."""


def unpack(archive: Path, folder: Path, suffixes: Collection[str]) -> None:
    """Write the files that have one of the suffixes into `folder`. No link is made, and no path leads out of it."""
    try:
        with _open(archive) as opened:
            wanted = [item for item in opened.infolist() if _is_wanted(item, suffixes)]
            if len(wanted) > MAX_FILES or sum(item.file_size for item in wanted) > MAX_UNPACKED_BYTES:
                raise BadArchive(f"it holds over {MAX_FILES:,} files or {MAX_UNPACKED_BYTES // 10**6:,} MB to learn")
            if any(item.filename.count("/") > MAX_DEPTH for item in wanted):
                raise BadArchive(f"its folders are nested over {MAX_DEPTH} deep")
            if any(item.compress_type not in _METHODS or item.flag_bits & 1 for item in wanted):
                raise BadArchive("it has a password, or a compression other than Deflate")
            opened.extractall(folder, wanted)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise BadArchive("it is damaged, or is no ZIP file") from None
    except OSError as error:
        raise BadArchive(error.strerror or "it is damaged") from None


def _open(archive: Path) -> zipfile.ZipFile:
    """macOS writes names in UTF-8 and Chinese Windows in GBK, and neither says so."""
    try:
        return zipfile.ZipFile(archive, metadata_encoding="utf-8")
    except UnicodeError:
        return zipfile.ZipFile(archive, metadata_encoding="gb18030")


def _is_wanted(item: zipfile.ZipInfo, suffixes: Collection[str]) -> bool:
    # Windows PowerShell separates folders with backslashes.
    item.filename = item.filename.replace("\\", "/")
    path = PurePosixPath(item.filename)
    return path.suffix.lower() in suffixes and not item.is_dir() and "__MACOSX" not in path.parts
