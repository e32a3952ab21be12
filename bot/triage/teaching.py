"""Lessons: a community's own writeups, from draft to live and back."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from bot.conversation.case import OPEN, Case, Status
from bot.conversation.events import digest
from bot.conversation.masking import mask_moderators_text
from bot.conversation.problems import NotFound, Rejected
from bot.dialogue.fingerprint import skeleton
from bot.storage import cases, communities, inbox
from bot.storage.lessons import Stage
from bot.storage.tables import CaseRow, CommunityRow, CorrectionRow, LessonRow
from bot.storage.transaction import Conflict
from bot.triage import lesson_text, replay
from bot.triage.access import Moderation, TwoStepAction


@dataclass(frozen=True)
class Lesson:
    id: int
    writeup_id: str
    stage: Stage
    text: str
    """A writeup file."""
    teacher: str
    changed_at: float
    case_id: int | None


@dataclass(frozen=True)
class Correction:
    id: int
    writeup_id: str
    near_miss: str | None
    """None means that the writeup is muted."""


def _lesson(row: LessonRow) -> Lesson:
    return Lesson(row.id, row.writeup, Stage(row.stage), row.text, row.teacher, row.changed_at, row.case_id)


def _rows(moderation: Moderation, *conditions: ColumnElement[bool]) -> list[LessonRow]:
    session = moderation.session
    query = (
        select(LessonRow).where(LessonRow.community == moderation.community, *conditions).order_by(LessonRow.id.desc())
    )
    return list(session.scalars(query.with_for_update() if session.info["writes"] else query))


def _row(moderation: Moderation, lesson_id: int) -> LessonRow:
    if 0 < lesson_id <= cases.LARGEST_ID and (rows := _rows(moderation, LessonRow.id == lesson_id)):
        return rows[0]
    raise NotFound("triage.no_such_lesson")


def lessons(moderation: Moderation) -> list[Lesson]:
    """The community's lessons in every stage, newest first."""
    return [_lesson(row) for row in _rows(moderation)]


def lesson(moderation: Moderation, lesson_id: int) -> Lesson:
    """One lesson. Raises NotFound."""
    return _lesson(_row(moderation, lesson_id))


def _new(moderation: Moderation, writeup_id: str, text: str, case_id: int | None) -> LessonRow:
    row = LessonRow(
        community=moderation.community,
        writeup=writeup_id,
        stage=Stage.DRAFT,
        case_id=case_id,
        teacher=moderation.moderator.name,
        changed_at=moderation.now,
        text=text,
    )
    moderation.session.add(row)
    moderation.session.flush()
    return row


def draft(moderation: Moderation, case_id: int) -> Lesson:
    """Drafts a lesson from a case, or returns the one that it already has."""
    case = moderation.case(case_id)
    if existing := _of_case(moderation, case):
        return _lesson(existing)
    writeup_id, text = _drafted(moderation, case)
    moderation.log("draft", case.id, writeup_id)
    return _lesson(_new(moderation, writeup_id, text, case.id))


def draft_text(moderation: Moderation, case: Case) -> str:
    """The text that `draft` would return, with nothing stored."""
    return existing.text if (existing := _of_case(moderation, case)) else _drafted(moderation, case)[1]


def has_lesson(moderation: Moderation, case: Case) -> bool:
    """Whether the case has a draft or a live lesson."""
    return _of_case(moderation, case) is not None


def _of_case(moderation: Moderation, case: Case) -> LessonRow | None:
    rows = _rows(moderation, LessonRow.case_id == case.id, LessonRow.stage.in_((Stage.DRAFT, Stage.LIVE)))
    return rows[0] if rows else None


def _drafted(moderation: Moderation, case: Case) -> tuple[str, str]:
    words = re.findall(r"[a-z0-9]+", skeleton(case.diagnosis.error or case.diagnosis.headline).lower())
    writeup_id = "-".join(["local", *(word[:20] for word in words[:5]), str(case.id)])
    group = (CaseRow.community == moderation.community, CaseRow.fingerprint == case.diagnosis.fingerprint)
    frameworks = {
        name for name in moderation.session.scalars(select(CaseRow.framework).where(*group).distinct()) if name
    }
    return writeup_id, lesson_text.from_case(case, writeup_id, frameworks)


def storable_text(text: str) -> str:
    """The text as `save` stores it, with secrets masked. Raises Rejected if it is too long."""
    if len(text) > replay.MAX_LESSON:
        raise Rejected("triage.lesson_too_long", limit=replay.MAX_LESSON)
    return mask_moderators_text(text.replace("\r\n", "\n"))


