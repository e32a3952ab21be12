"""Who may moderate. Every moderator's function takes a Moderation, which is made only after a check of rights."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Concatenate, Generic, ParamSpec, TypeVar

from sqlalchemy.orm import Session

from bot.casework import rights, updates
from bot.casework.runtime import Runtime
from bot.conversation.case import Case
from bot.conversation.case_events import CaseEvent
from bot.conversation.events import Person
from bot.conversation.platform import TryLater
from bot.conversation.problems import NotAllowed, NotFound
from bot.diagnosis.diagnoser import Diagnoser
from bot.storage import cases, communities
from bot.storage.tables import ActionRow
from bot.storage.transaction import Transaction

P = ParamSpec("P")
T = TypeVar("T")
OPERATOR = "operator"
"""The platform of whoever runs the bot. They signed in from its command line, and may moderate every community."""


@dataclass(frozen=True)
class Moderator:
    platform: str
    person: Person
    community: int

    @property
    def key(self) -> str:
        return communities.person_key(self.platform, self.person.id)

    @property
    def name(self) -> str:
        return self.person.name or self.key


@dataclass(frozen=True)
class Moderation:
    """One transaction on behalf of a moderator, within their community."""

    runtime: Runtime
    transaction: Transaction
    moderator: Moderator

    @property
    def community(self) -> int:
        return self.moderator.community

    @property
    def session(self) -> Session:
        return self.transaction.session

    @property
    def now(self) -> float:
        return self.transaction.now

    @property
    def diagnoser(self) -> Diagnoser:
        """The community's own, with its lessons."""
        return self.runtime.diagnosers.of(self.session, self.community)

    def apply(self, case: Case, event: CaseEvent) -> Case:
        """Stores an event that needs no diagnosis, and returns the case after it."""
        return updates.apply(self.runtime, self.transaction, case, event)

    def case(self, case_id: int) -> Case:
        """Loads a case. Raises NotFound for another community's."""
        case = cases.get(self.session, case_id)
        if case is None or case.community != self.community:
            raise NotFound("conversation.case_gone")
        return case

    def log(self, action: str, case_id: int | None = None, detail: str = "") -> None:
        """Records an action. The log outlives the cases, so `detail` must hold nothing that a member wrote."""
        who = self.moderator
        self.session.add(
            ActionRow(
                community=self.community,
                at=self.now,
                moderator=who.key,
                name=who.name,
                action=action,
                case_id=case_id,
                detail=detail,
            )
        )


Desk = Moderation
"""Its name in release 1."""


@dataclass(frozen=True)
class TwoStepAction(Generic[P, T]):
    """An action that must diagnose first. `Service.moderate` runs `prepare` before it opens the write transaction."""

    prepare: Callable[Concatenate[Moderation, P], Callable[[Moderation], T]]

    def __call__(self, moderation: Moderation, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.prepare(moderation, *args, **kwargs)(moderation)


async def check_rights(runtime: Runtime, who: Moderator) -> None:
    """Raises NotAllowed unless the person moderates that community now."""
    if not 0 < who.community <= cases.LARGEST_ID:
        is_allowed = False
    elif who.platform == OPERATOR:
        is_allowed = bool(await runtime.database.read(lambda session: communities.listed(session, who.community)))
    else:
        try:
            is_allowed = bool(await rights.moderated(runtime, who.platform, who.person.id, [who.community]))
        except TryLater:
            raise NotAllowed("triage.rights_unknown") from None
    if not is_allowed:
        raise NotAllowed("triage.not_a_moderator")
