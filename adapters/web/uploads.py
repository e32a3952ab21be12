"""Reads a form whose files are too large to hold in memory."""

import asyncio
from pathlib import Path, PureWindowsPath

from aiohttp import BodyPartReader, web

from adapters.web import security
from adapters.web.limits import Refusal
from bot.conversation.masking import storable
from bot.conversation.problems import Rejected
from bot.learning.uploads import MAX_UPLOAD_BYTES

UPLOAD_MINUTES = 30
MAX_PARTS = 2000
_FIELD_BYTES = 8 * 1024
_CHUNK_BYTES = 256 * 1024
_NAME_BYTES = 200


class UploadForm:
    """The fields that were read stay in `values`, also when the form is refused."""

    def __init__(self, folder: Path) -> None:
        self.values: dict[str, str] = {}
        self.files: list[str] = []
        self._folder = folder
        self._bytes = 0

    async def read(self, request: web.Request, csrf_token: str) -> None:
        """Write the files into the folder. The token must be the first field, so nothing is written without it."""
        if request.content_type != "multipart/form-data":
            self.values = (await security.read_form(request, csrf_token)).values
            return
        security.check_origin(request)
        try:
            async with asyncio.timeout(UPLOAD_MINUTES * 60):
                await self._read_parts(request, csrf_token)
        except TimeoutError:
            raise Rejected("sources.too_slow", minutes=UPLOAD_MINUTES) from None
        except ConnectionError:
            raise
        except OSError as error:
            raise Rejected("sources.cannot_store", reason=error.strerror) from None
        except security.FORM_ERRORS:
            raise Refusal(400, "bad_form") from None

    async def _read_parts(self, request: web.Request, csrf_token: str) -> None:
        reader, count = await request.multipart(), 0
        while part := await reader.next():
            count += 1
            if not isinstance(part, BodyPartReader):
                raise Refusal(400, "bad_form")
            if count > MAX_PARTS:
                raise Rejected("sources.too_many_files")
            if count > 1 and part.filename:
                await self._save(part, request.content_length or 0)
            else:
                self.values[(part.name or "")[:40]] = await _text_of(part)
            if count == 1:
                security.check_token(self.values.get("csrf", ""), csrf_token)
        if not count:
            raise Refusal(400, "bad_form")

    async def _save(self, part: BodyPartReader, declared_bytes: int) -> None:
        name = storable(PureWindowsPath(part.filename or "").name).lstrip(". ")
        if not name or len(name.encode()) > _NAME_BYTES or name in self.files:
            raise Rejected("sources.bad_file_name", name=name[:60])
        self.files.append(name)
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (self._folder / name).open("xb") as file:
            while not part.at_eof():
                chunk = await part.read_chunk(_CHUNK_BYTES)
                self._bytes += len(chunk)
                if max(self._bytes, declared_bytes - MAX_PARTS * 1000) > MAX_UPLOAD_BYTES:
                    raise Rejected("sources.too_large", limit=MAX_UPLOAD_BYTES // 10**6)
                await asyncio.to_thread(file.write, chunk)


async def _text_of(part: BodyPartReader) -> str:
    data = b""
    while not part.at_eof():
        data += await part.read_chunk()
        if len(data) > _FIELD_BYTES:
            raise Refusal(400, "bad_form")
    return storable(data.decode(errors="replace"))
