"""The public name of the query for the bot's messages. It is defined in `bot.storage.outbox`."""

from bot.storage.outbox import posts

__all__ = ["posts"]
