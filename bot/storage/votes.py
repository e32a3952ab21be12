"""What a community thinks of answers: votes on writeups and learned entries, and entries that it has hidden."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import case, delete, func, select
from sqlalchemy.orm import Session

from bot.storage.learned_tables import HiddenRow, VoteRow

_LEAST_BALANCE, _MOST_BALANCE = 2, 5
_BALANCE = func.sum(case((VoteRow.helped, 1), else_=-1))
# A writeup's id holds no underscore, and a learned entry's does.
_IS_WRITEUP = ~VoteRow.key.contains("_", autoescape=True)


@dataclass(frozen=True)
class VoteCount:
    answer_id: str
    helped: int
    failed: int


def vote(session: Session, community: int, key: str, person: str, helped: bool | None) -> None:
    """Record whether an answer helped a person, in place of their earlier vote. None takes that vote back."""
    if helped is not None:
        session.merge(VoteRow(community=community, key=key, person=person, helped=helped))
    elif row := session.get(VoteRow, (community, key, person)):
        session.delete(row)


def writeup_balances(session: Session, community: int) -> dict[str, int]:
    """Return how many more people each writeup helped than not. One person moves none, and a crowd only so far."""
    query = select(VoteRow.key, _BALANCE).where(VoteRow.community == community, _IS_WRITEUP).group_by(VoteRow.key)
    rows = session.execute(query.having(func.abs(_BALANCE) >= _LEAST_BALANCE))
    return {key: max(-_MOST_BALANCE, min(_MOST_BALANCE, balance)) for key, balance in rows}


def failing_writeups(session: Session, community: int, limit: int) -> list[VoteCount]:
    """Return the writeups that failed the most people, beyond those whom they helped."""
    failed = func.sum(case((VoteRow.helped, 0), else_=1))
    query = select(VoteRow.key, func.count() - failed, failed).where(VoteRow.community == community, _IS_WRITEUP)
    query = query.group_by(VoteRow.key).having(failed > 0).order_by(_BALANCE, failed.desc(), VoteRow.key)
    return [VoteCount(*row) for row in session.execute(query.limit(limit))]


def balances(session: Session, community: int, keys: Collection[str]) -> dict[str, int]:
    """Return, for each entry with votes, how many more people it helped than it did not."""
    query = select(VoteRow.key, _BALANCE).where(VoteRow.community == community, VoteRow.key.in_(keys))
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
