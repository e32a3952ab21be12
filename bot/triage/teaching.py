"""Lessons: a community's own writeups, from draft to live and back."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from sqlalchemy import ColumnElement, select

from bot.conversation.case import Case
from bot.conversation.events import digest
from bot.conversation.masking import mask_moderators_text
from bot.conversation.problems import NotFound, Rejected
from bot.storage import cases, communities
from bot.storage.lessons import Stage, versions
from bot.storage.tables import CorrectionRow, LessonRow
from bot.storage.transaction import Conflict
from bot.triage import lesson_drafts, lesson_text, publishing, recipients, replay
from bot.triage.access import Moderation, TwoStepAction
from bot.triage.recipients import Recipient

STAMP_LENGTH = 8
"""Release 1's editor posts a longer stamp, which starts the same."""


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

    @property
    def title(self) -> str:
        """Empty if it has none yet."""
        return lesson_text.title_of(self.text)

    @property
    def stamp(self) -> str:
        """A hash of the text, by which an edit or a button names the text that it is for."""
        return digest(self.text, length=STAMP_LENGTH)


class EditConflict(Rejected):
    """Someone else has saved the lesson since it was opened."""

    def __init__(self, theirs: Lesson) -> None:
        super().__init__("teaching.conflict", name=theirs.teacher)
        self.theirs = theirs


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


def current(every: Sequence[Lesson]) -> list[Lesson]:
    """The drafts and live versions, and of a lesson that has neither, the version that was rolled back last."""
    kept = [lesson for lesson in every if lesson.stage in (Stage.DRAFT, Stage.LIVE)]
    ids = {lesson.writeup_id for lesson in kept}
    by_time = sorted(every, key=lambda lesson: lesson.changed_at)
    return [*kept, *{lesson.writeup_id: lesson for lesson in by_time if lesson.writeup_id not in ids}.values()]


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


def latest(moderation: Moderation, lesson_id: int) -> Lesson:
    """The version that an edit of this one goes on from: its draft, or else the live one."""
    return _lesson(_latest_row(moderation, _row(moderation, lesson_id)))


def _latest_row(moderation: Moderation, row: LessonRow) -> LessonRow:
    if row.stage == Stage.DRAFT:
        return row
    session, community = moderation.session, moderation.community
    found = (versions(session, community, row.writeup, stage) for stage in (Stage.DRAFT, Stage.LIVE))
    return next(filter(None, found), [row])[0]


@TwoStepAction
def draft(moderation: Moderation, case_id: int, answer: str = "") -> Callable[[Moderation], Lesson]:
    """Drafts a lesson from a case, or returns the one that it already has. An `answer` gives it its cause and fix."""
    return prepare_draft(moderation, moderation.case(case_id), lambda text: lesson_drafts.with_answer(text, answer))


def prepare_draft(moderation: Moderation, case: Case, edit: Callable[[str], str]) -> Callable[[Moderation], Lesson]:
    """Applies `edit` to the case's lesson, or to a new draft for it, and returns the write that stores the result."""
    existing = of_case(moderation, case)
    text = edit(existing.text if existing else lesson_drafts.from_case(moderation, case))
    if existing and text != existing.text:
        return lambda writing: save(writing, existing.id, text, existing.stamp)
    return lambda writing: store_draft(writing, text, writing.case(case.id))


@TwoStepAction
def draft_from_thread(moderation: Moderation, entry_id: str) -> Callable[[Moderation], Lesson]:
    """Drafts a lesson from a learned thread."""
    text = lesson_drafts.from_thread(moderation, entry_id)
    return lambda writing: store_draft(writing, text, None)


def store_draft(moderation: Moderation, text: str, case: Case | None) -> Lesson:
    """Stores a drafted text, unless the case has a lesson already."""
    communities.lock(moderation.session, moderation.community)
    if case and (existing := of_case(moderation, case)):
        return existing
    text = with_free_id(moderation, storable_text(text))
    row = _new(moderation, lesson_text.id_of(text), text, case.id if case else None)
    moderation.log("draft", row.case_id, row.writeup)
    return _lesson(row)


def of_case(moderation: Moderation, case: Case) -> Lesson | None:
    """The case's draft or live lesson."""
    rows = _rows(moderation, LessonRow.case_id == case.id, LessonRow.stage.in_((Stage.DRAFT, Stage.LIVE)))
    return _lesson(rows[0]) if rows else None


