"""The dialogue: a case and a move in, the next case out. It stores nothing and sends nothing."""

from dataclasses import replace
from typing import assert_never

from bot.conversation import answers, moves, wording
from bot.conversation.asking import next_questions
from bot.conversation.case import CONFIRM, Case, Part, Role, Status
from bot.conversation.world import World
from bot.diagnosis.result import Verdict
from bot.markup import shorten
from bot.reading.facts import Origin
from bot.triage.fingerprint import fingerprint

MAX_FIXES = 3
"""How many answers may fail before only a human is offered."""
MAX_PARTS = 60
MAX_CASE_TEXT = 200_000


def advance(case: Case, move: moves.Move, world: World) -> Case:
    case = replace(case, updated_at=world.now)
    match move:
        case moves.Said(part) if part.role is Role.AUTHOR:
            return _hear_author(case, part, world)
        case moves.Said(part):
            case = _with_part(case, part)
            return _stepped_back(case, world) if part.role is Role.MODERATOR else case
        case moves.Unsaid(ids):
            return _think(replace(case, parts=tuple(part for part in case.parts if part.id not in ids)), world)
        case moves.Answered():
            case = _with_answers(case, move)
            return _hear_author(case, move.part, world) if move.part else _think(case, world)
        case moves.DidNotHelp():
            return _try_next(case, world)
        case moves.WantsHuman():
            return replace(case, wants_human=True)
        case moves.Closed(outcome, note):
            return replace(case, closed=outcome, closing_note=note, wants_human=False, asked=(), held=None)
        case moves.Reopened():
            return replace(case, closed=None, closing_note="")
        case moves.Reconsidered(is_addressed):
            if is_addressed:
                case = replace(case, is_addressed=True, stepped_back=False, closed=None, undelivered="")
            return _think(case, world)
        case moves.Taught(writeup_id):
            return _learn(case, writeup_id, world)
        case moves.Chosen(writeup):
            shown = wording.chosen(writeup, case.language)
            return replace(_stepped_back(case, world), shown=shown, offered=(writeup.id,), verdict=Verdict.KNOWN)
        case moves.Withdrawn(is_wrong):
            return _withdraw(case, is_wrong)
        case moves.Reviewed(True):
            return replace(case, shown=case.held or case.shown, held=None)
        case moves.Reviewed():
            return replace(case, held=None, asked=(), offered=(), discarded=case.stamp)
        case _:
            assert_never(move)


def _hear_author(case: Case, part: Part, world: World) -> Case:
    is_follow_up = bool(case.parts) and all(one.id != part.id for one in case.parts)
    case = _with_part(case, part)
    if is_follow_up and not case.closed:
        case = replace(case, has_written_back=case.stepped_back)
        if answers.means("solved", part.whole):
            return advance(case, moves.Closed(Status.SOLVED), world)
        if case.offered and case.shown and answers.means("failed", part.whole):
            return _try_next(case, world)
        if answers.means("human", part.whole):
            return advance(case, moves.WantsHuman(), world)
    if case.shown and part.id != case.parts[0].id:
        reader = world.diagnoser.reader.environment
        stated = answers.facts_of(reader.read(part.whole), Origin.STATED)
        corrections = {name: value for name, value in stated.items() if name in case.answered}
        case = _with_answers(case, moves.Answered(corrections))
        still_open = [name for name in case.asked if name not in case.skipped and name not in case.answered]
        reply = answers.read_reply(still_open, part.whole, reader)
        if part.attached or len(part.text) > answers.LONGEST_BARE_ANSWER:
            reply = replace(reply, unknown=frozenset(answers.FREE_TEXT).intersection(case.asked))
        case = _with_answers(case, reply)
    return _think(case, world)


def _with_part(case: Case, part: Part) -> Case:
    parts = [replace(part, at=one.at) if one.id == part.id else one for one in case.parts]
    if all(one.id != part.id for one in parts):
        parts.append(part)
    # The report itself and the newest additions matter most.
    while len(parts) > 2 and (len(parts) > MAX_PARTS or sum(len(one.whole) for one in parts) > MAX_CASE_TEXT):
        del parts[1]
    return replace(case, parts=tuple(parts))


