import ipaddress
import os
import socket
from pathlib import Path

import pytest

from bot.diagnosis.startup import open_diagnoser
from bot.settings import Settings

# Exporting the model takes a minute, so test runs share one cache.
MODEL_CACHE = Path(__file__).parent.parent / ".cache" / "tests"
# Fixtures and markers. `api` is the Telegram server.
SLOW_NEEDS = {"diagnoser", "api", "model", "browser", "postgres"}
SERVER_CLASSES = {"TestServer", "HTTPServer", "ThreadingHTTPServer"}


def pytest_addoption(parser):
    parser.addoption("--update-snapshots", action="store_true", help="record diagnoses instead of comparing them")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark as `quick` each test that needs no model, browser or server, going by what it asks for."""
    for item in items:
        needs = {*item.fixturenames, *(marker.name for marker in item.iter_markers())}
        if needs.isdisjoint(SLOW_NEEDS) and vars(item.module).keys().isdisjoint(SERVER_CLASSES):
            item.add_marker("quick")


@pytest.fixture(scope="session", autouse=True)
def _no_outside_settings():
    """A developer's real tokens must never reach a test."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("TRACEMEDIC_") and "_TEST_" not in name]:
            patch.delenv(name)
        patch.setenv("TRACEMEDIC_CONFIG", os.devnull)
        yield


@pytest.fixture(autouse=True)
def _loopback_only(request, monkeypatch):
    if request.node.get_closest_marker("model"):
        return
    resolve = socket.getaddrinfo

    def guarded(host, *args, **kwargs):
        name = host.decode() if isinstance(host, bytes) else host
        try:
            is_local = name in (None, "localhost") or ipaddress.ip_address(name).is_loopback
        except ValueError:
            is_local = False
        if not is_local:
            pytest.fail(f"a test tried to reach {name}")
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture
def settings(tmp_path):
    return Settings(data_dir=tmp_path / "data", cache_dir=MODEL_CACHE)


@pytest.fixture(scope="session")
def diagnoser(tmp_path_factory, _no_outside_settings):
    return open_diagnoser(Settings(data_dir=tmp_path_factory.mktemp("data"), cache_dir=MODEL_CACHE))
