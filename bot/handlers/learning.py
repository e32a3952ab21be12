"""/learn, with which a moderator lets the bot learn from a channel, and a member's choice to stay out of it."""

from dataclasses import replace

from bot.conversation.events import digest
from bot.conversation.platform import KeepsHistory
from bot.conversation.problems import Rejected
from bot.conversation.replies import Reply, Response
from bot.dialogue import wording
from bot.handlers.request import Request
from bot.markup import shorten
from bot.storage import chat_learning, inbox, outbox
from bot.storage.communities import person_key
from bot.storage.tables import ChannelRow

_HISTORY_LANE = "history"


def learn(request: Request) -> Response:
    """/learn: shows the setting, turns it on or off, or reads the channel's history."""
    moderation, action = request.moderation, request.value("action")
    channel, days = replace(request.place, thread=""), request.runtime.settings.chat_learning_days
    was_on = request.runtime.channel(request.session, channel).learns
    if not action:
        return Response(Reply(wording.plain(f"learning.is_{'on' if was_on else 'off'}", request.language, days=days)))
    if action not in ("on", "off", "history"):
        raise Rejected("conversation.stray_words", words=shorten(action, 40), command="learn")
    moderation.log("learn", detail=f"{channel.key} {action}")
    if action == "history":
        return _read_history(request, was_on)
    row = request.session.get(ChannelRow, channel) or ChannelRow(place=channel)
    row.learns = action == "on"
    request.session.add(row)
    if not row.learns:
        return request.notice("learning.turned_off", count=chat_learning.erase_place(request.session, channel))
    if not request.interaction.can_post:
        raise Rejected("learning.cannot_tell_members")
    if not was_on:
        notice = Reply(wording.plain("learning.notice", request.channel.language or request.language, days=days))
        outbox.put(request.transaction, digest("learning", request.interaction.key), request.place, notice, "")
    return request.notice("learning.turned_on")


def _read_history(request: Request, is_on: bool) -> Response:
    if not isinstance(request.runtime.platforms.get(request.place.platform), KeepsHistory):
        raise Rejected("learning.no_history")
    if not is_on:
        raise Rejected("learning.turn_on_first")
    job = inbox.LearnHistory(request.place, request.person, request.language)
    inbox.add(request.transaction, digest("history", request.interaction.key), job.channel, _HISTORY_LANE, job)
    return request.notice("learning.reading_history")


def choose(request: Request) -> Response:
    """The button under /privacy that opts out of being quoted, or in again. It acts for whoever presses it."""
    is_out = request.argument(0) != "in"
    chat_learning.set_opted_out(request.session, person_key(request.place.platform, request.person.id), is_out)
    return request.notice("learning.opted_out" if is_out else "learning.opted_in")
