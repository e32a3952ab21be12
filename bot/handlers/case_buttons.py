"""The buttons and the form on a case's reply."""

from dataclasses import replace

from bot.casework import loading, updates
from bot.conversation import case_events as events
from bot.conversation.case import NO_MESSAGE, Case, Status
from bot.conversation.events import Message, Press, digest
from bot.conversation.meanings import Meaning
from bot.conversation.problems import NotAllowed, Rejected
from bot.conversation.replies import Reply, Response, TextFile
from bot.dialogue import answers, presentation, wording
from bot.handlers.reports import part_of
from bot.handlers.request import Outcome, Request, Write
from bot.triage import casefile


def solved(request: Request) -> Response:
    """The Solved button."""
    return solve(request, request.case())


def reopen(request: Request) -> Outcome:
    """The Reopen button, which also diagnoses the case again."""
    case = allowed(request, request.case())
    return updating(request, case, events.Reopened(diagnoses_again=True), "reopen")


def did_not_help(request: Request) -> Outcome:
    """The Didn't help button."""
    case = allowed(request, request.case())
    return updating(request, _open(case, request.argument(1) == case.stamp), events.DidNotHelp(), "no_help")


def call_human(request: Request) -> Outcome:
    """Calls a moderator, or where there is none, returns a report to post elsewhere."""
    case = allowed(request, request.case())
    if loading.has_moderators(request.session, case):
        return updating(request, case, events.WantsHuman(), "call_human", "conversation.human_called")
    report = casefile.write_report(request.runtime, request.transaction, case)
    # A file, because quoting it in the reply would cost it its code fences.
    answer = wording.plain("conversation.take_this_report", request.language)
    return Response(Reply(answer, file=TextFile("report.md", report)))


def pick(request: Request) -> Outcome:
    """A button that answers one question."""
    case, (_, stamp, value) = allowed(request, request.case()), request.arguments
    question = next((name for name in case.questions.asked if presentation.question_stamp(name) == stamp), "")
    context = loading.dialogue_context(request.runtime, request.transaction, case)
    _open(case, value in presentation.choices(question, context, case.language))
    return updating(request, case, events.Answered(events.Answers({question: value})))


def skip(request: Request) -> Outcome:
    """The Don't know button."""
    case = allowed(request, request.case())
    _open(case, request.argument(1) == digest(case.questions.asked, length=8))
    return updating(request, case, events.Answered(events.Answers(unknown=frozenset(case.questions.asked))))


def show_form(request: Request) -> Response:
    """Opens the form with the open questions."""
    return Response(form=presentation.answer_form(_open(allowed(request, request.case()))))


def take_form(request: Request) -> Outcome:
    """Adds that form's answers, text and files to the case."""
    case = _open(allowed(request, request.case()))
    reader = request.diagnoser.reader.environment
    values: dict[str, str] = {}
    unknown: set[str] = set()
    lines = [request.value("text")]
    for question in case.questions.asked:
        if typed := request.value(presentation.question_stamp(question)):
            read = answers.read_field(question, typed, reader)
            values |= read.values
            # What cannot be read is not asked again, and moderators still see it.
            unknown |= set() if read.values else {question}
            lines.append(f"{question}: {typed}")
    text = "\n".join(filter(None, lines))
    if not (text or request.extras.attached or request.extras.unread):
        raise Rejected("conversation.form_empty")
    message = Message(case.place, request.person, NO_MESSAGE + request.interaction.key, text)
    part, given = part_of(message, request.extras, request.transaction.now), events.Answers(values, frozenset(unknown))
    answered = answers.with_answers(case, given)
    said = answers.read_message(answered, part, reader)
    # On Telegram any message after the prompt arrives as this form, a call for a person included.
    if Meaning.HUMAN in request.runtime.followups.classify(request.value("text")):
        said = replace(said, meanings=frozenset({Meaning.HUMAN}))
    return updating(request, case, events.Answered(given, said))


def allowed(request: Request, case: Case) -> Case:
    """Returns the case to its author, and to a moderator if the handler's scope looks rights up. Raises NotAllowed."""
    if not (request.is_author_of(case) or (request.moderator and request.moderator.community == case.community)):
        raise NotAllowed("conversation.not_yours")
    return case


def check_may_close(request: Request, case: Case, action: str) -> None:
    """Raises NotAllowed unless the person is the author, a helper or a moderator. For the last two, logs the action."""
    if not request.is_author_of(case):
        request.as_helper(case).log(action, case.id)


def solve(request: Request, case: Case) -> Response:
    """Closes the case as solved. Call it in the write transaction."""
    check_may_close(request, case, "close")
    closed = events.Closed(Status.SOLVED, is_by_other=not request.is_author_of(case))
    case = updates.apply(request.runtime, request.transaction, case, closed)
    return (
        acknowledge(request, case, "conversation.thanks") if case.reply.shown else request.notice("conversation.thanks")
    )


def updating(
    request: Request, case: Case, event: events.CaseEvent, action: str = "", notice: str = "conversation.noted"
) -> Write:
    """Diagnoses now if need be, and returns the write. `action` is what the log calls it when a moderator does it."""
    update = updates.prepare(request.runtime, request.transaction, case, event)

    def write(writing: Request) -> Response:
        _log_for_moderator(writing, case, action)
        response = acknowledge(writing, updates.commit(writing.transaction, update), notice)
        # The fix that failed stays readable.
        return replace(response, replaces=False) if isinstance(event, events.DidNotHelp) else response

    return write


def acknowledge(request: Request, case: Case, notice: str) -> Response:
    """The response once a case has changed: a notice, or the reply itself where the bot may not post it."""
    if case.reply.held:
        return request.notice("conversation.held")
    if case.opening.is_private:
        context = loading.dialogue_context(request.runtime, request.transaction, case)
        if reply := presentation.reply_for(case, context):
            return Response(reply, replaces=isinstance(request.interaction, Press))
    return Response(notice=request.say(notice), is_receipt=True)


def _log_for_moderator(request: Request, case: Case, action: str) -> None:
    if request.moderator:
        request.moderation.log(action, case.id)


def _open(case: Case, is_current: bool = True) -> Case:
    if case.is_closed or not is_current:
        raise Rejected("conversation.out_of_date")
    return case
