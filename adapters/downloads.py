"""Capped downloads, for every adapter's `fetch_file` and `fetch_link`.

No error names the address, since Telegram's hold the bot's token.
"""

import asyncio
from http import HTTPStatus

import aiohttp
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError

from adapters.proxies import proxy_options
from bot.conversation.platform import Gone, Redirect, Refused, TooLarge, TryLater
from bot.delivery.limits import DOWNLOAD_SECONDS

NETWORK_ERRORS = (aiohttp.ClientError, OSError, ProxyConnectionError, ProxyError, ProxyTimeoutError)
_CHUNK = 64 * 1024
_REDIRECTS = (301, 302, 303, 307, 308)


async def fetch_link(url: str, max_bytes: int, seconds: float = DOWNLOAD_SECONDS) -> bytes | Redirect:
    """One GET. A redirect is handed back, so that the service can check it against the list of paste hosts."""
    try:
        async with (
            asyncio.timeout(seconds),
            aiohttp.ClientSession(headers={"User-Agent": "tracemedic"}, **proxy_options(url)) as session,
            session.get(url, allow_redirects=False) as response,
        ):
            if response.status in _REDIRECTS and "Location" in response.headers:
                return Redirect(response.headers["Location"])
            _check_status(response)
            return await _read(response, max_bytes)
    except TimeoutError:
        raise TryLater("the download took too long") from None
    except (aiohttp.InvalidURL, aiohttp.NonHttpUrlClientError, ValueError):
        raise Refused("that is not a web address") from None
    except NETWORK_ERRORS as error:
        raise TryLater(f"the download failed: {type(error).__name__}") from None


async def fetch_file(url: str, max_bytes: int, seconds: float = DOWNLOAD_SECONDS) -> bytes:
    """A file from the platform's own host, which has no reason to redirect."""
    result = await fetch_link(url, max_bytes, seconds)
    if isinstance(result, Redirect):
        raise Refused("the file's address redirects")
    return result


def _check_status(response: aiohttp.ClientResponse) -> None:
    status, reason = response.status, f"the download got HTTP {response.status}"
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        raise Gone(reason)
    if status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        wait = response.headers.get("Retry-After", "")
        raise TryLater(reason, float(wait) if wait.isdecimal() else None)
    if status != HTTPStatus.OK:
        raise Refused(reason)


async def _read(response: aiohttp.ClientResponse, max_bytes: int) -> bytes:
    if (response.content_length or 0) > max_bytes:
        raise TooLarge
    # Counted as it arrives: the declared length may be missing, or be that of a compressed body.
    body = bytearray()
    async for chunk in response.content.iter_chunked(_CHUNK):
        body += chunk
        if len(body) > max_bytes:
            raise TooLarge
    return bytes(body)
