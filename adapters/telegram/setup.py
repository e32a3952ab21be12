"""What `tracemedic doctor` needs to know about Telegram."""

import os

from telegram import User, WebhookInfo

from adapters.telegram.client import WRONG_TOKEN, BadToken, Client, translated
from adapters.telegram.polling import WEBHOOK_IN_THE_WAY
from bot.conversation.platform import Refused, TryLater
from bot.errors import UserError
from bot.settings import Settings

PRIVACY_MODE_ON = (
    "Privacy mode is on, so in groups the bot sees only commands and replies to it: make it an admin there, or "
    "turn the mode off with @BotFather's /setprivacy and add the bot to the group again."
)


async def check_telegram(settings: Settings) -> list[tuple[bool, str]]:
    """Whether each check passed, and a sentence on it. It fetches no updates, so a running bot is undisturbed."""
    try:
        with translated():
            async with Client(settings) as client:
                me, hook = client.bot, await client.get_webhook_info()
    except BadToken:
        return [(False, WRONG_TOKEN)]
    except UserError as error:
        return [(False, str(error))]
    except (Refused, TryLater) as error:
        return [(False, f"The Telegram token could not be checked: {error}.")]
    accepted = True, f"Telegram accepts the token of @{me.username}."
    return [accepted, *_abilities(me), _delivery(settings, hook), *_files(client)]


def _files(client: Client) -> list[tuple[bool, str]]:
    if client.files_dir is None or os.access(client.files_dir / client.token, os.R_OK | os.X_OK):
        return []
    return [(False, "The bot's folder in telegram_files_dir cannot be read: set it to the Bot API server's --dir.")]


def _abilities(me: User) -> list[tuple[bool, str]]:
    # Privacy mode and inline search are the operator's choice, and the bot works either way.
    checks = [(True, "Privacy mode is off." if me.can_read_all_group_messages else PRIVACY_MODE_ON)]
    if not me.can_join_groups:
        checks.append((False, "The bot cannot be added to groups: allow it with @BotFather's /setjoingroups."))
    if not me.supports_inline_queries:
        checks.append((True, "Inline search is off. @BotFather's /setinline turns it on."))
    return checks


def _delivery(settings: Settings, hook: WebhookInfo) -> tuple[bool, str]:
    if not settings.telegram_webhook_url:
        return (False, WEBHOOK_IN_THE_WAY) if hook.url else (True, "No webhook is set, so the bot polls.")
    if hook.url != settings.telegram_webhook_url:
        return False, "Telegram does not have telegram_webhook_url yet: `tracemedic serve` sets it when it starts."
    if hook.pending_update_count and hook.last_error_message:
        return False, f"{hook.pending_update_count} updates wait for the webhook: {hook.last_error_message}."
    return True, "The webhook is set."
