"""/triage: the queue and its cases, in chat."""

from dataclasses import replace

from bot.conversation.case import CLOSED, Case, Status
from bot.conversation.problems import NotFound
from bot.conversation.replies import FORM_PREFIX, Button, Field, Form, Reply, Response, TextFile
from bot.dialogue import wording
from bot.dialogue.presentation import button
from bot.handlers.member_commands import numbered_titles, stamped, writeup_stamp
from bot.handlers.request import Outcome, Request, as_number
from bot.handlers.screens import PAGE, pager, screen
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.triage import actions, casefile, queue
from bot.triage.queue import FILTERS

_EXCERPT = 1000


def start(request: Request) -> Response:
    """/triage: the case that is named or at hand, or else the queue."""
    moderation = request.moderation
    if number := request.value("case"):
        return _case_screen(request, moderation.case(as_number(number)))
    if case := request.case_here():
        return _case_screen(request, case)
    if request.command.target:
        raise NotFound("conversation.no_case_here")
    return _queue_screen(request)


def turn_queue(request: Request) -> Response:
    """Another page or filter of the queue."""
    return _queue_screen(request, request.argument(1), as_number(request.argument(2)))


def _queue_screen(request: Request, shown: str = "all", number: int = 0) -> Response:
    moderation = request.moderation
    community = moderation.community
    shown = shown if shown in FILTERS else "all"
    page = queue.groups(moderation, number, PAGE, FILTERS[shown])
    sections, row = [], []
    for index, group in enumerate(page.items, page.number * PAGE + 1):
        states = " · ".join(f"{request.say(f'triage.status_{name}')} {count}" for name, count in group.statuses.items())
        waited = wording.duration(group.waited, request.language)
        heading = request.say("triage.group_line", index=index, people=group.people, waited=waited)
        sections.append(Section(heading, f"{code(group.headline, 140)}\n{states}"))
        is_single = sum(group.statuses.values()) == 1
        row.append(
            Button(str(index), f"case:{group.first_case}" if is_single else f"group:{community}:{group.fingerprint}:0")
        )
    title = request.say("triage.queue_title", shown=request.say(f"triage.filter_{shown}"), total=page.total)
    filters = [
        button(f"triage.filter_{one}", request.language, "queue", community, one, 0) for one in FILTERS if one != shown
    ]
    answer = Answer(title, tuple(sections) or (Section("", request.say("triage.queue_empty")),))
    return screen(request, answer, row, pager(request, page.number, page.has_next, "queue", community, shown), filters)


def _back(request: Request) -> Button:
    return button("triage.button_queue", request.language, "queue", request.moderation.community, "all", 0)


def show_group(request: Request) -> Response:
    """A page of one group's cases."""
    community, fingerprint = request.arguments[:2]
    page = queue.cases_in(request.moderation, fingerprint, as_number(request.argument(2) or "0"), PAGE)
    if not page.items:
        return _queue_screen(request)
    lines = "\n".join(f"- {one.id}: {_summary(request, one)}" for one in page.items)
    answer = Answer(
        request.say("triage.group_title", total=page.total),
        (Section("", fence(page.items[0].diagnosis.headline)), Section("", lines)),
    )
    row = [Button(str(one.id), f"case:{one.id}") for one in page.items]
    turner = pager(request, page.number, page.has_next, "group", community, fingerprint)
    teach = button("triage.button_teach", request.language, "teach", page.items[0].id)
    return screen(request, answer, row, [*turner, teach, _back(request)])


def _summary(request: Request, case: Case) -> str:
    parts = [
        code(case.author.name or case.author.id, 30),
        case.place.platform,
        request.say(f"triage.status_{case.status}"),
    ]
    parts.append(wording.duration(request.transaction.now - case.opened_at, request.language))
    return " · ".join(
        [*parts, request.say("triage.claimed_by", name=code(case.handling.owner, 30))] if case.handling.owner else parts
    )


def _case_screen(request: Request, case: Case) -> Response:
    moderation = request.moderation
    sections = [Section("", f"{_summary(request, case)}\n{fence(case.diagnosis.headline, 200)}")]
    if facts := wording.facts_line(case.diagnosis.environment, request.language):
        sections.append(Section("", facts))
    # A moderator on another platform cannot follow the link. A held reply needs the room, and quotes the error.
    if not case.reply.held and " ".join(case.text.split()) != case.diagnosis.headline:
        text, half = case.text, _EXCERPT // 2
        excerpt = text if len(text) <= _EXCERPT else f"{text[:half]}\n…\n{text[3 - half :]}"
        sections.append(Section(request.say("triage.report_log"), fence(excerpt, _EXCERPT)))
    if case.reply.undelivered:
        sections.append(Section(request.say("triage.undelivered"), code(case.reply.undelivered, 150)))
    if case.reply.held:
        sections += [
            Section(request.say("triage.held_reply"), wording.escape(case.reply.held.title) or "…"),
            *case.reply.held.sections,
        ]
    elif case.diagnosis.offered and case.reply.shown:
        sections.append(
            Section(request.say("triage.offered"), ", ".join(code(one, 70) for one in case.diagnosis.offered))
        )

    def does(action: str, *more: object, label: str = "") -> Button:
        return button(f"triage.button_{label or action}", request.language, action, case.id, *more)

    work = [does("claim", label="release" if case.handling.owner == moderation.moderator.name else ""), does("near")]
    work += [does(FORM_PREFIX + "reply", label="reply"), does("askenv"), does("teach")]
    review = [does("approve", case.stamp), does("discard", case.stamp)] if case.reply.held else []
    review += [does("retract")] if case.diagnosis.leading and case.reply.shown and not case.reply.held else []
    review += [does("mute", label="unmute" if actions.is_muted(moderation, case) else ""), does("escalate")]
    closing = [does("close", outcome, label=outcome) for outcome in CLOSED if outcome is not Status.DUPLICATE]
    closing.append(does(FORM_PREFIX + "duplicate", label="duplicate"))
    if case.is_closed:
        work, closing = [does("teach")], [does("unclose")]
    url = moderation.runtime.link(case)
    last = [_back(request), *([Button(request.say("triage.button_message"), url=url)] if url else [])]
    return screen(
        request, Answer(request.say("triage.case_title", number=case.id), tuple(sections)), work, review, closing, last
    )


