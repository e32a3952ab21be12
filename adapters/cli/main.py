"""The `tracemedic` command and its subcommands."""

import io
import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.lazy import lazy_group
from adapters.proxies import normalise_variables
from bot.errors import UserError
from knowledge.errors import WriteupError

COMMANDS = {
    "diagnose": "diagnose:diagnose_command",
    "chat": "chat:chat_command",
    "init": "init:init_command",
    "doctor": "doctor:doctor_command",
    "serve": "serve:serve_command",
    "backup": "backup:backup_command",
    "mask": "mask:mask_command",
    "eval": "evaluate:eval_command",
    "learn": "learn:app",
    "kb": "kb:app",
    "community": "communities:app",
    "console": "console:console_command",
}
app = typer.Typer(cls=lazy_group(COMMANDS), no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def options(
    config: Annotated[Path | None, typer.Option(help="A settings file. Default: tracemedic.toml, if any.")] = None,
) -> None:
    """Turns a pasted deep-learning error into its cause and fix."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Replies are often Chinese, whatever the console's code page is.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    handler = logging.StreamHandler()
    handler.setLevel(logging.WARNING)
    logging.basicConfig(format="%(message)s", handlers=[handler])
    normalise_variables()
    try:
        app()
    except (UserError, WriteupError) as error:
        sys.exit(str(error))
