"""Notices in the moderators' channel, if the community has set one."""

from typing import cast

from sqlalchemy import func, select

from bot.conversation.case import NEEDS_MODERATOR, Case, Role, Status
from bot.conversation.events import Message, Person, Place, digest
from bot.conversation.presentation import button
from bot.conversation.replies import Button, Reply, Tone
from bot.conversation.work import Work
from bot.delivery import outbox
from bot.delivery.clock import DAY, HOUR
from bot.locales import say
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.storage.communities import person_key
from bot.storage.tables import CaseRow, CommunityRow, SurgeRow
from knowledge.writeup import Language

SURGE_PEOPLE = 3
"""A group surges when this many people join it within an hour, and they are more than in the day before."""


def _channel(work: Work, community: int) -> tuple[Place, Language] | None:
    row = work.session.get_one(CommunityRow, community)
    return (row.alerts, cast(Language, row.alerts_language)) if row.alerts else None


def _post(work: Work, place: Place, key: str, text: str, about: str, *buttons: Button) -> None:
    if outbox.person_of(work, key) is None:
        reply = Reply(Answer("", (Section("", text),)), (buttons,) if buttons else (), Tone.WARNING)
        outbox.put(work, key, place, reply, about)


def _about_case(work: Work, case: Case, reason: str, /, **values: object) -> None:
    if channel := _channel(work, case.community):
        place, language = channel
        text = say(f"triage.alert_{reason}", language, number=case.id, **values)
        # Once a moderator has answered, the same call for help is news again.
        answers = (case.human_at, sum(part.role is Role.MODERATOR for part in case.parts))
        key = digest("alert", case.id, case.opened_at, reason, case.stamp if case.held else "", answers)
        opener = button("triage.button_open", language, "open", case.id)
        author = person_key(case.place.platform, case.author.id)
        _post(work, place, key, f"{text}\n{fence(case.headline, 200)}", author, opener)


def watch(work: Work, before: Case, case: Case) -> None:
    """Tells the moderators of whatever this change makes their business."""
    channel = _channel(work, case.community)
    if channel is None or case.status is Status.QUIET:
        return
    is_announced = work.session.get(SurgeRow, (case.community, case.fingerprint)) is not None
    if not is_announced and case.fingerprint != before.fingerprint and (people := _surge(work, case)):
        _announce(work, case, people, *channel)
        is_announced = True
    if case.status not in NEEDS_MODERATOR or (case.status, case.held) == (before.status, before.held):
        return
    # An announced group speaks for its unanswered members. Where the bot only watched, the queue is enough.
    if case.status is not Status.UNANSWERED or (case.shown and not is_announced and not case.stepped_back):
        _about_case(work, case, case.status)


def _surge(work: Work, case: Case) -> int:
    def people(start: float, end: float) -> int:
        same = (CaseRow.community == case.community, CaseRow.fingerprint == case.fingerprint)
        during = (CaseRow.opened_at > start, CaseRow.opened_at <= end)
        return work.session.scalar(select(func.count(CaseRow.author.distinct())).where(*same, *during)) or 0

    lately = people(work.now - HOUR, work.now)
    return lately if lately >= SURGE_PEOPLE and lately > people(work.now - HOUR - DAY, work.now - HOUR) else 0


def _announce(work: Work, case: Case, people: int, place: Place, language: Language) -> None:
    work.session.add(SurgeRow(community=case.community, fingerprint=case.fingerprint, announced_at=work.now))
    text = f"{say('triage.alert_surge', language, people=people)}\n{fence(case.headline, 200)}"
    opener = button("triage.button_open_group", language, "surge", case.community, case.fingerprint)
    author = person_key(case.place.platform, case.author.id)
    _post(work, place, digest("surge", case.community, case.fingerprint, work.now), text, author, opener)


def undelivered(work: Work, case: Case) -> None:
    _about_case(work, case, "undelivered", reason=code(case.undelivered, 200))


def leaked(work: Work, place: Place, person: Person, message_id: str) -> None:
    _about_message(work, place, person, message_id, "leak")


def unreadable(work: Work, message: Message) -> None:
    _about_message(work, message.place, message.author, message.id, "unreadable")


def _about_message(work: Work, place: Place, person: Person, message_id: str, reason: str) -> None:
    if channel := _channel(work, work.community_of(place)):
        alerts, language = channel
        url = work.platforms[place.platform].link(place, message_id)
        text = say(f"triage.alert_{reason}", language, name=code(person.name or person.id, 40))
        opener = [Button(say("triage.button_message", language), url=url)] if url else []
        key = digest("alert", reason, place.key, message_id)
        _post(work, alerts, key, text, person_key(place.platform, person.id), *opener)