def save(moderation: Moderation, lesson_id: int | None, text: str) -> Lesson:
    """Stores the text, even if it does not parse. For no lesson, or one past drafting, it starts a new draft."""
    text = storable_text(text)
    row = _row(moderation, lesson_id) if lesson_id is not None else None
    if row is None or row.stage != Stage.DRAFT:
        row = _new(moderation, row.writeup if row else "", text, row.case_id if row else None)
    if named := re.search(r"^id:\s*([a-z0-9-]{1,200})\s*$", text, re.MULTILINE):
        row.writeup = named[1]
    row.text, row.changed_at = text, moderation.now
    moderation.log("edit_lesson", row.case_id, row.writeup)
    return _lesson(row)


@TwoStepAction
def publish(moderation: Moderation, lesson_id: int) -> Callable[[Moderation], replay.Replay]:
    """Makes the lesson live, and answers everyone who waits for it. Raises the replay's first problem, if any."""
    checked = lesson(moderation, lesson_id)
    if checked.stage is Stage.LIVE:
        raise Rejected("triage.already_live")
    result = replay.replay(moderation, checked.text)
    if result.problems:
        raise result.problems[0]
    return lambda writing: _make_live(writing, checked, result)


def _make_live(moderation: Moderation, checked: Lesson, result: replay.Replay) -> replay.Replay:
    row = _row(moderation, checked.id)
    if _lesson(row) != checked:
        raise Conflict
    assert result.writeup is not None
    row.writeup = result.writeup.id
    for earlier in _rows(moderation, LessonRow.writeup == row.writeup, LessonRow.stage == Stage.LIVE):
        earlier.stage = Stage.REPLACED
    row.stage, row.teacher, row.changed_at = Stage.LIVE, moderation.moderator.name, moderation.now
    communities.new_edition(moderation.session, moderation.community)
    moderation.log("publish", row.case_id, row.writeup)
    source = cases.get(moderation.session, row.case_id)
    fingerprints = {change.fingerprint for change in result.changes} | (
        {source.diagnosis.fingerprint} if source else set()
    )
    _recheck(
        moderation, row, CaseRow.fingerprint.in_(fingerprints) | (CaseRow.writeup == row.writeup), is_rollback=False
    )
    return result


def roll_back(moderation: Moderation, lesson_id: int) -> Lesson:
    """Brings back the version before it, if any. Open cases that were given this one are corrected."""
    row = _row(moderation, lesson_id)
    if row.stage != Stage.LIVE:
        raise Rejected("triage.not_live")
    row.stage, row.changed_at = Stage.ROLLED_BACK, moderation.now
    if earlier := _rows(moderation, LessonRow.writeup == row.writeup, LessonRow.stage == Stage.REPLACED):
        max(earlier, key=lambda one: (one.changed_at, one.id)).stage = Stage.LIVE
    communities.new_edition(moderation.session, moderation.community)
    moderation.log("roll_back", row.case_id, row.writeup)
    # A held reply has no writeup in its row yet, and must not be approved with this one in it.
    _recheck(moderation, row, (CaseRow.writeup == row.writeup) | (CaseRow.status == Status.HELD), is_rollback=True)
    return _lesson(row)


def _recheck(moderation: Moderation, row: LessonRow, which: ColumnElement[bool], is_rollback: bool) -> None:
    """One job a case, in its author's lane, so that a large group neither holds the database nor is half told."""
    session = moderation.session
    edition = session.get_one(CommunityRow, moderation.community).edition
    query = select(CaseRow.id, CaseRow.place, CaseRow.author)
    waiting = query.where(CaseRow.community == moderation.community, CaseRow.status.in_(OPEN), which).order_by(
        CaseRow.id
    )
    for case_id, place, author in session.execute(waiting).all():
        job = inbox.Recheck(case_id, row.writeup, is_rollback)
        inbox.add(moderation.transaction, digest("recheck", edition, case_id), place, author.partition(":")[2], job)


def corrections(moderation: Moderation) -> list[Correction]:
    """The community's near misses and muted writeups, newest first."""
    query = (
        select(CorrectionRow).where(CorrectionRow.community == moderation.community).order_by(CorrectionRow.id.desc())
    )
    return [Correction(row.id, row.writeup, row.text) for row in moderation.session.scalars(query)]


def drop_correction(moderation: Moderation, correction_id: int) -> None:
    """Removes a near miss, or unmutes a writeup."""
    session = moderation.session
    row = session.get(CorrectionRow, correction_id) if 0 < correction_id <= cases.LARGEST_ID else None
    if row is None or row.community != moderation.community:
        raise NotFound("conversation.out_of_date")
    session.delete(row)
    communities.new_edition(session, moderation.community)
    moderation.log("drop_correction", detail=row.writeup)
