"""`tracemedic kb`: look at and check the writeups."""

import difflib
import sys
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.lazy import lazy_group
from adapters.cli.options import print_markdown, settings_of
from bot.diagnosis.startup import load_knowledge, open_diagnoser
from bot.errors import UserError
from bot.lint import lint, lint_warnings
from bot.proofs import run_program, verify
from bot.reading.language import detect_language
from bot.replies.compose import whole_card
from knowledge.loader import SHIPPED, load_writeups
from knowledge.writeup import Language, Writeup

_ELSEWHERE = {"import": "kb_import:import_command", "export": "kb_export:export_command"}
app = typer.Typer(cls=lazy_group(_ELSEWHERE), help="Look at, check, import and export writeups.", no_args_is_help=True)
LanguageOption = Annotated[Language, typer.Option(help="The language to print in.")]


@app.command("list")
def list_command(
    context: typer.Context,
    framework: Annotated[str | None, typer.Option(help="Only this framework's own writeups.")] = None,
    language: LanguageOption = "en",
) -> None:
    """List the writeups."""
    writeups = load_knowledge(settings_of(context)).writeups.values()
    frameworks = sorted({name for writeup in writeups for name in writeup.frameworks})
    if framework and framework not in frameworks:
        raise UserError(f"No writeup is for {framework!r}; there are {', '.join(frameworks)}.")
    for writeup in sorted(writeups, key=lambda one: one.id):
        if framework is None or framework in writeup.frameworks:
            print(_row(writeup, language))


@app.command("show")
def show_command(
    context: typer.Context, writeup_id: Annotated[str, typer.Argument(metavar="ID")], language: LanguageOption = "en"
) -> None:
    """Show one writeup as a user sees it."""
    writeup = _named(writeup_id, load_knowledge(settings_of(context)).writeups)
    print_markdown(whole_card(writeup, language).markdown())


@app.command("search")
def search_command(context: typer.Context, words: list[str], limit: Annotated[int, typer.Option(min=1)] = 5) -> None:
    """Find writeups by words or by meaning, in either language."""
    query = " ".join(words)
    for writeup in open_diagnoser(settings_of(context)).search(query, limit):
        print(_row(writeup, detect_language(query, query, None)))


@app.command("lint")
def lint_command(
    context: typer.Context,
    places: Annotated[list[Path] | None, typer.Argument(help="Files or folders. Default: all in use.")] = None,
) -> None:
    """Name the file and line of each mistake, and run every example and near miss."""
    settings = settings_of(context)
    in_use = [SHIPPED, *settings.writeup_dirs]
    checked = load_writeups(places or in_use)
    if not checked.writeups and not checked.problems:
        raise UserError("There are no writeups (.md files) there.")
    others = load_writeups(in_use).published if places else []
    diagnoser = open_diagnoser(settings, [*others, *checked.published])
    problems = checked.problems + [problem for one in checked.writeups.values() for problem in lint(one, diagnoser)]
    for problem in sorted(problems):
        print(problem)
    warnings = [warning for writeup in checked.writeups.values() for warning in lint_warnings(writeup, diagnoser)]
    for warning in sorted(warnings):
        print(f"{warning.file}:{warning.line}: warning: {warning.message}", file=sys.stderr)
    drafts = len(checked.writeups) - len(checked.published)
    print(f"{len(checked.published)} writeups, {drafts} drafts, {len(problems)} problems")
    raise typer.Exit(1 if problems else 0)


@app.command("verify")
def verify_command(
    context: typer.Context,
    framework: Annotated[str, typer.Option(help="Whose proofs to run.")],
    python: Annotated[Path, typer.Option(help="The interpreter of an environment that has the framework.")],
    ids: Annotated[list[str] | None, typer.Argument(help="Only these writeups.")] = None,
) -> None:
    """Run writeups' failing programs and their fixed twins. This executes code from the writeup files."""
    diagnoser = open_diagnoser(settings_of(context))
    writeups = [_named(one, diagnoser.writeups) for one in ids] if ids else list(diagnoser.writeups.values())
    proofs = [(one, one.proof) for one in writeups if one.proof and one.proof.framework == framework]
    if not proofs or framework not in diagnoser.frameworks or (ids and len(proofs) < len(ids)):
        raise UserError(f"{'Not all of these have' if ids else 'No writeup has'} a proof for {framework!r}.")
    module = diagnoser.frameworks[framework].imports[0]
    probe = run_program(f"import {module}\nprint('\\n' + {module}.__version__)", python)
    if probe.status != 0:
        raise UserError(f"{python} cannot import {module}: {probe.output.strip().rpartition(chr(10))[2]}")
    print(f"{framework} {probe.output.split()[-1]}")
    failed = 0
    for writeup, proof in proofs:
        failure = verify(writeup.id, proof, python, diagnoser, writeup.harmless)
        print(f"FAILED {writeup.id}: {failure}" if failure else f"ok {writeup.id}", flush=True)
        failed += bool(failure)
    print(f"{len(proofs) - failed} passed, {failed} failed")
    raise typer.Exit(1 if failed else 0)


def _named(writeup_id: str, writeups: dict[str, Writeup]) -> Writeup:
    if writeup_id not in writeups:
        near = difflib.get_close_matches(writeup_id, writeups, 1)
        raise UserError(f"There is no writeup {writeup_id!r}." + (f" Did you mean {near[0]}?" if near else ""))
    return writeups[writeup_id]


def _row(writeup: Writeup, language: Language) -> str:
    return f"{writeup.id}\t{'draft' if writeup.draft else writeup.kind}\t{writeup.card(language).title}"
