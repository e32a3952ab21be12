"""`tracemedic eval`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.options import print_json, settings_of
from bot.errors import UserError
from bot.evaluation import evaluate, figures, read_labelled
from bot.learning.opening import open_with_learned
from knowledge.files import read_text


def eval_command(
    context: typer.Context, file: Annotated[Path, typer.Argument(help='JSON lines with "text" and "cause".')]
) -> None:
    """Score the bot on your own labelled reports. Misses go to standard error, and the figures to standard output."""
    try:
        reports = read_labelled(read_text(file), str(file))
    except (OSError, UnicodeError) as error:
        raise UserError(f"Cannot read {file}: {getattr(error, 'strerror', error)}.") from None
    diagnoser, _ = open_with_learned(settings_of(context))
    outcomes = list(evaluate(reports, diagnoser))
    for one in outcomes:
        if one.fault:
            cause = one.report.cause
            wanted = (cause or "no cause") + (" (no such writeup)" if cause and cause not in diagnoser.writeups else "")
            print(f"{one.fault} {one.report.id}: {one.verdict} {' '.join(one.ids)}; wanted {wanted}", file=sys.stderr)
    print_json(figures(outcomes))
