"""An event made safe to store, with what its files and links held."""

import re
from dataclasses import dataclass, replace

from bot.conversation.case import Unread
from bot.conversation.events import Command, Interaction, Message, Person, Press, RemoteFile, Submission
from bot.reading.redaction import redact

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


@dataclass(frozen=True)
class Extras:
    secrets: tuple[str, ...] = ()
    """The kinds of credential that were masked."""
    links: tuple[str, ...] = ()
    attached: str = ""
    has_screenshot: bool = False
    unread: tuple[Unread, ...] = ()


def storable(text: str) -> str:
    """Drops the characters that a database cannot hold."""
    return _UNSTORABLE.sub("", text)


def mask_moderators_text(text: str) -> str:
    """Masks credentials only, since a moderator gives an address or a path on purpose."""
    return redact(storable(text), keeps_personal=True).text


class Masker:
    """Redacts every text of one event, and remembers which secrets it met."""

    def __init__(self) -> None:
        self.secrets: tuple[str, ...] = ()

    def text(self, text: str) -> str:
        """Masks one text."""
        redacted = redact(storable(text))
        self.secrets = tuple(dict.fromkeys((*self.secrets, *redacted.secrets)))
        return redacted.text

    def message(self, message: Message) -> Message:
        """Masks every text of a message."""
        return replace(
            message,
            author=self._person(message.author),
            text=self.text(message.text),
            title=self.text(message.title),
            tags=tuple(map(storable, message.tags)),
            files=self._files(message.files),
        )

    def interaction(self, interaction: Interaction) -> Interaction:
        """Masks every text of a command, a press or a form."""
        interaction = replace(interaction, person=self._person(interaction.person))
        match interaction:
            case Command(options=options, target=target, member=member):
                return replace(
                    interaction,
                    options={name: self.text(value) for name, value in options.items()},
                    files=self._files(interaction.files),
                    # A secret in someone else's message is not this person's leak.
                    target=target and Masker().message(target),
                    member=member and self._person(member),
                )
            case Submission(values=values):
                masked = {name: self.text(value) for name, value in values.items()}
                files = self._files(interaction.files)
                return replace(interaction, form=storable(interaction.form), values=masked, files=files)
            case Press(data=data):
                return replace(interaction, data=storable(data))
        return interaction

    def _person(self, person: Person) -> Person:
        return replace(person, name=redact(storable(person.name[:100])).text)

    def _files(self, files: tuple[RemoteFile, ...]) -> tuple[RemoteFile, ...]:
        return tuple(replace(file, name=self.text(file.name[:200])) for file in files)
