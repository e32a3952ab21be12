"""The queue's views: which cases each one lists."""

from collections.abc import Callable, Mapping

from sqlalchemy import ColumnElement, and_, func, or_, select, true

from bot.conversation.case import CLOSED, OPEN, QUEUED, Status
from bot.storage.cases import Result
from bot.storage.deliveries import UNDELIVERED
from bot.storage.tables import ActionRow, CaseRow, PartRow
from bot.triage.access import Moderation

_ANSWERING = ("answer", "send_writeup", "send_quotation", "request_environment")
_IS_OPEN = CaseRow.status.in_(OPEN)


def _mine(moderation: Moderation) -> ColumnElement[bool]:
    """Those that the moderator has claimed, and the unclaimed ones that they have written to."""
    me = moderation.moderator.key
    answered = select(ActionRow.case_id).where(
        ActionRow.community == moderation.community, ActionRow.moderator == me, ActionRow.action.in_(_ANSWERING)
    )
    wrote_in_chat = and_(CaseRow.id.in_(select(PartRow.case_id).where(PartRow.person == me)), CaseRow.author != me)
    is_helping = and_(CaseRow.owner.is_(None), or_(CaseRow.id.in_(answered), wrote_in_chat))
    return and_(_IS_OPEN, or_(CaseRow.owner == me, is_helping))


VIEWS: Mapping[str, Callable[[Moderation], ColumnElement[bool]]] = {
    "all": lambda _: CaseRow.status.in_(QUEUED),
    "mine": _mine,
    "wants_human": lambda _: CaseRow.status.in_((Status.WANTS_HUMAN, Status.FIX_FAILED)),
    "unanswered": lambda _: CaseRow.status.in_((Status.UNANSWERED, Status.HELD, Status.GUIDED)),
    "rejected": lambda _: and_(_IS_OPEN, CaseRow.feedback == Result.REJECTED),
    "failed": lambda _: CaseRow.id.in_(UNDELIVERED),
    "waiting": lambda _: and_(
        _IS_OPEN, or_(CaseRow.status.in_((Status.WAITING, Status.HELPED)), CaseRow.is_asked == true())
    ),
    "answered": lambda _: CaseRow.status.in_((Status.ANSWERED, Status.HELPED)),
    "open": lambda _: _IS_OPEN,
    "closed": lambda _: and_(CaseRow.status.in_(CLOSED), CaseRow.fingerprint != ""),
}
"""By the name in addresses and buttons. "all" is all that there is to do. An expired case has no fingerprint."""


def counts(moderation: Moderation) -> dict[str, int]:
    """How many cases each view holds, except the closed ones."""
    session, here = moderation.session, CaseRow.community == moderation.community
    names = [name for name in VIEWS if name not in ("closed", "failed")]
    columns = (func.count().filter(VIEWS[name](moderation)) for name in names)
    found = dict(zip(names, session.execute(select(*columns).where(here, _IS_OPEN)).one(), strict=True))
    return found | {"failed": session.scalar(select(func.count()).where(here, VIEWS["failed"](moderation))) or 0}
