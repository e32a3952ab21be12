"""/triage: the queue, its groups and the list of what to teach, in chat."""

from dataclasses import replace

from bot.conversation.problems import NotFound
from bot.conversation.replies import Button, Response
from bot.dialogue import wording
from bot.dialogue.presentation import button
from bot.handlers.case_screen import case_screen, queue_button, summary_line
from bot.handlers.request import Request, as_number
from bot.handlers.screens import PAGE, pager, screen
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.triage import gaps, queue, views
from bot.triage.queue import Group

_ROW_LENGTH = 5


def start(request: Request) -> Response:
    """/triage: the case that is named or at hand, or else the queue."""
    moderation = request.moderation
    if number := request.value("case"):
        return case_screen(request, moderation.case(as_number(number)))
    if case := request.case_here():
        return case_screen(request, case)
    if request.command.target:
        raise NotFound("conversation.no_case_here")
    return _queue_screen(request)


def turn_queue(request: Request) -> Response:
    """Another page or view of the queue."""
    return _queue_screen(request, request.argument(1), as_number(request.argument(2)))


def _queue_screen(request: Request, shown: str = "all", number: int = 0) -> Response:
    moderation, language = request.moderation, request.language
    community, counts = moderation.community, views.counts(moderation)
    shown = shown if shown in counts else "all"
    page = queue.groups(moderation, number, PAGE, view=shown)
    sections, row = [], []
    for index, group in enumerate(page.items, page.number * PAGE + 1):
        waited = wording.duration(group.waited, language)
        heading = request.say("triage.group_line", index=index, people=group.people, waited=waited)
        sections.append(Section(heading, f"{code(group.headline, 140)}\n{_group_facts(request, group)}"))
        opens_group = f"group:{community}:{group.fingerprint}:{'open' if shown == 'all' else shown}:0"
        row.append(Button(str(index), f"case:{group.first_case}" if sum(group.statuses.values()) == 1 else opens_group))
    others = [
        button(f"triage.filter_{name}", language, "queue", community, name, 0)
        for name in views.VIEWS
        if name in counts and name != shown and (counts[name] or name != "failed")
    ]
    others.append(button("triage.to_teach", language, "gaps", community))
    title = request.say("triage.queue_title", shown=request.say(f"triage.filter_{shown}"), total=page.total)
    answer = Answer(title, tuple(sections) or (Section("", request.say("triage.queue_empty")),))
    turner = pager(request, page.number, page.has_next, "queue", community, shown)
    return screen(request, answer, row, turner, others[:_ROW_LENGTH], others[_ROW_LENGTH:])


def _group_facts(request: Request, group: Group) -> str:
    facts = [f"{request.say(f'triage.status_{name}')} {count}" for name, count in group.statuses.items()]
    facts += [f"{request.say('triage.delivery_failed')} {group.undelivered}"] if group.undelivered else []
    facts += [request.say("triage.claimed_by", name=code(name, 30)) for name in group.owners[:2]]
    facts += [request.say("triage.did_not_help", title=code(title, 70)) for title in group.rejected[:1]]
    return " · ".join(facts)


def show_group(request: Request) -> Response:
    """A page of one group's cases. The arguments after the fingerprint are a view and a page, or only a page."""
    community, fingerprint, *rest = request.arguments
    view = rest[0] if rest and rest[0] in views.VIEWS else "open"
    page = queue.cases_in(request.moderation, fingerprint, as_number(rest[-1]) if rest else 0, PAGE, view=view)
    if not page.items:
        return _queue_screen(request)
    lines = "\n".join(f"- {case.id}: {summary_line(request, case)}" for case in page.items)
    answer = Answer(
        request.say("triage.group_title", shown=request.say(f"triage.filter_{view}"), total=page.total),
        (Section("", fence(page.items[0].diagnosis.headline)), Section("", lines)),
    )
    row = [Button(str(case.id), f"case:{case.id}") for case in page.items]
    turner = pager(request, page.number, page.has_next, "group", community, fingerprint, view)
    teach = button("triage.button_teach", request.language, "teach", page.items[0].id)
    return screen(request, answer, row, [*turner, teach, queue_button(request)])


def show_group_from_alert(request: Request) -> Response:
    """As `show_group`, leaving the public alert as it is."""
    return replace(show_group(request), replaces=False)


def show_gaps(request: Request) -> Response:
    """What to teach next. Each number opens the case to teach from."""
    sections, row = [], []
    for index, gap in enumerate(gaps.to_teach(request.moderation, PAGE), 1):
        lines = [code(gap.case.diagnosis.headline, 140)]
        lines += [request.say("triage.gap_has_answer", number=gap.case.id)] if gap.has_answer else []
        for near in gap.nearest[:2]:
            line = request.say("triage.gap_nearest", title=code(near.quotation.title, 100))
            lines.append(line if near.shown else f"{line} · {request.say('triage.gap_weak')}")
        sections.append(Section(request.say("triage.gap_line", index=index, people=gap.people), "\n".join(lines)))
        row.append(Button(str(index), f"case:{gap.case.id}"))
    empty = (Section("", request.say("triage.no_gaps", days=gaps.DAYS)),)
    return screen(
        request, Answer(request.say("triage.to_teach"), tuple(sections) or empty), row, [queue_button(request)]
    )