def show_case(request: Request) -> Response:
    """One case, with what a moderator can do to it."""
    return _case_screen(request, request.moderation.case(_number(request)))


def show_case_from_alert(request: Request) -> Response:
    """As `show_case`, leaving the public alert as it is."""
    return replace(show_case(request), replaces=False)


def show_group_from_alert(request: Request) -> Response:
    """As `show_group`, leaving the public alert as it is."""
    return replace(show_group(request), replaces=False)


def _number(request: Request) -> int:
    return as_number(request.argument(0))


def claim(request: Request) -> Response:
    """The Claim and Release buttons."""
    return _case_screen(request, actions.claim(request.moderation, _number(request)))


def request_environment(request: Request) -> Response:
    """The button that asks the author for their environment."""
    return _case_screen(request, actions.request_environment(request.moderation, _number(request)))


def retract(request: Request) -> Response:
    """The Retract button."""
    return _case_screen(request, actions.retract(request.moderation, _number(request)))


def reopen(request: Request) -> Response:
    """The Reopen button."""
    return _case_screen(request, actions.reopen(request.moderation, _number(request)))


def approve(request: Request) -> Response:
    """Sends the held reply."""
    return _case_screen(request, actions.approve(request.moderation, _number(request), request.argument(1)))


def discard(request: Request) -> Response:
    """Drops the held reply."""
    return _case_screen(request, actions.discard(request.moderation, _number(request), request.argument(1)))


def close(request: Request) -> Response:
    """The buttons that close a case with an outcome."""
    if request.argument(1) not in CLOSED:
        raise NotFound("conversation.out_of_date")
    return _case_screen(request, actions.close(request.moderation, _number(request), Status(request.argument(1))))


def toggle_mute(request: Request) -> Response:
    """The Mute and Unmute buttons."""
    moderation, case = request.moderation, request.case()
    return _case_screen(request, actions.mute_case(moderation, case.id, not actions.is_muted(moderation, case)))


def show_nearest(request: Request) -> Response:
    """The writeups nearest to the case, to read or send."""
    file = casefile.open_file(request.moderation, _number(request))
    case = file.case
    reasons = {match.id: match.reason for match in (*file.diagnosis.losers, *file.diagnosis.matches)}
    titles = numbered_titles(list(file.nearest), request.language).splitlines()
    lines = [
        f"{title} — {code(reasons.get(one.id) or one.id, 160)}" for title, one in zip(titles, file.nearest, strict=True)
    ]
    stamps = list(enumerate((writeup_stamp(one.id) for one in file.nearest), 1))
    read = [
        Button(request.say("triage.button_read", index=index), f"read:{case.id}:{stamp}") for index, stamp in stamps
    ]
    send = [
        Button(request.say("triage.button_send", index=index), f"send:{case.id}:{stamp}") for index, stamp in stamps
    ]
    body = "\n".join(lines) or request.say("conversation.search_nothing")
    answer = Answer(request.say("conversation.search_title"), (Section("", body),))
    return screen(request, answer, read, send, [button("triage.button_back", request.language, "case", case.id)])


def preview_writeup(request: Request) -> Response:
    """One of those writeups, as the author would get it."""
    case, stamp = request.case(), request.argument(1)
    writeup = stamped(list(request.moderation.diagnoser.writeups.values()), stamp)
    send = button("triage.button_send_this", request.language, "send", case.id, stamp, is_primary=True)
    return screen(
        request,
        wording.chosen(writeup, case.language),
        [send, button("triage.button_back", request.language, "near", case.id)],
    )


def send_writeup(request: Request) -> Response:
    """Answers the case with that writeup."""
    writeup = stamped(list(request.moderation.diagnoser.writeups.values()), request.argument(1))
    return _case_screen(request, actions.send_writeup(request.moderation, _number(request), writeup.id))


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
    return Response(form=Form(f"{name}:{case.id}", request.say("triage.case_title", number=case.id), (field,)))


def take_reply(request: Request) -> Response:
    """Posts the moderator's own answer."""
    return _case_screen(request, actions.answer(request.moderation, _number(request), request.value("text")))


def take_duplicate(request: Request) -> Response:
    """Closes the case as a duplicate of the one in the form."""
    original = as_number(request.value("text"))
    return _case_screen(request, actions.close(request.moderation, _number(request), Status.DUPLICATE, original))
