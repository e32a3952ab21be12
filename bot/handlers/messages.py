"""What a message does: it edits a case, fills a form, helps someone else, or may be a report."""

import re
from dataclasses import replace

from bot.casework import alerts, updates
from bot.casework.rights import Rights
from bot.casework.runtime import Commit, Runtime
from bot.clock import DAY
from bot.context import Context
from bot.conversation.case import Case, Role
from bot.conversation.case_events import Said
from bot.conversation.events import Message, Submission, digest
from bot.conversation.masking import Extras
from bot.conversation.replies import Reply
from bot.dialogue import answers, presentation, wording
from bot.handlers import dispatch, environments, member_commands
from bot.handlers.reports import PossibleReport, part_of
from bot.handlers.request import Request
from bot.replies.answer import Answer, Section
from bot.storage import cases, outbox, people
from bot.storage.transaction import Transaction
from knowledge.writeup import Language

LATE_EDIT_SECONDS = 4 * DAY
"""A pin or a reaction can arrive as an edit, and must not turn an old, expired or forgotten message into a report."""
_LINK = re.compile(r"https?://[!-~]+")


def language_of(runtime: Runtime, transaction: Transaction, message: Message) -> Language:
    """The language of the message's own words, or else of the channel or the author's app."""
    fallback = runtime.channel(transaction.session, message.place).language or message.author.language
    text = f"{message.title}\n{message.text[:1000]}"
    return runtime.diagnosers.shared.reader.read(text, Context(language=fallback)).language


class MessageHandler:
    """Works in a read-only transaction, and returns the writes for later."""

    def __init__(self, runtime: Runtime, transaction: Transaction, message: Message, extras: Extras) -> None:
        self._runtime, self._transaction, self._message, self._extras = runtime, transaction, message, extras
        self._session = transaction.session

    def rights_needed(self) -> set[int]:
        """The communities in which the author's rights must be looked up before `prepare`."""
        needed = dispatch.rights_needed(request) if (request := self._as_form()) else set()
        return needed | {helped[0].community} if (helped := self._helped_case()) else needed

    def prepare(self, rights: Rights) -> Commit[None]:
        """Decides what the message does, with the diagnosis if one is needed."""
        report = PossibleReport(self._runtime, self._transaction, self._message, self._extras)
        writes = [self._leak_warning(), self._route(report, rights), report.count]

        def commit(transaction: Transaction) -> None:
            for write in writes:
                if write:
                    write(transaction)

        return commit

    def _route(self, report: PossibleReport, rights: Rights) -> Commit[object] | None:
        message, extras = self._message, self._extras
        now, channel = self._transaction.now, report.channel
        if case := cases.holding(self._session, message.place, message.id):
            return self._edit(case)
        if message.revision and now - (message.sent_at or now) > LATE_EDIT_SECONDS:
            return None
        if extras.unread and not (extras.attached or message.title or _LINK.sub("", message.text).strip()):
            unread = Answer("", (Section("", wording.unread_lines(extras.unread, self._language())),))
            return self._remark(Reply(unread)) if channel.explains_failure(message.is_addressed) else None
        if write := self._fill_form(report, rights) or self._help_someone(report, rights):
            return write
        is_greeting = not (message.files or message.title) and answers.means("greeting", message.text)
        if is_greeting and (message.is_addressed or message.place.is_direct):
            return self._remark(member_commands.introduction(self._language())) if channel.allows_remarks else None
        return report.prepare()

    def _language(self) -> Language:
        return language_of(self._runtime, self._transaction, self._message)

    def _remark(self, reply: Reply, key: str = "") -> Commit[None]:
        message = self._message
        key = key or digest("remark", message.place.key, message.id)  # so that an edit gets no second one
        return lambda writing: outbox.put(writing, key, message.place, reply, message.author, reply_to=message.id)

    def _leak_warning(self) -> Commit[None] | None:
        message = self._message
        if not self._extras.secrets:
            return None
        warning = presentation.leak_warning(self._extras.secrets, self._language(), message.author)

        def commit(transaction: Transaction) -> None:
            if self._runtime.channel(transaction.session, message.place).allows_remarks:
                self._remark(warning, digest("leak", message.place.key, message.id))(transaction)
            alerts.about_message(self._runtime, transaction, message, "leak")

        return commit

    def _edit(self, case: Case) -> Commit[Case] | None:
        old = next((part for part in case.parts if part.id == self._message.id), None)
        if old is None:
            return None
        part = replace(part_of(self._message, self._extras, self._transaction.now, old.role), may_continue=False)
        if part.whole == old.whole:
            return None
        reader = self._runtime.diagnosers.shared.reader.environment
        said = answers.read_message(case, part, reader) if part.role is Role.AUTHOR else Said(part)
        update = updates.prepare(self._runtime, self._transaction, case, said)
        return lambda transaction: updates.commit(transaction, update)

    def _as_form(self) -> Request | None:
        """On a platform without forms, the next message after a prompt stands in for one."""
        message = self._message
        form = people.prompt(self._session, message.place, message.author.id, self._transaction.now)
        if form is None or message.revision:
            return None
        values = {"text": message.text}
        given = Submission(
            message.place, message.author, message.id, form, values, (), message.id, message.may_continue
        )
        return Request(self._runtime, self._transaction, given, replace(self._extras, secrets=()), self._language())

    def _fill_form(self, report: PossibleReport, rights: Rights) -> Commit[None] | None:
        message, request = self._message, self._as_form()
        if request is None or not isinstance(request.interaction, Submission):
            return None
        if environments.is_env_form(request.interaction.form) and not environments.is_output(report):
            return None
        respond = dispatch.prepare(request, rights)

        def commit(transaction: Transaction) -> None:
            people.drop_prompt(transaction.session, message.place, message.author.id)
            response = respond(transaction)
            if response.reply and (message.place.is_direct or not response.is_confidential):
                self._remark(replace(response.reply, file=None))(transaction)
            elif response.notice and not response.is_receipt:
                self._remark(Reply(Answer("", (Section("", wording.escape(response.notice)),))))(transaction)

        return commit

    def _helped_case(self) -> tuple[Case, bool] | None:
        """Someone else's case that the message is in, and whether it replies to or mentions them."""
        message, place = self._message, self._message.place
        if place.is_direct:
            return None
        aimed = cases.holding(self._session, place, message.reply_to)
        for person_id in message.mentions[:3]:
            if not aimed and (theirs := cases.latest(self._session, place, person_id)) and not theirs.is_closed:
                aimed = theirs
        case = aimed or cases.of_thread(self._session, place)
        return (case, aimed is not None) if case and case.author.id != message.author.id else None

    def _help_someone(self, report: PossibleReport, rights: Rights) -> Commit[None] | None:
        """Keeps what is said to another person's case with that case, and out of its diagnosis."""
        if not (helped := self._helped_case()):
            return None
        (case, is_aimed), place = helped, self._message.place
        is_trusted = case.community in rights.moderates or rights.is_helper
        part = replace(report.part, role=Role.MODERATOR if is_trusted else Role.MEMBER)
        if part.role is Role.MEMBER:
            own = cases.latest(self._session, place, self._message.author.id)
            if (own and not own.is_closed and not is_aimed) or report.report.root:
                return None

        def commit(transaction: Transaction) -> None:
            # Loaded again and not compared, so that many people can write in one thread at once.
            if current := cases.get(transaction.session, case.id):
                cases.note_message(transaction.session, current, place, part)
                updates.apply(self._runtime, transaction, current, Said(part))

        return commit
