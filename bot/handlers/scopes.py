"""Which community a request is about, so that the person's rights there are looked up before its handler runs."""

from collections.abc import Callable

from bot.conversation.case import Case
from bot.conversation.problems import NotAllowed, NotFound
from bot.handlers.request import Request, as_number
from bot.storage.tables import LessonRow

Scope = Callable[[Request], int | None]
"""Returns None when the person's rights do not matter."""


def anyone(request: Request) -> None:
    """Rights never matter."""


def here(request: Request) -> int:
    """The community in which the command was given."""
    if not request.place.space:
        raise NotAllowed("triage.not_in_private")
    return request.community


def named_community(request: Request) -> int:
    """The first argument. A button names its community, since on Telegram it is pressed in a private chat."""
    return as_number(request.argument(0))


def named_case(request: Request) -> int:
    """The community of the case that the first argument names."""
    return request.case().community


def named_lesson(request: Request) -> int:
    """The community of the lesson that the first argument names."""
    row = request.session.get(LessonRow, as_number(request.argument(0)))
    if row is None:
        raise NotFound("triage.no_such_lesson")
    return row.community


def unless_author(find_case: Callable[[Request], Case | None]) -> Scope:
    """The community of that case, if it is someone else's."""

    def scope(request: Request) -> int | None:
        case = find_case(request)
        return case.community if case and not request.is_author_of(case) else None

    return scope
