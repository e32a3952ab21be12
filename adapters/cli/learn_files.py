"""`tracemedic learn threads` and `tracemedic learn docs`"""

import re
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.learn_options import CommunityOption, MaintainerOption, checked_url, register_source
from adapters.cli.learn_report import RunReport
from adapters.cli.options import settings_of
from bot.errors import UserError
from bot.learning.documents import Document
from bot.learning.learner import Learner
from bot.settings import Settings
from bot.storage.database import Database
from knowledge.docs.anchors import AnchorStyle
from knowledge.docs.folder import KEEP_EXTENSION, SUFFIXES, read_docs
from knowledge.threads.files import read_threads
from knowledge.threads.trust import with_maintainers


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
    site_url = checked_url(url, "--url") if url else ""
    for path in paths:
        _check_path(path)
    for path in paths:
        report = RunReport("thread")
        threads = report.without_skipped(read_threads(path, site_url, report.show_share))
        marked = (with_maintainers(thread, maintainer or ()) for thread in threads)
        nothing = f"{path} holds no thread that can be learned."
        _learn(settings_of(context), "threads", path, community, marked, report, nothing, keep_missing=keep_missing)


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
    base_url = checked_url(url, "--url")
    if extension not in ("", "/", KEEP_EXTENSION):
        if not re.fullmatch(r"\.?\w{1,10}", extension):
            raise UserError(f'--extension takes a suffix such as ".html", or "/" or "keep", not {extension!r}.')
        extension = f".{extension.lstrip('.')}"
    _check_path(folder)
    report = RunReport("section")
    sections = report.without_skipped(read_docs(folder, base_url, anchors, extension, report.show_share))
    nothing = f"{folder} holds no page that can be learned. Pages are {', '.join(SUFFIXES)} files."
    first = _learn(settings_of(context), "docs", folder, community, sections, report, nothing)
    print(f"Check that this link opens: {first.url}\nIf it does not, run this again with another --url or --extension.")


def _check_path(path: Path) -> None:
    if not (path.is_file() or path.is_dir()):
        raise UserError(f"{path} is not a file or a folder." if path.exists() else f"{path} does not exist.")


def _learn(
    settings: Settings,
    kind: str,
    path: Path,
    community: str | None,
    documents: Iterator[Document],
    report: RunReport,
    nothing_found: str,
    *,
    keep_missing: bool = False,
) -> Document:
    """Learn a source that is read whole each time, print the summary, and return its first document."""
    with closing(Database(settings)) as database, report:
        first = next(documents, None)
        if first is None:
            raise UserError("\n".join([nothing_found, *report.skipped_lines()]))
        source = database.run(partial(register_source, kind=kind, name=str(path.resolve()), community=community))
        run = Learner(settings, database).start(source.id)
        run.add(chain([first], documents), report.show_tally)
        # A record that cannot be read now may be one that was learned before.
        if not (keep_missing or report.has_errors):
            run.drop_unseen()
        tally = run.finish()
    print(report.summary(str(path), tally))
    if report.has_errors and source.entries > tally.updated + tally.unchanged:
        print("Nothing that was learned before was forgotten, since some records could not be read.")
    return first
