"""The usual proxy variables, for the connections that aiohttp makes. httpx reads them by itself."""

import os
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from bot.errors import UserError

UNUSABLE_PROXY = "HTTPS_PROXY and ALL_PROXY must be http://, https://, socks5:// or socks5h:// addresses."


def normalise_variables() -> None:
    """GNOME's proxy settings write socks:// for SOCKS5, on which every httpx client fails as it is made."""
    for name, value in os.environ.items():
        if name.lower() in ("all_proxy", "https_proxy", "http_proxy") and value.startswith("socks://"):
            os.environ[name] = value.replace("socks", "socks5", 1)


def proxy_for(url: str) -> str | None:
    """Follows HTTPS_PROXY, ALL_PROXY and NO_PROXY. aiohttp's `trust_env` would also send the .netrc logins."""
    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get("https") or proxies.get("all")
    if not proxy or parts.scheme != "https" or proxy_bypass(parts.netloc):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def proxy_options(url: str) -> dict[str, Any]:
    """The keyword arguments with which an aiohttp session or a Discord client reaches the address."""
    proxy = proxy_for(url)
    if proxy is None or proxy.startswith(("http://", "https://")):
        return {"proxy": proxy}
    from aiohttp_socks import ProxyConnector  # here, so that commands which connect to nothing start without aiohttp

    try:
        # The proxy looks up the name, as it does for httpx.
        return {"connector": ProxyConnector.from_url(proxy.replace("socks5h:", "socks5:", 1), rdns=True, limit=0)}
    except ValueError:
        raise UserError(UNUSABLE_PROXY) from None
