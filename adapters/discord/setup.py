"""What `tracemedic init` and `tracemedic doctor` need to know about Discord."""

import base64

import discord
from discord.http import Route

from adapters.discord.failures import translated
from adapters.proxies import proxy_options
from bot.conversation.platform import Refused, TryLater
from bot.errors import UserError
from bot.settings import Settings

PERMISSIONS = {
    "view_channel": "View Channels",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "read_message_history": "Read Message History",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "manage_threads": "Manage Threads",
}
WRONG_TOKEN = "Discord rejected the token: set discord_token to a new one from the Bot page of its developer portal."
MISSING_INTENT = (
    "Discord does not let the bot read messages: turn on Message Content Intent on the Bot page of its developer "
    "portal, or set discord_message_content to false."
)
_MAX_SERVERS = 200

# The bot uses no voice channel, so the warning that voice libraries are missing would only alarm.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def invite_link(application_id: int | str) -> str:
    return discord.utils.oauth_url(application_id, permissions=discord.Permissions(**dict.fromkeys(PERMISSIONS, True)))


def application_id(token: str) -> int | None:
    """Read offline: a token opens with the bot's id, which is its application's. None if it is no bot token."""
    first, *rest = token.strip().split(".")
    try:
        digits = base64.urlsafe_b64decode(first + "==")
    except ValueError:
        return None
    return int(digits) if len(rest) == 2 and digits.isdigit() and len(digits) <= 20 else None


def token_of(settings: Settings) -> str:
    if settings.discord_token is None:
        raise UserError("There is no Discord token: set discord_token or TRACEMEDIC_DISCORD_TOKEN.")
    token = settings.discord_token.get_secret_value()
    if not (token.isascii() and token.isprintable()):
        raise UserError(WRONG_TOKEN)
    return token


async def check_discord(settings: Settings) -> list[tuple[bool, str]]:
    """Whether each check passed, and a sentence on it. It opens no gateway session, so a running bot is undisturbed."""
    try:
        async with discord.Client(intents=discord.Intents(guilds=True), **proxy_options(Route.BASE)) as client:
            with translated():
                await client.login(token_of(settings))
                # Client.fetch_guilds drops the permissions that Discord sends.
                servers = await client.http.get_guilds(_MAX_SERVERS, with_counts=False)
    except discord.LoginFailure:
        return [(False, WRONG_TOKEN)]
    except UserError as error:
        return [(False, str(error))]
    except (Refused, TryLater) as error:
        return [(False, f"The Discord token could not be checked: {error}.")]
    app = client.application
    assert app is not None
    checks = [(True, f"Discord accepts the token of {client.user}."), _intent(settings, app.flags)]
    if app.interactions_endpoint_url:
        checks.append(
            (False, "Commands do not reach the bot: clear Interactions Endpoint URL in the developer portal.")
        )
    if not servers:
        checks.append((False, f"The bot is in no Discord server. Invite it: {invite_link(app.id)}"))
    return checks + [_permissions(one["name"], discord.Permissions(int(one.get("permissions", 0)))) for one in servers]


def _intent(settings: Settings, flags: discord.ApplicationFlags) -> tuple[bool, str]:
    if not settings.discord_message_content:
        return True, "discord_message_content is false, so the bot reads only mentions, commands and direct messages."
    if flags.gateway_message_content or flags.gateway_message_content_limited:
        return True, "Message Content Intent is on."
    return False, MISSING_INTENT


def _permissions(server: str, held: discord.Permissions) -> tuple[bool, str]:
    missing = [label for name, label in PERMISSIONS.items() if not (held.administrator or getattr(held, name))]
    if missing == [PERMISSIONS["manage_threads"]]:
        return True, f"In {server}, the bot's role lacks Manage Threads, so it cannot tag or archive posts."
    if missing:
        return False, f"In {server}, the bot's role lacks: {', '.join(missing)}."
    return True, f"In {server}, the bot's role has every permission that it needs."
