"""What a community thinks of learned entries: votes, and entries that a moderator has hidden."""

from collections.abc import Collection

from sqlalchemy import case, delete, func, select
from sqlalchemy.orm import Session

from bot.storage.learned_tables import HiddenRow, VoteRow


def vote(session: Session, community: int, key: str, person: str, helped: bool) -> None:
    """Record whether an entry helped a person, in place of their earlier vote."""
    session.merge(VoteRow(community=community, key=key, person=person, helped=helped))


def balances(session: Session, community: int, keys: Collection[str]) -> dict[str, int]:
    """Return, for each entry with votes, how many more people it helped than it did not."""
    balance = func.sum(case((VoteRow.helped, 1), else_=-1))
    query = select(VoteRow.key, balance).where(VoteRow.community == community, VoteRow.key.in_(keys))
    return {row[0]: row[1] for row in session.execute(query.group_by(VoteRow.key))}


def hide(session: Session, community: int, key: str) -> None:
    """Stop showing an entry in a community."""
    session.merge(HiddenRow(community=community, key=key))


def unhide(session: Session, community: int, key: str) -> None:
    """Show a hidden entry again."""
    session.execute(delete(HiddenRow).where(HiddenRow.community == community, HiddenRow.key == key))


def hidden(session: Session, community: int) -> frozenset[str]:
    """Return the ids of the entries that a community has hidden."""
    return frozenset(session.scalars(select(HiddenRow.key).where(HiddenRow.community == community)))


def merge(session: Session, source: int, target: int) -> None:
    """Move one community's votes and hidden entries to another, whose own votes win."""
    for row in session.scalars(select(VoteRow).where(VoteRow.community == source)).all():
        if session.get(VoteRow, (target, row.key, row.person)) is None:
            vote(session, target, row.key, row.person, row.helped)
        session.delete(row)
    copy_hidden(session, source, target)
    session.execute(delete(HiddenRow).where(HiddenRow.community == source))


def copy_hidden(session: Session, source: int, target: int) -> None:
    """Hide in one community what another has hidden."""
    for key in hidden(session, source):
        hide(session, target, key)
