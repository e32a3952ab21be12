"""The commands that anyone can use, apart from /env."""

from bot.conversation import buttons, effects, moves, reporting, wording
from bot.conversation.case import NO_MESSAGE
from bot.conversation.events import Command, Message, Submission, digest
from bot.conversation.presentation import button
from bot.conversation.problems import NotAllowed, NotFound, Rejected
from bot.conversation.replies import Button, Field, Form, Reply, Response
from bot.conversation.turn import Handlers, Turn
from bot.locales import say
from bot.markup import fence, shorten
from bot.replies.answer import Answer, Section
from bot.replies.compose import compose_card
from bot.storage import cases, erasure, people
from knowledge.frameworks import Framework
from knowledge.writeup import Language, Writeup


def _diagnose(turn: Turn) -> Response:
    target = turn.command.target
    if turn.value("text") or turn.command.files or not target:
        return _diagnose_text(turn)
    is_private = not turn.interaction.can_post or turn.work.channel(turn.place).is_muted
    if not is_private and (known := cases.holding(turn.work.session, turn.place, target.id)):
        if any(part.id == target.id for part in known.own_parts):
            if known.stepped_back or known.closed:
                buttons.own_case(turn, known, "diagnose")
            case = effects.apply(turn.work, known, moves.Reconsidered(is_addressed=True))
            return buttons.acknowledge(turn, case, "conversation.posted")
        is_private = True
    if is_private:
        target = Message(turn.place, turn.person, NO_MESSAGE + turn.interaction.key, target.text, title=target.title)
    return _report(turn, target, is_private)


def _diagnose_text(turn: Turn) -> Response:
    given = turn.interaction
    assert isinstance(given, Command | Submission)
    if isinstance(given, Command) and not (turn.value("text") or given.files):
        field = Field("text", turn.say("conversation.form_error"), is_long=True)
        title, files = turn.say("conversation.form_diagnose"), turn.say("conversation.form_files")
        return Response(form=Form("diagnose", title, (field,), files))
    message_id = given.message_id or NO_MESSAGE + given.key
    message = Message(turn.place, turn.person, message_id, turn.value("text"), may_continue=given.may_continue)
    return _report(turn, message, not given.can_post)


def _report(turn: Turn, message: Message, is_private: bool) -> Response:
    if not (message.text.strip() or message.title or turn.extras.attached):
        if not turn.extras.unread:
            raise Rejected("conversation.nothing_to_read")
        return Response(Reply(Answer("", (Section("", wording.unread_lines(turn.extras.unread, turn.language)),))))
    is_private = is_private or turn.work.channel(turn.place).is_muted
    case = reporting.take(turn.work, message, turn.extras, is_asked=True, is_private=is_private)
    assert case is not None
    return buttons.acknowledge(turn, case, "conversation.posted")


def _solved(turn: Turn) -> Response:
    own = cases.latest(turn.work.session, turn.place, turn.person.id)
    case = own if own and not own.closed and not turn.command.target else turn.case_here() or own
    if case is None:
        raise NotFound("conversation.no_case_here")
    return Response(notice=buttons.solve(turn, case).notice or turn.say("conversation.thanks"))


def framework_for(turn: Turn, named: str, person_id: str) -> Framework | None:
    """The one named, or else the one that the person's case, the channel or their saved environment is about."""
    work = turn.work
    frameworks = work.shelf.shipped.frameworks
    if named and named not in frameworks:
        raise Rejected("conversation.unknown_framework", names=shorten(", ".join(frameworks), 120))
    case = cases.latest(work.session, turn.place, person_id)
    saved = people.environment(work.session, turn.place.platform, person_id).get("framework")
    return frameworks.get(named or (case and case.framework) or work.channel(turn.place).framework or saved or "")


