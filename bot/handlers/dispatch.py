"""Runs the handler of a command, a button or a form: first its reads, then its writes."""

from dataclasses import replace

from bot.casework import alerts
from bot.casework.rights import Rights
from bot.casework.runtime import Commit
from bot.clock import MINUTE
from bot.conversation.events import Command, Message, Press, Submission
from bot.conversation.problems import NotFound, Problem, Rejected
from bot.conversation.replies import FORM_PREFIX, Form, Reply, Response, Tone
from bot.dialogue import presentation, wording
from bot.handlers import environments, table
from bot.handlers.request import Outcome, Request
from bot.markup import fence, shorten
from bot.replies.answer import Answer, Section
from bot.storage import people
from bot.triage.access import Moderator

PROMPT_SECONDS = 10 * MINUTE


def rights_needed(request: Request) -> set[int]:
    """The communities in which the person's rights must be looked up before `prepare`."""
    try:
        handler, request = _find_handler(request)
        community = handler.scope(request)
    except Problem:
        return set()  # `prepare` meets the same problem, and explains it
    return set() if community is None else {community}


def prepare(request: Request, rights: Rights) -> Commit[Response]:
    """Runs the handler's reads, and returns its writes."""
    try:
        handler, request = _find_handler(request)
        community = handler.scope(request)
        if community is not None and community in rights.moderates:
            request = replace(request, moderator=Moderator(request.place.platform, request.person, community))
        request = replace(request, is_helper=rights.is_helper)
        outcome: Outcome | Problem = handler.run(request)
    except Problem as problem:
        outcome = problem
    return lambda transaction: _commit(replace(request, transaction=transaction), outcome)


def _find_handler(request: Request) -> tuple[table.Handler, Request]:
    match request.interaction:
        case Command(name=data, options=options):
            if "" in options and data not in ("help", "solved"):
                raise Rejected("conversation.stray_words", words=shorten(options[""], 40), command=data)
            handlers = table.COMMANDS
        case Press(data=data) if data.startswith(FORM_PREFIX):
            handlers, data = table.FORM_BUTTONS, data.removeprefix(FORM_PREFIX)
        case Press(data=data):
            handlers = table.BUTTONS
        case Submission(form=data):
            handlers = table.FORMS
        case _:
            raise NotFound("conversation.out_of_date")
    name, *arguments = data.split(":")
    if name not in handlers or len(arguments) not in handlers[name].arguments:
        raise NotFound("conversation.out_of_date")
    return handlers[name], replace(request, arguments=tuple(arguments))


def _commit(request: Request, outcome: Outcome | Problem) -> Response:
    response = _explained(request, outcome) if isinstance(outcome, Problem) else _write(request, outcome)
    platform = request.runtime.platforms.get(request.place.platform)
    if response.form and platform and not platform.traits.has_forms:
        response = _as_prompt(request, response.form)
    if request.extras.secrets:
        response = _with_leak_warning(request, response)
        given = request.interaction
        if isinstance(given, Command) and given.message_id:  # the others have read it too
            message = Message(given.place, given.person, given.message_id)
            alerts.about_message(request.runtime, request.transaction, message, "leak")
    return replace(response, reply=response.reply and response.reply.fitted())


def _write(request: Request, outcome: Outcome) -> Response:
    try:
        # A handler that gives up halfway leaves nothing behind.
        with request.session.begin_nested():
            _drop_overtaken_prompt(request)
            return outcome if isinstance(outcome, Response) else outcome(request)
    except Problem as problem:
        return _explained(request, problem)


def _drop_overtaken_prompt(request: Request) -> None:
    """Otherwise a moderator who went on to another screen would have their next words posted as an answer."""
    given, session = request.interaction, request.session
    if isinstance(given, Press) and not given.data.startswith(FORM_PREFIX):
        form = people.prompt(session, request.place, request.person.id, request.transaction.now)
        is_overtaken = form is not None and not environments.is_env_form(form)
    else:
        is_overtaken = isinstance(given, Command)
    if is_overtaken:
        people.drop_prompt(session, request.place, request.person.id)


def _explained(request: Request, problem: Problem) -> Response:
    text = problem.text(request.language)
    if len(text) <= 200:
        return Response(notice=text)
    return Response(Reply(Answer("", (Section("", fence(text, 1500)),)), tone=Tone.WARNING))


def _as_prompt(request: Request, form: Form) -> Response:
    field = form.fields[-1]
    if not form.id.startswith("answer:"):  # a case takes its author's messages anyway
        expires_at = request.transaction.now + PROMPT_SECONDS
        people.set_prompt(request.session, request.place, request.person.id, form.id, expires_at)
    lines = [request.say("conversation.prompt", label=field.label), wording.escape(field.hint)]
    if field.value:
        lines.append(fence(field.value, 3000))
    answer = Answer(form.title, (Section("", "\n".join(filter(None, lines))),))
    return Response(Reply(answer, mention=request.person, wants_text=True))


def _with_leak_warning(request: Request, response: Response) -> Response:
    warning = presentation.leak_warning(request.extras.secrets, request.language, request.person)
    if response.form:
        return response
    if response.reply is None:
        return Response(warning)
    answer = response.reply.answer
    warned = replace(answer, sections=(*warning.answer.sections, *answer.sections))
    return replace(response, reply=replace(response.reply, answer=warned))
