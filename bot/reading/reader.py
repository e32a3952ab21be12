"""From a message to a Report."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace

from bot.context import NO_CONTEXT, Context
from bot.errors import UserError
from bot.reading.chain import find_root, read_errors
from bot.reading.condense import condense
from bot.reading.environment import EnvironmentReader
from bot.reading.language import detect_language
from bot.reading.lines import Role, classify
from bot.reading.redaction import redact
from bot.reading.repair import clean, is_reply, mend_lines
from bot.reading.report import Report
from bot.reading.situation import read_situation
from knowledge.frameworks import Framework

MAX_TEXT_CHARACTERS = 10 * 1024 * 1024


class TextTooLong(UserError):
    def __init__(self) -> None:
        super().__init__("The text is over the limit of 10 MB. Send the part of the log around the first error.")


class Reader:
    def __init__(self, frameworks: Mapping[str, Framework]) -> None:
        self.environment = EnvironmentReader(frameworks)

    def with_packages(self, names: Iterable[str]) -> "Reader":
        """Return a reader that also finds these packages' versions in sentences."""
        extended = copy(self)
        extended.environment = self.environment.with_packages(names)
        return extended

    def read(self, message: str, context: Context = NO_CONTEXT) -> Report:
        """Repair, redact and parse a message. Raises TextTooLong."""
        if len(message) > MAX_TEXT_CHARACTERS:
            raise TextTooLong
        redacted = redact(condense(mend_lines(clean(message))))
        lines = classify(redacted.text)
        errors = read_errors(lines)
        prose = "\n".join(line.words for line in lines if line.words)
        root = find_root(errors)
        return Report(
            text=redacted.text,
            language=detect_language(prose, redacted.text, context.language),
            environment=self.environment.read(redacted.text, context.saved, context.answered, context.framework),
            errors=errors,
            root=root,
            prose=prose,
            code="\n".join(line.text for line in lines if line.role is Role.CODE),
            is_reply=is_reply(message),
            secrets=redacted.secrets,
            situation=read_situation(redacted.text, prose, root),
        )

    def without_saved(self, report: Report, context: Context) -> Report:
        """Return the report as it would read if the user had no saved environment."""
        return replace(report, environment=self.environment.read(report.text, {}, context.answered, context.framework))
