"""One command, button press or form, as its handler sees it."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy.orm import Session

from bot.casework.runtime import Runtime
from bot.conversation.case import Case
from bot.conversation.channel import Channel
from bot.conversation.events import Command, Interaction, Person, Place, Submission
from bot.conversation.masking import Extras
from bot.conversation.problems import NotAllowed, NotFound
from bot.conversation.replies import Response
from bot.diagnosis.diagnoser import Diagnoser
from bot.locales import say
from bot.storage import cases, communities
from bot.storage.transaction import Transaction
from bot.triage.access import Moderation, Moderator
from knowledge.writeup import Language


@dataclass(frozen=True)
class Request:
    runtime: Runtime
    transaction: Transaction
    interaction: Interaction
    extras: Extras
    language: Language
    arguments: tuple[str, ...] = ()
    """What follows the handler's name in a button's data or a form's id."""
    moderator: Moderator | None = None
    """Set if the person moderates the community that the request is about."""
    is_helper: bool = False
    """In the channel where the request was made. Like `moderator`, it is set only if the scope names a community."""

    @property
    def session(self) -> Session:
        return self.transaction.session

    @property
    def place(self) -> Place:
        return self.interaction.place

    @property
    def person(self) -> Person:
        return self.interaction.person

    @property
    def community(self) -> int:
        """The community of the place where the request was made."""
        return communities.community_of(self.session, self.place)

    @property
    def channel(self) -> Channel:
        return self.runtime.channel(self.session, self.place)

    @property
    def diagnoser(self) -> Diagnoser:
        """That community's own, with its lessons."""
        return self.runtime.diagnosers.of(self.session, self.community)

    @property
    def moderation(self) -> Moderation:
        """Access to the moderators' functions. Raises NotAllowed for anyone else."""
        if self.moderator is None:
            raise NotAllowed("triage.not_a_moderator")
        return Moderation(self.runtime, self.transaction, self.moderator)

    @property
    def is_public(self) -> bool:
        """Whether others will see the response."""
        given, platform = self.interaction, self.runtime.platforms.get(self.place.platform)
        is_a_message = isinstance(given, Submission) and given.message_id is not None
        return not self.place.is_direct and (is_a_message or not (platform and platform.traits.responds_privately))

    @property
    def command(self) -> Command:
        assert isinstance(self.interaction, Command)
        return self.interaction

    def argument(self, index: int) -> str:
        """One of the arguments, or "" if there are fewer."""
        return self.arguments[index] if index < len(self.arguments) else ""

    def value(self, name: str) -> str:
        """A command's option or a form's field."""
        given = self.interaction
        values = given.options if isinstance(given, Command) else given.values if isinstance(given, Submission) else {}
        return values.get(name, "").strip()

    def say(self, key: str, /, **values: object) -> str:
        """A text from the catalogue, in the person's language."""
        return say(key, self.language, **values)

    def notice(self, key: str, /, **values: object) -> Response:
        """A response that is only that text."""
        return Response(notice=self.say(key, **values))

    def case(self) -> Case:
        """The case whose number is the first argument. Raises NotFound."""
        if case := cases.get(self.session, as_number(self.argument(0))):
            return case
        raise NotFound("conversation.case_gone")

    def case_here(self) -> Case | None:
        """The case of the message that the command is aimed at, or else of this thread."""
        session, target = self.session, self.command.target
        return (target and cases.holding(session, self.place, target.id)) or cases.of_thread(session, self.place)

    def as_helper(self, case: Case) -> Moderation:
        """Access for the few things that a helper may do to a case of their channel. Raises NotAllowed."""
        if self.moderator and self.moderator.community == case.community:
            return self.moderation
        if not (self.is_helper and case.place.channel_key == self.place.channel_key):
            raise NotAllowed("conversation.not_yours")
        return Moderation(self.runtime, self.transaction, Moderator(self.place.platform, self.person, case.community))

    def is_author_of(self, case: Case) -> bool:
        """Whether the case is this person's own."""
        return (self.place.platform, self.person.id) == (case.place.platform, case.author.id)


Write = Callable[[Request], Response]
"""The part of a handler that runs in the write transaction."""
Outcome = Response | Write
"""What a handler returns from its read-only transaction: the response, or the writes that lead to it."""


def as_number(text: str) -> int:
    """Parses the number of a case, lesson, community or page. Raises NotFound."""
    digits = text.strip().lstrip("#")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise NotFound("conversation.bad_number")
    return int(digits)
