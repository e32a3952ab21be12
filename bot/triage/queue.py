"""The queue: open cases, grouped by their error."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlalchemy import Integer, cast, func, select

from bot.conversation.case import NEEDS_MODERATOR, OPEN, QUEUED, Case, Status
from bot.storage import cases
from bot.storage.tables import CaseRow
from bot.triage.access import Moderation
from knowledge.phrases import squash

T = TypeVar("T")
_COMPARED = 100
_EMBEDDED = 12
"""Of those, the ones that share the most spelling. Embedding them all would take seconds."""
_LAST_PAGE = 1_000_000
FILTERS: dict[str, Sequence[Status]] = {
    "all": QUEUED,
    "wants_human": (Status.WANTS_HUMAN, Status.FIX_FAILED),
    "unanswered": (Status.UNANSWERED, Status.HELD, Status.GUIDED),
    "waiting": (Status.WAITING,),
    "answered": (Status.ANSWERED, Status.HELPED),
}


@dataclass(frozen=True)
class Page(Generic[T]):
    items: tuple[T, ...]
    number: int
    """From 0."""
    size: int
    total: int

    @property
    def has_next(self) -> bool:
        return (self.number + 1) * self.size < self.total


@dataclass(frozen=True)
class Group:
    fingerprint: str
    headline: str
    framework: str | None
    people: int
    waited: float
    """Seconds since its oldest case was opened."""
    first_case: int
    statuses: dict[Status, int]


def groups(
    moderation: Moderation,
    page: int = 0,
    size: int = 20,
    statuses: Sequence[Status] = QUEUED,
    words: str = "",
    framework: str = "",
) -> Page[Group]:
    """A page of groups: those that need a moderator first, then by people and by time waited."""
    session, page = moderation.session, min(max(page, 0), _LAST_PAGE)
    wanted = [CaseRow.community == moderation.community, CaseRow.status.in_(statuses)]
    wanted += [CaseRow.headline.icontains(word, autoescape=True) for word in words.split()]
    wanted += [CaseRow.framework == framework] if framework else []
    people, oldest = func.count(CaseRow.author.distinct()), func.min(CaseRow.opened_at)
    query = select(CaseRow.fingerprint, people, oldest, func.min(CaseRow.id), func.count().over()).where(*wanted)
    is_needed = func.max(cast(CaseRow.status.in_(NEEDS_MODERATOR), Integer))
    query = query.group_by(CaseRow.fingerprint).order_by(is_needed.desc(), people.desc(), oldest, func.min(CaseRow.id))
    rows = session.execute(query.limit(size).offset(page * size)).all()
    if page and not rows:
        return groups(moderation, 0, size, statuses, words, framework)  # the page emptied while it was being looked at
    firsts = select(CaseRow.id, CaseRow.headline, CaseRow.framework).where(CaseRow.id.in_([row[3] for row in rows]))
    details = {case_id: (headline, framework) for case_id, headline, framework in session.execute(firsts)}
    counts: dict[str, dict[Status, int]] = {row[0]: {} for row in rows}
    by_status = select(CaseRow.fingerprint, CaseRow.status, func.count()).where(
        *wanted, CaseRow.fingerprint.in_(counts)
    )
    for fingerprint, status, count in session.execute(by_status.group_by(CaseRow.fingerprint, CaseRow.status)):
        counts[fingerprint][Status(status)] = count
    items = (
        Group(fingerprint, *details.get(first, ("", None)), count, moderation.now - since, first, counts[fingerprint])
        for fingerprint, count, since, first, _ in rows
    )
    return Page(tuple(items), page, size, rows[0][4] if rows else 0)


def cases_in(
    moderation: Moderation, fingerprint: str, page: int = 0, size: int = 20, statuses: Sequence[Status] = OPEN
) -> Page[Case]:
    """A page of a group's cases, oldest first."""
    session, page = moderation.session, min(max(page, 0), _LAST_PAGE)
    wanted = (
        CaseRow.community == moderation.community,
        CaseRow.fingerprint == fingerprint,
        CaseRow.status.in_(statuses),
    )
    ids = select(CaseRow.id).where(*wanted).order_by(CaseRow.opened_at, CaseRow.id).limit(size).offset(page * size)
    found = cases.find(session, CaseRow.id.in_(session.scalars(ids).all()), limit=size, oldest=True)
    return Page(tuple(found), page, size, session.scalar(select(func.count()).where(*wanted)) or 0)


def similar_groups(moderation: Moderation, fingerprint: str, limit: int = 3) -> list[tuple[Group, float]]:
    """The queue's groups that read most like this one, with their cosine. They are suggested, and never merged."""
    own = cases_in(moderation, fingerprint, size=1, statuses=list(Status)).items
    others = [
        one for one in groups(moderation, size=_COMPARED).items if one.fingerprint != fingerprint and one.headline
    ]
    if not (own and others):
        return []
    wanted = _trigrams(own[0].diagnosis.headline)

    def overlap(group: Group) -> float:
        theirs = _trigrams(group.headline)
        return len(wanted & theirs) / (len(wanted | theirs) or 1)

    others = sorted(others, key=overlap, reverse=True)[:_EMBEDDED]
    vectors = moderation.diagnoser.embed([own[0].diagnosis.headline, *(one.headline for one in others)])
    scored = zip(others, map(float, vectors[1:] @ vectors[0]), strict=True)
    return sorted(scored, key=lambda pair: -pair[1])[:limit]


def _trigrams(headline: str) -> set[str]:
    letters = squash(headline)
    return {letters[at : at + 3] for at in range(len(letters) - 2)}
