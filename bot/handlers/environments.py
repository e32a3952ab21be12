"""/env: saving your own environment, and asking someone for theirs."""

import re
from collections.abc import Mapping

from bot.casework import environment_requests, updates
from bot.casework.environment_requests import instructions
from bot.casework.runtime import Commit
from bot.clock import MINUTE
from bot.conversation.case import NO_MESSAGE, Case
from bot.conversation.case_events import Answered, Answers
from bot.conversation.events import Command, Message, Person, Submission
from bot.conversation.problems import NotAllowed, Rejected
from bot.conversation.replies import FORM_PREFIX, Field, Form, Reply, Response
from bot.diagnosis.result import Verdict
from bot.dialogue import answers, wording
from bot.dialogue.presentation import button
from bot.handlers.member_commands import framework_for, pick_framework
from bot.handlers.reports import PossibleReport, part_of
from bot.handlers.request import Outcome, Request
from bot.locales import say
from bot.markup import code
from bot.reading.facts import Origin
from bot.replies.answer import Answer, Section
from bot.storage import cases, outbox, people
from bot.storage.transaction import Transaction
from knowledge.frameworks import Framework

MAX_FACTS = 200
_SENTENCE = re.compile(r"\b[a-z']{2,20}(?:,? [a-z']{1,20}){3}\b|[\u4e00-\u9fff]{4}")
_PIP_SHOW = re.compile(r"^Version: \d", re.MULTILINE)  # its summary is a sentence too
_SUBJECTS = {"framework", "project"}
_OF_ONE_FRAMEWORK = (*_SUBJECTS, "project_version", "framework_version", "build", "cuda", "cudnn")
_OF_ONE_REPORT = ("non_ascii_path", "gpu_fit")


def is_env_form(form: str) -> bool:
    """Whether the form with this id asks for an environment."""
    return form.split(":")[0] == "env"


def is_output(message: PossibleReport) -> bool:
    """Whether a message answers a request for the environment. A report that names a version is no answer."""
    report = message.report
    facts = answers.facts_of(report.environment, Origin.STATED)
    if (report.root and not report.root.is_warning) or not facts.keys() - _SUBJECTS:
        return False
    has_sentence = _SENTENCE.search(report.prose) and not _PIP_SHOW.search(message.part.whole)
    return not has_sentence or message.verdict is Verdict.CHAT


def env(request: Request) -> Outcome:
    """/env: asks another member, saves the output that came with it, or shows the command to run."""
    named = request.argument(0)
    if isinstance(request.interaction, Command):
        target = request.command.target
        member = request.command.member or (target and target.author)
        if member and member.id != request.person.id:
            return lambda writing: _ask(writing, member, target.id if target else None)
        if request.value("output") or request.extras.attached:
            return take_form(request)
    framework = framework_for(request, named or request.value("framework"), request.person.id)
    if framework is None:
        return pick_framework(request, "env")
    return lambda writing: _show_command(writing, framework)


def _ask(request: Request, member: Person, reply_to: str | None) -> Response:
    if not request.interaction.can_post:
        raise Rejected("conversation.cannot_post")
    framework, asker = framework_for(request, request.value("framework"), member.id), request.person.name
    case = cases.holding(request.session, request.place, reply_to)
    case = case if case and case.author.id == member.id and not case.is_closed else None
    environment_requests.request(
        request.transaction, request.place, member, asker, framework, reply_to, request.language, case
    )
    return Response(notice=request.say("conversation.env_requested"), is_receipt=True)


def _show_command(request: Request, framework: Framework) -> Response:
    people.set_prompt(request.session, request.place, request.person.id, "env", request.transaction.now + 30 * MINUTE)
    sections = instructions(framework, request.language)
    if line := wording.facts_line(
        people.environment(request.session, request.place.platform, request.person.id), request.language
    ):
        shown = request.say("conversation.env_not_here") if request.is_public else line
        sections = (Section(request.say("conversation.env_current"), shown), *sections)
    paste = button("conversation.button_paste", request.language, FORM_PREFIX + "env", is_primary=True)
    answer = Answer(request.say("conversation.env_title", framework=framework.name), sections)
    return Response(Reply(answer, ((paste,),)), replaces=bool(request.arguments))


def _check_is_asked(request: Request, key: str) -> None:
    if key and outbox.person_of(request.transaction, key) != f"{request.place.platform}:{request.person.id}":
        raise NotAllowed("conversation.not_yours")


def show_form(request: Request) -> Response:
    """Opens the form for the command's output."""
    key = request.argument(0)
    _check_is_asked(request, key)
    field = Field("text", request.say("conversation.form_env_output"), is_long=True)
    title, files = request.say("conversation.form_env"), request.say("conversation.form_files")
    return Response(form=Form(f"env:{key}".rstrip(":"), title, (field,), files))


