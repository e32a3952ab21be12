"""`tracemedic learn repo`"""

from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from adapters.cli.learn_options import CommunityOption, checked_url, find_community
from adapters.cli.learn_report import RunReport
from adapters.cli.options import settings_of
from bot.errors import UserError
from bot.learning.repositories import learn_repository, source_name
from bot.learning.source_form import is_distribution_name, is_version
from bot.storage.database import Database
from knowledge.history.repository import RepositoryOptions, RepositoryReport
from knowledge.text import printable


def repo_command(
    context: typer.Context,
    location: Annotated[str, typer.Argument(metavar="PATH_OR_URL", help="A git repository, bare or not, or its URL.")],
    package: Annotated[
        list[str] | None, typer.Option(help="An import name to read. Repeatable. Default: the project's own package.")
    ] = None,
    name: Annotated[str, typer.Option(help="The name that pip knows. Default: from the packaging files.")] = "",
    url: Annotated[str, typer.Option(help="The repository's web page, for links. Default: from its remote.")] = "",
    since: Annotated[str, typer.Option(metavar="VERSION", help="Leave out the releases before this one.")] = "",
    community: CommunityOption = None,
) -> None:
    """Learn what each release of a Python project contains, so as to date tracebacks and name changes."""
    _check_options(package or [], name, since)
    options = RepositoryOptions(name, tuple(package or ()), url and checked_url(url, "--url"), since)
    settings = settings_of(context)
    with closing(Database(settings)) as database, RunReport("file") as bar:
        number = database.run(partial(find_community, name=community), writes=False)
        report = learn_repository(
            settings, database, location, options, number, lambda done, total: bar.show_share(done / total)
        )
    for line in (*_summary(source_name(location), report), *report.warnings):
        print(printable(line))


def _check_options(packages: list[str], name: str, since: str) -> None:
    for package in packages:
        if not package.isidentifier():
            raise UserError(f"--package takes an import name such as my_project, not {package!r}.")
    if name and not is_distribution_name(name):
        raise UserError(f"--name takes a distribution's name such as my-project, not {name!r}.")
    if not is_version(since or "0"):
        raise UserError(f"--since takes a version such as 1.4, not {since!r}.")


def _summary(source: str, report: RepositoryReport) -> list[str]:
    releases = [release for release in report.build.releases if release.kind != "main"]
    untagged = sum(release.kind == "untagged" for release in releases)
    held = f"{len(releases):,} release{'s' * (len(releases) != 1)}"
    held += f" ({releases[0].version} to {releases[-1].version})" if len(releases) > 1 else ""
    held += f", {untagged:,} of them without a tag" if untagged else ""
    held += ", and the default branch" if len(releases) < len(report.build.releases) else ""
    unchanged = len(report.build.releases) - report.build.new_releases
    return [
        f"Learned {report.package.name} (import {', '.join(report.package.roots)}) from {source}: {held}.",
        f"Read {report.build.new_releases:,} new, with {report.build.file_versions:,} file versions; "
        f"{unchanged:,} unchanged.",
    ]
