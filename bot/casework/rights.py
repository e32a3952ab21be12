"""Asks a platform who is a moderator or a helper. No transaction is open meanwhile."""

import asyncio
import logging
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from bot.casework.runtime import Runtime
from bot.conversation.events import Place
from bot.conversation.platform import HasRoles, Refused, TryLater
from bot.storage import communities

log = logging.getLogger(__name__)
RIGHTS_SECONDS = 10


@dataclass(frozen=True)
class Rights:
    moderates: frozenset[int] = frozenset()
    """Among the communities that were asked about."""
    is_helper: bool = False
    """In the channel where the person acts."""


async def look_up(
    runtime: Runtime, place: Place, person_id: str, candidates: Collection[int], *, may_retry: bool = True
) -> Rights:
    """What the person may do beyond a member. With no `candidates`, nothing is asked."""
    moderates = await moderated(runtime, place.platform, person_id, candidates, may_retry=may_retry)
    if moderates or not candidates:
        return Rights(moderates)
    helpers = (await runtime.database.read(lambda session: runtime.channel(session, place))).forum.helpers
    is_named = any(member.id == person_id for member in helpers.members)
    return Rights(is_helper=is_named or await _has_role(runtime, place, person_id, helpers.roles, may_retry))


async def _has_role(runtime: Runtime, place: Place, person_id: str, roles: Collection[str], may_retry: bool) -> bool:
    platform = runtime.platforms.get(place.platform)
    if not (roles and isinstance(platform, HasRoles)):
        return False
    try:
        async with asyncio.timeout(RIGHTS_SECONDS):
            return not set(roles).isdisjoint(await platform.roles_of(place.space, person_id))
    except (TryLater, TimeoutError) as error:
        if may_retry:
            raise TryLater(f"{place.platform} did not say which roles someone has") from error
    except Refused:
        pass
    return False


async def moderated(
    runtime: Runtime, platform: str, person_id: str, candidates: Collection[int], *, may_retry: bool = True
) -> frozenset[int]:
    """Which of these communities the person moderates now. With `may_retry`, raises TryLater if that is unknown."""
    found = set()
    for community in candidates:
        listed = await runtime.database.read(partial(communities.listed, community=community))
        spaces = sorted(space for entry in listed for name, space in entry.spaces if name == platform)
        if spaces and await _is_moderator(runtime, platform, person_id, spaces, may_retry):
            found.add(community)
    return frozenset(found)


async def _is_moderator(runtime: Runtime, platform: str, person_id: str, spaces: list[str], may_retry: bool) -> bool:
    is_unsure = platform not in runtime.platforms
    for space in () if is_unsure else spaces:
        try:
            async with asyncio.timeout(RIGHTS_SECONDS):
                if await runtime.platforms[platform].is_moderator(space, person_id):
                    return True
        except Refused:
            continue
        except Exception as error:
            log.warning("Could not ask %s who is a moderator: %s", platform, type(error).__name__)
            is_unsure = True
    if is_unsure and may_retry:
        raise TryLater(f"{platform} did not say who is a moderator")
    return False
