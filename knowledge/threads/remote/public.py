"""Keeps a site that someone other than the operator named from leading into the server's own network."""

import socket
from ipaddress import IPv6Address, IPv6Network, ip_address

import httpx

_NAT64 = IPv6Network("64:ff9b::/96")


class NotPublic(Exception):
    """The host has no address, or one that is not on the public internet."""


def is_public(address: str) -> bool:
    """Whether an IP address is on the public internet, also when an IPv6 one carries an IPv4 one."""
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address):
        translated = ip_address(parsed.packed[-4:]) if parsed in _NAT64 else None
        if carried := parsed.ipv4_mapped or parsed.sixtofour or translated:
            return is_public(str(carried))
        if parsed.is_site_local:
            return False
    return parsed.is_global and not (parsed.is_multicast or parsed.is_reserved)


class PublicTransport(httpx.HTTPTransport):
    """Connects to the very address that it checked, so a second answer from DNS changes nothing. It uses no proxy."""

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        host = request.url.raw_host.decode()
        try:
            found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            found = []
        addresses = [str(entry[4][0]) for entry in found]
        # One error for both, so that it does not tell which internal names exist.
        if not addresses or not all(map(is_public, addresses)):
            raise NotPublic
        pinned = httpx.Request(
            request.method,
            request.url.copy_with(host=addresses[0]),
            headers=request.headers,
            stream=request.stream,
            extensions={**request.extensions, "sni_hostname": host},
        )
        return super().handle_request(pinned)