def take_form(request: Request) -> Outcome:
    """Saves the environment in the output, and passes it on."""
    key = request.argument(0)
    _check_is_asked(request, key)
    text = request.value("text") or request.value("output")
    report = request.diagnoser.reader.read(f"{text}\n{request.extras.attached}")
    facts = {name: value for name, value in answers.facts_of(report.environment).items() if name not in _OF_ONE_REPORT}
    if not facts.keys() - _SUBJECTS or (report.root and not report.root.is_warning and len(facts) < 4):
        framework = framework_for(request, report.project or report.framework or "", request.person.id)
        failed = Section("", request.say("conversation.env_unreadable"))
        return Response(Reply(Answer("", (failed, *instructions(framework, request.language)[-1:]))))
    saved = people.environment(request.session, request.place.platform, request.person.id)
    if facts.get("framework", saved.get("framework")) != saved.get("framework"):
        saved = {name: value for name, value in saved.items() if name not in _OF_ONE_FRAMEWORK}
    if facts.get("project", saved.get("project")) != saved.get("project"):
        saved = {name: value for name, value in saved.items() if name != "project_version"}
    if "gpu" in facts or "has_gpu" in facts:
        saved = {name: value for name, value in saved.items() if name not in ("gpu", "has_gpu", "compute_capability")}
    saved = dict(sorted((saved | facts).items(), key=lambda item: item[0].startswith("packages."))[:MAX_FACTS])
    if key:
        response = Response(notice=request.say("conversation.env_shared"), is_receipt=True)
    else:
        line = wording.facts_line(facts if request.is_public else saved, request.language)
        section = Section(request.say("conversation.env_saved"), line)
        response = Response(Reply(Answer("", (section,), request.say("conversation.env_correct"))))
    add_to_case = _prepare_case(request, facts, text, saved)

    def write(writing: Request) -> Response:
        people.save_environment(
            writing.session, writing.place.platform, writing.person.id, saved, writing.transaction.now
        )
        _show_to_asker(writing, facts)
        add_to_case(writing.transaction)
        return response

    return write


def share(request: Request) -> Outcome:
    """The button that answers a request with the saved environment."""
    _check_is_asked(request, request.argument(0))
    saved = people.environment(request.session, request.place.platform, request.person.id)
    if not saved:
        raise Rejected("conversation.env_none")
    add_to_case = _prepare_case(request, {}, "", saved)

    def write(writing: Request) -> Response:
        _show_to_asker(writing, saved)
        add_to_case(writing.transaction)
        return Response(notice=writing.say("conversation.env_shared"), is_receipt=True)

    return write


def _case_asked_about(request: Request) -> Case | None:
    """The case that the request for the environment was made for, or else the person's newest here."""
    asking = cases.of_post(request.session, request.argument(0))
    return asking or cases.latest(request.session, request.place, request.person.id)


def _show_to_asker(request: Request, facts: Mapping[str, str]) -> None:
    people.drop_prompt(request.session, request.place, request.person.id)
    if key := request.argument(0):
        case = _case_asked_about(request)
        language = case.language if case else request.language
        intro = say("conversation.env_of", language, name=code(request.person.name, 40))
        answer = Answer("", (Section("", f"{intro}\n{wording.facts_line(facts, language)}"),))
        case_id = case.id if case and not case.is_closed else None
        outbox.put(request.transaction, key, request.place, Reply(answer), request.person, case_id=case_id)


def _prepare_case(request: Request, facts: Mapping[str, str], text: str, saved: Mapping[str, str]) -> Commit[None]:
    """Diagnoses the person's open case here with the new facts, and returns the write."""
    case = _case_asked_about(request)
    if case is None or case.is_closed:
        return lambda _: None
    if case.framework and facts.get("framework", case.framework) != case.framework:
        facts, text = {name: value for name, value in facts.items() if name not in _OF_ONE_FRAMEWORK}, ""
    given, said = request.interaction, None
    if text:
        message_id = (given.message_id if isinstance(given, Submission) else None) or NO_MESSAGE + given.key
        part = part_of(Message(given.place, given.person, message_id, text), request.extras, request.transaction.now)
        said = answers.read_message(
            answers.with_answers(case, Answers(facts)), part, request.diagnoser.reader.environment
        )
    update = updates.prepare(request.runtime, request.transaction, case, Answered(Answers(facts), said), saved)

    def commit(transaction: Transaction) -> None:
        updated = updates.commit(transaction, update)
        if said:
            cases.note_message(transaction.session, updated, request.place, said.part)

    return commit
