"""The queue: open cases, grouped by their error."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from sqlalchemy import ColumnElement, Integer, cast, func, or_, select, true

from bot.conversation.case import NEEDS_MODERATOR, OPEN, QUEUED, Case, Status
from bot.storage import cases
from bot.storage.cases import Result
from bot.storage.deliveries import UNDELIVERED
from bot.storage.tables import CaseRow
from bot.triage.access import Moderation
from bot.triage.views import VIEWS
from knowledge.phrases import squash

T = TypeVar("T")
_COMPARED = 100
_EMBEDDED = 12
"""Of those, the ones that share the most spelling. Embedding them all would take seconds."""
_LAST_PAGE = 1_000_000
_DETAILED = 200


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
    owners: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    """The titles of the answers that did not help, and have not been retracted."""
    asked: int = 0
    """How many of its cases owe a moderator their versions."""
    undelivered: int = 0


def groups(
    moderation: Moderation,
    page: int = 0,
    size: int = 20,
    statuses: Sequence[Status] = QUEUED,
    words: str = "",
    framework: str = "",
    view: str = "",
) -> Page[Group]:
    """A page of groups: those that need a moderator first, then by people and by time waited.

    `view` names one of `views.VIEWS`, and takes the place of `statuses`.
    """
    session, page = moderation.session, min(max(page, 0), _LAST_PAGE)
    wanted = _listed(moderation, statuses, view)
    wanted += [CaseRow.headline.icontains(word, autoescape=True) for word in words.split()]
    wanted += [CaseRow.framework == framework] if framework else []
    people, oldest = func.count(CaseRow.author.distinct()), func.min(CaseRow.opened_at)
    query = select(CaseRow.fingerprint, people, oldest, func.min(CaseRow.id), func.count().over()).where(*wanted)
    is_needed = func.max(cast(CaseRow.status.in_(NEEDS_MODERATOR), Integer))
    query = query.group_by(CaseRow.fingerprint).order_by(is_needed.desc(), people.desc(), oldest, func.min(CaseRow.id))
    rows = session.execute(query.limit(size).offset(page * size)).all()
    if page and not rows:
        return groups(moderation, 0, size, statuses, words, framework, view)  # the page emptied meanwhile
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
    return Page(_detailed(moderation, tuple(items), wanted), page, size, rows[0][4] if rows else 0)


def _listed(moderation: Moderation, statuses: Sequence[Status], view: str) -> list[ColumnElement[bool]]:
    return [
        CaseRow.community == moderation.community,
        VIEWS[view](moderation) if view else CaseRow.status.in_(statuses),
    ]


def _detailed(moderation: Moderation, found: tuple[Group, ...], wanted: list[ColumnElement[bool]]) -> tuple[Group, ...]:
    """Adds what only the stored cases hold. Few cases have any of it, so only those are loaded."""
    session, in_page = moderation.session, CaseRow.fingerprint.in_([group.fingerprint for group in found])
    has_details = or_(CaseRow.owner.is_not(None), CaseRow.feedback == Result.REJECTED, CaseRow.is_asked == true())
    loaded = cases.find(session, *wanted, in_page, has_details, limit=_DETAILED, lock=False)
    undelivered = Counter(session.scalars(select(CaseRow.fingerprint).where(*wanted, CaseRow.id.in_(UNDELIVERED))))

    def detailed(group: Group) -> Group:
        members = [case for case in loaded if case.diagnosis.fingerprint == group.fingerprint]
        offers = [offer for case in members for offer in case.offers]
        return replace(
            group,
            owners=tuple(sorted({case.handling.owner for case in members} - {""})),
            rejected=tuple(sorted({offer.title for offer in offers if offer.is_rejected and not offer.is_retracted})),
            asked=sum(case.handling.is_asked for case in members),
            undelivered=undelivered[group.fingerprint],
        )

    return tuple(map(detailed, found))


def cases_in(
    moderation: Moderation,
    fingerprint: str,
    page: int = 0,
    size: int = 20,
    statuses: Sequence[Status] = OPEN,
    view: str = "",
) -> Page[Case]:
    """A page of a group's cases, oldest first."""
    session, page = moderation.session, min(max(page, 0), _LAST_PAGE)
    wanted = (*_listed(moderation, statuses, view), CaseRow.fingerprint == fingerprint)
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
