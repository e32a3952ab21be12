"""Asks a member for their environment, on behalf of a moderator or another member."""

from bot.clock import DAY, MINUTE
from bot.conversation.case import Case
from bot.conversation.events import Person, Place, digest
from bot.conversation.problems import Rejected
from bot.conversation.replies import FORM_PREFIX, Reply
from bot.dialogue.presentation import button
from bot.locales import say
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.storage import cases, outbox, people
from bot.storage.transaction import Transaction
from knowledge.frameworks import Framework
from knowledge.writeup import Language


def instructions(framework: Framework | None, language: Language) -> tuple[Section, ...]:
    """The commands that print the environment."""
    if framework is None:
        commands = "python -V\npython -m pip list\nnvidia-smi"
        return (Section("", f"{say('conversation.env_run_these', language)}\n{fence(commands)}"),)
    fallback = fence("\n".join(framework.env_fallback), 500)
    return (
        Section("", f"{say('conversation.env_run', language)}\n{fence(framework.env_command, 800)}"),
        *([Section("", f"{say('conversation.env_fallback', language)}\n{fallback}")] if framework.env_fallback else []),
    )


def request(
    transaction: Transaction,
    place: Place,
    member: Person,
    asker: str,
    framework: Framework | None,
    reply_to: str | None,
    language: Language,
    case: Case | None = None,
) -> None:
    """Posts the request, and takes the member's next message as its answer, for `case` or their newest open one."""
    case = case or cases.latest(transaction.session, place, member.id)
    case_id = case.id if case and not case.is_closed else None
    key = digest("env", place.key, member.id, case_id, int(transaction.now // (10 * MINUTE)))
    if outbox.person_of(transaction, key):
        raise Rejected("conversation.env_just_asked")  # or anyone could ping a member without end
    language = case.language if case else member.language or language
    intro = Section("", say("conversation.env_request", language, name=code(asker, 40)))
    row = [button("conversation.button_paste", language, FORM_PREFIX + "env", key, is_primary=True)]
    if people.environment(transaction.session, place.platform, member.id):
        row.append(button("conversation.button_share", language, "share", key))
    reply = Reply(Answer("", (intro, *instructions(framework, language))), (tuple(row),), mention=member)
    outbox.put(transaction, key, place, reply, member, reply_to=reply_to, case_id=case_id)
    people.set_prompt(transaction.session, place, member.id, f"env:{key}", transaction.now + DAY)


def asking_case(transaction: Transaction, place: Place, member_id: str) -> Case | None:
    """The open case whose request for the member's environment is waiting here."""
    form, _, key = (people.prompt(transaction.session, place, member_id, transaction.now) or "").partition(":")
    case = cases.of_post(transaction.session, key) if form == "env" and key else None
    return case if case and not case.is_closed else None
