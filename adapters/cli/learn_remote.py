"""`tracemedic learn github` and `tracemedic learn discourse`"""

from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from adapters.cli.learn_options import CommunityOption, MaintainerOption, checked_url, register_source
from adapters.cli.learn_report import RunReport
from adapters.cli.options import settings_of
from bot.errors import UserError
from bot.learning.learner import Learner, Tally
from bot.learning.remote import DISCOURSE, GITHUB, learn_remote
from bot.settings import Settings
from bot.storage import sources
from bot.storage.database import Database
from knowledge.skipped import Skipped
from knowledge.threads.remote.github import repository_name
from knowledge.threads.remote.paging import Page

_FullOption = Annotated[
    bool, typer.Option("--full", help="Read everything again, and forget the threads that have been deleted.")
]


def github_command(
    context: typer.Context,
    repository: Annotated[str, typer.Argument(help="OWNER/REPO. The token is the github_token setting.")],
    maintainer: MaintainerOption = None,
    full: _FullOption = False,
    community: CommunityOption = None,
) -> None:
    """Learn a repository's issues and discussions, and keep them fresh under `serve`."""
    name = repository_name(repository)
    if not name:
        raise UserError(f"Name the repository as OWNER/REPO, not {repository!r}.")
    _learn(settings_of(context), GITHUB, name, community, maintainer, full)


def discourse_command(
    context: typer.Context,
    url: Annotated[str, typer.Argument(help="The forum's address, such as https://discuss.example.org.")],
    maintainer: MaintainerOption = None,
    full: _FullOption = False,
    community: CommunityOption = None,
) -> None:
    """Learn a Discourse forum's public topics, and keep them fresh under `serve`."""
    _learn(settings_of(context), DISCOURSE, checked_url(url, "learn discourse"), community, maintainer, full)


def _learn(
    settings: Settings, kind: str, name: str, community: str | None, maintainers: list[str] | None, full: bool
) -> None:
    report = RunReport("thread")
    pages = 0

    def on_page(page: Page, tally: Tally) -> None:
        nonlocal pages
        pages += 1
        for item in page.items:
            if isinstance(item, Skipped):
                report.skipped.note(item)
        if page.share is not None:
            report.show_share(page.share)
        report.show_tally(tally)

    options = {"maintainers": maintainers} if maintainers else None
    with closing(Database(settings)) as database, report:
        source = database.run(partial(register_source, kind=kind, name=name, community=community, options=options))
        try:
            tally = learn_remote(source, settings, Learner(settings, database), report.wait, on_page, from_start=full)
        except UserError as error:
            if pages or source.cursor:
                raise UserError(f"{error} What was learned is kept, and the same command goes on from there.") from None
            # A mistyped name must not stay as a source that `serve` keeps trying.
            database.run(partial(sources.forget, source=source.id))
            raise
    print(report.summary(name, tally))
