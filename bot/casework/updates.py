"""Applies an event to a case: `prepare` loads and diagnoses, and `commit` stores the case with its replies."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import assert_never

from bot.casework import alerts
from bot.casework.loading import dialogue_context
from bot.casework.runtime import Runtime
from bot.conversation.case import Case, Status
from bot.conversation.case_events import CaseEvent
from bot.conversation.replies import Tag
from bot.diagnosis.result import Diagnosis
from bot.dialogue.context import DialogueContext
from bot.dialogue.outgoing import Retire, Send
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
    for change in outgoing:
        match change:
            case Send(key, reply, reply_to, delay):
                outbox.put(
                    transaction, key, case.place, reply, case.author, reply_to=reply_to, case_id=case.id, delay=delay
                )
            case Retire(key):
                outbox.retire(transaction, key)
            case Tag():
                outbox.tag(transaction, case.place, change)
            case _:
                assert_never(change)
    cases.save(transaction.session, case)
    author = communities.person_key(case.place.platform, case.author.id)
    for answer_id, helped in votes_cast(before, case).items():
        votes.vote(transaction.session, case.community, answer_id, author, helped)
    _update_learned(transaction, before, case, context)
    alerts.case_changed(transaction, before, case)
    return case


def _update_learned(transaction: Transaction, before: Case, case: Case, context: DialogueContext) -> None:
    """What was learned from a case holds only while it stays solved and unchanged."""
    was_solved, is_solved = before.status is Status.SOLVED, case.status is Status.SOLVED
    if was_solved == is_solved and before.parts == case.parts:
        return
    if was_solved:
        entries.erase_case(transaction.session, case.id)
    if is_solved and context.channel.learns and not case.opening.is_private:
        # Encoding takes too long for this transaction, so it is a job of its own.
        inbox.add(transaction, secrets.token_hex(12), case.place, case.author.id, inbox.LearnCase(case.id))