def with_free_id(moderation: Moderation, text: str) -> str:
    """The text under an id that no other lesson has, since publishing replaces the lesson with the same id."""
    if (wanted := lesson_text.id_of(text)) == lesson_text.UNNAMED:
        words = re.findall(r"[a-z0-9]{1,12}", lesson_text.title_of(text).lower())
        wanted = "-".join(["local", *(words[:5] or ["lesson-1"])])
    taken = set(
        moderation.session.scalars(select(LessonRow.writeup).where(LessonRow.community == moderation.community))
    )
    numbered = (f"{wanted}-{number}" for number in count(2))
    return lesson_text.with_id(text, next(id_ for id_ in numbered if id_ not in taken) if wanted in taken else wanted)


def storable_text(text: str) -> str:
    """The text as `save` stores it, with secrets masked. Raises Rejected if it is too long."""
    if len(text) > replay.MAX_LESSON:
        raise Rejected("teaching.too_long", limit=replay.MAX_LESSON)
    return mask_moderators_text(text.replace("\r\n", "\n"))


def save(moderation: Moderation, lesson_id: int | None, text: str, stamp: str | None = None) -> Lesson:
    """Stores the text, even if it does not parse. For no lesson, or one past drafting, it starts a new draft.

    With the `stamp` of the text that was edited, it raises EditConflict unless that is still the latest.
    """
    text = storable_text(text)
    communities.lock(moderation.session, moderation.community)
    row = _row(moderation, lesson_id) if lesson_id is not None else None
    if row and stamp is not None and _lesson(row := _latest_row(moderation, row)).stamp != stamp:
        raise EditConflict(_lesson(row))
    if row is None or lesson_text.id_of(text) != row.writeup:
        text = with_free_id(moderation, text)
    if row is None or row.stage != Stage.DRAFT:
        row = _new(moderation, row.writeup if row else "", text, row.case_id if row else None)
    row.writeup = lesson_text.id_of(text) or row.writeup
    row.text, row.teacher, row.changed_at = text, moderation.moderator.name, moderation.now
    moderation.log("edit_lesson", row.case_id, row.writeup)
    return _lesson(row)


def delete_draft(moderation: Moderation, lesson_id: int, stamp: str) -> None:
    """Deletes a draft that still has this stamp. A version that was ever live stays."""
    row = _row(moderation, lesson_id)
    if row.stage != Stage.DRAFT:
        raise Rejected("teaching.not_a_draft")
    if _lesson(row).stamp != stamp:
        raise Rejected("triage.draft_changed")
    moderation.log("delete_draft", row.case_id, row.writeup)
    moderation.session.delete(row)


@TwoStepAction
def publish(
    moderation: Moderation, lesson_id: int, tell: bool = True, seen: tuple[str, str | None] | None = None
) -> Callable[[Moderation], replay.Replay]:
    """Makes the lesson live, and answers everyone who waits for it. Raises the replay's first problem, if any.

    With `tell`, those who got the version before hear of the change. `seen` holds the stamps of the text and of the
    replay that the moderator was shown, and nothing else is published.
    """
    checked = lesson(moderation, lesson_id)
    if checked.stage is Stage.LIVE:
        raise Rejected("teaching.already_live")
    result = replay.replay(moderation, checked.text)
    if result.problems:
        raise result.problems[0]
    if seen and seen not in ((checked.stamp, result.stamp), (checked.stamp, None)):
        raise Rejected("teaching.read_first")
    edition = communities.edition(moderation.session, moderation.community)

    def commit(writing: Moderation) -> replay.Replay:
        publishing.make_live(writing, _unchanged_row(writing, checked, edition), result, tell)
        return result

    return commit


def _unchanged_row(moderation: Moderation, checked: Lesson, edition: str | None) -> LessonRow:
    communities.lock(moderation.session, moderation.community)
    row = _row(moderation, checked.id)
    if _lesson(row) != checked or communities.edition(moderation.session, moderation.community) != edition:
        raise Conflict
    return row


def _rollback_recipients(moderation: Moderation, live: Lesson) -> tuple[Recipient, ...]:
    """Those for whom rolling this lesson back changes something."""
    after = None
    if earlier := publishing.version_before(moderation, live.writeup_id):
        with suppress(Rejected):
            after = replay.trials_of(moderation, replay.parse(earlier.text))
    return recipients.affected(moderation, live.writeup_id, after)


@TwoStepAction
def roll_back(moderation: Moderation, lesson_id: int, tell: bool = True) -> Callable[[Moderation], Lesson]:
    """Brings back the version before it, if any, and corrects open cases. With `tell`, all who got it hear of that."""
    checked = lesson(moderation, lesson_id)
    if checked.stage is not Stage.LIVE:
        raise Rejected("teaching.not_live")
    affected = _rollback_recipients(moderation, checked)
    edition = communities.edition(moderation.session, moderation.community)

    def commit(writing: Moderation) -> Lesson:
        row = _unchanged_row(writing, checked, edition)
        publishing.take_back(writing, row, affected, tell)
        return _lesson(row)

    return commit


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
