"""Sign-in links and sessions for the console. A session says who someone is; their rights are checked on each use."""

import hashlib
import secrets
from dataclasses import dataclass, replace

from sqlalchemy import delete
from sqlalchemy.orm import Session

from bot.clock import HOUR, MINUTE, Clock
from bot.conversation.events import Person
from bot.conversation.problems import NotAllowed
from bot.storage import communities
from bot.storage.database import Database
from bot.storage.tables import TokenRow
from bot.triage.access import OPERATOR, Moderator

LINK_SECONDS = 10 * MINUTE
SESSION_SECONDS = 12 * HOUR
SIGN_IN_PATH = "/console/sign-in"


@dataclass(frozen=True)
class SignedIn:
    moderator: Moderator
    csrf_token: str

    @property
    def is_operator(self) -> bool:
        return self.moderator.platform == OPERATOR

    def in_community(self, community: int) -> Moderator:
        """Who acts in that community. Only the operator may choose another one."""
        if not self.is_operator and community != self.moderator.community:
            raise NotAllowed("triage.not_a_moderator")
        return replace(self.moderator, community=community)


def _hash(purpose: str, secret: str) -> str:
    return hashlib.sha256(f"{purpose}:{secret}".encode(errors="replace")).hexdigest()


def _issue(session: Session, kind: str, who: Moderator, expires_at: float) -> str:
    secret = secrets.token_urlsafe(32)
    session.add(
        TokenRow(
            hash=_hash(kind, secret),
            platform=who.platform,
            person_id=who.person.id,
            name=who.person.name,
            community=who.community,
            expires_at=expires_at,
        )
    )
    return secret


def _holder(row: TokenRow) -> Moderator:
    return Moderator(row.platform, Person(row.person_id, row.name), row.community)


def new_link(session: Session, who: Moderator, now: float) -> str:
    """Stores a sign-in link, and returns its token."""
    return _issue(session, "link", who, now + LINK_SECONDS)


class Sessions:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def operator_link(self) -> str:
        """Returns the token of a sign-in link for the operator, who starts in no community."""
        operator = Moderator(OPERATOR, Person(OPERATOR, OPERATOR), 0)
        return await self._database.write(lambda session: new_link(session, operator, self._clock()))

    async def sign_in(self, token: str) -> str:
        """Uses up the link, and returns the value for the session's cookie."""

        def redeem(session: Session) -> str:
            row = session.get(TokenRow, _hash("link", token), with_for_update=True)
            if row is None or row.expires_at <= self._clock():
                raise NotAllowed("triage.link_expired")
            session.delete(row)
            return _issue(session, "session", _holder(row), self._clock() + SESSION_SECONDS)

        return await self._database.write(redeem)

    async def find(self, cookie: str) -> SignedIn | None:
        """The session of this cookie, unless it has expired."""
        row = await self._database.read(lambda session: session.get(TokenRow, _hash("session", cookie)))
        if row is None or row.expires_at <= self._clock():
            return None
        return SignedIn(_holder(row), _hash("csrf", cookie))

    async def sign_out(self, cookie: str) -> None:
        """Ends the session."""
        gone = delete(TokenRow).where(TokenRow.hash == _hash("session", cookie))
        await self._database.write(lambda session: session.execute(gone))

    async def communities(self) -> list[communities.Community]:
        """All communities, for the operator to choose from."""
        return await self._database.read(communities.listed)
