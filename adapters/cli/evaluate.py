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
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help='JSON lines with "text" and "cause".')] = None,
    months: Annotated[int, typer.Option(min=1, max=1200, help="With no file: how many months to replay.")] = 3,
    limit: Annotated[int, typer.Option(min=1, help="With no file: the most questions to ask, evenly spread.")] = 200,
    community: Annotated[str | None, typer.Option(help="With no file: also use this community's own threads.")] = None,
) -> None:
    """Replay the learned forum's last months against its past, or score the bot on a file of labelled reports.

    The last line of standard output holds the figures. A file's misses go to standard error.
    """
    if file is None:
        # Imported here, since scoring a file should not wait for SQLAlchemy.
        from adapters.cli.replay import replay_forum

        replay_forum(settings_of(context), months, limit, community)
        return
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
