"""Applies an event to a case: `prepare` loads and diagnoses, and `commit` stores the case with its replies."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import assert_never

from bot.casework import alerts, pings
from bot.casework.loading import dialogue_context
from bot.casework.runtime import Runtime
from bot.conversation.case import Case, Status
from bot.conversation.case_events import CaseEvent
from bot.conversation.replies import Tag
from bot.diagnosis.result import Diagnosis
from bot.dialogue.context import DialogueContext
from bot.dialogue.outgoing import Outgoing, Retire, Send
from bot.dialogue.step import step, to_diagnose
from bot.dialogue.votes import votes_cast
from bot.storage import cases, communities, entries, inbox, outbox, votes
from bot.storage.transaction import Conflict, Transaction


@dataclass(frozen=True)
class Update:
    """All that the dialogue needs for one step."""

    case: Case
    """As it was loaded, or a new one with the id 0."""
    event: CaseEvent
    diagnosis: Diagnosis | None
    context: DialogueContext
    edition: str | None
    """Of the community's lessons that the diagnosis went by."""


def prepare(
    runtime: Runtime, transaction: Transaction, case: Case, event: CaseEvent, saved: Mapping[str, str] | None = None
) -> Update:
    """Loads the case's context, and diagnoses it if the event calls for that. Call it in a read-only transaction.

    `saved` is the author's environment, if the same commit is going to replace it.
    """
    session, context = transaction.session, dialogue_context(runtime, transaction, case)
    context = context if saved is None else replace(context, saved=saved)
    edition, arguments = communities.edition(session, case.community), to_diagnose(case, event, context)
    diagnosis = runtime.diagnosers.of(session, case.community).diagnose(*arguments) if arguments else None
    return Update(case, event, diagnosis, context, edition)


def commit(transaction: Transaction, update: Update) -> Case:
    """Stores the step. Raises Conflict if the case or the community's lessons changed since `prepare`."""
    session, case = transaction.session, update.case
    if communities.edition(session, case.community) != update.edition:
        raise Conflict
    if not case.id:
        case = cases.create(session, case)
    elif cases.get(session, case.id) != case:
        raise Conflict
    return _store_step(transaction, case, update.event, update.diagnosis, update.context)


def apply(runtime: Runtime, transaction: Transaction, case: Case, event: CaseEvent) -> Case:
    """Stores an event that needs no diagnosis. The case must have been loaded in this write transaction."""
    return _store_step(transaction, case, event, None, dialogue_context(runtime, transaction, case))


def _store_step(
    transaction: Transaction, before: Case, event: CaseEvent, diagnosis: Diagnosis | None, context: DialogueContext
) -> Case:
    case, outgoing = step(before, event, diagnosis, context)
    opens_thread = context.channel.forum.opens_threads and _is_first_reply_in_channel(before, case)
    if opens_thread:
        case, outgoing = _moved_to_thread(case, outgoing)
    for change in outgoing:
        match change:
            case Send(key, reply, reply_to, delay, place):
                place = place or case.place
                outbox.put(transaction, key, place, reply, case.author, reply_to=reply_to, case_id=case.id, delay=delay)
            case Retire(key):
                outbox.retire(transaction, key)
            case Tag():
                outbox.tag(transaction, case.place, change)
            case _:
                assert_never(change)
    if opens_thread and case.reply.outbox_key:
        outbox.set_thread_title(transaction.session, case.reply.outbox_key, case.diagnosis.headline or f"#{case.id}")
    cases.save(transaction.session, case)
    pings.schedule(transaction, before, case, context.channel.forum)
    author = communities.person_key(case.place.platform, case.author.id)
    for answer_id, helped in votes_cast(before, case).items():
        votes.vote(transaction.session, case.community, answer_id, author, helped)
    _update_learned(transaction, before, case, context)
    alerts.case_changed(transaction, before, case, context.channel.forum)
    return case


def _is_first_reply_in_channel(before: Case, case: Case) -> bool:
    is_first = case.reply.outbox_key is not None and before.reply.outbox_key is None
    return is_first and not case.place.thread and case.opening.message_id is not None


def _moved_to_thread(case: Case, outgoing: list[Outgoing]) -> tuple[Case, list[Outgoing]]:
    """The report lies outside the thread, so it cannot be replied to. A mention brings the author in."""
    thread = replace(case.place, thread=case.opening.message_id or "")
    moved = [
        replace(change, reply=replace(change.reply, mention=case.author), reply_to=None)
        if isinstance(change, Send)
        else change
        for change in outgoing
    ]
    return replace(case, place=thread, opening=replace(case.opening, message_id=None)), moved


def _update_learned(transaction: Transaction, before: Case, case: Case, context: DialogueContext) -> None:
    """What was learned from a case holds only while it stays solved and unchanged."""
    was_solved, is_solved = before.status is Status.SOLVED, case.status is Status.SOLVED
    if was_solved == is_solved and (before.parts, before.handling.solution) == (case.parts, case.handling.solution):
        return
    if was_solved:
        entries.erase_case(transaction.session, case.id)
    if is_solved and context.channel.learns and not case.opening.is_private:
        # Encoding takes too long for this transaction, so it is a job of its own.
        inbox.add(transaction, secrets.token_hex(12), case.place, case.author.id, inbox.LearnCase(case.id))
