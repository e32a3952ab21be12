"""The buttons and forms of a case's screen in /triage."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.conversation.case import CLOSED, Case, Status
from bot.conversation.problems import NotFound, Rejected
from bot.conversation.replies import Button, Field, Form, Reply, Response, TextFile
from bot.dialogue import wording
from bot.dialogue.presentation import button
from bot.handlers.case_screen import case_screen
from bot.handlers.member_commands import numbered_titles, stamped, writeup_stamp
from bot.handlers.request import Outcome, Request, as_number
from bot.handlers.screens import screen
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.triage import actions, casefile, changes, claims, deliveries
from bot.triage.access import Moderation

_ECHOED = 800
"""An unsent reply that is longer, or that a code block would alter, comes back as a file."""


def _number(request: Request) -> int:
    return as_number(request.argument(0))


def _act(request: Request, action: Callable[[Moderation, int], Case], seen: str = "", typed: str = "") -> Response:
    """Shows the case after the action. If that is refused, shows it as it now is, with why, and what was typed."""
    moderation, number = request.moderation, _number(request)
    try:
        with moderation.session.begin_nested():
            changes.check(moderation, number, seen)
            return case_screen(request, action(moderation, number))
    except Rejected as problem:
        notices = [Section(request.say("triage.not_done"), code(problem.text(request.language), 300))]
    is_short = len(typed) <= _ECHOED and "`" not in typed
    if typed:
        kept = fence(typed, _ECHOED) if is_short else request.say("triage.unsent_in_file")
        notices.append(Section(request.say("triage.unsent"), kept))
    response = case_screen(request, moderation.case(number), *notices)
    if response.reply and not is_short:
        return replace(response, reply=replace(response.reply, file=TextFile("reply.md", typed)))
    return response


def show_case(request: Request) -> Response:
    """One case, with what a moderator can do to it."""
    return case_screen(request, request.moderation.case(_number(request)))


def show_case_from_alert(request: Request) -> Response:
    """As `show_case`, leaving the public alert as it is."""
    return replace(show_case(request), replaces=False)


def claim(request: Request) -> Response:
    """The Claim and Take over buttons."""
    return _act(request, partial(claims.take, from_owner=request.argument(1)))


def release(request: Request) -> Response:
    """The Release button."""
    return _act(request, claims.release)


def request_environment(request: Request) -> Response:
    """The button that asks the author for their environment."""
    return _act(request, actions.request_environment, request.argument(1))


def retract(request: Request) -> Response:
    """The Retract button of one answer."""
    return _act(request, partial(actions.retract, stamp=request.argument(1)))


def retry(request: Request) -> Response:
    """Sends again what the platform refused."""
    return _act(request, deliveries.retry)


def give_up(request: Request) -> Response:
    """Leaves unsent what the platform refused."""
    return _act(request, deliveries.give_up)


def reopen(request: Request) -> Response:
    """The Reopen button."""
    return _act(request, actions.reopen, request.argument(1))


def approve(request: Request) -> Response:
    """Sends the held reply."""
    return case_screen(request, actions.approve(request.moderation, _number(request), request.argument(1)))


def discard(request: Request) -> Response:
    """Drops the held reply."""
    return case_screen(request, actions.discard(request.moderation, _number(request), request.argument(1)))


def close(request: Request) -> Response:
    """The buttons that close a case with an outcome."""
    if request.argument(1) not in CLOSED:
        raise NotFound("conversation.out_of_date")
    return _act(request, partial(actions.close, outcome=Status(request.argument(1))), request.argument(2))


def mute(request: Request) -> Response:
    """The Mute button."""
    return _act(request, actions.mute_case)


def unmute(request: Request) -> Response:
    """The Unmute button."""
    return _act(request, partial(actions.mute_case, muted=False))


def show_nearest(request: Request) -> Response:
    """The writeups nearest to the case, to read or send."""
    file = casefile.open_file(request.moderation, _number(request))
    case, seen = file.case, request.argument(1)
    reasons = {match.id: match.reason for match in (*file.diagnosis.losers, *file.diagnosis.matches)}
    titles = numbered_titles(list(file.nearest), request.language).splitlines()
    lines = [
        f"{title} — {code(reasons.get(one.id) or one.id, 160)}" for title, one in zip(titles, file.nearest, strict=True)
    ]
    stamps = list(enumerate((writeup_stamp(one.id) for one in file.nearest), 1))
    read = [
        Button(request.say("triage.button_read", index=index), f"read:{case.id}:{stamp}:{seen}")
        for index, stamp in stamps
    ]
    send = [
        Button(request.say("triage.button_send", index=index), f"send:{case.id}:{stamp}:{seen}")
        for index, stamp in stamps
    ]
    body = "\n".join(lines) or request.say("conversation.search_nothing")
    answer = Answer(request.say("conversation.search_title"), (Section("", body),))
    return screen(request, answer, read, send, [button("triage.button_back", request.language, "case", case.id)])


def preview_writeup(request: Request) -> Response:
    """One of those writeups, as the author would get it."""
    case, stamp, seen = request.case(), request.argument(1), request.argument(2)
    writeup = stamped(list(request.moderation.diagnoser.writeups.values()), stamp)
    send = button("triage.button_send_this", request.language, "send", case.id, stamp, seen, is_primary=True)
    return screen(
        request,
        wording.chosen(writeup, case.language),
        [send, button("triage.button_back", request.language, "near", case.id, seen)],
    )


def send_writeup(request: Request) -> Response:
    """Answers the case with that writeup."""
    writeup = stamped(list(request.moderation.diagnoser.writeups.values()), request.argument(1))
    return _act(request, partial(actions.send_writeup, writeup_id=writeup.id), request.argument(2))


def escalate(request: Request) -> Outcome:
    """Returns the case as a bug report in a file."""
    commit = actions.escalate.prepare(request.moderation, _number(request))

    def write(writing: Request) -> Response:
        file = TextFile(f"case-{_number(writing)}.md", commit(writing.moderation))
        return Response(Reply(wording.plain("triage.escalated", writing.language), file=file), is_confidential=True)

    return write


def show_reply_form(request: Request) -> Response:
    """Opens the form for the moderator's own answer."""
    return _form(request, "reply", is_long=True)


def show_duplicate_form(request: Request) -> Response:
    """Opens the form that asks which case this one repeats."""
    return _form(request, "duplicate", is_long=False)


def _form(request: Request, name: str, is_long: bool) -> Response:
    case = request.moderation.case(_number(request))
    field = Field("text", request.say(f"triage.form_{name}"), is_long=is_long, is_required=True)
    form_id = f"{name}:{case.id}:{request.argument(1)}"
    return Response(form=Form(form_id, request.say("triage.case_title", number=case.id), (field,)))


def take_reply(request: Request) -> Response:
    """Posts the moderator's own answer."""
    text = request.value("text")
    return _act(request, partial(actions.answer, text=text), request.argument(1), text)


def take_duplicate(request: Request) -> Response:
    """Closes the case as a duplicate of the one in the form."""
    original = as_number(request.value("text"))
    return _act(request, partial(actions.close, outcome=Status.DUPLICATE, original=original), request.argument(1))
