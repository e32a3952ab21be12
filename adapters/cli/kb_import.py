"""`tracemedic kb import`"""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bot.errors import UserError
from bot.reading.redaction import redact
from knowledge.frameworks import load_frameworks
from knowledge.importers.drafts import Draft, make_draft
from knowledge.importers.entry import Entry, Material, UnreadableMaterial
from knowledge.importers.files import SUFFIXES, framework_of, read_folder, read_material
from knowledge.skipped import Skipped


def import_command(
    files: Annotated[
        list[Path],
        typer.Argument(
            help="FAQ pages in Markdown, reST or plain text, `gh issue list --json` exports, or folders of them."
        ),
    ],
    to: Annotated[Path, typer.Option(help="The folder for the drafts.")] = Path("drafts"),
    framework: Annotated[str | None, typer.Option(help="Default: the one that each file names most.")] = None,
    source: Annotated[str, typer.Option(help="The URL where the page is published.")] = "",
) -> None:
    """Turn FAQ pages and issue exports into draft writeups, which answer nobody until approved."""
    if source and not re.fullmatch(r"https?://[^\s<>]+", source):
        raise UserError(f"--source takes a URL that starts with http:// or https://, not {source!r}.")
    # Every file is read first, so that a bad one leaves nothing half done.
    materials = [
        found for path in files for found in (_read_folder(path, to) if path.is_dir() else [(path, _read(path))])
    ]
    written = 0
    for path, material in materials:
        frameworks = [framework or framework_of(material.entries, load_frameworks().values())]
        typer.echo(f"{path}: {len(material.entries)} found")
        for entry in material.entries:
            draft = make_draft(_redacted(replace(entry, source=entry.source or source)), frameworks)
            is_new = _write(draft, to)
            written += is_new
            remarks = "; ".join(draft.gaps) if is_new else "already there, left as it is"
            typer.echo(f"  {draft.id}.md  {draft.kind}  {draft.title}" + (f"  ({remarks})" if remarks else ""))
        for heading in material.left_out:
            typer.echo(f"  left out, as no question with an answer: {redact(heading).text[:80]!r}")
    typer.echo(f"New drafts in {to}: {written}. To approve one, complete it and delete its `status: draft` line.")


def _read(path: Path) -> Material:
    try:
        return read_material(path)
    except UnreadableMaterial as error:
        raise UserError(f"Cannot import {path}: {error}") from None


def _read_folder(folder: Path, drafts: Path) -> list[tuple[Path, Material]]:
    """A folder holds other files too, so one that cannot be imported is named and passed over."""
    if folder.resolve() == drafts.resolve():
        raise UserError(f"The drafts would be mixed with the pages in {folder}. Name another folder with --to.")
    materials = []
    for found in read_folder(folder, drafts):
        if isinstance(found, Skipped):
            typer.echo(f"{found.where}: skipped: {found.reason}")
        else:
            materials.append(found)
    if not materials:
        raise UserError(f"Cannot import {folder}: it has no {', '.join(SUFFIXES)} file with a question and an answer.")
    return materials


def _redacted(entry: Entry) -> Entry:
    return Entry(*(redact(text).text for text in (entry.title, entry.answer, entry.question, entry.source)))


def _write(draft: Draft, folder: Path) -> bool:
    path = folder / f"{draft.id}.md"
    if path.exists():
        return False
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(draft.text)
    except OSError as error:
        raise UserError(f"Cannot write drafts to {folder}: {error.strerror}.") from None
    return True
