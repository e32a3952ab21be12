"""Redacts an event, checks the limits and stores it."""

import asyncio
import logging
from dataclasses import replace
from enum import StrEnum

from bot.casework.runtime import Runtime
from bot.clock import MINUTE
from bot.conversation.events import Deletion, Message, digest
from bot.conversation.masking import Extras, Masker
from bot.conversation.replies import Reply, Tone
from bot.delivery import pastes
from bot.delivery.limits import MAX_WAITING_EACH, Rate, is_too_long
from bot.dialogue import wording
from bot.handlers.messages import language_of
from bot.storage import cases, chat_learning, inbox, outbox, people
from bot.storage.database import Unavailable
from bot.storage.transaction import Transaction

log = logging.getLogger(__name__)
_UNSTORED_CHARACTERS = 50_000_000
_QUICK_TEXT = 20_000


class Receipt(StrEnum):
    STORED = "stored"
    DUPLICATE = "duplicate"
    IGNORED = "ignored"
    REFUSED = "refused"
    NOT_STORED = "not_stored"


class Intake:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._user_rate = Rate(runtime.settings.user_rate)
        self._chat_rate = Rate(runtime.settings.chat_rate)
        self._refusals = Rate(1)
        self._unstored: dict[str, tuple[inbox.Job, str | None, int]] = {}
        self._unstored_size = 0

    async def receive(self, event: Message | Deletion, keep: bool) -> Receipt:
        """Stores the event as a job, or says why not."""
        if isinstance(event, Deletion):
            return await self._store(event.key, inbox.Deleted(event), None, keep)
        key = event.key
        refusal = self._limit_passed(event) if key not in self._unstored else None
        if refusal:
            # A flood costs one write a minute, for the refusal.
            whose = event.place if refusal == "chat_too_busy" else (event.place.platform, event.author.id)
            if refusal != "too_long" and not self._refusals.take(whose, self._runtime.clock()):
                return Receipt.REFUSED
            event = replace(event, text=event.text[:1000])
        # Redacting in place keeps a person's messages in the order that they came.
        job = self._masked(event) if len(event.text) < _QUICK_TEXT else await asyncio.to_thread(self._masked, event)
        receipt = await self._store(key, job, refusal, keep)
        if not refusal and (receipt is Receipt.DUPLICATE or (receipt is Receipt.NOT_STORED and not keep)):
            self._user_rate.give_back((event.place.platform, event.author.id))
            self._chat_rate.give_back(event.place)
        return receipt

    async def retry_unstored(self) -> None:
        """Stores the events that were kept in memory while the database was unavailable."""
        for key, (job, refusal, _) in list(self._unstored.items()):
            if await self._store(key, job, refusal) is Receipt.NOT_STORED:
                return

    def _limit_passed(self, message: Message) -> str | None:
        now = self._runtime.clock()
        when = now if message.revision else min(message.sent_at or now, now)
        if not self._user_rate.take((message.place.platform, message.author.id), when):
            return "too_fast"
        if not self._chat_rate.take(message.place, when):
            return "chat_too_busy"
        return "too_long" if is_too_long(message.text) else None

    def _masked(self, message: Message) -> inbox.Received:
        masker = Masker()
        masked = masker.message(message)
        links = pastes.links_in(message.text, self._runtime.settings.paste_hosts)
        return inbox.Received(masked, Extras(masker.secrets, links))

    async def _store(self, key: str, job: inbox.Job, refusal: str | None, keep: bool = True) -> Receipt:
        try:
            receipt = await self._runtime.write(
                lambda transaction: _admit(self._runtime, transaction, key, job, refusal)
            )
        except Unavailable as error:
            if not keep:
                log.warning("%s The event is turned away.", error)
                return Receipt.NOT_STORED
            log.warning("%s The event is kept in memory.", error)
            size = 2000 + (len(job.message.text) if isinstance(job, inbox.Received) else 0)
            if key not in self._unstored and self._unstored_size + size <= _UNSTORED_CHARACTERS:
                self._unstored[key] = (job, refusal, size)
                self._unstored_size += size
            return Receipt.NOT_STORED
        self._unstored_size -= self._unstored.pop(key, (job, None, 0))[2]
        return receipt


def _admit(runtime: Runtime, transaction: Transaction, key: str, job: inbox.Job, refusal: str | None) -> Receipt:
    if inbox.has(transaction.session, key):
        return Receipt.DUPLICATE
    if isinstance(job, inbox.Deleted):
        return _admit_deletion(transaction, key, job)
    assert isinstance(job, inbox.Received)
    message = job.message
    channel = runtime.channel(transaction.session, message.place)
    # Whatever the mode. A case is learned again after an edit, but a thread with no case can only be dropped.
    if message.revision and channel.learns and not cases.holding(transaction.session, message.place, message.id):
        chat_learning.erase_messages(transaction.session, message.place, [message.id])
    if channel.mode == "off" and not _is_expected(transaction, message):
        return Receipt.IGNORED
    if refusal := refusal or _queue_limit_passed(transaction, message, runtime.settings.queue_depth):
        if channel.explains_failure(message.is_addressed):
            _refuse(runtime, transaction, message, refusal)
        return Receipt.REFUSED
    inbox.add(transaction, key, message.place, message.author.id, job)
    return Receipt.STORED


def _queue_limit_passed(transaction: Transaction, message: Message, limit: int) -> str | None:
    depth = inbox.depth(transaction.session)
    if (
        depth >= MAX_WAITING_EACH
        and inbox.depth_of(transaction.session, message.place, message.author.id) >= MAX_WAITING_EACH
    ):
        return "too_fast"
    return "overloaded" if depth >= limit else None


def _admit_deletion(transaction: Transaction, key: str, job: inbox.Deleted) -> Receipt:
    place, ids = job.deletion.place, job.deletion.message_ids
    # It must run after the messages that it deletes, which may still be waiting in their author's lane.
    for author in inbox.authors_waiting(transaction.session, place, ids) or [""]:
        inbox.add(transaction, digest(key, author) if inbox.has(transaction.session, key) else key, place, author, job)
    return Receipt.STORED


def _is_expected(transaction: Transaction, message: Message) -> bool:
    """Where the bot is off, it still finishes what a command began."""
    place = message.place
    if people.prompt(transaction.session, place, message.author.id, transaction.now):
        return True
    own = cases.latest(transaction.session, place, message.author.id)
    return bool(own and own.opening.is_addressed and not own.is_closed) or bool(
        cases.holding(transaction.session, place, message.reply_to)
    )


def _refuse(runtime: Runtime, transaction: Transaction, message: Message, reason: str) -> None:
    answer = wording.plain(f"conversation.{reason}", language_of(runtime, transaction, message))
    key = digest("refusal", message.place.key, message.author.id, reason, int(transaction.now // MINUTE))
    outbox.put(transaction, key, message.place, Reply(answer, tone=Tone.WARNING), message.author, reply_to=message.id)
