"""Every command, defined once. Adapters show them natively."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.conversation.events import Command, Interaction, Press
from bot.conversation.replies import FORM_PREFIX
from bot.locales import say_in_all
from knowledge.writeup import Language

Localised = Mapping[Language, str]
MODES = ("help", "watch", "draft", "off")
FORUM_CHOICES = {
    "replies": ("inline", "thread"),
    "solved": ("archive", "keep"),
    "surges": ("announce", "ignore"),
    "wait": ("1h", "4h", "12h", "24h", "72h"),
}


class OptionKind(StrEnum):
    TEXT = "text"
    CHOICE = "choice"
    MEMBER = "member"
    FILE = "file"


@dataclass(frozen=True)
class Choice:
    value: str
    label: Localised


@dataclass(frozen=True)
class Option:
    name: str
    kind: OptionKind
    names: Localised
    description: Localised
    choices: tuple[Choice, ...] = ()
    is_required: bool = False
    has_suggestions: bool = False
    """`Service.suggest` completes it."""
    is_role: bool = False
    """Its text is a role's id, which a platform with roles lets people pick."""


@dataclass(frozen=True)
class CommandSpec:
    name: str
    names: Localised
    description: Localised
    options: tuple[Option, ...] = ()
    is_for_moderators: bool = False
    """Only shapes the menu, and hides it in private chats. The service checks rights itself."""
    message_menu: Localised | None = None
    """The label of its entry in a message's context menu."""
    member_menu: Localised | None = None

    def parse(self, arguments: str) -> dict[str, str]:
        """Options from what follows the command in a line of text: choices first, then free text as it was typed."""
        options: dict[str, str] = {}
        rest = arguments.strip()
        while words := rest.split(maxsplit=1):
            chosen = self._choice(words[0].lower(), skip=options)
            if chosen is None:
                break
            options.update([chosen])
            rest = "".join(words[1:])
        if rest:
            # A command with no text option gets its stray words under "", and the service answers with its usage.
            options[next((one.name for one in self.options if one.kind is OptionKind.TEXT), "")] = rest
        return options

    def _choice(self, word: str, skip: Mapping[str, str]) -> tuple[str, str] | None:
        for option in self.options:
            for choice in option.choices:
                if option.name not in skip and word in (choice.value, *map(str.lower, choice.label.values())):
                    return option.name, choice.value
        return None


def _option(
    name: str,
    kind: OptionKind = OptionKind.TEXT,
    choices: Iterable[Choice] = (),
    *,
    required: bool = False,
    suggests: bool = False,
) -> Option:
    names, about = say_in_all(f"commands.option_{name}"), say_in_all(f"commands.option_{name}_about")
    return Option(name, kind, names, about, tuple(choices), required, suggests)


def _command(name: str, *options: Option, moderators: bool = False, menus: tuple[str, ...] = ()) -> CommandSpec:
    labels = {menu: say_in_all(f"commands.{name}_menu") for menu in menus}
    names, about = say_in_all(f"commands.{name}"), say_in_all(f"commands.{name}_about")
    return CommandSpec(name, names, about, options, moderators, labels.get("message"), labels.get("member"))


def _choices(*values: str) -> list[Choice]:
    return [Choice(value, say_in_all(f"commands.choice_{value}")) for value in values]


def catalogue(frameworks: Mapping[str, str]) -> tuple[CommandSpec, ...]:
    """`frameworks` holds their display names by id. Adapters read the result from `Service.commands`."""
    known = [Choice(key, {"en": name, "zh": name}) for key, name in frameworks.items()][:24]
    framework = _option("framework", OptionKind.CHOICE, known)
    role, member = replace(_option("role"), is_role=True), _option("person", OptionKind.MEMBER)
    forum = [_option(name, OptionKind.CHOICE, _choices(*values)) for name, values in FORUM_CHOICES.items()]
    return (
        _command("diagnose", _option("text"), _option("file", OptionKind.FILE), menus=("message",)),
        _command(
            "env", framework, _option("member", OptionKind.MEMBER), _option("output"), menus=("message", "member")
        ),
        _command("template", framework),
        _command("search", _option("query", required=True, suggests=True)),
        _command("solved"),
        _command("solution", menus=("message",)),
        _command("propose", _option("fix")),
        _command("help"),
        _command("privacy"),
        _command("forget"),
        _command("triage", _option("case"), moderators=True, menus=("message",)),
        _command("teach", _option("case"), moderators=True),
        _command("lessons", moderators=True),
        _command("mute", _option("writeup", suggests=True), moderators=True),
        _command("stats", moderators=True),
        _command("console", moderators=True),
        _command(
            "channel",
            _option("mode", OptionKind.CHOICE, _choices(*MODES)),
            _option("framework", OptionKind.CHOICE, [*known, *_choices("none")]),
            _option("language", OptionKind.CHOICE, _choices("en", "zh", "auto")),
            moderators=True,
        ),
        _command("learn", _option("action", OptionKind.CHOICE, _choices("on", "off", "history")), moderators=True),
        _command("forum", *forum, moderators=True),
        _command("helpers", role, member, moderators=True),
        _command("ping", role, member, framework, moderators=True),
        _command("alerts", moderators=True),
        _command("settemplate", _option("framework", OptionKind.CHOICE, known, required=True), moderators=True),
    )


def may_open_form(interaction: Interaction) -> bool:
    """A form must be Discord's first response, so these must not be deferred. They do no slow work."""
    if isinstance(interaction, Press):
        return interaction.data.startswith(FORM_PREFIX)
    if not isinstance(interaction, Command):
        return False
    has_report = interaction.options.get("text", "").strip() or interaction.files or interaction.target
    return interaction.name == "diagnose" and not has_report
