"""A container's health check: `python -m adapters.host.health` fails unless this machine's /healthz answers 200."""

import sys
from http import HTTPStatus
from http.client import HTTPConnection

from adapters.host.listening import reachable_host
from bot.settings import load_settings


def main() -> None:
    """Finds the server by the same settings as `serve`. It goes through no proxy."""
    settings = load_settings()
    connection = HTTPConnection(reachable_host(settings.host), settings.port)
    try:
        connection.request("GET", "/healthz")
        status = connection.getresponse().status
    except OSError as error:
        sys.exit(f"Nothing answers on port {settings.port}: {error}.")
    if status != HTTPStatus.OK:
        sys.exit(f"/healthz answered {status}.")


if __name__ == "__main__":
    main()
