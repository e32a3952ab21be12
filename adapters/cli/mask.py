"""`tracemedic mask`."""

from contextlib import closing

import typer

from adapters.cli.options import settings_of
from bot.storage.database import Database
from bot.storage.remasking import mask_stored


def mask_command(context: typer.Context) -> None:
    """Mask secrets in what is already stored. The bot may keep running."""
    with closing(Database(settings_of(context))) as database:
        changed = mask_stored(database)
    for label, count in changed.items():
        typer.echo(f"{label}: {count} changed")
    if any(changed.values()):
        typer.echo("Those secrets are still in older backups and in the original messages, so they should be revoked.")
