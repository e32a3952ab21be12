"""Commands, buttons, forms and autocomplete. Each is routed by its own data, so none needs the process that sent it."""

import logging
from collections.abc import Iterator, Mapping
from typing import Any, cast

import discord
from discord import AppCommandOptionType, ComponentType, InteractionType, app_commands

from adapters.discord import commands, incoming, rendering
from adapters.discord.failures import translated
from bot.conversation.commands import may_open_form
from bot.conversation.events import Command, Interaction, Person, Place, Press, RemoteFile, Submission
from bot.conversation.platform import Refused, TryLater
from bot.conversation.replies import Response
from bot.service import Service

log = logging.getLogger(__name__)
Data = Mapping[str, Any]
_MAX_CHOICE = 100
_TEXT_OPTIONS = (AppCommandOptionType.string.value, AppCommandOptionType.role.value)


async def handle(service: Service, raw: discord.Interaction) -> None:
    try:
        with translated():
            if raw.type is InteractionType.autocomplete:
                await _complete(service, raw)
                return
            event = _event(service, raw)
            # Discord waits three seconds for the first response. If that fails, the person has seen it fail and will
            # try again, or this is a second delivery. Either way nothing should be done.
            if not may_open_form(event):
                await _defer(raw)
            await _respond(raw, await service.interact(event))
    except (Refused, TryLater) as error:
        log.warning("Discord did not take the response to an interaction: %s", error)


def _origin(raw: discord.Interaction) -> tuple[Place, Person]:
    assert raw.channel is not None
    return incoming.place_of(raw.channel, raw.guild_id), incoming.person_of(raw.user, incoming.language_of(raw.locale))


def _event(service: Service, raw: discord.Interaction) -> Interaction:
    (place, person), data, can_post = _origin(raw), cast(Data, raw.data), _can_post(raw)
    if raw.type is InteractionType.component:
        return Press(place, person, str(raw.id), data["custom_id"], can_post=can_post)
    resolved = data.get("resolved", {})
    files = tuple(
        RemoteFile(one["filename"], one["url"], one["size"]) for one in resolved.get("attachments", {}).values()
    )
    if raw.type is InteractionType.modal_submit:
        values = dict(_typed(data["components"]))
        return Submission(place, person, str(raw.id), data["custom_id"], values, files, can_post=can_post)
    given = data.get("options", ())
    options = {option["name"]: option["value"] for option in given if option["type"] in _TEXT_OPTIONS}
    target = member = None
    if payload := resolved.get("messages", {}).get(data.get("target_id")):
        assert raw.channel is not None and raw.client.user is not None
        # The payload is the only copy that needs no permission or intent, and discord.py has no public way to read it.
        message = discord.Message(state=raw._state, channel=cast(Any, raw.channel), data=payload)
        target = incoming.message_of(message, raw.channel, raw.client.user.id)
    else:
        member = _member(resolved)
    name = commands.command_name(service.commands, data["name"])
    return Command(place, person, str(raw.id), name, options, files, target, member, can_post=can_post)


def _typed(components: list[Data]) -> Iterator[tuple[str, str]]:
    for label in components:
        if (box := label.get("component", {})).get("type") == ComponentType.text_input.value:
            yield box["custom_id"], box.get("value") or ""


def _member(resolved: Data) -> Person | None:
    """No command takes more than one."""
    for user_id, user in resolved.get("users", {}).items():
        nickname = resolved.get("members", {}).get(user_id, {}).get("nick")
        return Person(user_id, nickname or user.get("global_name") or user["username"])
    return None


def _can_post(raw: discord.Interaction) -> bool:
    if raw.guild_id is None:
        return True
    may = raw.app_permissions
    if isinstance(raw.channel, discord.Thread):
        return may.view_channel and may.send_messages_in_threads and (may.manage_threads or not raw.channel.locked)
    return may.view_channel and may.send_messages


async def _complete(service: Service, raw: discord.Interaction) -> None:
    typed = next(one["value"] for one in cast(Data, raw.data)["options"] if one.get("focused"))
    found = await service.suggest(*_origin(raw), typed)
    choices = [app_commands.Choice(name=one.title, value=one.id) for one in found if len(one.id) <= _MAX_CHOICE]
    await raw.response.autocomplete(choices)


async def _defer(raw: discord.Interaction) -> None:
    # From a button, the message that holds it stays the one to edit. A command gets a private one of its own.
    await raw.response.defer(ephemeral=True, thinking=raw.message is None)


async def _respond(raw: discord.Interaction, response: Response) -> None:
    if response.form:
        await raw.response.send_modal(rendering.modal_of(response.form))
        return
    if not raw.response.is_done():
        await _defer(raw)
    if response.reply:
        fields, files = rendering.message_fields(response.reply), rendering.files_of(response.reply)
    elif response.notice:
        fields, files = {"content": rendering.plain(response.notice)}, []
    else:
        if raw.message is None:
            await raw.delete_original_response()
        return
    # A response is for one person, so it never takes the place of a message that others see.
    if raw.message is None or (response.replaces and (raw.message.flags.ephemeral or raw.guild_id is None)):
        await raw.edit_original_response(**fields, attachments=files)
    else:
        await raw.followup.send(**fields, files=files, ephemeral=True)
