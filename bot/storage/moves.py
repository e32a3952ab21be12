"""Follows a Telegram group when it gets a new id, or turns its topics on or off."""

from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Text, delete, func, literal, select, type_coerce, update
from sqlalchemy.orm import Session

from bot.conversation.case import NO_MESSAGE, Case
from bot.conversation.events import Place
from bot.storage import cases, communities, sources
from bot.storage.learned_tables import SegmentRow
from bot.storage.tables import CaseRow, ChannelRow, CommunityRow, InboxRow, OutboxRow, PartRow, PromptRow, SpaceRow


def move_space(session: Session, platform: str, old: str, new: str) -> None:
    """Moves all that belongs to a group. Its messages are numbered afresh there, so their ids are dropped."""
    row = session.get(SpaceRow, (platform, old))
    if row is None or old == new:
        return
    old_prefix, new_prefix = (Place(platform, space, "").space_prefix for space in (old, new))

    def is_old(column: Any) -> ColumnElement[bool]:
        return communities.starts_with(column, old_prefix)

    communities.link(session, [(platform, old), (platform, new)])
    communities.space_of(session, platform, new).name = row.name
    session.delete(row)
    # A late event from the old id moves it a second time, with no settings to bring.
    if session.scalars(select(ChannelRow).where(is_old(ChannelRow.place))).first():
        session.execute(delete(ChannelRow).where(communities.starts_with(ChannelRow.place, new_prefix)))
    for stale in (PartRow, PromptRow):
        session.execute(delete(stale).where(is_old(stale.place)))
    for case in cases.find(session, is_old(CaseRow.place), limit=cases.LARGEST_ID):
        cases.save(session, _without_message_ids(case))
    session.execute(update(OutboxRow).where(is_old(OutboxRow.place)).values(message_id=None, reply_to=None))
    sources.move_chat(session, platform, old, name=sources.chat_name(platform, new))
    columns: list[Any] = [ChannelRow.place, CaseRow.place, OutboxRow.place, InboxRow.place, CommunityRow.alerts]
    for column in [*columns, SegmentRow.channel]:
        moved = literal(new_prefix, Text).concat(func.substr(type_coerce(column, Text), len(old_prefix) + 1))
        session.execute(update(column.class_).where(is_old(column)).values({column: moved}))


def _without_message_ids(case: Case) -> Case:
    """Or the bot would quote another message, and take a new one with the same id for an edit."""
    parts = tuple(replace(part, id=NO_MESSAGE + part.id) for part in case.parts)
    handling = replace(case.handling, solution=case.handling.solution and NO_MESSAGE + case.handling.solution)
    return replace(case, parts=parts, handling=handling, opening=replace(case.opening, message_id=None))


def move_cases(session: Session, old: Place, new: Place) -> None:
    """Moves a channel's cases and replies, whose messages keep their ids. Its settings stay behind."""
    moved_already = select(PartRow.message_id).where(PartRow.place == new)
    session.execute(delete(PartRow).where(PartRow.place == old, PartRow.message_id.in_(moved_already)))
    for table in (CaseRow, PartRow, OutboxRow):
        session.execute(update(table).where(table.place == old).values(place=new))
