"""Decides whether what someone sent adds to their case, opens one, or is no report at all."""

import re
from dataclasses import replace

from bot.casework import environment_requests, followups, updates
from bot.casework.runtime import Commit, Runtime
from bot.casework.updates import Update
from bot.context import Context
from bot.conversation.case import NO_MESSAGE, Case, Opening, Part, Role, Status
from bot.conversation.case_events import Closed, Said
from bot.conversation.events import Message
from bot.conversation.masking import Extras
from bot.conversation.meanings import Action
from bot.diagnosis.result import Verdict
from bot.dialogue import answers
from bot.dialogue.belonging import ENDED, JOIN_SECONDS, belongs, shows_same_error
from bot.reading.condense import condense
from bot.reading.facts import Origin
from bot.reading.report import Report
from bot.storage import cases, communities, people
from bot.storage.transaction import Transaction
from knowledge.phrases import squash

_LONG_TEXT = 40_000
_VERSION = re.compile(r"\d\.\d")


def part_of(message: Message, extras: Extras, now: float, role: Role = Role.AUTHOR) -> Part:
    """The message as a case stores it."""
    text = f"{message.title}\n{message.text}".strip()
    return Part(
        message.id,
        message.author,
        now,
        condense(text) if len(text) > _LONG_TEXT else text,
        role,
        extras.attached,
        extras.has_screenshot,
        extras.unread,
        message.may_continue,
    )


