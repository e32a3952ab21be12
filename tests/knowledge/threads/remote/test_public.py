import socket

import pytest

from knowledge.threads.remote import public
from knowledge.threads.remote.client import JsonClient, RemoteError
from knowledge.threads.remote.public import is_public
from tests.knowledge.threads.remote.sites import Discourse


@pytest.fixture
def forum():
    with Discourse([]) as site:
        yield site


def latest(url):
    return JsonClient(url, lambda seconds, why: None, public_only=True).request(f"{url}/latest.json?page=0", tries=1)


def test_addresses_are_told_apart_without_a_connection():
    inner = ["127.0.0.1", "10.1.2.3", "192.168.0.9", "100.64.0.1", "169.254.1.1", "0.0.0.0", "224.0.0.1", "::1"]
    inner += ["fd00::1", "fe80::1", "fec0::1", "::ffff:10.1.2.3", "64:ff9b::10.1.2.3", "2002:a01:203::", "::10.1.2.3"]
    assert [address for address in inner if is_public(address)] == []
    assert all(map(is_public, ["11.0.0.1", "2a00::1", "64:ff9b::11.0.0.1"]))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_site_on_this_machine_gets_no_request(forum, host):
    with pytest.raises(RemoteError, match="no public address"):
        latest(forum.url.replace("127.0.0.1", host))
    assert not forum.requests


def test_the_connection_goes_to_the_address_that_was_checked(forum, monkeypatch):
    resolve, asked = socket.getaddrinfo, []

    def answer(host, *arguments, **more):
        asked.append(host)
        return resolve("127.0.0.1", *arguments, **more)

    monkeypatch.setattr(socket, "getaddrinfo", answer)
    monkeypatch.setattr(public, "is_public", lambda address: True)
    assert "topic_list" in latest(forum.url.replace("127.0.0.1", "forum.test")).body
    assert asked == ["forum.test", "127.0.0.1"]
