"""What is asked most and has no answer from the bot: the list of what to teach next."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, and_, func, or_, select

from bot.casework import loading
from bot.clock import DAY
from bot.conversation.case import CLOSED, Case, Role, Status
from bot.diagnosis.result import Related, Verdict
from bot.diagnosis.writeups.taught_questions import TaughtQuestions
from bot.learning.learned import WORTH_LISTING
from bot.storage import cases
from bot.storage.cases import Result
from bot.storage.tables import CaseRow
from bot.triage.access import Moderation

DAYS = 30
_COMPARED = 60
_NEAREST = 3


@dataclass(frozen=True)
class Unknown:
    fingerprint: str
    headline: str
    reports: int


@dataclass(frozen=True)
class Gap:
    case: Case
    """The one to teach from: the latest that a person answered, or else the latest."""
    people: int
    reports: int
    last_at: float
    alike: tuple[Case, ...]
    """The cases that ask the same in other words, which the queue cannot group."""
    nearest: tuple[Related, ...]

    @property
    def has_answer(self) -> bool:
        """Whether a person's answer is there to make the lesson from."""
        return _has_answer(self.case)


def _has_answer(case: Case) -> bool:
    return bool(case.handling.solution) or any(part.role is Role.MODERATOR for part in case.parts)


def _unanswered(moderation: Moderation, since: float) -> ColumnElement[bool]:
    """Open or closed: what a person had to solve is the best thing to teach."""
    closed_on_an_answer = and_(CaseRow.status.in_(CLOSED), CaseRow.human_at.is_(None))
    result = func.coalesce(CaseRow.feedback, "")
    return and_(
        CaseRow.community == moderation.community,
        CaseRow.opened_at >= since,
        CaseRow.fingerprint != "",
        CaseRow.status.not_in((Status.QUIET, Status.ANSWERED)),
        ~or_(result == Result.CONFIRMED, and_(result == Result.UNCONFIRMED, closed_on_an_answer)),
    )


def most_reported(moderation: Moderation, since: float, limit: int) -> list[Unknown]:
    """The errors that the bot did not settle, by how many people had them, and then newest first."""
    session, people = moderation.session, func.count(CaseRow.author.distinct())
    query = select(CaseRow.fingerprint, func.min(CaseRow.id), func.count()).where(_unanswered(moderation, since))
    query = query.group_by(CaseRow.fingerprint).order_by(people.desc(), func.max(CaseRow.id).desc()).limit(limit)
    rows = session.execute(query).all()
    firsts = select(CaseRow.id, CaseRow.headline).where(CaseRow.id.in_([row[1] for row in rows]))
    headlines = {row[0]: row[1] for row in session.execute(firsts)}
    return [Unknown(fingerprint, headlines.get(first, ""), count) for fingerprint, first, count in rows]


def to_teach(moderation: Moderation, limit: int = 10) -> list[Gap]:
    """The most asked of the last DAYS days for which the bot still states no cause, with what it has learned nearby."""
    since = moderation.now - DAYS * DAY
    fingerprints = [unknown.fingerprint for unknown in most_reported(moderation, since, _COMPARED)]
    query = select(CaseRow.fingerprint, CaseRow.id, CaseRow.author, CaseRow.opened_at, CaseRow.human_at)
    query = query.where(_unanswered(moderation, since), CaseRow.fingerprint.in_(fingerprints))
    reports: dict[str, list[_Report]] = {fingerprint: [] for fingerprint in fingerprints}
    for fingerprint, case_id, author, opened_at, human_at in moderation.session.execute(query):
        reports[fingerprint].append(_Report(human_at is not None, opened_at, case_id, author))
    example_ids = [max(group).case_id for group in reports.values() if group]
    examples = cases.find(moderation.session, CaseRow.id.in_(example_ids), limit=_COMPARED)

    def reports_of(topic: Sequence[Case]) -> list[_Report]:
        return [report for case in topic for report in reports.get(case.diagnosis.fingerprint, ())]

    def people(topic: Sequence[Case]) -> int:
        return len({report.author for report in reports_of(topic)})

    gaps: list[Gap] = []
    # Each costs a diagnosis, so the search for more is bounded.
    for topic in sorted(_topics(moderation, examples), key=people, reverse=True)[: 3 * limit]:
        case, *alike = sorted(topic, key=_has_answer, reverse=True)
        diagnosis = loading.diagnose(moderation.runtime, moderation.transaction, case)
        if diagnosis.verdict is Verdict.KNOWN and not case.feedback.was_wrong:
            continue  # taught since, or only waiting for approval
        nearest = tuple(related for related in diagnosis.related if related.confidence >= WORTH_LISTING)[:_NEAREST]
        last_at = max((report.opened_at for report in reports_of(topic)), default=case.opened_at)
        gaps.append(Gap(case, people(topic), len(reports_of(topic)), last_at, tuple(alike), nearest))
        if len(gaps) == limit:
            break
    return gaps


@dataclass(frozen=True, order=True)
class _Report:
    has_answer: bool
    opened_at: float
    case_id: int
    author: str


def _topics(moderation: Moderation, examples: list[Case]) -> list[list[Case]]:
    """Each error by itself, since errors that read alike differ in cause. Questions in words are joined by meaning."""
    ask_the_same = TaughtQuestions((), moderation.diagnoser.encoder).ask_the_same
    topics: list[list[Case]] = []
    for case in examples:
        questions = (topic for topic in topics if not (case.diagnosis.error or topic[0].diagnosis.error))
        same = (topic for topic in questions if ask_the_same(topic[0].diagnosis.headline, case.diagnosis.headline))
        if topic := next(same, None):
            topic.append(case)
        else:
            topics.append([case])
    return topics
