"""`tracemedic console`: the operator's way into the web console."""

import asyncio
import sys
import time
from contextlib import closing
from typing import Annotated

import typer

from adapters.cli.options import settings_of
from bot.clock import MINUTE
from bot.storage.database import Database
from bot.triage.sessions import LINK_SECONDS, SIGN_IN_PATH, Sessions


def console_command(
    context: typer.Context,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The port that was given to `serve`.")] = None,
) -> None:
    """Print a link that signs the operator in to the web console."""
    settings = settings_of(context)
    with closing(Database(settings)) as database:
        token = asyncio.run(Sessions(database, time.time).operator_link())
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    host = f"[{host}]" if ":" in host else host
    address = (settings.public_url or f"http://{host}:{port or settings.port}").rstrip("/")
    print(f"{address}{SIGN_IN_PATH}?token={token}")
    print(f"It works once, for {LINK_SECONDS // MINUTE:.0f} minutes, and opens every community.", file=sys.stderr)
