"""Makes a lesson live or rolls it back, and queues what the people concerned are told."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from bot.conversation.case import OPEN, Status
from bot.conversation.events import digest
from bot.storage import communities, inbox, lessons
from bot.storage.inbox import Recheck
from bot.storage.lessons import Stage
from bot.storage.tables import CaseRow, LessonRow
from bot.triage.access import Moderation
from bot.triage.recipients import Recipient
from bot.triage.replay import Replay


def make_live(moderation: Moderation, row: LessonRow, result: Replay, tell: bool) -> None:
    """Publishes the version that was replayed. With `tell`, those who got the one before hear of the change."""
    assert result.writeup is not None
    row.writeup = result.writeup.id
    for earlier in lessons.versions(moderation.session, moderation.community, row.writeup, Stage.LIVE):
        earlier.stage = Stage.REPLACED
    row.stage, row.teacher, row.changed_at = Stage.LIVE, moderation.moderator.name, moderation.now
    moderation.log("publish", row.case_id, row.writeup)
    # The replay saw only the latest cases, and older ones may have the same error.
    alike = CaseRow.fingerprint.in_({change.fingerprint for change in result.changes}) | CaseRow.id.in_(result.untried)
    changed = CaseRow.id.in_([change.case_id for change in result.changes])
    waiting = _open_cases(moderation, changed | (alike & CaseRow.writeup.is_distinct_from(row.writeup)))
    jobs = [Recheck(case_id, row.writeup, is_rollback=True) for case_id in _held_cases(moderation)]
    jobs += [Recheck(case_id, row.writeup) for case_id in waiting]
    _queue(moderation, [*jobs, *_corrections(result.recipients, row.writeup, tell)])


def version_before(moderation: Moderation, writeup_id: str) -> LessonRow | None:
    """The version that a rollback restores."""
    earlier = lessons.versions(moderation.session, moderation.community, writeup_id, Stage.REPLACED)
    return max(earlier, key=lambda row: (row.changed_at, row.id), default=None)


def take_back(moderation: Moderation, row: LessonRow, recipients: Sequence[Recipient], tell: bool) -> None:
    """Rolls a live version back. The replies in open cases are corrected whether or not their authors are told."""
    row.stage, row.changed_at = Stage.ROLLED_BACK, moderation.now
    if earlier := version_before(moderation, row.writeup):
        earlier.stage = Stage.LIVE
    moderation.log("roll_back", row.case_id, row.writeup)
    showing = [*_open_cases(moderation, CaseRow.writeup == row.writeup), *_held_cases(moderation)]
    jobs = [Recheck(case_id, row.writeup, is_rollback=True) for case_id in showing]
    _queue(moderation, [*jobs, *_corrections(recipients, row.writeup, tell)])


def _corrections(recipients: Sequence[Recipient], writeup_id: str, tell: bool) -> list[Recheck]:
    return [
        Recheck(recipient.case_id, writeup_id, recipient.news == "withdrawn", tells=tell)
        for recipient in recipients
        if tell or recipient.news == "withdrawn"
    ]


def _open_cases(moderation: Moderation, which: ColumnElement[bool]) -> Sequence[int]:
    query = select(CaseRow.id).where(CaseRow.community == moderation.community, CaseRow.status.in_(OPEN), which)
    return moderation.session.scalars(query).all()


def _held_cases(moderation: Moderation) -> Sequence[int]:
    """A held reply has no writeup in its row yet, and must not be approved with the old version in it."""
    return _open_cases(moderation, CaseRow.status == Status.HELD)


def _queue(moderation: Moderation, jobs: Sequence[Recheck]) -> None:
    """The last job for each case, in its author's lane, so that a large group does not hold the database."""
    session, by_case = moderation.session, {job.case_id: job for job in jobs}
    communities.new_edition(session, moderation.community)
    edition = communities.edition(session, moderation.community)
    query = select(CaseRow.id, CaseRow.place, CaseRow.author).where(CaseRow.id.in_(by_case)).order_by(CaseRow.id)
    for case_id, place, author in session.execute(query).all():
        key = digest("recheck", edition, case_id)
        inbox.add(moderation.transaction, key, place, author.partition(":")[2], by_case[case_id])
