"""The command catalogue as slash commands and context menus.

They are registered as plain data, not through a CommandTree, which wants a Python function for each.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import discord
from discord import AppCommandOptionType, AppCommandType
from discord.http import Route

from adapters.discord.platform import MODERATOR_PERMISSIONS
from bot.conversation.commands import CommandSpec, Localised, Option, OptionKind

Payload = dict[str, Any]
_SERVER, _DIRECT = 0, 1
_INSTALLED_IN_SERVER = 0
_OPTION_TYPES = {
    OptionKind.TEXT: AppCommandOptionType.string,
    OptionKind.CHOICE: AppCommandOptionType.string,
    OptionKind.MEMBER: AppCommandOptionType.user,
    OptionKind.FILE: AppCommandOptionType.attachment,
}
# Discord adds ids, versions and defaults to what it is given.
_COMPARED = frozenset(
    {"type", "name", "name_localizations", "description", "description_localizations", "zh-CN", "options", "required"}
    | {"autocomplete", "choices", "value", "default_member_permissions", "contexts", "integration_types"}
)


def payloads(specs: Sequence[CommandSpec]) -> list[Payload]:
    return [payload for spec in specs for payload in _entries(spec)]


def command_name(specs: Sequence[CommandSpec], invoked: str) -> str:
    """A context menu is invoked by its label."""
    for spec in specs:
        if any(menu and menu["en"] == invoked for menu in (spec.message_menu, spec.member_menu)):
            return spec.name
    return invoked


async def sync(client: discord.Client, specs: Sequence[CommandSpec]) -> None:
    """Writes only on a change, since Discord allows few writes a day."""
    path, wanted = "/applications/{application_id}/commands", payloads(specs)
    current = await client.http.request(
        Route("GET", path, application_id=client.application_id), params={"with_localizations": "true"}
    )
    if _by_name(current) != _by_name(wanted):
        await client.http.request(Route("PUT", path, application_id=client.application_id), json=wanted)


def _entries(spec: CommandSpec) -> Iterator[Payload]:
    common = {
        "default_member_permissions": str(MODERATOR_PERMISSIONS.value) if spec.is_for_moderators else None,
        "contexts": [_SERVER] if spec.is_for_moderators else [_SERVER, _DIRECT],
        "integration_types": [_INSTALLED_IN_SERVER],
    }
    options = [_option(one) for one in sorted(spec.options, key=lambda one: not one.is_required)]
    texts = _text("name", spec.names) | _text("description", spec.description)
    yield common | texts | {"type": AppCommandType.chat_input.value, "options": options}
    for kind, label in ((AppCommandType.message, spec.message_menu), (AppCommandType.user, spec.member_menu)):
        if label:
            yield common | _text("name", label) | {"type": kind.value}


def _option(option: Option) -> Payload:
    payload = _text("name", option.names) | _text("description", option.description)
    kind = AppCommandOptionType.role if option.is_role else _OPTION_TYPES[option.kind]
    payload |= {"type": kind.value, "required": option.is_required}
    if option.choices:
        payload["choices"] = [_text("name", one.label) | {"value": one.value} for one in option.choices]
    if option.has_suggestions:
        payload["autocomplete"] = True
    return payload


def _text(key: str, text: Localised) -> Payload:
    return {key: text["en"], f"{key}_localizations": {"zh-CN": text["zh"]}}


def _by_name(commands: list[Payload]) -> dict[tuple[int, str], object]:
    return {(one["type"], one["name"]): _essence(one) for one in commands}


def _essence(value: object) -> object:
    if isinstance(value, dict):
        return {key: _essence(one) for key, one in value.items() if one and key in _COMPARED}
    return [_essence(one) for one in value] if isinstance(value, list) else value
