"""/env: saving your own environment, and asking someone for theirs."""

import re
from collections.abc import Mapping

from bot.context import NO_CONTEXT
from bot.conversation import answers, effects, moves, reporting, wording
from bot.conversation.case import NO_MESSAGE
from bot.conversation.events import Message, Person, Place, Submission, digest
from bot.conversation.member_commands import framework_for, pick_framework
from bot.conversation.presentation import button
from bot.conversation.problems import NotAllowed, Rejected
from bot.conversation.replies import FORM_PREFIX, Field, Form, Reply, Response
from bot.conversation.turn import Handlers, Turn
from bot.conversation.work import Work
from bot.delivery import outbox
from bot.delivery.clock import DAY, MINUTE
from bot.diagnosis.result import Verdict
from bot.locales import say
from bot.markup import code, fence
from bot.reading.facts import Origin
from bot.replies.answer import Answer, Section
from bot.storage import cases, people
from knowledge.frameworks import Framework
from knowledge.writeup import Language

MAX_FACTS = 200
_SENTENCE = re.compile(r"\b[a-z']{2,20}(?:,? [a-z']{1,20}){3}\b|[\u4e00-\u9fff]{4}")
_PIP_SHOW = re.compile(r"^Version: \d", re.MULTILINE)  # its summary is a sentence too
_OF_ONE_FRAMEWORK = ("framework", "framework_version", "build", "cuda", "cudnn")
_OF_ONE_REPORT = ("non_ascii_path", "gpu_fit")


def is_its_form(form: str) -> bool:
    return form.split(":")[0] == "env"


def is_output(work: Work, text: str) -> bool:
    """Whether a message answers a request for the environment. A report that names a version is no answer."""
    diagnosis = work.diagnose(work.shelf.shipped, text, NO_CONTEXT)
    root, facts = diagnosis.report.root, answers.facts_of(diagnosis.report.environment, Origin.STATED)
    if (root and not root.is_warning) or not facts.keys() - {"framework"}:
        return False
    is_told = _SENTENCE.search(diagnosis.report.prose) and not _PIP_SHOW.search(text)
    return diagnosis.verdict is Verdict.CHAT or not is_told


def _instructions(framework: Framework | None, language: Language) -> tuple[Section, ...]:
    if framework is None:
        commands = "python -V\npython -m pip list\nnvidia-smi"
        return (Section("", f"{say('conversation.env_run_these', language)}\n{fence(commands)}"),)
    fallback = fence("\n".join(framework.env_fallback), 500)
    return (
        Section("", f"{say('conversation.env_run', language)}\n{fence(framework.env_command, 800)}"),
        *([Section("", f"{say('conversation.env_fallback', language)}\n{fallback}")] if framework.env_fallback else []),
    )


def _env(turn: Turn, named: str = "") -> Response:
    work = turn.work
    if not named:
        target = turn.command.target
        member = turn.command.member or (target and target.author)
        if member and member.id != turn.person.id:
            if not turn.interaction.can_post:
                raise Rejected("conversation.cannot_post")
            framework = framework_for(turn, turn.value("framework"), member.id)
            request(work, turn.place, member, turn.person.name, framework, target.id if target else None, turn.language)
            return Response(notice=turn.say("conversation.env_requested"), is_receipt=True)
        if turn.value("output") or turn.extras.attached:
            return _take_output(turn)
    framework = framework_for(turn, named or turn.value("framework"), turn.person.id)
    if framework is None:
        return pick_framework(turn, "env")
    people.set_prompt(work.session, turn.place, turn.person.id, "env", work.now + 30 * MINUTE)
    sections = _instructions(framework, turn.language)
    if line := wording.facts_line(people.environment(work.session, turn.place.platform, turn.person.id), turn.language):
        shown = turn.say("conversation.env_not_here") if turn.is_overheard else line
        sections = (Section(turn.say("conversation.env_current"), shown), *sections)
    paste = button("conversation.button_paste", turn.language, FORM_PREFIX + "env", is_primary=True)
    answer = Answer(turn.say("conversation.env_title", framework=framework.name), sections)
    return Response(Reply(answer, ((paste,),)), replaces=bool(named))


