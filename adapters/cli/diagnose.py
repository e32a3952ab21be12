"""`tracemedic diagnose`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated, Any

import typer

from adapters.cli.options import print_json, print_markdown, settings_of
from bot.diagnosis.diagnoser import Diagnoser
from bot.errors import UserError
from bot.learning.opening import open_with_learned
from bot.reading.attachments import MAX_BYTES, read_attachment
from bot.replies.compose import compose
from bot.replies.contract import as_json
from bot.replies.explanation import explain


def diagnose_command(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A log, notebook or screenshot; - is standard input.")] = Path("-"),
    as_object: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    by_line: Annotated[bool, typer.Option("--jsonl", help='Read {"id", "text"} lines and answer each.')] = False,
    explained: Annotated[bool, typer.Option("--explain", help="Show why each candidate won or lost.")] = False,
) -> None:
    """Say what is behind an error."""
    settings = settings_of(context)
    with _opened(file) as stream:
        if by_line:
            raise typer.Exit(_answer_lines(stream, open_with_learned(settings)[0], explained))
        if stream.isatty():
            print("Paste the error, then press Ctrl-D (on Windows: Ctrl-Z, Enter).", file=sys.stderr)
        text = read_attachment(file.name, stream.read(MAX_BYTES + 1)).text
    diagnosis = open_with_learned(settings)[0].diagnose(text)
    if as_object:
        print_json(as_json(diagnosis) | ({"explanation": explain(diagnosis)} if explained else {}))
        return
    print_markdown(compose(diagnosis).markdown())
    if explained:
        print(f"\n{explain(diagnosis)}")


@contextmanager
def _opened(file: Path) -> Iterator[IO[bytes]]:
    try:
        stream = sys.stdin.buffer if str(file) == "-" else file.open("rb")
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from None
    with stream:
        yield stream


def _answer_lines(stream: IO[bytes], diagnoser: Diagnoser, explained: bool) -> int:
    """A bad line gets an object with `error`, so that answers stay in step with questions."""
    status = 0
    for number, line in enumerate(stream, 1):
        if not line.strip():
            continue
        row: Any = None
        try:
            row = json.loads(line)
            if not isinstance(row, dict) or not isinstance(row.get("text"), str):
                raise UserError('It must be an object with a "text" string.')
            diagnosis = diagnoser.diagnose(row["text"])
            answer = as_json(diagnosis) | ({"explanation": explain(diagnosis)} if explained else {})
        except (ValueError, RecursionError, UserError) as error:
            reason = str(error) if isinstance(error, UserError) else f"It is not JSON in UTF-8 ({error})."
            answer, status = {"error": f"Line {number}: {reason}"}, 1
        print_json({"id": row.get("id") if isinstance(row, dict) else None, **answer})
    return status
