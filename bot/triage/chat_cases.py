"""/triage: the queue and its cases, in chat."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.conversation import wording
from bot.conversation.case import CLOSED, QUEUED, Case, Status
from bot.conversation.events import Press
from bot.conversation.member_commands import numbered_titles, stamped, writeup_stamp
from bot.conversation.presentation import button
from bot.conversation.problems import NotFound
from bot.conversation.replies import FORM_PREFIX, Button, Field, Form, Reply, Response, TextFile
from bot.conversation.turn import Handlers, Turn, as_number
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.triage import actions, casefile, queue
from bot.triage.access import Desk, desk_for, desk_for_case

PAGE = 5
_EXCERPT = 1000
FILTERS: dict[str, Sequence[Status]] = {
    "all": QUEUED,
    "wants_human": (Status.WANTS_HUMAN, Status.FIX_FAILED),
    "unanswered": (Status.UNANSWERED, Status.HELD, Status.GUIDED),
    "waiting": (Status.WAITING,),
    "answered": (Status.ANSWERED, Status.HELPED),
}


def screen(turn: Turn, answer: Answer, *rows: Sequence[Button]) -> Response:
    reply = Reply(answer, tuple(tuple(row) for row in rows if row))
    return Response(reply, replaces=isinstance(turn.interaction, Press), is_confidential=True)


def pager(turn: Turn, page: int, has_next: bool, *data: object) -> list[Button]:
    earlier = [button("triage.button_previous", turn.language, *data, page - 1)] if page else []
    return [*earlier, button("triage.button_next", turn.language, *data, page + 1)] if has_next else earlier


def _triage(turn: Turn) -> Response:
    desk = desk_for(turn)
    if number := turn.value("case"):
        return _case_screen(turn, desk, desk.case(as_number(number)))
    if case := turn.case_here():
        return _case_screen(turn, desk, case)
    if turn.command.target:
        raise NotFound("conversation.no_case_here")
    return _queue(turn, str(desk.community), "all", "0")


def _queue(turn: Turn, community: str, shown: str, number: str) -> Response:
    desk = desk_for(turn, community)
    shown = shown if shown in FILTERS else "all"
    page = queue.groups(desk, as_number(number), PAGE, FILTERS[shown])
    sections, row = [], []
    for index, group in enumerate(page.items, page.number * PAGE + 1):
        states = " · ".join(f"{turn.say(f'triage.status_{name}')} {count}" for name, count in group.statuses.items())
        waited = wording.duration(group.waited, turn.language)
        heading = turn.say("triage.group_line", index=index, people=group.people, waited=waited)
        sections.append(Section(heading, f"{code(group.headline, 140)}\n{states}"))
        is_single = sum(group.statuses.values()) == 1
        row.append(
            Button(str(index), f"case:{group.first_case}" if is_single else f"group:{community}:{group.fingerprint}:0")
        )
    title = turn.say("triage.queue_title", shown=turn.say(f"triage.filter_{shown}"), total=page.total)
    filters = [
        button(f"triage.filter_{one}", turn.language, "queue", community, one, 0) for one in FILTERS if one != shown
    ]
    answer = Answer(title, tuple(sections) or (Section("", turn.say("triage.queue_empty")),))
    return screen(turn, answer, row, pager(turn, page.number, page.has_next, "queue", community, shown), filters)


def _back(turn: Turn, desk: Desk) -> Button:
    return button("triage.button_queue", turn.language, "queue", desk.community, "all", 0)


def _group(turn: Turn, community: str, fingerprint: str, number: str = "0") -> Response:
    desk = desk_for(turn, community)
    page = queue.cases_in(desk, fingerprint, as_number(number), PAGE)
    if not page.items:
        return _queue(turn, community, "all", "0")
    lines = "\n".join(f"- {one.id}: {_summary(turn, one)}" for one in page.items)
    answer = Answer(
        turn.say("triage.group_title", total=page.total),
        (Section("", fence(page.items[0].headline)), Section("", lines)),
    )
    row = [Button(str(one.id), f"case:{one.id}") for one in page.items]
    turner = pager(turn, page.number, page.has_next, "group", community, fingerprint)
    teach = button("triage.button_teach", turn.language, "teach", page.items[0].id)
    return screen(turn, answer, row, [*turner, teach, _back(turn, desk)])


def _summary(turn: Turn, case: Case) -> str:
    parts = [
        code(case.author.name or case.author.id, 30),
        case.place.platform,
        turn.say(f"triage.status_{case.status}"),
    ]
    parts.append(wording.duration(turn.work.now - case.opened_at, turn.language))
    return " · ".join([*parts, turn.say("triage.claimed_by", name=code(case.owner, 30))] if case.owner else parts)


def _case_screen(turn: Turn, desk: Desk, case: Case) -> Response:
    sections = [Section("", f"{_summary(turn, case)}\n{fence(case.headline, 200)}")]
    if facts := wording.facts_line(case.environment, turn.language):
        sections.append(Section("", facts))
    # A moderator on another platform cannot follow the link. A held reply needs the room, and quotes the error.
    if not case.held and " ".join(case.text.split()) != case.headline:
        text, half = case.text, _EXCERPT // 2
        excerpt = text if len(text) <= _EXCERPT else f"{text[:half]}\n…\n{text[3 - half :]}"
        sections.append(Section(turn.say("triage.report_log"), fence(excerpt, _EXCERPT)))
    if case.undelivered:
        sections.append(Section(turn.say("triage.undelivered"), code(case.undelivered, 150)))
    if case.held:
        sections += [
            Section(turn.say("triage.held_reply"), wording.escape(case.held.title) or "…"),
            *case.held.sections,
        ]
    elif case.offered and case.shown:
        sections.append(Section(turn.say("triage.offered"), ", ".join(code(one, 70) for one in case.offered)))

    def does(action: str, *more: object, label: str = "") -> Button:
        return button(f"triage.button_{label or action}", turn.language, action, case.id, *more)

    work = [does("claim", label="release" if case.owner == desk.moderator.name else ""), does("near")]
    work += [does(FORM_PREFIX + "reply", label="reply"), does("askenv"), does("teach")]
    review = [does("approve", case.stamp), does("discard", case.stamp)] if case.held else []
    review += [does("retract")] if case.offered and case.shown and not case.held else []
    review += [does("mute", label="unmute" if actions.is_muted(desk, case) else ""), does("escalate")]
    closing = [does("close", outcome, label=outcome) for outcome in CLOSED if outcome is not Status.DUPLICATE]
    closing.append(does(FORM_PREFIX + "duplicate", label="duplicate"))
    if case.closed:
        work, closing = [does("teach")], [does("unclose")]
    url = desk.work.link(case)
    last = [_back(turn, desk), *([Button(turn.say("triage.button_message"), url=url)] if url else [])]
    return screen(
        turn, Answer(turn.say("triage.case_title", number=case.id), tuple(sections)), work, review, closing, last
    )


def _acting(action: Callable[..., Case]) -> Callable[..., Response]:
    def handler(turn: Turn, number: str) -> Response:
        desk, case = desk_for_case(turn, number)
        return _case_screen(turn, desk, action(desk, case.id))

    return handler


def _reviewing(action: Callable[[Desk, int, str], Case]) -> Callable[..., Response]:
    return lambda turn, number, stamp: _acting(lambda desk, case_id: action(desk, case_id, stamp))(turn, number)


def _close(turn: Turn, number: str, outcome: str) -> Response:
    if outcome not in CLOSED:
        raise NotFound("conversation.out_of_date")
    return _acting(lambda desk, case_id: actions.close(desk, case_id, Status(outcome)))(turn, number)


def _toggle_mute(desk: Desk, case_id: int) -> Case:
    return actions.mute_case(desk, case_id, not actions.is_muted(desk, desk.case(case_id)))


def _nearest(turn: Turn, number: str) -> Response:
    desk, case = desk_for_case(turn, number)
    file = casefile.open_file(desk, case.id)
    reasons = {match.id: match.reason for match in (*file.diagnosis.losers, *file.diagnosis.matches)}
    titles = numbered_titles(list(file.nearest), turn.language).splitlines()
    lines = [
        f"{title} — {code(reasons.get(one.id) or one.id, 160)}" for title, one in zip(titles, file.nearest, strict=True)
    ]
    stamps = list(enumerate((writeup_stamp(one.id) for one in file.nearest), 1))
    read = [Button(turn.say("triage.button_read", index=index), f"read:{case.id}:{stamp}") for index, stamp in stamps]
    send = [Button(turn.say("triage.button_send", index=index), f"send:{case.id}:{stamp}") for index, stamp in stamps]
    body = "\n".join(lines) or turn.say("conversation.search_nothing")
    answer = Answer(turn.say("conversation.search_title"), (Section("", body),))
    return screen(turn, answer, read, send, [button("triage.button_back", turn.language, "case", case.id)])


def _read(turn: Turn, number: str, stamp: str) -> Response:
    desk, case = desk_for_case(turn, number)
    writeup = stamped(list(desk.knowledge.diagnoser.writeups.values()), stamp)
    send = button("triage.button_send_this", turn.language, "send", case.id, stamp, is_primary=True)
    return screen(
        turn,
        wording.chosen(writeup, case.language),
        [send, button("triage.button_back", turn.language, "near", case.id)],
    )


def _send(turn: Turn, number: str, stamp: str) -> Response:
    desk, case = desk_for_case(turn, number)
    writeup = stamped(list(desk.knowledge.diagnoser.writeups.values()), stamp)
    return _case_screen(turn, desk, actions.send_writeup(desk, case.id, writeup.id))


def _escalate(turn: Turn, number: str) -> Response:
    desk, case = desk_for_case(turn, number)
    file = TextFile(f"case-{case.id}.md", actions.escalate(desk, case.id))
    return Response(Reply(wording.plain("triage.escalated", turn.language), file=file), is_confidential=True)


def _asking(form: str, is_long: bool) -> Callable[..., Response]:
    def handler(turn: Turn, number: str) -> Response:
        _, case = desk_for_case(turn, number)
        field = Field("text", turn.say(f"triage.form_{form}"), is_long=is_long, is_required=True)
        return Response(form=Form(f"{form}:{case.id}", turn.say("triage.case_title", number=case.id), (field,)))

    return handler


def _take_reply(turn: Turn, number: str) -> Response:
    return _acting(lambda desk, case_id: actions.answer(desk, case_id, turn.value("text")))(turn, number)


def _take_duplicate(turn: Turn, number: str) -> Response:
    original = as_number(turn.value("text"))
    return _acting(lambda desk, case_id: actions.close(desk, case_id, Status.DUPLICATE, original))(turn, number)


_show_case = _acting(Desk.case)
COMMANDS: Handlers = {"triage": _triage}
BUTTONS: Handlers = {
    "queue": _queue,
    "group": _group,
    "case": _show_case,
    # These two are on public notices, which must stay as they are.
    "open": lambda turn, number: replace(_show_case(turn, number), replaces=False),
    "surge": lambda turn, community, fingerprint: replace(_group(turn, community, fingerprint), replaces=False),
    "claim": _acting(actions.claim),
    "askenv": _acting(actions.request_environment),
    "retract": _acting(actions.retract),
    "unclose": _acting(actions.reopen),
    "mute": _acting(_toggle_mute),
    "approve": _reviewing(actions.approve),
    "discard": _reviewing(actions.discard),
    "close": _close,
    "near": _nearest,
    "read": _read,
    "send": _send,
    "escalate": _escalate,
}
FORM_BUTTONS: Handlers = {"reply": _asking("reply", True), "duplicate": _asking("duplicate", False)}
FORMS: Handlers = {"reply": _take_reply, "duplicate": _take_duplicate}
