"""What the `learn` commands share."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer
from sqlalchemy.orm import Session

from bot.errors import UserError
from bot.learning.source_form import is_site_address
from bot.storage import communities, sources
from bot.storage.sources import Source

CommunityOption = Annotated[
    str | None,
    typer.Option(help="Answer only there: a number or a space from `community list`. Default: in every community."),
]
MaintainerOption = Annotated[
    list[str] | None,
    typer.Option(help="An author, by name or id, whose word, links and commands count as the project's. Repeatable."),
]


def find_community(session: Session, name: str | None) -> int | None:
    """Return the number of the community that `--community` names."""
    if name is None:
        return None
    for community in communities.listed(session):
        if name in (str(community.id), *(f"{platform}:{space}" for platform, space in community.spaces)):
            return community.id
    raise UserError(f"There is no community {name!r}. `tracemedic community list` shows those that the bot has seen.")


def register_source(
    session: Session, kind: str, name: str, community: str | None, options: Mapping[str, Any] | None = None
) -> Source:
    """Return the source, adding it if it is new."""
    number = sources.register(session, kind, name, find_community(session, community), options).id
    return next(source for source in sources.listed(session) if source.id == number)


def checked_url(url: str, name: str) -> str:
    """Return a site's address without its last slash. It ends up in links, so it may hold no password or query."""
    if not is_site_address(url):
        raise UserError(f"{name} takes an address such as https://example.org/docs/, with no password, ? or # in it.")
    return url.rstrip("/")