def request(
    work: Work,
    place: Place,
    member: Person,
    asker: str,
    framework: Framework | None,
    reply_to: str | None,
    language: Language,
) -> None:
    key = digest("env", place.key, member.id, int(work.now // (10 * MINUTE)))
    if outbox.person_of(work, key):
        raise Rejected("conversation.env_just_asked")  # or anyone could ping a member without end
    case = cases.latest(work.session, place, member.id)
    language = case.language if case else member.language or language
    intro = Section("", say("conversation.env_request", language, name=code(asker, 40)))
    row = [button("conversation.button_paste", language, FORM_PREFIX + "env", key, is_primary=True)]
    if people.environment(work.session, place.platform, member.id):
        row.append(button("conversation.button_share", language, "share", key))
    reply = Reply(Answer("", (intro, *_instructions(framework, language))), (tuple(row),), mention=member)
    outbox.put(work, key, place, reply, member, reply_to=reply_to)
    people.set_prompt(work.session, place, member.id, f"env:{key}", work.now + DAY)


def _check_is_asked(turn: Turn, key: str) -> None:
    if key and outbox.person_of(turn.work, key) != f"{turn.place.platform}:{turn.person.id}":
        raise NotAllowed("conversation.not_yours")


def _show_form(turn: Turn, key: str = "") -> Response:
    _check_is_asked(turn, key)
    field = Field("text", turn.say("conversation.form_env_output"), is_long=True)
    title, files = turn.say("conversation.form_env"), turn.say("conversation.form_files")
    return Response(form=Form(f"env:{key}".rstrip(":"), title, (field,), files))


def _take_output(turn: Turn, key: str = "") -> Response:
    _check_is_asked(turn, key)
    work, text = turn.work, turn.value("text") or turn.value("output")
    report = work.shelf.shipped.reader.read(f"{text}\n{turn.extras.attached}")
    facts = {name: value for name, value in answers.facts_of(report.environment).items() if name not in _OF_ONE_REPORT}
    if not facts.keys() - {"framework"} or (report.root and not report.root.is_warning and len(facts) < 4):
        framework = framework_for(turn, report.framework or "", turn.person.id)
        failed = Section("", turn.say("conversation.env_unreadable"))
        return Response(Reply(Answer("", (failed, *_instructions(framework, turn.language)[-1:]))))
    saved = people.environment(work.session, turn.place.platform, turn.person.id)
    if facts.get("framework", saved.get("framework")) != saved.get("framework"):
        saved = {name: value for name, value in saved.items() if name not in _OF_ONE_FRAMEWORK}
    if "gpu" in facts or "has_gpu" in facts:
        saved = {name: value for name, value in saved.items() if name not in ("gpu", "has_gpu", "compute_capability")}
    saved = dict(sorted((saved | facts).items(), key=lambda item: item[0].startswith("packages."))[:MAX_FACTS])
    people.save_environment(work.session, turn.place.platform, turn.person.id, saved, work.now)
    _pass_on(turn, key, facts, facts, text)
    if key:
        return Response(notice=turn.say("conversation.env_shared"), is_receipt=True)
    line = wording.facts_line(facts if turn.is_overheard else saved, turn.language)
    section = Section(turn.say("conversation.env_saved"), line)
    return Response(Reply(Answer("", (section,), turn.say("conversation.env_correct"))))


def _share(turn: Turn, key: str) -> Response:
    _check_is_asked(turn, key)
    saved = people.environment(turn.work.session, turn.place.platform, turn.person.id)
    if not saved:
        raise Rejected("conversation.env_none")
    _pass_on(turn, key, saved, {}, "")
    return Response(notice=turn.say("conversation.env_shared"), is_receipt=True)


def _pass_on(turn: Turn, key: str, shared: Mapping[str, str], fresh: Mapping[str, str], text: str) -> None:
    """Shows `shared` to whoever asked, and adds `fresh` to the person's open case here."""
    work = turn.work
    people.drop_prompt(work.session, turn.place, turn.person.id)
    case = cases.latest(work.session, turn.place, turn.person.id)
    language = case.language if case else turn.language
    if key:
        intro = say("conversation.env_of", language, name=code(turn.person.name, 40))
        answer = Answer("", (Section("", f"{intro}\n{wording.facts_line(shared, language)}"),))
        outbox.put(work, key, turn.place, Reply(answer), turn.person)
    if case is None or case.closed:
        return
    if case.framework and fresh.get("framework", case.framework) != case.framework:
        fresh, text = {name: value for name, value in fresh.items() if name not in _OF_ONE_FRAMEWORK}, ""
    said = turn.interaction
    message_id = (said.message_id if isinstance(said, Submission) else None) or NO_MESSAGE + said.key
    part = reporting.part_of(work, Message(turn.place, turn.person, message_id, text), turn.extras) if text else None
    if part:
        cases.note_message(work.session, case, turn.place, part)
    effects.apply(work, case, moves.Answered(fresh, part=part))


COMMANDS: Handlers = {"env": _env}
BUTTONS: Handlers = {"env": _env, "share": _share}
FORM_BUTTONS: Handlers = {"env": _show_form}
FORMS: Handlers = {"env": _take_output}
