"""Finds the handler of a command, a button or a form."""

import inspect
from dataclasses import replace

from bot.conversation import buttons, effects, environments, member_commands, wording
from bot.conversation.events import Command, Press, Submission
from bot.conversation.problems import NotFound, Problem, Rejected
from bot.conversation.replies import FORM_PREFIX, Form, Reply, Response, Tone
from bot.conversation.turn import Handlers, Turn
from bot.delivery.clock import MINUTE
from bot.markup import fence, shorten
from bot.replies.answer import Answer, Section
from bot.storage import people
from bot.triage import alerts, chat_cases, chat_settings, chat_teaching

PROMPT_SECONDS = 10 * MINUTE
_AREAS = (member_commands, environments, buttons, chat_cases, chat_settings, chat_teaching)


def _merged(table: str) -> Handlers:
    return {name: handler for area in _AREAS for name, handler in getattr(area, table, {}).items()}


COMMANDS, BUTTONS, FORM_BUTTONS, FORMS = map(_merged, ("COMMANDS", "BUTTONS", "FORM_BUTTONS", "FORMS"))


def respond(turn: Turn) -> Response:
    try:
        # A handler that gives up halfway leaves nothing behind.
        with turn.work.session.begin_nested():
            response = _handle(turn)
    except Problem as problem:
        response = _explained(problem.text(turn.language))
    platform = turn.work.platforms.get(turn.place.platform)
    if response.form and platform and not platform.traits.has_forms:
        response = _as_prompt(turn, response.form)
    if turn.extras.secrets:
        response = _with_leak_warning(turn, response)
        if isinstance(turn.interaction, Command) and turn.interaction.message_id:  # the others have read it too
            alerts.leaked(turn.work, turn.place, turn.person, turn.interaction.message_id)
    return replace(response, reply=response.reply and response.reply.fitted())


def _handle(turn: Turn) -> Response:
    match turn.interaction:
        case Command(name=name, options=options):
            people.drop_prompt(turn.work.session, turn.place, turn.person.id)
            if "" in options and name not in ("help", "solved"):
                raise Rejected("conversation.stray_words", words=shorten(options[""], 40), command=name)
            return _call(COMMANDS, name, turn)
        case Press(data=data) if data.startswith(FORM_PREFIX):
            return _call(FORM_BUTTONS, data.removeprefix(FORM_PREFIX), turn)
        case Press(data=data):
            # Or a moderator who went on to another screen would have their next words posted as an answer.
            form = people.prompt(turn.work.session, turn.place, turn.person.id, turn.work.now)
            if form and not environments.is_its_form(form):
                people.drop_prompt(turn.work.session, turn.place, turn.person.id)
            return _call(BUTTONS, data, turn)
        case Submission(form=form):
            return _call(FORMS, form, turn)
    raise NotFound("conversation.out_of_date")


def _call(handlers: Handlers, data: str, turn: Turn) -> Response:
    # Telegram lets a client send any data, whatever the buttons hold.
    name, *arguments = data.split(":")
    try:
        handler = handlers[name]
        inspect.signature(handler).bind(turn, *arguments)
    except (KeyError, TypeError):
        raise NotFound("conversation.out_of_date") from None
    return handler(turn, *arguments)


def _explained(text: str) -> Response:
    if len(text) <= 200:
        return Response(notice=text)
    return Response(Reply(Answer("", (Section("", fence(text, 1500)),)), tone=Tone.WARNING))


def _as_prompt(turn: Turn, form: Form) -> Response:
    work, field = turn.work, form.fields[-1]
    if not form.id.startswith("answer:"):  # a case hears its author's messages anyway
        people.set_prompt(work.session, turn.place, turn.person.id, form.id, work.now + PROMPT_SECONDS)
    lines = [turn.say("conversation.prompt", label=field.label), wording.escape(field.hint)]
    if field.value:
        lines.append(fence(field.value, 3000))
    answer = Answer(form.title, (Section("", "\n".join(filter(None, lines))),))
    return Response(Reply(answer, mention=turn.person, wants_text=True))


def _with_leak_warning(turn: Turn, response: Response) -> Response:
    warning = effects.leak_warning(turn.extras.secrets, turn.language, turn.person)
    if response.form:
        return response
    if response.reply is None:
        return Response(warning)
    answer = response.reply.answer
    warned = replace(answer, sections=(*warning.answer.sections, *answer.sections))
    return replace(response, reply=replace(response.reply, answer=warned))
