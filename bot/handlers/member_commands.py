"""The commands that anyone can use, apart from /env."""

from bot.casework import loading
from bot.conversation.case import NO_MESSAGE, Case
from bot.conversation.case_events import DiagnosisRequested
from bot.conversation.events import Command, Message, Submission, digest
from bot.conversation.problems import NotAllowed, NotFound, Rejected
from bot.conversation.replies import Button, Field, Form, Reply, Response
from bot.dialogue import wording
from bot.dialogue.presentation import button
from bot.dialogue.step import audience_of
from bot.handlers import case_buttons
from bot.handlers.reports import PossibleReport
from bot.handlers.request import Outcome, Request
from bot.locales import say
from bot.markup import fence, shorten
from bot.replies.answer import Answer, Section
from bot.replies.compose import compose_card
from bot.replies.quotations import compose_quotation
from bot.replies.quoted_text import inline
from bot.storage import cases, chat_learning, erasure, people
from bot.storage.communities import person_key
from knowledge.frameworks import Framework
from knowledge.writeup import Language, Writeup

_QUOTATIONS = 3


def diagnose(request: Request) -> Outcome:
    """/diagnose, on a text of its own or on a message."""
    target = request.command.target
    if request.value("text") or request.command.files or not target:
        return diagnose_text(request)
    is_private = not request.interaction.can_post or request.channel.is_muted
    if not is_private and (case := cases.holding(request.session, request.place, target.id)):
        if any(part.id == target.id for part in case.own_parts):
            if silenced_target(request):
                case_buttons.allowed(request, case)
            return case_buttons.updating(request, case, DiagnosisRequested(), "diagnose", "conversation.posted")
        is_private = True
    if is_private:
        message_id = NO_MESSAGE + request.interaction.key
        target = Message(request.place, request.person, message_id, target.text, title=target.title)
    return _report(request, target, is_private)


def silenced_target(request: Request) -> Case | None:
    """The case that /diagnose is aimed at, if only its author or a moderator may make the bot speak there again."""
    target = request.command.target
    case = cases.holding(request.session, request.place, target.id) if target else None
    return case if case and (case.handling.is_bot_silent or case.is_closed) else None


def diagnose_text(request: Request) -> Outcome:
    """Diagnoses the text and files of the command or its form, or opens that form."""
    given = request.interaction
    assert isinstance(given, Command | Submission)
    if isinstance(given, Command) and not (request.value("text") or given.files):
        field = Field("text", request.say("conversation.form_error"), is_long=True)
        title, files = request.say("conversation.form_diagnose"), request.say("conversation.form_files")
        return Response(form=Form("diagnose", title, (field,), files))
    message_id = given.message_id or NO_MESSAGE + given.key
    message = Message(request.place, request.person, message_id, request.value("text"), may_continue=given.may_continue)
    return _report(request, message, not given.can_post)


def _report(request: Request, message: Message, is_private: bool) -> Outcome:
    if not (message.text.strip() or message.title or request.extras.attached):
        if not request.extras.unread:
            raise Rejected("conversation.nothing_to_read")
        return Response(
            Reply(Answer("", (Section("", wording.unread_lines(request.extras.unread, request.language)),)))
        )
    is_private = is_private or request.channel.is_muted
    runtime, transaction = request.runtime, request.transaction
    report = PossibleReport(runtime, transaction, message, request.extras, is_request=True, is_private=is_private)
    commit = report.prepare()

    def write(writing: Request) -> Response:
        assert commit is not None  # a request always opens or joins a case
        report.count(writing.transaction)
        return case_buttons.acknowledge(writing, commit(writing.transaction), "conversation.posted")

    return write


def case_to_solve(request: Request) -> Case | None:
    """The case that /solved means: the person's own open one, or that of the message or thread."""
    own = cases.latest(request.session, request.place, request.person.id)
    return own if own and not own.is_closed and not request.command.target else request.case_here() or own


def solved(request: Request) -> Response:
    """/solved."""
    case = case_to_solve(request)
    if case is None:
        raise NotFound("conversation.no_case_here")
    return Response(notice=case_buttons.solve(request, case).notice or request.say("conversation.thanks"))


def framework_for(request: Request, named: str, person_id: str) -> Framework | None:
    """The one named, or else the project or framework of the person's case, the channel or their saved environment."""
    frameworks = request.diagnoser.frameworks
    if named and named not in frameworks:
        raise Rejected("conversation.unknown_framework", names=shorten(", ".join(frameworks), 120))
    if named:
        return frameworks[named]
    case = cases.latest(request.session, request.place, person_id)
    saved = people.environment(request.session, request.place.platform, person_id)
    sources = (case.diagnosis.environment if case else {}, {"framework": request.channel.framework}, saved)
    ids = (facts.get(field) or "" for facts in sources for field in ("project", "framework"))
    found = next((frameworks[id_] for id_ in ids if id_ in frameworks), None)
    # In a community with one project, those who use its framework use the project.
    projects = [entry for entry in frameworks.values() if entry.is_project]
    return projects[0] if found and len(projects) == 1 and found.id in (projects[0].built_on or ()) else found


