"""Applies a move to a stored case, and queues whatever people should then see."""

from dataclasses import replace

from bot.conversation import moves, presentation, wording
from bot.conversation.case import Case, Role
from bot.conversation.dialogue import advance
from bot.conversation.events import Person, Place, digest
from bot.conversation.replies import Reply, Tone
from bot.conversation.work import Work
from bot.conversation.world import World
from bot.delivery import outbox
from bot.markup import code
from bot.storage import cases
from bot.triage import alerts
from knowledge.writeup import Language

SPLIT_SECONDS = 2
"""How long a reply waits for the rest of a split message."""


def apply(work: Work, case: Case, *steps: moves.Move) -> Case:
    world = work.world(case)
    is_muted = world.channel.is_muted and not case.is_private
    before = replace(case, stepped_back=True) if is_muted else case
    after = before
    for move in steps:
        after = advance(after, move, world)
    if is_muted and not after.human_at:
        after = replace(after, stepped_back=case.stepped_back)
    if not after.is_private:
        after = _update_reply(work, before, after, steps[-1], world)
    if after.is_post and (tag := presentation.tag_for(after)) and tag != presentation.tag_for(case):
        outbox.tag(work, after.place, tag)
    cases.save(work.session, after)
    alerts.watch(work, case, after)
    return after


def live_reply(work: Work, case: Case) -> Reply | None:
    return presentation.reply_for(case, work.world(case), work.settings.public_url)


def _update_reply(work: Work, before: Case, case: Case, move: moves.Move, world: World) -> Case:
    reply = presentation.reply_for(case, world, work.settings.public_url)
    if reply is None:
        return case
    key = case.post
    if key and _deserves_new_message(before, case, move):
        if isinstance(move, moves.Said) and (case.shown, case.status) == (before.shown, before.status):
            noted = Reply(wording.plain("conversation.no_change", case.language))
            outbox.put(work, digest("noted", key, move.part.id), case.place, noted, case.author, case_id=case.id)
            return case
        outbox.retire(work, key)
        key = None
    is_split = isinstance(move, moves.Said) and move.part.may_continue
    if key is None:
        key = digest("reply", case.place.key, case.id, case.opened_at, case.post)
    if isinstance(move, moves.Taught | moves.Chosen) and case.shown != before.shown:
        reply = replace(reply, mention=case.author)
    delay = SPLIT_SECONDS if is_split else 0
    outbox.put(work, key, case.place, reply, case.author, reply_to=case.message_id, case_id=case.id, delay=delay)
    return replace(case, post=key)


def _deserves_new_message(before: Case, case: Case, move: moves.Move) -> bool:
    """An edit notifies nobody, and in a private chat it happens out of sight, above what was just typed."""
    if isinstance(move, moves.Taught | moves.Chosen):
        return case.shown != before.shown
    if isinstance(move, moves.Reconsidered):
        return move.is_addressed and (case.place.is_direct or bool(before.undelivered))
    if not (isinstance(move, moves.Said) and case.place.is_direct and move.part.role is Role.AUTHOR):
        return False
    is_edit = any(part.id == move.part.id for part in before.parts)
    return not is_edit and not any(part.may_continue for part in before.own_parts[-1:])


def leak_warning(secrets: tuple[str, ...], language: Language, person: Person) -> Reply:
    kinds = ", ".join(code(kind) for kind in secrets[:5])
    return Reply(wording.plain("conversation.leak", language, kinds=kinds), tone=Tone.WARNING, mention=person)


def warn_of_leak(
    work: Work, place: Place, person: Person, message_id: str, secrets: tuple[str, ...], language: Language
) -> None:
    if work.channel(place).allows_remarks:
        key = digest("leak", place.key, message_id)
        outbox.put(work, key, place, leak_warning(secrets, language, person), person, reply_to=message_id)
    alerts.leaked(work, place, person, message_id)
