"""Asks a platform who is a moderator. No transaction is open meanwhile."""

import asyncio
import logging
from collections.abc import Collection
from functools import partial

from bot.casework.runtime import Runtime
from bot.conversation.platform import Refused, TryLater
from bot.storage import communities

log = logging.getLogger(__name__)
RIGHTS_SECONDS = 10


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
