"""Notices in the moderators' channel, if the community has set one."""

from typing import cast

from sqlalchemy import func, select

from bot.casework.runtime import Runtime
from bot.clock import DAY, HOUR
from bot.conversation.case import NEEDS_MODERATOR, Case, Role, Status
from bot.conversation.events import Message, Place, digest
from bot.conversation.replies import Button, Reply, Tone
from bot.dialogue.presentation import button
from bot.locales import say
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.storage import outbox
from bot.storage.communities import person_key, space_of
from bot.storage.tables import CaseRow, CommunityRow, SurgeRow
from bot.storage.transaction import Transaction
from knowledge.writeup import Language

SURGE_PEOPLE = 3
"""A group surges when this many people join it within an hour, and they are more than in the day before."""


def _channel(transaction: Transaction, community: int) -> tuple[Place, Language] | None:
    row = transaction.session.get_one(CommunityRow, community)
    return (row.alerts, cast(Language, row.alerts_language)) if row.alerts else None


def _post(transaction: Transaction, place: Place, key: str, text: str, about: str, *buttons: Button) -> None:
    if outbox.person_of(transaction, key) is None:
        reply = Reply(Answer("", (Section("", text),)), (buttons,) if buttons else (), Tone.WARNING)
        outbox.put(transaction, key, place, reply, about)


def _about_case(transaction: Transaction, case: Case, reason: str, /, **values: object) -> None:
    if channel := _channel(transaction, case.community):
        place, language = channel
        text = say(f"triage.alert_{reason}", language, number=case.id, **values)
        # Once a moderator has answered, the same call for help is news again.
        answers = (case.handling.human_at, sum(part.role is Role.MODERATOR for part in case.parts))
        key = digest("alert", case.id, case.opened_at, reason, case.stamp if case.reply.held else "", answers)
        opener = button("triage.button_open", language, "open", case.id)
        author = person_key(case.place.platform, case.author.id)
        _post(transaction, place, key, f"{text}\n{fence(case.diagnosis.headline, 200)}", author, opener)


def case_changed(transaction: Transaction, before: Case, case: Case) -> None:
    """Tells the moderators of whatever this change makes their business."""
    channel = _channel(transaction, case.community)
    if channel is None or case.status is Status.QUIET:
        return
    is_announced = transaction.session.get(SurgeRow, (case.community, case.diagnosis.fingerprint)) is not None
    if (
        not is_announced
        and case.diagnosis.fingerprint != before.diagnosis.fingerprint
        and (people := _surge(transaction, case))
    ):
        _announce(transaction, case, people, *channel)
        is_announced = True
    if case.status not in NEEDS_MODERATOR or (case.status, case.reply.held) == (before.status, before.reply.held):
        return
    # An announced group speaks for its unanswered members. Where the bot only watched, the queue is enough.
    if case.status is not Status.UNANSWERED or (
        case.reply.shown and not is_announced and not case.handling.is_bot_silent
    ):
        _about_case(transaction, case, case.status)


def _surge(transaction: Transaction, case: Case) -> int:
    def people(start: float, end: float) -> int:
        same = (CaseRow.community == case.community, CaseRow.fingerprint == case.diagnosis.fingerprint)
        during = (CaseRow.opened_at > start, CaseRow.opened_at <= end)
        return transaction.session.scalar(select(func.count(CaseRow.author.distinct())).where(*same, *during)) or 0

    lately = people(transaction.now - HOUR, transaction.now)
    return (
        lately
        if lately >= SURGE_PEOPLE and lately > people(transaction.now - HOUR - DAY, transaction.now - HOUR)
        else 0
    )


def _announce(transaction: Transaction, case: Case, people: int, place: Place, language: Language) -> None:
    transaction.session.add(
        SurgeRow(community=case.community, fingerprint=case.diagnosis.fingerprint, announced_at=transaction.now)
    )
    text = f"{say('triage.alert_surge', language, people=people)}\n{fence(case.diagnosis.headline, 200)}"
    opener = button("triage.button_open_group", language, "surge", case.community, case.diagnosis.fingerprint)
    author = person_key(case.place.platform, case.author.id)
    _post(
        transaction,
        place,
        digest("surge", case.community, case.diagnosis.fingerprint, transaction.now),
        text,
        author,
        opener,
    )


def undelivered(transaction: Transaction, case: Case) -> None:
    """Tells the moderators that the platform refused the case's reply."""
    _about_case(transaction, case, "undelivered", reason=code(case.reply.undelivered, 200))


def about_message(runtime: Runtime, transaction: Transaction, message: Message, reason: str) -> None:
    """Points the moderators to a message that held a secret ("leak") or could not be handled ("unreadable")."""
    place, person, message_id = message.place, message.author, message.id
    if channel := _channel(transaction, space_of(transaction.session, place.platform, place.space).community):
        alerts, language = channel
        url = runtime.platforms[place.platform].link(place, message_id)
        text = say(f"triage.alert_{reason}", language, name=code(person.name or person.id, 40))
        opener = [Button(say("triage.button_message", language), url=url)] if url else []
        key = digest("alert", reason, place.key, message_id)
        _post(transaction, alerts, key, text, person_key(place.platform, person.id), *opener)
