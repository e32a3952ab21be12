"""An HTTP client for one site's JSON API, which waits out rate limits and never leaves that site."""

import json
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import httpx

from knowledge.threads.remote.public import NotPublic, PublicTransport

MAX_RESPONSE_BYTES = 50_000_000
MAX_WAIT_SECONDS = 3700
_TRIES = 5
_TIMEOUT_SECONDS = 30
_RESPONSE_SECONDS = 120
_MAX_REDIRECTS = 3
Wait = Callable[[float, str], None]
"""Pauses for some seconds, and is told why."""


class RemoteError(Exception):
    """A source cannot be read now. The message says why, for the operator."""


class Overloaded(RemoteError):
    """The site kept failing or timing out."""


@dataclass(frozen=True)
class JsonResponse:
    """`body` is empty when the site sent no JSON object."""

    status: int
    headers: httpx.Headers
    body: dict[str, Any]


class JsonClient:
    def __init__(
        self, url: str, wait: Wait, headers: Mapping[str, str] | None = None, *, public_only: bool = False
    ) -> None:
        try:
            self._site = httpx.URL(url)
        except httpx.InvalidURL as error:
            raise RemoteError(f"{url!r} is not an address: {error}.") from None
        self._wait = wait
        headers = {"User-Agent": "tracemedic", "Accept": "application/json", **(headers or {})}
        transport = PublicTransport() if public_only else None
        try:
            self._http = httpx.Client(headers=headers, timeout=_TIMEOUT_SECONDS, transport=transport)
        except (ValueError, httpx.InvalidURL):
            # The error's own text would show the proxy's password, or the token.
            raise RemoteError(
                "The token is not plain ASCII, or a proxy variable is no HTTP or SOCKS5 address."
            ) from None

    def close(self) -> None:
        self._http.close()

    def request(self, url: str, payload: object = None, tries: int = _TRIES) -> JsonResponse:
        """GET an address, or POST a payload to it. Server errors are tried `tries` times, and rate limits five."""
        failures = limits = 0
        while True:
            try:
                response = self._follow(url, payload)
                problem = f"HTTP {response.status}" if response.status >= 500 else ""
            except NotPublic:
                raise RemoteError(
                    f"{self._site.host} has no public address. Only the operator can add an internal site."
                ) from None
            except httpx.HTTPError as error:
                problem = str(error) or type(error).__name__
            if problem:
                failures += 1
                if failures >= tries:
                    raise Overloaded(f"{self._site.host} did not answer: {problem}.")
                self._wait(2.0 ** (failures - 1), f"{self._site.host} did not answer")
            elif (seconds := _rate_limit_seconds(response, limits)) is None:
                return response
            else:
                limits += 1
                if limits > _TRIES or seconds > MAX_WAIT_SECONDS:
                    raise RemoteError(f"{self._site.host} keeps to a rate limit, for {seconds:.0f} more seconds.")
                self._wait(seconds, f"{self._site.host}'s rate limit")

    def _follow(self, url: str, payload: object) -> JsonResponse:
        for _ in range(_MAX_REDIRECTS + 1):
            with self._http.stream("GET" if payload is None else "POST", url, json=payload) as response:
                if response.next_request is None:
                    return JsonResponse(response.status_code, response.headers, self._read_json(response))
                target = response.next_request.url
            if (target.scheme, target.host, target.port) != (self._site.scheme, self._site.host, self._site.port):
                elsewhere = f"{target.scheme}://{target.netloc.decode()}"
                raise RemoteError(f"{self._site} redirects to {elsewhere}. If that is the right site, name it instead.")
            url = str(target)
        raise RemoteError(f"{self._site} redirects in a loop.")

    def _read_json(self, response: httpx.Response) -> dict[str, Any]:
        content, deadline = bytearray(), time.monotonic() + _RESPONSE_SECONDS
        for chunk in response.iter_bytes():
            content += chunk
            if len(content) > MAX_RESPONSE_BYTES:
                raise RemoteError(f"{self._site.host} sent a response of over {MAX_RESPONSE_BYTES // 10**6} MB.")
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("the response took too long")
        try:
            body = json.loads(content)
        except (ValueError, RecursionError):
            return {}
        return body if isinstance(body, dict) else {}


def _rate_limit_seconds(response: JsonResponse, earlier_limits: int) -> float | None:
    """GitHub's GraphQL API reports its limits with status 200 or 403, in the message."""
    complaint = str(response.body.get("message") or response.body.get("errors") or "").lower()
    if response.status != 429 and "rate limit" not in complaint.replace("_", " "):
        return None
    retry_after, reset = response.headers.get("retry-after", ""), response.headers.get("x-ratelimit-reset", "")
    if retry_after.isdecimal():
        return float(retry_after)
    if response.headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return max(float(reset) - time.time(), 0) + 1
    return 60.0 * 2.0**earlier_limits