def pick_framework(turn: Turn, verb: str) -> Response:
    choices = [Button(one.name[:80], f"{verb}:{key}") for key, one in turn.work.shelf.shipped.frameworks.items()]
    rows = tuple(tuple(choices[at : at + 5]) for at in range(0, min(len(choices), 25), 5))
    return Response(Reply(wording.plain("conversation.which_framework", turn.language), rows))


def _template(turn: Turn, named: str = "") -> Response:
    framework = framework_for(turn, named or turn.value("framework"), turn.person.id)
    if framework is None:
        return pick_framework(turn, "template")
    template = turn.work.templates(turn.community)[framework.id]
    colon = "：" if turn.language == "zh" else ":"
    blank = "\n".join(f"{item.labels[turn.language]}{' *' * item.is_required}{colon}" for item in template)
    sections = (
        Section("", f"{turn.say('conversation.template_intro')}\n{fence(blank, 2000)}"),
        Section("", f"{turn.say('conversation.template_command')}\n{fence(framework.env_command, 800)}"),
    )
    title = turn.say("conversation.template_title", framework=framework.name)
    return Response(Reply(Answer(title, sections)), replaces=bool(named))


def writeup_stamp(writeup_id: str) -> str:
    """An id can be longer than a button's data may be."""
    return digest(writeup_id, length=12)


def stamped(writeups: list[Writeup], stamp: str) -> Writeup:
    if writeup := next((one for one in writeups if writeup_stamp(one.id) == stamp), None):
        return writeup
    raise NotFound("conversation.out_of_date")


def numbered_titles(writeups: list[Writeup], language: Language) -> str:
    titles = (wording.escape(shorten(one.card(language).title, 120)) for one in writeups)
    return "\n".join(f"{number}. {title}" for number, title in enumerate(titles, 1))


def _search(turn: Turn) -> Response:
    query = turn.value("query")
    if not query:
        raise Rejected("conversation.search_what")
    found = turn.work.knowledge(turn.community).search(query, 5)
    if not found:
        raise NotFound("conversation.search_nothing")
    if found[0].id == query:
        return Response(Reply(compose_card(found[0], turn.language)))
    row = tuple(Button(str(number), f"card:{writeup_stamp(one.id)}") for number, one in enumerate(found, 1))
    sections = (Section("", numbered_titles(found, turn.language)),)
    answer = Answer(turn.say("conversation.search_title"), sections, turn.say("conversation.search_footer"))
    return Response(Reply(answer, (row,)))


def _card(turn: Turn, stamp: str) -> Response:
    writeups = list(turn.work.knowledge(turn.community).diagnoser.writeups.values())
    return Response(Reply(compose_card(stamped(writeups, stamp), turn.language)))


def introduction(language: Language) -> Reply:
    return Reply(Answer(say("conversation.help_title", language), (Section("", say("conversation.help", language)),)))


def _help(turn: Turn) -> Response:
    return Response(introduction(turn.language))


def _privacy(turn: Turn) -> Response:
    return Response(Reply(wording.plain("conversation.privacy", turn.language, days=turn.work.settings.retention_days)))


def _forget(turn: Turn) -> Response:
    confirm = button("conversation.button_forget", turn.language, "forget", digest(turn.person.id, length=12))
    return Response(Reply(wording.plain("conversation.forget_sure", turn.language), ((confirm,),)))


def _forget_now(turn: Turn, stamp: str) -> Response:
    if stamp != digest(turn.person.id, length=12):
        raise NotAllowed("conversation.not_yours")
    count = erasure.forget(turn.work, turn.place.platform, turn.person.id)
    return Response(Reply(wording.plain("conversation.forgotten", turn.language, count=count)), replaces=True)


COMMANDS: Handlers = {
    "diagnose": _diagnose,
    "solved": _solved,
    "template": _template,
    "search": _search,
    "help": _help,
    "privacy": _privacy,
    "forget": _forget,
}
BUTTONS: Handlers = {"template": _template, "card": _card, "forget": _forget_now}
FORMS: Handlers = {"diagnose": _diagnose_text}
