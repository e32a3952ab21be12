"""The bot without a platform. docs/adapters.md describes how adapters use it."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from bot.casework import pings, reminders, threads
from bot.casework.runtime import Commit, Runtime
from bot.clock import HOUR, MINUTE, Clock
from bot.conversation.commands import catalogue
from bot.conversation.events import Deletion, Interaction, Message, Person, Place
from bot.conversation.masking import storable
from bot.conversation.platform import Platform, TryLater
from bot.conversation.problems import Rejected
from bot.conversation.replies import Response, Tag
from bot.delivery import audiences, interactions
from bot.delivery.downloads import Downloads
from bot.delivery.intake import Intake, Receipt
from bot.delivery.limits import Rate
from bot.delivery.replica import Replica
from bot.delivery.sender import Sender
from bot.delivery.tasks import Tasks
from bot.delivery.worker import Worker
from bot.diagnosis.diagnoser import Diagnoser
from bot.markup import shorten
from bot.replies.answer import Answer
from bot.replies.compose import compose_card
from bot.settings import Settings
from bot.storage import communities, erasure, inbox, moves, outbox
from bot.storage.database import Unavailable
from bot.storage.health import Health
from bot.storage.tables import SpaceRow
from bot.storage.transaction import Transaction
from bot.triage.access import Moderation, Moderator, TwoStepAction, check_rights
from bot.triage.sessions import Sessions

__all__ = ["Receipt", "Service", "Suggestion"]

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
SWEEP_SECONDS = 1
DRAIN_SECONDS = 20
_INDEX_TASK = (Place("", "", ""), "indexes")
_REMINDER_TASK = (Place("", "", ""), "reminders")


@dataclass(frozen=True)
class Suggestion:
    id: str
    title: str
    """Plain text, at most 100 characters."""
    answer: Answer


class Service:
    def __init__(self, settings: Settings, diagnoser: Diagnoser, clock: Clock = time.time) -> None:
        self.settings = settings
        self._runtime = Runtime(settings, diagnoser, clock, self._start_queued)
        self.diagnoser = self._runtime.diagnosers.shared
        frameworks = self.diagnoser.in_community(None).frameworks
        self.commands = catalogue({key: framework.name for key, framework in frameworks.items()})
        self.learned = self._runtime.learned
        self.database = self._runtime.database
        self.health = Health(self.database)
        self.metrics = self._runtime.metrics
        self.sessions = Sessions(self.database, clock)
        self._replica = Replica(settings.data_dir)
        self._downloads = Downloads(settings.paste_hosts)
        self._intake = Intake(self._runtime)
        self._worker = Worker(self._runtime, self._downloads, self._replica.name)
        self._sender = Sender(self._runtime, self._replica.name)
        self._tasks = Tasks()
        # Paging through the queue takes more presses than reporting does, and autocomplete one call a keystroke.
        self._interaction_rate, self._suggestion_rate = Rate(settings.user_rate * 2), Rate(settings.user_rate * 10)
        self._next_cleanup = self._next_index_refresh = 0.0
        self._is_closed = False

    @property
    def address(self) -> str | None:
        """Where the web pages are, for sign-in links."""
        return self._runtime.address

    @address.setter
    def address(self, value: str | None) -> None:
        self._runtime.address = value

    def attach(self, platform: Platform) -> None:
        """Starts serving a platform, once it is able to send."""
        self._runtime.platforms[platform.name] = platform

    def detach(self, name: str) -> None:
        """Stops serving a platform. Its messages and replies stay stored, for another replica or the next start."""
        self._runtime.platforms.pop(name, None)

    async def receive(self, event: Message | Deletion, *, keep: bool = True) -> Receipt:
        """Stores a message or a deletion, and returns before any slow work.

        One that cannot be stored now is kept for later. Pass `keep=False` if its sender is told to try again.
        """
        receipt = await self._intake.receive(event, keep)
        self.metrics.events.labels(event.place.platform, receipt).inc()
        return receipt

    async def interact(self, interaction: Interaction) -> Response:
        """Handles a command, a button or a form. It does not raise."""
        return await interactions.interact(self._runtime, self._downloads, self._interaction_rate, interaction)

    async def suggest(self, place: Place, person: Person, text: str) -> list[Suggestion]:
        """Up to ten writeups that fit what has been typed so far."""

        def search(transaction: Transaction) -> list[Suggestion]:
            space = transaction.session.get(SpaceRow, (place.platform, place.space))
            language = person.language or self._runtime.channel(transaction.session, place).language or "en"
            found = self._runtime.diagnosers.of(transaction.session, space.community if space else None).search(
                storable(text), 10
            )
            return [
                Suggestion(one.id, shorten(one.card(language).title, 100), compose_card(one, language)) for one in found
            ]

        if self._suggestion_rate.take((place.platform, person.id), self._runtime.clock()):
            with contextlib.suppress(Unavailable):
                return await self._runtime.compute(search)
        return []

    async def name_space(self, platform: str, space: str, name: str) -> None:
        """Gives a space the name that the console shows."""

        def rename(transaction: Transaction) -> None:
            communities.space_of(transaction.session, platform, space).name = storable(name)[:100]

        with contextlib.suppress(Unavailable):
            await self._runtime.write(rename)

    async def move_space(self, platform: str, old: str, new: str) -> None:
        """Follows a Telegram group to its new id."""
        await self.database.write(lambda session: moves.move_space(session, platform, old, new))

    async def move_cases(self, old: Place, new: Place) -> None:
        """Follows a channel's conversations to a place where their messages have the same ids."""
        await self.database.write(lambda session: moves.move_cases(session, old, new))

    async def end_thread(self, thread: Place, outcome: Tag) -> None:
        """Closes the case of a thread that someone has just tagged as SOLVED or CLOSED, or locked."""
        with contextlib.suppress(Unavailable):
            await self._runtime.write(partial(threads.end_thread, self._runtime, thread=thread, outcome=outcome))

    async def review(
        self, who: Moderator, query: Callable[Concatenate[Moderation, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Checks the person's rights, and runs `query` in a read-only transaction."""
        await check_rights(self._runtime, who)
        return await self._runtime.compute(
            lambda reading: query(Moderation(self._runtime, reading, who), *args, **kwargs)
        )

    async def moderate(
        self, who: Moderator, action: Callable[Concatenate[Moderation, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Checks the person's rights, and runs `action` in a write transaction."""
        runtime = self._runtime
        await check_rights(runtime, who)

        def prepare(reading: Transaction) -> Commit[T]:
            runtime.diagnosers.of(reading.session, who.community)  # so that lessons are not encoded under the lock
            if not isinstance(action, TwoStepAction):
                return lambda writing: action(Moderation(runtime, writing, who), *args, **kwargs)
            commit: Callable[[Moderation], T] = action.prepare(Moderation(runtime, reading, who), *args, **kwargs)
            return lambda writing: commit(Moderation(runtime, writing, who))

        try:
            return await runtime.compute_and_write(prepare)
        except TryLater:
            raise Rejected("conversation.try_again") from None

    async def sweep(self) -> None:
        """Starts whatever is due and that nobody is doing. `idle` waits for it."""
        now = self._runtime.clock()
        try:
            await asyncio.to_thread(self.database.empty_log)
            await self._intake.retry_unstored()
            lanes, places, has_pings = await self.database.read(
                lambda session: (
                    inbox.due_lanes(session, now),
                    outbox.due_places(session, now),
                    pings.any_due(session, now),
                )
            )
            self._start(set(lanes), set(places))
            if has_pings:
                await self._runtime.write(partial(pings.send_due, self._runtime))
            if now >= self._next_index_refresh and not self._is_closed:
                self._next_index_refresh = now + MINUTE
                self._tasks.start(_INDEX_TASK, self._refresh_learned)
            if now >= self._next_cleanup:
                has_more = await self._runtime.write(partial(erasure.expire, settings=self.settings))
                self._next_cleanup = now if has_more else now + HOUR
                if not self._is_closed:
                    self._tasks.start(_REMINDER_TASK, partial(reminders.follow_up, self._runtime))
        except Unavailable as error:
            log.warning("%s", error)

    async def run(self) -> None:
        """Sweeps every second, until the service is closed."""
        while not self._is_closed:
            try:
                await self.sweep()
            except Exception:
                log.exception("A sweep failed.")
            await asyncio.sleep(SWEEP_SECONDS)

    async def idle(self, place: Place | None = None) -> None:
        """Waits until nothing is running, there or anywhere. What is due later is not waited for."""
        await self._tasks.idle(place)

    async def close(self, seconds: float = DRAIN_SECONDS) -> None:
        """Finishes the work in hand. What takes longer stays stored for the next start."""
        if self._is_closed:
            return
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._intake.retry_unstored()
                await self.idle()
        self._is_closed = True
        await self._tasks.cancel()
        self._runtime.close()
        self._replica.release()

    async def _refresh_learned(self) -> None:
        await audiences.recheck(self._runtime)
        # So that what was erased leaves the index files even if nobody asks anything.
        await asyncio.to_thread(self.learned.refresh)

    def _start_queued(self, transaction: Transaction) -> None:
        self._start(transaction.lanes_to_run, transaction.places_to_send)

    def _start(self, lanes: set[tuple[Place, str]], places: set[Place]) -> None:
        # Another platform's work is left to a replica that has that platform.
        served = {} if self._is_closed else self._runtime.platforms
        for place, lane in lanes:
            if place.platform in served:
                self._tasks.start((place, lane), partial(self._worker.run, place.platform, lane))
        for place in places:
            if place.platform in served:
                self._tasks.start((place, ""), partial(self._sender.run, place))
