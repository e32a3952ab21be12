"""`tracemedic learn threads` and `tracemedic learn docs`"""

from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from adapters.cli.learn_options import CommunityOption, MaintainerOption, checked_url, register_source
from adapters.cli.learn_report import RunReport
from adapters.cli.options import settings_of
from bot.errors import UserError
from bot.learning import local
from bot.learning.documents import Document
from bot.learning.learner import Learner
from bot.learning.source_form import page_extension
from bot.settings import Settings
from bot.storage.database import Database
from knowledge.docs.anchors import AnchorStyle


def threads_command(
    context: typer.Context,
    paths: Annotated[
        list[Path], typer.Argument(help="Files or folders: JSONL, or JSON from GitHub, Discourse, Discord or Telegram.")
    ],
    url: Annotated[str | None, typer.Option(help="The Discourse forum's or public Telegram group's address.")] = None,
    maintainer: MaintainerOption = None,
    keep_missing: Annotated[
        bool, typer.Option("--keep-missing", help="Keep the threads that this path held before and lacks now.")
    ] = False,
    community: CommunityOption = None,
) -> None:
    """Learn threads from exports. The format is told from the content."""
    options = {"url": checked_url(url, "--url") if url else "", "maintainers": maintainer or []}
    for path in paths:
        local.check_path(path)
    for path in paths:
        _learn(settings_of(context), local.THREADS, path, community, {**options, "keep_missing": keep_missing})


def docs_command(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(help="A folder of Markdown, MDX, reST, HTML or notebooks, or one file.")],
    url: Annotated[str, typer.Option(help="Where the folder is published.")],
    extension: Annotated[
        str, typer.Option(help='What ends a page\'s address: such as ".html", "/", or "keep" for the file\'s own.')
    ] = "",
    anchors: Annotated[
        AnchorStyle | None, typer.Option(help="The site's generator. Default: told from its configuration file.")
    ] = None,
    community: CommunityOption = None,
) -> None:
    """Learn a manual, by section."""
    options = {"url": checked_url(url, "--url"), "extension": page_extension(extension), "anchors": anchors or ""}
    if options["extension"] is None:
        raise UserError(f'--extension takes a suffix such as ".html", or "/" or "keep", not {extension!r}.')
    local.check_path(folder)
    first = _learn(settings_of(context), local.DOCS, folder, community, options)
    print(f"Check that this link opens: {first.url}\nIf it does not, run this again with another --url or --extension.")


def _learn(settings: Settings, kind: str, path: Path, community: str | None, options: dict[str, Any]) -> Document:
    """Learn a source that is read whole each time, print the summary, and return its first document."""
    report = RunReport("section" if kind == local.DOCS else "thread")
    with closing(Database(settings)) as database, report:
        documents = local.read_documents(kind, path, options, report.skipped, report.show_share)
        first = next(documents, None)
        if first is None:
            raise UserError("\n".join([local.nothing_found(kind, str(path)), *report.skipped_lines()]))
        name = str(path.resolve())
        source = database.run(partial(register_source, kind=kind, name=name, community=community, options=options))
        run = Learner(settings, database).start(source.id)
        tally = local.learn_whole(run, chain([first], documents), options, report.skipped, report.show_tally)
    print(report.summary(str(path), tally))
    if report.skipped.errors and source.entries > tally.updated + tally.unchanged:
        print("Nothing that was learned before was forgotten, since some records could not be read.")
    return first