class PossibleReport:
    """A message that may be a report. It is read and diagnosed by itself at most once, and only if that is needed."""

    def __init__(
        self,
        runtime: Runtime,
        transaction: Transaction,
        message: Message,
        extras: Extras,
        *,
        is_request: bool = False,
        is_private: bool = False,
    ) -> None:
        """`is_request` is for /diagnose, which always gets an answer."""
        self._runtime, self._transaction, self._message = runtime, transaction, message
        self._is_request, self._is_private = is_request, is_private
        self.channel = runtime.channel(transaction.session, message.place)
        self._community = communities.community_of(transaction.session, message.place)
        self._diagnoser = runtime.diagnosers.shared.in_community(self._community)
        self._report: Report | None = None
        self._new_case: Update | None = None
        self._is_next_problem = False
        self.part = part_of(message, extras, transaction.now)

    def prepare(self) -> Commit[Case] | None:
        """Returns the write that adds it to a case or opens one, or None if it is no report."""
        current, is_reply = self._current()
        if current is None or current.opening.is_private != self._is_private:
            return self._open_case()
        said = self._read(current, is_reply)
        is_to_bot = is_reply or self._is_spoken_to or current.place.thread or current.place.is_direct
        has_asked = said.action is Action.CLOSE_AND_OPEN or (said.action is Action.OPEN and is_to_bot)
        self._is_next_problem = bool(has_asked and current.reply.shown)
        is_fresh_request = self._is_request and current.status in ENDED
        if not is_fresh_request and belongs(current, said, self, is_reply=is_reply, is_addressed=self._is_spoken_to):
            return self._committing(updates.prepare(self._runtime, self._transaction, current, said))
        opening = self._open_case()
        if said.action is not Action.CLOSE_AND_OPEN or current.is_closed:
            return opening
        # The message is stored only in the new case, so that deleting it leaves no copy.
        closing = updates.prepare(self._runtime, self._transaction, current, Closed(Status.SOLVED))

        def commit(transaction: Transaction) -> Case:
            closed = updates.commit(transaction, closing)
            return opening(transaction) if opening else closed

        return commit

    def _read(self, case: Case, is_reply: bool) -> Said:
        message = self._message
        if self._is_request:
            said = answers.read_message(case, self.part, self._diagnoser.reader.environment)
            return replace(said, is_request=True, place=message.place)
        others = {part.id for part in case.parts if part.role is not Role.AUTHOR}
        answers_other = message.reply_to in others or (message.reply_to is not None and not is_reply)
        said = followups.read(
            self._runtime,
            self._transaction,
            case,
            self.part,
            self.report,
            is_addressed=message.is_addressed,
            is_to_member=bool(answers_other or message.mentions) and not (message.is_addressed or case.place.is_direct),
        )
        return replace(said, place=message.place)

    def _open_case(self) -> Commit[Case] | None:
        is_bare = not (self._is_request or self._message.files or self._message.title)
        if is_bare and answers.means("thanks", self._message.text):
            return None
        if not self._is_request and (self.channel.is_muted or self.channel.mode == "off"):
            return None
        update, message = self._as_new_case(), self._message
        case = update.case
        if not (case.opening.is_addressed or message.title or message.may_continue or self._is_worth_keeping()):
            return None
        if message.is_addressed and self.verdict is not Verdict.CHAT:
            case = replace(case, opening=replace(case.opening, is_addressed=True))
        return self._committing(replace(update, case=case))

    @property
    def report(self) -> Report:
        """What the message itself shows."""
        self._report = self._report or self._diagnoser.reader.read(self.part.whole, Context(self.channel.framework))
        return self._report

    @property
    def verdict(self) -> Verdict:
        """The verdict on the message itself, had nobody asked the bot for one."""
        diagnosis = self._as_new_case().diagnosis
        return diagnosis.verdict if diagnosis and diagnosis.reads_as_report else Verdict.CHAT

    @property
    def offered(self) -> tuple[str, ...]:
        """The answers that the message itself would get."""
        diagnosis = self._as_new_case().diagnosis
        return tuple(match.id for match in diagnosis.offered) if diagnosis and diagnosis.reads_as_report else ()

    def count(self, transaction: Transaction) -> None:
        """Adds the verdict to the metrics once the transaction has committed, if the message was diagnosed."""
        if self._new_case:
            counter = self._runtime.metrics.reports.labels(self._message.place.platform, self.verdict)
            transaction.after_commit.append(counter.inc)

    @property
    def _is_spoken_to(self) -> bool:
        return self._is_request or self._message.is_addressed

    def _replied(self) -> Case | None:
        return cases.holding(self._transaction.session, self._message.place, self._message.reply_to)

    def _current(self) -> tuple[Case | None, bool]:
        """The author's case that the message may continue, and whether it replies to that case."""
        session, place, author = self._transaction.session, self._message.place, self._message.author.id
        if (replied := self._replied()) and replied.author.id == author:
            return replied, True
        if asking := self._answered_request():
            return asking, True
        if latest := cases.latest(session, place, author):
            return latest, False
        origin = cases.origin_of(session, place)
        return (origin, True) if origin and origin.author.id == author else (None, False)

    def _answered_request(self) -> Case | None:
        """The case that asked for the author's versions, if the message gives some and shows no other error."""
        case = environment_requests.asking_case(self._transaction, self._message.place, self._message.author.id)
        if case is None or (self.report.has_real_error and not shows_same_error(case, self.report)):
            return None
        facts = answers.facts_of(self.report.environment, Origin.STATED).keys() - {"framework", "project"}
        return case if facts or _VERSION.search(self.part.whole) or answers.means("unknown", self.part.whole) else None

    def _as_new_case(self) -> Update:
        self._new_case = self._new_case or self._prepare_new_case()
        return self._new_case

    def _prepare_new_case(self) -> Update:
        message, now, (current, _) = self._message, self._transaction.now, self._current()
        opens_help_post = bool(message.title) and self.channel.mode in ("help", "draft")
        # Only after a case is done is a remark to the bot more likely small talk than a report.
        is_afterthought = bool(self._replied()) or (current is not None and now - current.updated_at < JOIN_SECONDS)
        is_to_bot = (message.is_addressed or message.place.is_direct) and not is_afterthought and bool(self.part.whole)
        earlier_framework = current.framework if current and self._is_next_problem else None
        opening = Opening(
            message_id=None if message.id.startswith(NO_MESSAGE) else message.id,
            is_post=bool(message.title) or bool(current and current.opening.is_post),
            is_addressed=self._is_request or opens_help_post or is_to_bot or self._is_next_problem,
            is_private=self._is_private,
            tagged_framework=self._tagged_framework() or earlier_framework,
        )
        case = Case(0, self._community, message.place, message.author, now, now, opening=opening)
        return updates.prepare(self._runtime, self._transaction, case, Said(self.part))

    def _is_worth_keeping(self) -> bool:
        diagnosis = self._as_new_case().diagnosis
        if diagnosis and self.verdict is Verdict.UNKNOWN and self.channel.mode == "watch":
            report = diagnosis.report
            framework = report.environment.facts.get("framework")
            has_framework = self.channel.framework or (framework and framework.origin > Origin.SAVED)
            return bool(report.root or has_framework or diagnosis.leads_with_quotations)
        is_to_a_member = bool(self._message.reply_to or self._message.mentions) and not self._message.is_addressed
        has_earlier_answer = bool(diagnosis and diagnosis.leads_with_quotations) and self.channel.mode != "watch"
        return self.verdict is not Verdict.CHAT or (has_earlier_answer and not is_to_a_member)

    def _tagged_framework(self) -> str | None:
        tags = set(map(squash, self._message.tags))
        for framework in self._diagnoser.frameworks.values() if tags else ():
            if tags.intersection(map(squash, (framework.id, framework.name, *framework.aliases))):
                return framework.id
        return None

    def _committing(self, update: Update) -> Commit[Case]:
        asking = self._answered_request()

        def commit(transaction: Transaction) -> Case:
            case = updates.commit(transaction, update)
            cases.note_message(transaction.session, case, self._message.place, self.part)
            if asking and asking.id == case.id:
                people.drop_prompt(transaction.session, self._message.place, case.author.id)
            return case

        return commit
