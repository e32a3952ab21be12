"""Pings the people who were chosen for a channel, when a case needs a person or has waited too long."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.casework.runtime import Runtime
from bot.clock import HOUR, MINUTE
from bot.conversation.case import Case, Status
from bot.conversation.channel import ForumSettings, People
from bot.conversation.events import digest
from bot.conversation.replies import Reply
from bot.dialogue import wording
from bot.storage import cases, outbox
from bot.storage.tables import CaseRow
from bot.storage.transaction import Transaction

PING_SECONDS = 15 * MINUTE
"""The same people are pinged once in each such period in a channel. Further cases wait their turn."""
_AT_ONCE = (Status.WANTS_HUMAN, Status.FIX_FAILED)
_BATCH = 50


def schedule(transaction: Transaction, before: Case, case: Case, forum: ForumSettings) -> None:
    """Sets when the case is due a ping, after its status has changed."""
    if not forum.pings or case.status is before.status or (case.status in _AT_ONCE and before.status in _AT_ONCE):
        return
    wait = 0 if case.status in _AT_ONCE else forum.wait_hours * HOUR if case.status is Status.UNANSWERED else None
    transaction.session.get_one(CaseRow, case.id).ping_at = None if wait is None else transaction.now + wait


def any_due(session: Session, now: float) -> bool:
    """Whether `send_due` has anything to do."""
    return session.scalars(select(CaseRow.id).where(CaseRow.ping_at <= now).limit(1)).first() is not None


def send_due(runtime: Runtime, transaction: Transaction) -> None:
    """Posts one batch of the pings that are due, oldest case first."""
    session, now = transaction.session, transaction.now
    for case in cases.find(session, CaseRow.ping_at <= now, limit=_BATCH, oldest=True):
        channel, row = runtime.channel(session, case.place), session.get_one(CaseRow, case.id)
        people, row.ping_at = _people_for(case, channel.forum), None
        is_needed = case.status in (*_AT_ONCE, Status.UNANSWERED) and not case.handling.owner
        if not (people and is_needed and channel.allows_remarks) or case.opening.is_private:
            continue
        period = int(now // PING_SECONDS)
        key = digest("ping", case.place.channel_key, people, period)
        if outbox.person_of(transaction, key):
            row.ping_at = (period + 1) * PING_SECONDS
            continue
        waited = wording.duration(now - case.opened_at, case.language)
        answer = wording.plain(f"forum.ping_{case.status}", case.language, waited=waited)
        reply = Reply(answer, pinged_roles=people.roles, pinged_people=people.members)
        outbox.put(transaction, key, case.place, reply, case.author, reply_to=case.opening.message_id, case_id=case.id)


def _people_for(case: Case, forum: ForumSettings) -> People | None:
    """Those for the case's project, or else for its framework, or else for any."""
    subjects = (case.diagnosis.environment.get("project"), case.framework, "")
    return next((forum.pings[subject] for subject in subjects if subject is not None and subject in forum.pings), None)
