"""The moderators' screens in chat, each of which replaces the one before."""

from collections.abc import Sequence

from bot.conversation.events import Press
from bot.conversation.replies import Button, Reply, Response
from bot.dialogue.presentation import button
from bot.handlers.request import Request
from bot.replies.answer import Answer

PAGE = 5


def screen(request: Request, answer: Answer, *rows: Sequence[Button]) -> Response:
    """A confidential response with rows of buttons."""
    reply = Reply(answer, tuple(tuple(row) for row in rows if row))
    return Response(reply, replaces=isinstance(request.interaction, Press), is_confidential=True)


def pager(request: Request, page: int, has_next: bool, *data: object) -> list[Button]:
    """Previous and Next buttons, whose data ends in the page number."""
    earlier = [button("triage.button_previous", request.language, *data, page - 1)] if page else []
    return [*earlier, button("triage.button_next", request.language, *data, page + 1)] if has_next else earlier
