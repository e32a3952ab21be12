"""A channel's help-forum settings: /forum, /helpers and /ping."""

from dataclasses import replace

from bot.conversation.channel import ForumSettings, People
from bot.conversation.commands import FORUM_CHOICES
from bot.conversation.platform import ManagesThreads
from bot.conversation.problems import Rejected
from bot.conversation.replies import Reply, Response
from bot.dialogue import wording
from bot.handlers.request import Request
from bot.markup import code, shorten
from bot.storage import communities

MAX_PEOPLE = 20
"""Roles and members in one list."""


def configure(request: Request) -> Response:
    """/forum: changes and shows the settings."""
    forum = request.channel.forum
    given = {name: value for name in FORUM_CHOICES if (value := request.value(name))}
    for name, value in given.items():
        if value not in FORUM_CHOICES[name]:
            raise Rejected("conversation.stray_words", words=shorten(value, 40), command="forum")
    if "replies" in given:
        forum = replace(forum, opens_threads=given["replies"] == "thread")
        if forum.opens_threads and not isinstance(
            request.runtime.platforms.get(request.place.platform), ManagesThreads
        ):
            raise Rejected("forum.no_threads")
    if "solved" in given:
        forum = replace(forum, archives=given["solved"] == "archive")
    if "surges" in given:
        forum = replace(forum, announces_surges=given["surges"] == "announce")
    if "wait" in given:
        forum = replace(forum, wait_hours=int(given["wait"].removesuffix("h")))
    return _save(request, forum)


def toggle_helper(request: Request) -> Response:
    """/helpers: adds or removes a role or a member."""
    forum = request.channel.forum
    return _save(request, replace(forum, helpers=_toggled(request, forum.helpers)))


def toggle_ping(request: Request) -> Response:
    """/ping: adds or removes a role or a member, for one framework or for any."""
    forum, subject = request.channel.forum, request.value("framework")
    if subject and subject not in request.diagnoser.frameworks:
        raise Rejected("conversation.unknown_framework", names=shorten(", ".join(request.diagnoser.frameworks), 120))
    pings = {**forum.pings, subject: _toggled(request, forum.pings.get(subject, People()))}
    return _save(request, replace(forum, pings={key: people for key, people in pings.items() if people}))


def _toggled(request: Request, people: People) -> People:
    target, role = request.command.target, request.value("role")
    member = request.command.member or (target and target.author)
    if role:
        if not (role.isascii() and role.isdigit() and len(role) <= 20) or role == request.place.space:
            raise Rejected("forum.bad_role")  # Discord's @everyone role has the server's id
        people = people.toggling_role(role)
    if member:
        people = people.toggling_member(member)
    if len(people.roles) + len(people.members) > MAX_PEOPLE:
        raise Rejected("forum.too_many_people", limit=MAX_PEOPLE)
    return people


def _save(request: Request, forum: ForumSettings) -> Response:
    moderation, channel = request.moderation, replace(request.place, thread="")
    if forum != request.channel.forum:
        communities.set_forum(request.session, channel, forum)
        moderation.log("forum", detail=channel.key)
    frameworks = request.diagnoser.frameworks
    pings = [
        f"{frameworks[key].name if key in frameworks else key or request.say('forum.any')}: {_named(request, people)}"
        for key, people in forum.pings.items()
    ]
    answer = wording.plain(
        "forum.settings",
        request.language,
        replies=request.say(f"forum.replies_{'thread' if forum.opens_threads else 'inline'}"),
        solved=request.say(f"forum.solved_{'archive' if forum.archives else 'keep'}"),
        surges=request.say(f"forum.surges_{'announce' if forum.announces_surges else 'ignore'}"),
        helpers=_named(request, forum.helpers),
        pings=shorten("; ".join(pings), 1500) or request.say("forum.nobody"),
        hours=forum.wait_hours,
        choices=" · ".join(f"`{' | '.join(values)}`" for values in FORUM_CHOICES.values()),
    )
    return Response(Reply(answer))


def _named(request: Request, people: People) -> str:
    """Discord shows `<@&id>` as the role's name, and in a response it pings nobody."""
    names = [
        *(f"<@&{role}>" for role in people.roles),
        *(code(member.name or member.id, 30) for member in people.members),
    ]
    return ", ".join(names) or request.say("forum.nobody")