def pick_framework(request: Request, verb: str) -> Response:
    """Asks which framework, with buttons that run the command `verb` again."""
    choices = [Button(one.name[:80], f"{verb}:{key}") for key, one in request.diagnoser.frameworks.items()]
    rows = tuple(tuple(choices[at : at + 5]) for at in range(0, min(len(choices), 25), 5))
    return Response(Reply(wording.plain("conversation.which_framework", request.language), rows))


def template(request: Request) -> Response:
    """/template: a blank report to fill in."""
    named = request.argument(0)
    framework = framework_for(request, named or request.value("framework"), request.person.id)
    if framework is None:
        return pick_framework(request, "template")
    items = loading.report_templates(request.runtime, request.session, request.community)[framework.id]
    colon = "：" if request.language == "zh" else ":"
    blank = "\n".join(f"{item.labels[request.language]}{' *' * item.is_required}{colon}" for item in items)
    sections = (
        Section("", f"{request.say('conversation.template_intro')}\n{fence(blank, 2000)}"),
        Section("", f"{request.say('conversation.template_command')}\n{fence(framework.env_command, 800)}"),
    )
    title = request.say("conversation.template_title", framework=framework.name)
    return Response(Reply(Answer(title, sections)), replaces=bool(named))


def writeup_stamp(writeup_id: str) -> str:
    """A short name for a writeup, whose id can be longer than a button's data may be."""
    return digest(writeup_id, length=12)


def stamped(writeups: list[Writeup], stamp: str) -> Writeup:
    """The writeup with this stamp. Raises NotFound."""
    if writeup := next((one for one in writeups if writeup_stamp(one.id) == stamp), None):
        return writeup
    raise NotFound("conversation.out_of_date")


def numbered_titles(writeups: list[Writeup], language: Language) -> str:
    """A numbered list of titles, as Markdown."""
    titles = (wording.escape(shorten(one.card(language).title, 120)) for one in writeups)
    return "\n".join(f"{number}. {title}" for number, title in enumerate(titles, 1))


def search(request: Request) -> Response:
    """/search."""
    query = request.value("query")
    if not query:
        raise Rejected("conversation.search_what")
    writeups = request.diagnoser.search(query, 5)
    if writeups and writeups[0].id == query:
        return Response(Reply(compose_card(writeups[0], request.language)))
    quotations = request.runtime.learned.search(query, audience_of(request.place, request.community), _QUOTATIONS)
    if not (writeups or quotations):
        raise NotFound("conversation.search_nothing")
    cards = [Button(str(number), f"card:{writeup_stamp(writeup.id)}") for number, writeup in enumerate(writeups, 1)]
    numbered = list(enumerate(quotations, len(writeups) + 1))
    quotes = [Button(str(number), f"quote:{quotation.id}") for number, quotation in numbered]
    titles = "\n".join(f"{number}. {inline(shorten(quotation.title, 120))}" for number, quotation in numbered)
    sections = (
        Section("", numbered_titles(writeups, request.language)),
        Section(request.say("learning.found"), titles),
    )
    answer = Answer(
        request.say("conversation.search_title"),
        tuple(section for section in sections if section.body),
        request.say("conversation.search_footer"),
    )
    return Response(Reply(answer, tuple(tuple(row) for row in (cards, quotes) if row)))


def show_quotation(request: Request) -> Response:
    """The button of a thread or page among the search results."""
    quotation = request.runtime.learned.get(request.argument(0), audience_of(request.place, request.community))
    if quotation is None:
        raise NotFound("learning.no_such_entry")
    return Response(Reply(compose_quotation(quotation, request.language)))


def show_card(request: Request) -> Response:
    """A search result's button."""
    writeups = list(request.diagnoser.writeups.values())
    return Response(Reply(compose_card(stamped(writeups, request.argument(0)), request.language)))


def introduction(language: Language) -> Reply:
    """What the bot is, and how to use it."""
    return Reply(Answer(say("conversation.help_title", language), (Section("", say("conversation.help", language)),)))


def show_help(request: Request) -> Response:
    """/help."""
    return Response(introduction(request.language))


def privacy(request: Request) -> Response:
    """/privacy, with the button that opts out of being quoted."""
    settings, person = request.runtime.settings, person_key(request.place.platform, request.person.id)
    learning = request.say("learning.privacy", days=settings.chat_learning_days)
    answer = wording.plain("conversation.privacy", request.language, days=settings.retention_days, learning=learning)
    choice = "in" if chat_learning.opted_out(request.session, [person]) else "out"
    return Response(Reply(answer, ((button(f"learning.button_opt_{choice}", request.language, "opt", choice),),)))


def confirm_forget(request: Request) -> Response:
    """/forget, which asks first."""
    confirm = button("conversation.button_forget", request.language, "forget", digest(request.person.id, length=12))
    return Response(Reply(wording.plain("conversation.forget_sure", request.language), ((confirm,),)))


def forget(request: Request) -> Response:
    """The button that confirms /forget."""
    if request.argument(0) != digest(request.person.id, length=12):
        raise NotAllowed("conversation.not_yours")
    count = erasure.forget(request.transaction, request.place.platform, request.person.id)
    return Response(Reply(wording.plain("conversation.forgotten", request.language, count=count)), replaces=True)
