"""Notices in the moderators' channel, if the community has set one."""

from typing import cast

from bot.casework import surges
from bot.casework.runtime import Runtime
from bot.conversation.case import NEEDS_MODERATOR, Case, Role, Status
from bot.conversation.channel import ForumSettings
from bot.conversation.events import Message, Person, Place, digest
from bot.conversation.replies import Button, Reply, Tone
from bot.dialogue.presentation import button
from bot.locales import say
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.storage import outbox
from bot.storage.communities import person_key, space_of
from bot.storage.tables import CommunityRow
from bot.storage.transaction import Transaction
from knowledge.writeup import Language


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


def case_changed(transaction: Transaction, before: Case, case: Case, forum: ForumSettings) -> None:
    """Tells the moderators of whatever this change makes their business."""
    channel = _channel(transaction, case.community)
    if channel is None or case.status is Status.QUIET:
        return
    is_announced = forum.announces_surges and surges.announce(transaction, before, case, *channel)
    if case.status not in NEEDS_MODERATOR or (case.status, case.reply.held) == (before.status, before.reply.held):
        return
    # An announced group speaks for its unanswered members. Where the bot only watched, the queue is enough.
    if case.status is not Status.UNANSWERED or (
        case.reply.shown and not is_announced and not case.handling.is_bot_silent
    ):
        _about_case(transaction, case, case.status)


def lesson_proposed(transaction: Transaction, case: Case, lesson_id: int, helper: Person) -> None:
    """Asks the moderators to read a helper's lesson."""
    if channel := _channel(transaction, case.community):
        place, language = channel
        text = say("triage.alert_proposed", language, name=code(helper.name, 40), number=case.id)
        opener = button("triage.button_proposal", language, "proposal", lesson_id)
        author = person_key(case.place.platform, case.author.id)
        _post(
            transaction,
            place,
            digest("proposal", lesson_id),
            f"{text}\n{fence(case.diagnosis.headline, 200)}",
            author,
            opener,
        )


def undelivered(transaction: Transaction, case: Case, refusal: str) -> None:
    """Tells the moderators that the platform refused one of the case's messages."""
    _about_case(transaction, case, "undelivered", reason=code(refusal, 200))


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
