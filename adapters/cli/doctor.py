"""`tracemedic doctor`."""

import asyncio
import importlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

import typer
from sqlalchemy import text
from sqlalchemy.orm import Session

from bot.diagnosis.startup import open_diagnoser
from bot.errors import UserError
from bot.settings import DEFAULT_FILE, Settings, load_settings, named_file
from bot.storage.database import Database
from bot.storage.tables import InboxRow
from knowledge.errors import WriteupError
from knowledge.history.catalog import shipped_catalog
from knowledge.history.release import HistoryError
from knowledge.loader import SHIPPED, load_writeups

Checks = Iterator[tuple[bool, str]]
"""Whether each passed, and a sentence on it."""


def doctor_command(context: typer.Context) -> None:
    """Check the tokens, permissions, model and database. A running bot is not disturbed."""
    file = named_file(context.find_root().params.get("config"))
    settings = load_settings(file)
    failures = 0
    for checks in (
        _file(file or DEFAULT_FILE, settings),
        _database(settings),
        _model(settings),
        _histories(),
        _screenshots(),
        _discord(settings),
        _telegram(settings),
    ):
        for passed, sentence in _to_the_first_error(checks):
            failures += not passed
            typer.echo(f"{'ok  ' if passed else 'FAIL'}  {sentence}")
    raise typer.Exit(1 if failures else 0)


def _to_the_first_error(checks: Checks) -> Checks:
    try:
        yield from checks
    except (UserError, WriteupError) as error:
        yield False, str(error)


def _file(path: Path, settings: Settings) -> Checks:
    if not os.path.isfile(path):  # noqa: PTH113 (Path raises in a working directory that cannot be read)
        yield True, "There is no settings file, so only variables and defaults apply."
        return
    tokens = [one.get_secret_value().encode() for one in (settings.discord_token, settings.telegram_token) if one]
    if os.name == "posix" and path.stat().st_mode & 0o004 and any(one in path.read_bytes() for one in tokens):
        yield False, f"Every user of this machine can read the token in {path}: run `chmod o-r {path}`."
    else:
        yield True, f"The settings in {path} are valid."


def _database(settings: Settings) -> Checks:
    try:
        settings.data_dir.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.data_dir).close()
    except OSError as error:
        raise UserError(f"Cannot write to the data folder {settings.data_dir}: {error.strerror}.") from None

    def try_writing(session: Session) -> None:
        session.add(InboxRow(key="doctor", received_at=0))
        session.flush()
        session.rollback()

    with closing(Database(settings)) as database:
        if database.is_sqlite:
            verdict = database.run(lambda session: session.scalar(text("PRAGMA quick_check(1)")), writes=False)
            if verdict != "ok":
                raise UserError(f"The database is damaged, so restore a backup: {verdict}")
        database.run(try_writing)
        yield True, f"The database {database.name} can be read and written."


def _model(settings: Settings) -> Checks:
    loaded = load_writeups([SHIPPED, *settings.writeup_dirs])
    for problem in loaded.problems:
        yield False, f"A writeup is left out: {problem}"
    diagnoser = open_diagnoser(settings, loaded.published)
    diagnoser.embed(["CUDA out of memory"])
    yield True, f"The model {settings.model} runs, with {len(diagnoser.writeups)} writeups."


def _histories() -> Checks:
    catalog = shipped_catalog()
    try:
        days = [history.built for name in set(catalog.roots.values()) if (history := catalog.by_name(name))]
    except HistoryError as error:
        raise UserError(f"A shipped release history is damaged, so reinstall tracemedic: {error}") from None
    if not days:
        raise UserError("The shipped release histories are missing, so reinstall tracemedic.")
    age = (datetime.now(UTC).date() - date.fromisoformat(min(days))).days
    sentence = f"The release histories of {len(days)} libraries were read on {min(days)}, {age} days ago."
    yield True, f"{sentence} For later releases, upgrade tracemedic or run `tracemedic learn repo`."


def _screenshots() -> Checks:
    try:
        importlib.import_module("cv2")
    except ImportError as error:
        yield False, f"Screenshots cannot be read: {error}. On Debian or Ubuntu, install libgl1 and libglib2.0-0."
    else:
        yield True, "The libraries for screenshots load."


def _discord(settings: Settings) -> Checks:
    if not settings.discord_token:
        yield True, "Discord is off, since discord_token is not set."
        return
    from adapters.discord.setup import check_discord

    yield from asyncio.run(check_discord(settings))


def _telegram(settings: Settings) -> Checks:
    if not settings.telegram_token:
        yield True, "Telegram is off, since telegram_token is not set."
        return
    from adapters.telegram.setup import check_telegram

    yield from asyncio.run(check_telegram(settings))
