"""Which moderator has a case."""

from dataclasses import replace

from bot.conversation.case import Case
from bot.conversation.events import digest
from bot.conversation.problems import Rejected
from bot.markup import shorten
from bot.storage import cases
from bot.triage.access import Moderation


def claim(moderation: Moderation, case_id: int) -> Case:
    """Marks the case as the moderator's, or releases their own. Raises Rejected if another has it."""
    return release(moderation, case_id) if is_own(moderation, moderation.case(case_id)) else take(moderation, case_id)


def is_own(moderation: Moderation, case: Case) -> bool:
    """Whether this moderator has claimed the case."""
    return case.handling.owner_key == moderation.moderator.key


def owner_stamp(case: Case) -> str:
    """Names the case's owner in a button, or is empty if it has none."""
    return digest(case.handling.owner_key, case.handling.owner, length=8) if case.handling.owner else ""


def take(moderation: Moderation, case_id: int, from_owner: str = "") -> Case:
    """Marks the case as the moderator's. To take it over from another, pass the `owner_stamp` that was shown."""
    case = moderation.case(case_id)
    if is_own(moderation, case):
        return case
    if owner_stamp(case) not in ("", from_owner):
        raise Rejected("triage.claimed_already", name=shorten(case.handling.owner, 40))
    moderation.log("claim", case.id)
    return _owned(moderation, case, moderation.moderator.name, moderation.moderator.key)


def release(moderation: Moderation, case_id: int) -> Case:
    """Gives up the moderator's claim. Raises Rejected if another has the case."""
    case = moderation.case(case_id)
    if not case.handling.owner:
        return case
    if not is_own(moderation, case):
        raise Rejected("triage.claimed_already", name=shorten(case.handling.owner, 40))
    moderation.log("release", case.id)
    return _owned(moderation, case, "", "")


def _owned(moderation: Moderation, case: Case, name: str, key: str) -> Case:
    case = replace(case, handling=replace(case.handling, owner=name, owner_key=key))
    cases.save(moderation.session, case)
    return case
