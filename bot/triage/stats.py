"""Figures for /stats and the console's charts, and the log of moderators' actions."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, date, datetime
from statistics import median

from sqlalchemy import select

from bot.clock import DAY
from bot.conversation.case import QUEUED, Status
from bot.storage import votes
from bot.storage.tables import ActionRow, CaseRow
from bot.storage.votes import VoteCount
from bot.triage.access import Moderation

TOP_UNKNOWNS = 5


@dataclass(frozen=True)
class Tally:
    reports: int
    answered: int
    """The bot's latest reply offered a writeup."""
    confirmed: int
    """Of those, marked solved with no moderator having stepped in."""
    wrong: int
    """A sure answer did not help, or an answer was retracted."""
    time_to_human: float | None
    """The median, in seconds from the report to a moderator's first answer."""


@dataclass(frozen=True)
class Unknown:
    fingerprint: str
    headline: str
    reports: int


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


_Outcome = tuple[bool, bool, bool, float | None]


def summary(moderation: Moderation, days: int = 30) -> Summary:
    """The community's figures for the last days."""
    today = int(moderation.now // DAY)
    by_day: dict[int, list[_Outcome]] = {day: [] for day in range(today - min(max(days, 1), 366) + 1, today + 1)}
    query = select(
        CaseRow.opened_at,
        CaseRow.status,
        CaseRow.writeup,
        CaseRow.was_wrong,
        CaseRow.human_at,
        CaseRow.fingerprint,
        CaseRow.id,
    ).where(
        CaseRow.community == moderation.community,
        CaseRow.opened_at >= min(by_day) * DAY,
        CaseRow.status != Status.QUIET,
    )
    unknowns, examples, queued = Counter[str](), dict[str, int](), 0
    for opened_at, status, writeup, was_wrong, human_at, fingerprint, case_id in moderation.session.execute(query):
        is_confirmed = bool(writeup) and status == Status.SOLVED and not human_at
        waited = human_at - opened_at if human_at else None
        by_day[min(int(opened_at // DAY), today)].append((bool(writeup), is_confirmed, was_wrong, waited))
        queued += status in QUEUED
        if fingerprint and (not writeup or status in (Status.GUIDED, Status.WAITING)):
            unknowns[fingerprint] += 1
            examples.setdefault(fingerprint, case_id)
    top = (
        Unknown(
            one, moderation.session.scalar(select(CaseRow.headline).where(CaseRow.id == examples[one])) or "", count
        )
        for one, count in unknowns.most_common(TOP_UNKNOWNS)
    )
    return Summary(
        _tally([outcome for outcomes in by_day.values() for outcome in outcomes]),
        {datetime.fromtimestamp(day * DAY, UTC).date(): _tally(outcomes) for day, outcomes in by_day.items()},
        queued,
        tuple(top),
    )


def _tally(outcomes: list[_Outcome]) -> Tally:
    waits = [waited for *_, waited in outcomes if waited is not None]
    return Tally(
        reports=len(outcomes),
        answered=sum(one[0] for one in outcomes),
        confirmed=sum(one[1] for one in outcomes),
        wrong=sum(one[2] for one in outcomes),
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
