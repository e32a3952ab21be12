"""Fetches and reads a message's files and links, outside any transaction."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urljoin
from weakref import WeakValueDictionary

from bot.conversation.case import Unread
from bot.conversation.events import Person, RemoteFile
from bot.conversation.masking import Extras, Masker
from bot.conversation.platform import Platform, Redirect, Refused, TooLarge, TryLater
from bot.delivery import pastes
from bot.delivery.limits import DOWNLOAD_SECONDS, MAX_ATTACHMENTS, MAX_REDIRECTS
from bot.locales import say_in_all
from bot.markup import code
from bot.reading.attachments import MAX_BYTES, MAX_MEGABYTES, Attachment, UnreadableAttachment, read_attachment
from bot.reading.attachments.screenshots import is_image
from bot.reading.condense import condense
from bot.reading.repair import clean

log = logging.getLogger(__name__)
_PICTURE_NAMES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")


class Downloads:
    def __init__(self, paste_hosts: Sequence[str]) -> None:
        self._hosts = paste_hosts
        # Pictures queue apart from logs, so that slow ones delay no log. The slots also bound the bytes in memory.
        self._picture_slots, self._text_slots = asyncio.Semaphore(4), asyncio.Semaphore(8)
        self._ocr, self._decoder = asyncio.Semaphore(1), asyncio.Semaphore(1)
        self._turns: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def read(
        self, platform: Platform, sender: Person, files: Sequence[RemoteFile], extras: Extras, may_retry: bool
    ) -> Extras:
        """Raises TryLater only if `may_retry`. Any other failure becomes a line in the reply."""
        # One person holds one slot at most, in however many threads they post.
        async with self._turns.setdefault((platform.name, sender.id), asyncio.Lock()):
            return await self._read(platform, files, extras, may_retry)

    async def _read(self, platform: Platform, files: Sequence[RemoteFile], extras: Extras, may_retry: bool) -> Extras:
        sources: list[RemoteFile | str] = [*files, *extras.links]
        secrets = extras.secrets
        attachments: list[Attachment] = []
        unread: list[Unread] = []
        if len(sources) > MAX_ATTACHMENTS:
            unread.append(say_in_all("conversation.unread_too_many", limit=MAX_ATTACHMENTS))
        for source in sources[:MAX_ATTACHMENTS]:
            name = source if isinstance(source, str) else source.name
            try:
                async with self._picture_slots if name.lower().endswith(_PICTURE_NAMES) else self._text_slots:
                    data = await self._fetch(platform, source)
                    async with self._ocr if is_image(data) else self._decoder:
                        attachment, found = await asyncio.to_thread(read_masked, name, data)
                attachments.append(attachment)
                secrets += found
            except UnreadableAttachment as error:
                unread.append({"en": error.say("en"), "zh": error.say("zh")})
            except TooLarge:
                unread.append(say_in_all("conversation.unread_too_large", name=code(name, 60), limit=MAX_MEGABYTES))
            except Exception as error:
                if may_retry and isinstance(error, TryLater):
                    raise
                # Only the type is logged: Telegram's file addresses hold the bot's token.
                log.info("A download failed: %s", type(error).__name__)
                unread.append(say_in_all("conversation.unread_failed", name=code(name, 60)))
        return replace(
            extras,
            secrets=tuple(dict.fromkeys(secrets)),
            attached="\n".join(one.text for one in attachments),
            has_screenshot=any(one.is_screenshot for one in attachments),
            unread=tuple(unread),
        )

    async def _fetch(self, platform: Platform, source: RemoteFile | str) -> bytes:
        if isinstance(source, RemoteFile) and (source.size or 0) > MAX_BYTES:
            raise TooLarge
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            if isinstance(source, RemoteFile):
                return await platform.fetch_file(source, MAX_BYTES)
            for _ in range(MAX_REDIRECTS + 1):
                if not pastes.is_allowed(source, self._hosts):
                    break
                result = await platform.fetch_link(source, MAX_BYTES)
                if not isinstance(result, Redirect):
                    return result
                source = urljoin(source, result.location)
        raise Refused("the link leads off the list of paste hosts")


def read_masked(name: str, data: bytes) -> tuple[Attachment, tuple[str, ...]]:
    """The file's text, cut down, and the kinds of secret that it held."""
    attachment, masker = read_attachment(name, data), Masker()
    # Masked whole, so that a token in a stretch that is left out is still warned of.
    return replace(attachment, text=condense(masker.text(clean(attachment.text)))), masker.secrets
