"""Why a file was refused."""

from bot.errors import UserError
from bot.locales import say
from bot.markup import code
from bot.reading.redaction import redact
from knowledge.writeup import Language


class UnreadableAttachment(UserError):
    """`say(error.key, language, **error.values)` words it in either language. The values are safe as Markdown."""

    def __init__(self, reason: str, name: str, **values: object) -> None:
        self.key = f"environment.attachment_{reason}"
        self.values = {"name": code(redact(name).text), **values}
        super().__init__(self.say("en"))

    def say(self, language: Language) -> str:
        """Word the reason for the user."""
        return say(self.key, language, **self.values)
