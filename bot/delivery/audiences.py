"""Keeps what was learned in a channel to those who can read that channel now."""

from contextlib import suppress
from functools import partial

from bot.casework.runtime import Runtime
from bot.conversation.events import Place
from bot.conversation.platform import Audience, KnowsAudience, Refused, TryLater
from bot.storage import chat_learning


async def audience_of(runtime: Runtime, place: Place) -> Audience:
    """Who can read the place. A platform that cannot say keeps each channel's text to that channel."""
    platform = runtime.platforms[place.platform]
    try:
        return await platform.audience(place) if isinstance(platform, KnowsAudience) else Audience.CHANNEL
    except Refused:
        return Audience.PRIVATE


async def recheck(runtime: Runtime) -> None:
    """Follows changes to channels' permissions. It polls, since they also change while the bot is offline."""
    for channel in await runtime.database.read(chat_learning.learning_channels):
        if channel.platform not in runtime.platforms:
            continue
        with suppress(TryLater):
            audience = await audience_of(runtime, channel)
            if await runtime.database.read(partial(chat_learning.misplaced, channel=channel, audience=audience)):
                await runtime.database.write(partial(chat_learning.set_audience, channel=channel, audience=audience))
