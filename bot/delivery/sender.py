"""Works through one place's outbox."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace

from bot.casework import alerts
from bot.casework.runtime import Runtime
from bot.clock import DAY
from bot.conversation.events import Place
from bot.conversation.platform import Gone, ManagesThreads, Platform, Refused, TryLater
from bot.delivery.limits import MAX_IN_FLIGHT, MAX_IN_FLIGHT_A_PLATFORM, Rate, backoff
from bot.dialogue.status import with_delivery, with_moderator_heard
from bot.reading.redaction import redact
from bot.storage import cases, outbox
from bot.storage.database import Unavailable
from bot.storage.outbox import PlatformCall
from bot.storage.transaction import Transaction

log = logging.getLogger(__name__)
UNEXPECTED_ATTEMPTS = 5
Record = Callable[[Transaction], None]


class _NoThread(Refused):
    """The thread for a reply could not be opened."""


class Sender:
    def __init__(self, runtime: Runtime, owner: str) -> None:
        self._runtime = runtime
        self._owner = owner
        self._paces: dict[str, Rate] = {}
        self._slots = asyncio.Semaphore(MAX_IN_FLIGHT)
        self._platform_slots: defaultdict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(MAX_IN_FLIGHT_A_PLATFORM)
        )
        # What the platform did while the database was unavailable. Forgetting it would send the message again.
        self._unrecorded: dict[Place, Record] = {}
        self._catching_up = asyncio.Lock()

    async def run(self, place: Place) -> None:
        """Makes the place's due calls in order, as fast as its platform allows."""
        runtime, platform = self._runtime, self._runtime.platforms.get(place.platform)
        if platform is None:
            return
        traits = platform.traits
        pace = self._paces.setdefault(platform.name, Rate(traits.posts_per_minute or 1e9))
        chat = place.space if traits.paces_whole_space and place.space else place

        def claim(transaction: Transaction) -> PlatformCall | None:
            return outbox.claim(transaction.session, place, self._owner, transaction.now)

        has_more = True
        while has_more:
            async with self._platform_slots[platform.name], self._slots if traits.pushes else nullcontext():
                await self._record_earlier(place)
                if not pace.take(chat, runtime.clock()):
                    return
                call = await runtime.write(claim, is_urgent=True)
                if call is None:
                    pace.give_back(chat)
                    return
                has_more = await self._record(place, await self._attempt(platform, call))

    async def _record(self, place: Place, record: Record) -> bool:
        """Returns whether more calls wait in the place."""

        def commit(transaction: Transaction) -> bool:
            record(transaction)
            return outbox.has_waiting(transaction.session, place)

        try:
            has_more = await self._runtime.write(commit, is_urgent=True)
        except Exception:
            self._unrecorded[place] = record
            raise
        self._unrecorded.pop(place, None)
        return has_more

    async def _record_earlier(self, own: Place) -> None:
        """No call starts while an earlier one is unrecorded, or a kill could double more than were in flight."""
        async with self._catching_up:
            for place, record in list(self._unrecorded.items()):
                try:
                    await self._record(place, record)
                except Exception as error:
                    # A record that fails for a reason of its own stops only its own place.
                    if place == own or isinstance(error, Unavailable):
                        raise

    async def _attempt(self, platform: Platform, call: PlatformCall) -> Record:
        try:
            message_id = await self._counted_call(platform, call)
        except _NoThread:
            return lambda transaction: _answer_in_channel(transaction, call)
        except Gone:
            return lambda transaction: _gone(transaction, call)
        except Refused as error:
            return self._refusal(call, str(error))
        except (TryLater, TimeoutError) as error:
            if self._runtime.clock() - call.changed_at > DAY:
                return self._refusal(call, f"still failing after a day: {error}")
            wait = (error.retry_after if isinstance(error, TryLater) else None) or backoff(call.attempts + 1)
        except Exception as error:
            if call.attempts + 1 >= UNEXPECTED_ATTEMPTS:
                return self._refusal(call, type(error).__name__)
            log.error("Sending to %s failed: %s", platform.name, redact(repr(error)).text)
            wait = backoff(call.attempts + 1)
        else:
            return lambda transaction: _delivered(transaction, call, message_id)
        until = self._runtime.clock() + wait
        return lambda transaction: outbox.postpone(transaction.session, call, until)

    async def _counted_call(self, platform: Platform, call: PlatformCall) -> str | None:
        try:
            async with asyncio.timeout(outbox.SEND_SECONDS):
                return await _call(platform, call)
        except Exception as error:
            kind = "refused" if isinstance(error, Refused | Gone) else "temporary"
            self._runtime.metrics.send_failures.labels(platform.name, kind).inc()
            raise

    def _refusal(self, call: PlatformCall, reason: str) -> Record:
        reason = redact(reason).text[:200] or "refused"
        log.warning("%s refused a message: %s", call.place.platform, reason)
        return lambda transaction: _refused(transaction, call, reason)


async def _call(platform: Platform, call: PlatformCall) -> str | None:
    """Returns the id of the message that exists afterwards."""
    if call.archives:
        if isinstance(platform, ManagesThreads):
            await platform.archive(call.place)
    elif call.tag:
        await platform.tag(call.place, call.tag)
    elif call.post and call.message_id:
        await platform.edit(call.post, call.message_id)
        return call.message_id
    elif call.post:
        if call.thread_title:
            await _open_thread(platform, call.place, call.thread_title)
        return await platform.send(call.post)
    elif call.message_id:
        await platform.delete(call.place, call.message_id)
    return None


async def _open_thread(platform: Platform, thread: Place, title: str) -> None:
    if not isinstance(platform, ManagesThreads):
        raise _NoThread
    try:
        await platform.open_thread(thread, title)
    except Refused as error:
        log.warning("%s refused to open a thread, so the reply goes to the channel: %s", platform.name, error)
        raise _NoThread from error


# The case is locked before its outbox row in each of these, as it is everywhere, so that PostgreSQL meets no deadlock.
def _delivered(transaction: Transaction, call: PlatformCall, message_id: str | None) -> None:
    case = cases.get(transaction.session, call.case_id)
    if case and case.reply.undelivered and case.reply.outbox_key == call.key:
        cases.save(transaction.session, with_delivery(case, ""))
    outbox.finish(transaction.session, call, message_id)


def _answer_in_channel(transaction: Transaction, call: PlatformCall) -> None:
    if case := cases.get(transaction.session, call.case_id):
        opening = replace(case.opening, message_id=call.place.thread)
        cases.save(transaction.session, replace(case, place=replace(call.place, thread=""), opening=opening))
    outbox.move_to_channel(transaction, call.place)


def _gone(transaction: Transaction, call: PlatformCall) -> None:
    if call.post and not call.message_id:
        _refused(transaction, call, "the thread or chat is gone")
    else:
        outbox.finish(transaction.session, call, None)


def _refused(transaction: Transaction, call: PlatformCall, reason: str) -> None:
    if case := cases.get(transaction.session, call.case_id):
        is_reply = case.reply.outbox_key == call.key and not case.reply.undelivered
        case = with_delivery(case, reason) if is_reply else case
        case = case if call.message_id else with_moderator_heard(case, call.key, False)
        cases.save(transaction.session, case)
        if is_reply or not call.message_id:
            alerts.undelivered(transaction, case, reason)
    outbox.finish(transaction.session, call, call.message_id, reason)
