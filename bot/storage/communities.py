"""Communities, the spaces that they are made of, and each channel's settings."""

import secrets
from dataclasses import dataclass, replace
from typing import Any, cast

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Text, delete, select, type_coerce, update
from sqlalchemy.orm import Session

from bot.conversation.channel import Channel, ForumSettings
from bot.conversation.events import Place
from bot.errors import UserError
from bot.storage import sources, tables, votes
from bot.storage.learned_tables import SourceRow
from bot.storage.tables import CaseRow, ChannelRow, CommunityRow, SpaceRow
from bot.storage.transaction import Conflict
from knowledge.writeup import Language

_FORUM_JSON = TypeAdapter(ForumSettings)


@dataclass(frozen=True)
class Community:
    id: int
    spaces: tuple[tuple[str, str], ...]
    """Platform and id."""
    name: str


def person_key(platform: str, person_id: str) -> str:
    """A person's id across platforms."""
    return f"{platform}:{person_id}"


def space_of(session: Session, platform: str, space: str) -> SpaceRow:
    """The space's row. A space that is new is stored as a community of its own."""
    row = session.get(SpaceRow, (platform, space))
    if row is None:
        row = SpaceRow(platform=platform, space=space, community=_new_community(session))
        session.add(row)
        session.flush()
    return row


def has_space(session: Session, place: Place) -> bool:
    """Whether the place's space is stored."""
    return session.get(SpaceRow, (place.platform, place.space)) is not None


def community_of(session: Session, place: Place) -> int:
    """The community of a space that `space_of` has stored. Raises Conflict if it has moved since."""
    row = session.get(SpaceRow, (place.platform, place.space))
    if row is None:
        raise Conflict
    return row.community


def _new_community(session: Session) -> int:
    community = CommunityRow()
    session.add(community)
    session.flush()
    return community.id


def listed(session: Session, community: int | None = None) -> list[Community]:
    """All communities, or the one named. The one under which private chats are filed is left out."""
    query = select(SpaceRow).where(SpaceRow.space != "").order_by(SpaceRow.community, SpaceRow.platform)
    members: dict[int, list[SpaceRow]] = {}
    for row in session.scalars(query if community is None else query.where(SpaceRow.community == community)):
        members.setdefault(row.community, []).append(row)
    return [
        Community(
            number,
            tuple((row.platform, row.space) for row in rows),
            " + ".join(row.name or f"{row.platform}:{row.space}" for row in rows),
        )
        for number, rows in members.items()
    ]


def channel_at(session: Session, place: Place, default_mode: str) -> Channel:
    """The settings that hold in a place. A thread follows its channel, and a Telegram topic its group."""
    if place.is_direct:
        return Channel("help")
    levels = [place, replace(place, thread=""), replace(place, channel="", thread="")]
    found = {row.place: row for row in session.scalars(select(ChannelRow).where(ChannelRow.place.in_(levels)))}
    rows = [found[level] for level in levels if level in found]
    return Channel(
        next((row.mode for row in rows if row.mode), default_mode),
        next((row.framework for row in rows if row.framework), None),
        cast(Language | None, next((row.language for row in rows if row.language), None)),
        is_muted=bool(place.thread) and place in found,
        learns=next((row.learns for row in rows if row.learns is not None), False),
        forum=next((_FORUM_JSON.validate_json(row.forum) for row in rows if row.forum), ForumSettings()),
    )


def set_forum(session: Session, channel: Place, forum: ForumSettings) -> None:
    """Replaces a channel's help-forum settings."""
    row = session.get(ChannelRow, channel) or ChannelRow(place=channel)
    row.forum = _FORUM_JSON.dump_json(forum).decode()
    session.add(row)


def edition(session: Session, community: int) -> str | None:
    """A value that changes whenever the community's lessons do. None if there is no such community."""
    return session.scalar(select(CommunityRow.edition).where(CommunityRow.id == community))


def lock(session: Session, community: int) -> None:
    """Makes other changes to the community's lessons wait for this transaction."""
    session.execute(select(CommunityRow.id).where(CommunityRow.id == community).with_for_update())


def new_edition(session: Session, community: int) -> None:
    """Tells every replica that the community's lessons have changed."""
    row = session.get_one(CommunityRow, community, with_for_update=True)
    row.edition = secrets.token_hex(8)  # not a counter, whose next value a rolled-back change could have cached


def _prefix(platform: str, space: str) -> str:
    return Place(platform, space, "").space_prefix


def _is_in(column: Any, platform: str, space: str) -> ColumnElement[bool]:
    return starts_with(column, _prefix(platform, space))


def starts_with(column: Any, prefix: str) -> ColumnElement[bool]:
    """The condition that the key of a place starts with this text."""
    return type_coerce(column, Text).startswith(prefix, autoescape=True)


def link(session: Session, spaces: list[tuple[str, str]]) -> int:
    """Merges the spaces' communities into the first one's, whose settings win."""
    kept, *others = dict.fromkeys(space_of(session, *one).community for one in spaces)
    target = session.get_one(CommunityRow, kept, with_for_update=True)
    for number in others:
        source = session.get_one(CommunityRow, number, with_for_update=True)
        target.templates = source.templates | target.templates
        if target.alerts is None:
            target.alerts, target.alerts_language = source.alerts, source.alerts_language
        for table in (SpaceRow, CaseRow, tables.LessonRow, tables.CorrectionRow, tables.ActionRow, tables.TokenRow):
            session.execute(update(table).where(table.community == number).values(community=kept))
        session.execute(update(SourceRow).where(SourceRow.community == number).values(community=kept))
        votes.merge(session, number, kept)
        session.execute(delete(tables.SurgeRow).where(tables.SurgeRow.community == number))
        session.delete(source)
    new_edition(session, kept)
    return kept


def unlink(session: Session, platform: str, space: str) -> int:
    """The space leaves with its cases and what was learned in its chat. What was taught stays behind."""
    row = session.get(SpaceRow, (platform, space))
    if row is None or len(listed(session, row.community)[0].spaces) == 1:
        raise UserError(f"{platform}:{space} is not linked to anything.")
    old = session.get_one(CommunityRow, row.community, with_for_update=True)
    if old.alerts and (old.alerts.platform, old.alerts.space) == (platform, space):
        old.alerts = None
    row.community = _new_community(session)
    session.execute(update(CaseRow).where(_is_in(CaseRow.place, platform, space)).values(community=row.community))
    sources.move_chat(session, platform, space, community=row.community)
    votes.copy_hidden(session, old.id, row.community)
    return row.community
