"""The public page as a chat platform. Nothing is pushed: the page reads the conversation as it stands."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from aiohttp import web

from bot.conversation.events import Place, RemoteFile
from bot.conversation.platform import Gone, Redirect, Refused, Traits
from bot.conversation.replies import Post, Tag

SPACE = "page"


class PagePlatform:
    name = "web"
    traits = Traits(pushes=False)

    def __init__(self) -> None:
        self._uploads: dict[str, bytes] = {}

    def place_of(self, visitor_id: str) -> Place:
        return Place(self.name, SPACE, visitor_id, is_direct=True)

    @contextmanager
    def holding(self, uploads: Sequence[tuple[str, bytes]]) -> Iterator[tuple[RemoteFile, ...]]:
        """Uploads last only as long as their request."""
        files = tuple(RemoteFile(name, secrets.token_hex(16), len(data)) for name, data in uploads)
        self._uploads |= {file.ref: data for file, (_, data) in zip(files, uploads, strict=True)}
        try:
            yield files
        finally:
            for file in files:
                del self._uploads[file.ref]

    async def send(self, post: Post) -> str:
        return post.id

    async def edit(self, post: Post, message_id: str) -> None:
        pass

    async def delete(self, place: Place, message_id: str) -> None:
        pass

    async def tag(self, place: Place, tag: Tag) -> None:
        pass

    async def fetch_file(self, file: RemoteFile, max_bytes: int) -> bytes:
        if file.ref not in self._uploads:
            raise Gone("the upload's request has ended")
        return self._uploads[file.ref]

    async def fetch_link(self, url: str, max_bytes: int) -> bytes | Redirect:
        raise Refused("anonymous visitors cannot make the server fetch anything")

    async def is_moderator(self, space: str, person_id: str) -> bool:
        return False

    def link(self, place: Place, message_id: str | None) -> str | None:
        return None


PLATFORM = web.AppKey("platform", PagePlatform)
