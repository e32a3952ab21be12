"""Fetches a message's file: over HTTP from Telegram, or from the folder of a Bot API server that the operator runs."""

import asyncio
import logging
from pathlib import Path

from adapters import downloads
from adapters.telegram.client import Client, translated
from bot.conversation.platform import Gone, Refused, TooLarge

log = logging.getLogger(__name__)
SERVES_NO_FILES = (
    "A file could not be fetched from telegram_api_url. If that is a Bot API server of your own, which serves no "
    "files, set telegram_files_dir to its --dir."
)


async def fetch(client: Client, file_id: str, max_bytes: int) -> bytes:
    """The file's bytes. Raises TooLarge past `max_bytes`."""
    with translated():
        found = await client.get_file(file_id)
    if (found.file_size or 0) > max_bytes:
        raise TooLarge
    if not found.file_path:
        raise Gone("Telegram no longer has the file")
    # The library puts the address in front of every path that is not a file on this machine.
    path = found.file_path.removeprefix(f"{client.base_file_url}/")
    if client.files_dir:
        # The server keeps each bot's files under its token. With --local it gives absolute paths.
        return await asyncio.to_thread(_read, client.files_dir, client.files_dir / client.token / path, max_bytes)
    try:
        return await downloads.fetch_file(f"{client.base_file_url}/{path}", max_bytes)
    except Gone:
        if not client.uses_telegrams_server:
            log.warning(SERVES_NO_FILES)
        raise


def _read(folder: Path, path: Path, max_bytes: int) -> bytes:
    """No error names the path, which holds the token."""
    path = path.resolve()
    if not path.is_relative_to(folder.resolve()):
        log.warning("The Bot API server named a file outside telegram_files_dir, which must be the path of its --dir.")
        raise Refused("the file is not where the bot may read")
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        log.warning("A file in telegram_files_dir cannot be read: %s.", error.strerror)
        raise Gone("the file cannot be read") from None
    if len(data) > max_bytes:
        raise TooLarge
    return data
