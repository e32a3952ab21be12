"""What is learned from a community's own chat: who has opted out, and how an entry is found again to erase it."""

from collections.abc import Collection, Iterable

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.conversation.events import Place, digest
from bot.conversation.platform import Audience
from bot.storage import entries
from bot.storage.entries import PreparedEntry
from bot.storage.tables import ChannelRow, OptOutRow


def set_opted_out(session: Session, person: str, is_out: bool) -> None:
    """Records a person's choice. Opting out also erases every entry that holds their words."""
    if is_out:
        session.merge(OptOutRow(person_hash=digest(person)))
        entries.erase_person(session, person)
    else:
        session.execute(delete(OptOutRow).where(OptOutRow.person_hash == digest(person)))


def opted_out(session: Session, people: Collection[str]) -> set[str]:
    """Those of these people whose messages must not be learned."""
    by_hash = {digest(person): person for person in people}
    found = session.scalars(select(OptOutRow.person_hash).where(OptOutRow.person_hash.in_(by_hash)))
    return {by_hash[person_hash] for person_hash in found}


def store(
    session: Session,
    place: Place,
    audience: Audience,
    entry: PreparedEntry,
    people: Collection[str],
    message_ids: Iterable[str],
    case_id: int | None = None,
) -> None:
    """Stores a thread for those who could read it where it was written."""
    keys = [place.key, place.channel_key, *(_message_key(place, message_id) for message_id in message_ids)]
    shown_in = _shown_in(place, audience)
    entries.store_chat(
        session, place.platform, place.space, entry, channel=shown_in, people=people, messages=keys, case_id=case_id
    )


def learning_channels(session: Session) -> list[Place]:
    """The channels in which learning is on."""
    return list(session.scalars(select(ChannelRow.place).where(ChannelRow.learns.is_(True))))


def misplaced(session: Session, channel: Place, audience: Audience) -> list[int]:
    """The entries from a channel that are stored for another audience than this."""
    return entries.shown_elsewhere(session, channel.channel_key, _shown_in(channel, audience))


def set_audience(session: Session, channel: Place, audience: Audience) -> None:
    """Makes all that was learned in a channel show to this audience alone."""
    entries.show_in(session, misplaced(session, channel, audience), _shown_in(channel, audience))


def erase_messages(session: Session, place: Place, message_ids: Iterable[str]) -> None:
    """Erases the entries that hold any of these messages."""
    for message_id in message_ids:
        entries.erase_message(session, _message_key(place, message_id))


def erase_place(session: Session, place: Place) -> int:
    """Erases what was learned in a thread, a channel, or with neither, a whole space. Returns how many entries."""
    if not place.channel:
        return entries.erase_space(session, place.platform, place.space)
    return entries.erase_message(session, place.key)


def _shown_in(place: Place, audience: Audience) -> str:
    return place.space_prefix if audience is Audience.SPACE else place.channel_key


def _message_key(place: Place, message_id: str) -> str:
    """Without the channel, since the message that starts a Discord thread lies outside it."""
    return f"{place.space_prefix}#{message_id}"
