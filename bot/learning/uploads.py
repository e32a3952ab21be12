"""Uploaded files, which wait in the data folder until they are learned and are then deleted."""

import secrets
import shutil
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from bot.clock import HOUR
from bot.errors import UserError
from bot.settings import Settings
from knowledge.archives import BadArchive, unpack
from knowledge.docs.folder import SUFFIXES as PAGE_SUFFIXES
from knowledge.threads.files import SUFFIXES as EXPORT_SUFFIXES
from knowledge.threads.records import MAX_DOCUMENT_BYTES

MAX_UPLOAD_BYTES = MAX_DOCUMENT_BYTES
# With the files by which a site's generator is told.
_UNPACKED = {"docs": (*PAGE_SUFFIXES, ".py", ".yml", ".yaml", ".js", ".mjs", ".ts"), "threads": EXPORT_SUFFIXES}


class Upload:
    """One form's files."""

    def __init__(self, settings: Settings, name: str = "") -> None:
        self.name = name or secrets.token_hex(12)
        self.folder = _uploads_folder(settings) / self.name
        self.received = self.folder / "received"

    def open(self, kind: str, inner_folder: str = "") -> Path:
        """Return the folder to learn, after unpacking a ZIP file. `inner_folder` names one inside the archive."""
        archive = next((path for path in self.received.iterdir() if path.suffix.lower() == ".zip"), None)
        if archive is None:
            return self.received
        root = self.folder / "unpacked"
        root.mkdir(exist_ok=True)
        try:
            unpack(archive, root, _UNPACKED[kind])
        except BadArchive as error:
            raise UserError(f"Cannot unpack {archive.name}: {error}.") from None
        # Most archives wrap everything in one folder, which `inner_folder` may or may not start with.
        children = list(root.iterdir())
        top = children[0] if len(children) == 1 and children[0].is_dir() else root
        for chosen in (top / inner_folder, root / inner_folder):
            if chosen.resolve().is_relative_to(root.resolve()) and chosen.is_dir():
                return chosen
        raise UserError(f"{archive.name} has no folder {inner_folder!r} with files to learn.")

    def without_path(self, text: str) -> str:
        """Return a message in which the files have only their own names."""
        for folder in (self.received, self.folder / "unpacked"):
            text = text.replace(str(folder / "_")[:-1], "").replace(str(folder), "the upload")
        return text

    def delete(self) -> None:
        """Delete the files."""
        shutil.rmtree(self.folder, ignore_errors=True)


def delete_abandoned(settings: Settings, needed: Collection[str]) -> None:
    """Delete the uploads that no job waits for, except those that may still be arriving."""
    for folder in _uploads_folder(settings).glob("*"):
        with suppress(FileNotFoundError):
            if folder.name not in needed and folder.stat().st_mtime < time.time() - HOUR:
                Upload(settings, folder.name).delete()


def _uploads_folder(settings: Settings) -> Path:
    return settings.data_dir.absolute() / "uploads"
