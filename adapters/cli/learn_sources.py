"""`tracemedic learn list` and `tracemedic learn forget`"""

from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.learn_options import find_community
from adapters.cli.options import settings_of
from bot.errors import UserError
from bot.learning import managing
from bot.learning.managing import Scope
from bot.storage import sources
from bot.storage.database import Database
from bot.storage.sources import Source
from knowledge.text import printable

_OnlyCommunity = Annotated[str | None, typer.Option(help="Only that community's own sources.")]


def list_command(context: typer.Context, community: _OnlyCommunity = None) -> None:
    """Show each source: its number, kind, size, community, last reading and name."""
    with closing(Database(settings_of(context))) as database:
        listed = _sources_of(database, community)
    if not listed:
        print("Nothing has been learned yet. `tracemedic learn --help` shows what can be.")
        return
    rows = [("#", "kind", "entries", "community", "last read (UTC)", "source"), *map(_describe, listed)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row, error in zip(rows, ["", *(source.error for source in listed)], strict=True):
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
        if error:
            print(f"{'':{widths[0]}}  The last reading failed. {printable(error)}")


def forget_command(
    context: typer.Context,
    names: Annotated[list[str], typer.Argument(metavar="SOURCES...", help="Numbers or names from `learn list`.")],
    community: _OnlyCommunity = None,
) -> None:
    """Delete a source and all that was learned from it."""
    settings = settings_of(context)
    with closing(Database(settings)) as database:
        listed = _sources_of(database, community)
        chosen = {source.id: source for source in (_find(name, listed) for name in names)}
        for source in chosen.values():
            removed = database.run(partial(managing.remove, scope=Scope(None, is_operator=True), number=source.id))
            managing.delete_files(settings, database, *removed)
            print(f"Forgot source {source.id}, {source.name}, and all that was learned from it.")


def _sources_of(database: Database, community: str | None) -> list[Source]:
    number = database.run(lambda session: find_community(session, community), writes=False)
    return [source for source in database.run(sources.listed, writes=False) if number in (None, source.community)]


def _describe(source: Source) -> tuple[str, ...]:
    read = f"{datetime.fromtimestamp(source.refreshed_at, UTC):%Y-%m-%d %H:%M}" if source.refreshed_at else "unfinished"
    read = "as it happens" if source.kind == sources.CHAT else read
    entries = f"{source.entries:,}" if source.entries else "-"
    return str(source.id), source.kind, entries, str(source.community or "all"), read, source.name


def _find(name: str, listed: list[Source]) -> Source:
    spellings = (name.rstrip("/"), name.lower(), str(Path(name).resolve()))
    found = [source for source in listed if str(source.id) == name]
    found = found or [source for source in listed if source.name in spellings]
    if not found:
        raise UserError(f"No source is called {name!r}. `tracemedic learn list` shows them.")
    if len(found) > 1:
        numbers = " and ".join(str(source.id) for source in found)
        raise UserError(f"Sources {numbers} are called {name!r}. Name one by its number.")
    return found[0]
