"""Figures for /stats and the console's charts, and the log of moderators' actions."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, date, datetime
from statistics import median
from typing import NamedTuple

from sqlalchemy import select

from bot.clock import DAY
from bot.conversation.case import QUEUED, Status
from bot.storage import votes
from bot.storage.cases import Result
from bot.storage.tables import ActionRow, CaseRow
from bot.storage.votes import VoteCount
from bot.triage.access import Moderation
from bot.triage.gaps import Unknown, most_reported

TOP_UNKNOWNS = 5


@dataclass(frozen=True)
class Tally:
    reports: int
    answered: int
    """The bot offered a writeup or a quotation. It is the sum of the next three."""
    confirmed: int
    """The author marked it solved, and no person had answered."""
    unconfirmed: int
    rejected: int
    """An answer did not help or was retracted, and no later one was confirmed."""
    wrong: int
    """A sure answer did not help, or an answer was retracted."""
    time_to_human: float | None
    """The median, in seconds from the report to a moderator's first answer."""


@dataclass(frozen=True)
class Summary:
    total: Tally
    days: dict[date, Tally]
    """By the UTC day on which a case was opened, oldest first, with no day left out."""
    queued: int
    top_unknowns: tuple[Unknown, ...]


@dataclass(frozen=True)
class Action:
    at: float
    moderator: str
    action: str
    case_id: int | None
    detail: str


class _Outcome(NamedTuple):
    result: str | None
    was_wrong: bool
    waited: float | None


def summary(moderation: Moderation, days: int = 30) -> Summary:
    """The community's figures for the last days."""
    today = int(moderation.now // DAY)
    by_day: dict[int, list[_Outcome]] = {day: [] for day in range(today - min(max(days, 1), 366) + 1, today + 1)}
    since, queued = min(by_day) * DAY, 0
    query = select(CaseRow.opened_at, CaseRow.status, CaseRow.feedback, CaseRow.was_wrong, CaseRow.human_at).where(
        CaseRow.community == moderation.community, CaseRow.opened_at >= since, CaseRow.status != Status.QUIET
    )
    for opened_at, status, result, was_wrong, human_at in moderation.session.execute(query):
        waited = human_at - opened_at if human_at else None
        by_day[min(int(opened_at // DAY), today)].append(_Outcome(result, was_wrong, waited))
        queued += status in QUEUED
    return Summary(
        _tally([outcome for outcomes in by_day.values() for outcome in outcomes]),
        {datetime.fromtimestamp(day * DAY, UTC).date(): _tally(outcomes) for day, outcomes in by_day.items()},
        queued,
        tuple(most_reported(moderation, since, TOP_UNKNOWNS)),
    )


def _tally(outcomes: list[_Outcome]) -> Tally:
    waits = [outcome.waited for outcome in outcomes if outcome.waited is not None]
    results = Counter(outcome.result for outcome in outcomes if outcome.result)
    return Tally(
        reports=len(outcomes),
        answered=results.total(),
        confirmed=results[Result.CONFIRMED],
        unconfirmed=results[Result.UNCONFIRMED],
        rejected=results[Result.REJECTED] + results[Result.RETRACTED],
        wrong=sum(outcome.was_wrong for outcome in outcomes),
        time_to_human=median(waits) if waits else None,
    )


def action_log(moderation: Moderation, limit: int = 100, case_id: int | None = None, skip: int = 0) -> list[Action]:
    """Moderators' actions, newest first."""
    query = select(ActionRow).where(ActionRow.community == moderation.community).order_by(ActionRow.id.desc())
    query = query.limit(limit).offset(skip)
    rows = moderation.session.scalars(query if case_id is None else query.where(ActionRow.case_id == case_id))
    return [Action(row.at, row.name, row.action, row.case_id, row.detail) for row in rows]


def failing_writeups(moderation: Moderation, limit: int = 10) -> list[VoteCount]:
    """The writeups that most often did not help in this community, or were retracted."""
    return votes.failing_writeups(moderation.session, moderation.community, limit)