def _with_answers(case: Case, move: moves.Answered) -> Case:
    judged = {name.removeprefix(CONFIRM): value for name, value in move.values.items() if name.startswith(CONFIRM)}
    facts = {name: value for name, value in move.values.items() if not name.startswith(CONFIRM)}
    return replace(
        case,
        answered={**case.answered, **facts},
        skipped=case.skipped | move.unknown | {CONFIRM + name for name in judged},
        confirmed=case.confirmed | {name for name, value in judged.items() if value == "true"},
        rejected=case.rejected | {name for name, value in judged.items() if value != "true"},
    )


def _stepped_back(case: Case, world: World) -> Case:
    return replace(
        case,
        stepped_back=True,
        has_written_back=False,
        human_at=case.human_at or world.now,
        wants_human=False,
        failed_fixes=0,
        asked=(),
        held=None,
    )


def _try_next(case: Case, world: World) -> Case:
    failed = case.offered[:1]
    case = replace(
        case,
        rejected=case.rejected.union(failed),
        confirmed=case.confirmed.difference(failed),
        failed_fixes=case.failed_fixes + 1,
        was_wrong=case.was_wrong or case.verdict is Verdict.KNOWN,
    )
    if not case.stepped_back and case.failed_fixes < MAX_FIXES:
        case = _think(case, world)
        if case.offered:
            return case
    return replace(case, offered=(), asked=(), held=None, verdict=Verdict.UNKNOWN, shown=wording.exhausted(case))


def _learn(case: Case, writeup_id: str, world: World) -> Case:
    fresh = replace(case, stepped_back=False, wants_human=False, failed_fixes=0, undelivered="")
    # A moderator wrote this answer for these very people, so it needs no second approval.
    taught = _think(fresh, replace(world, channel=replace(world.channel, mode="help")))
    is_answer = taught.verdict in (Verdict.KNOWN, Verdict.GUIDE) and taught.offered[:1] == (writeup_id,)
    return taught if is_answer else case


def _withdraw(case: Case, is_wrong: bool) -> Case:
    return replace(
        case,
        rejected=case.rejected.union(case.offered) if is_wrong else case.rejected,
        was_wrong=case.was_wrong or is_wrong,
        offered=(),
        asked=(),
        held=None,
        verdict=Verdict.UNKNOWN,
        stepped_back=False,
        shown=wording.withdrawn(case.language) if case.shown else None,
    )


def _think(case: Case, world: World) -> Case:
    """Diagnoses the case as it now stands, and decides what to say."""
    diagnosis = world.diagnose(case)
    report = diagnosis.report
    error = report.root.text if report.root else ""
    offered = tuple(match.id for match in diagnosis.offered)
    case = replace(
        case,
        language=report.language,
        environment=answers.facts_of(report.environment, Origin.DEFAULT),
        error=shorten(error, 1000),
        fingerprint=fingerprint(report, offered[0] if diagnosis.verdict is Verdict.KNOWN else None, case.id),
        headline=shorten(" ".join((error or report.prose or report.text)[:1000].split()), 200),
    )
    if case.closed or case.stepped_back or case.failed_fixes >= MAX_FIXES:
        return case
    if diagnosis.verdict is Verdict.CHAT and case.shown:
        # An edit took the report away, so the old answer no longer stands.
        return _think(replace(case, is_addressed=True), world) if not case.is_addressed else case
    case = replace(case, verdict=diagnosis.verdict, offered=offered)
    if not _should_speak(case, world):
        return replace(case, held=None, asked=())
    questions, rounds = next_questions(case, diagnosis, world)
    case = replace(case, asked=tuple(question.field for question in questions), rounds=rounds)
    answer = wording.diagnosed(case, replace(diagnosis, questions=questions))
    if world.channel.mode != "draft" or answer == case.shown:
        return replace(case, shown=answer, held=None)
    held = replace(case, held=answer)
    return replace(case, held=None, asked=(), offered=()) if held.stamp == case.discarded else held


def _should_speak(case: Case, world: World) -> bool:
    if case.verdict is Verdict.CHAT:
        return False
    if case.is_addressed or case.shown or world.channel.mode in ("help", "draft"):
        return True
    return world.channel.mode == "watch" and case.verdict is not Verdict.UNKNOWN
