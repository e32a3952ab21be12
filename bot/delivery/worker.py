"""Works through a lane of the inbox. For each job: fetch files, look up rights, compute, commit."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from sqlalchemy.orm import Session

from bot.casework import alerts, rights
from bot.casework.runtime import LONG_TEXT, Commit, Runtime
from bot.conversation.events import Message, digest
from bot.conversation.masking import Extras
from bot.conversation.platform import TryLater
from bot.conversation.replies import Reply, Tone
from bot.delivery.audiences import audience_of
from bot.delivery.chat_learner import ChatLearner
from bot.delivery.downloads import Downloads
from bot.delivery.limits import backoff
from bot.dialogue import wording
from bot.handlers import lesson_rechecks, upkeep
from bot.handlers.messages import MessageHandler
from bot.storage import communities, inbox, outbox
from bot.storage.database import Damaged, Unavailable
from bot.storage.transaction import Transaction

log = logging.getLogger(__name__)
PATIENT_ATTEMPTS = 3
"""After this many, a job goes ahead without the download or look-up that keeps failing."""
MAX_ATTEMPTS = 8
"""A job that has failed or killed the process this often is given up, so that it cannot block its lane for ever."""


class Worker:
    def __init__(self, runtime: Runtime, downloads: Downloads, owner: str) -> None:
        self._runtime = runtime
        self._downloads = downloads
        self._owner = owner
        self._learner = ChatLearner(runtime)
        # Jobs that the database cut short. A nearly full disk may take only the small write that counts an attempt.
        self._excused: set[int] = set()
        # Each kind of work has its own turns, so that no text waits for a download or a channel's history.
        self._turns: defaultdict[tuple[str, bool], asyncio.Lock] = defaultdict(asyncio.Lock)

    async def run(self, platform: str, lane: str) -> None:
        """Handles the lane's jobs in order, until none is due."""

        def claim(session: Session) -> inbox.LeasedJob | None:
            leased = inbox.claim(session, lane, self._owner, self._runtime.clock())
            if leased and isinstance(leased.job, inbox.Received):  # the later reads need its community to exist
                communities.space_of(session, platform, leased.job.message.place.space)
            return leased

        while platform in self._runtime.platforms and (leased := await self._runtime.database.write(claim)):
            if leased.was_interrupted and leased.id not in self._excused:
                await self._resume(leased)
            else:
                await self._attempt_or_excuse(leased)
            if leased.is_last:
                return  # a job that came meanwhile wakes this task again, or the next sweep does

    async def _resume(self, leased: inbox.LeasedJob) -> None:
        """Any interrupted job may have killed the process. They take turns, so that only the one in hand is charged."""
        job = leased.job
        downloads = isinstance(job, inbox.Received) and bool(job.message.files or job.extras.links)
        async with self._turns[job.kind, downloads]:
            if await self._runtime.database.write(partial(inbox.count_attempt, leased=leased)):
                await self._attempt_or_excuse(leased)

    async def _attempt_or_excuse(self, leased: inbox.LeasedJob) -> None:
        self._excused.discard(leased.id)
        try:
            await self._attempt(leased)
        except Unavailable as error:
            self._excused.add(leased.id)
            if isinstance(error, Damaged) and isinstance(leased.job, inbox.Received):
                await self._runtime.write(partial(_explain, self._runtime, leased.job.message, "damaged"))
            raise

    async def _attempt(self, leased: inbox.LeasedJob) -> None:
        runtime = self._runtime
        if leased.attempts > MAX_ATTEMPTS:
            log.error("Job %d is given up after %d attempts.", leased.id, MAX_ATTEMPTS)
            await runtime.write(lambda transaction: _give_up(runtime, transaction, leased))
            return
        try:
            await self._handle(leased)
            return
        except Unavailable:
            raise
        except TryLater as error:
            wait = error.retry_after or backoff(leased.attempts)
        except Exception:
            log.exception("Job %d failed.", leased.id)
            wait = 1
        await runtime.database.write(lambda session: inbox.postpone(session, leased, runtime.clock() + wait))

    async def _handle(self, leased: inbox.LeasedJob) -> None:
        match leased.job:
            case inbox.Received(message, extras):
                await self._handle_message(leased, message, extras)
            case inbox.Deleted(deletion):
                await self._finish(leased, partial(upkeep.prepare_deletion, self._runtime, deletion=deletion))
            case inbox.Recheck() as job:
                await self._finish(leased, partial(lesson_rechecks.prepare, self._runtime, job=job))
            case inbox.LearnCase(case_id):
                audience = await audience_of(self._runtime, leased.place)
                await self._finish(leased, partial(self._learner.prepare_case, case_id=case_id, audience=audience))
            case inbox.LearnHistory() as job:
                post_summary = await self._learner.learn_history(job)
                await self._finish(leased, lambda _: post_summary)

    async def _handle_message(self, leased: inbox.LeasedJob, message: Message, extras: Extras) -> None:
        runtime, platform, may_retry = self._runtime, message.place.platform, leased.attempts < PATIENT_ATTEMPTS
        if message.files or extras.links:
            extras = await self._downloads.read(
                runtime.platforms[platform], message.author, message.files, extras, may_retry
            )
        handler = partial(MessageHandler, runtime, message=message, extras=extras)
        needed = await runtime.read(lambda transaction: handler(transaction).rights_needed())
        held = await rights.look_up(runtime, message.place, message.author.id, needed, may_retry=may_retry)
        is_slow = len(message.text) + len(extras.attached) >= LONG_TEXT
        await self._finish(leased, lambda transaction: handler(transaction).prepare(held), is_slow)
        runtime.metrics.latency.labels(platform).observe(runtime.clock() - leased.received_at)

    async def _finish(
        self, leased: inbox.LeasedJob, prepare: Callable[[Transaction], Commit[object]], is_slow: bool = False
    ) -> None:
        """The job's writes and its being done are one commit, so that it takes effect exactly once."""

        def prepare_once(transaction: Transaction) -> Commit[object]:
            commit = prepare(transaction)
            return lambda writing: inbox.finish(writing.session, leased) and commit(writing)

        await self._runtime.compute_and_write(prepare_once, is_slow=is_slow)


def _give_up(runtime: Runtime, transaction: Transaction, leased: inbox.LeasedJob) -> None:
    if not (inbox.finish(transaction.session, leased) and isinstance(leased.job, inbox.Received)):
        return
    message = leased.job.message
    _explain(runtime, message, "failed", transaction)
    alerts.about_message(runtime, transaction, message, "unreadable")


def _explain(runtime: Runtime, message: Message, reason: str, transaction: Transaction) -> None:
    channel, key = runtime.channel(transaction.session, message.place), digest(reason, message.key)
    if channel.explains_failure(message.is_addressed) and not outbox.person_of(transaction, key):
        answer = wording.plain(f"conversation.{reason}", channel.language or message.author.language or "en")
        outbox.put(
            transaction, key, message.place, Reply(answer, tone=Tone.WARNING), message.author, reply_to=message.id
        )
