"""The bot without a platform. docs/adapters.md describes how adapters use it."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from bot.conversation import reminders
from bot.conversation.commands import catalogue
from bot.conversation.events import Deletion, Interaction, Message, Person, Place
from bot.conversation.incoming import storable
from bot.conversation.platform import Platform, TryLater
from bot.conversation.problems import NotAllowed
from bot.conversation.replies import Response
from bot.conversation.work import Work
from bot.delivery import inbox, interactions, outbox
from bot.delivery.clock import HOUR, Clock
from bot.delivery.downloads import Downloads
from bot.delivery.engine import Engine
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
from bot.storage import communities, erasure
from bot.storage.database import Unavailable
from bot.storage.tables import SpaceRow
from bot.triage.access import Desk, Moderator, open_desk
from bot.triage.sessions import Sessions
from bot.triage.taught import Shelf

__all__ = ["Receipt", "Service", "Suggestion"]

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
SWEEP_SECONDS = 1
DRAIN_SECONDS = 20


@dataclass(frozen=True)
class Suggestion:
    id: str
    title: str
    """Plain text, at most 100 characters."""
    answer: Answer


class Service:
    def __init__(self, settings: Settings, diagnoser: Diagnoser, clock: Clock = time.time) -> None:
        self.settings = settings
        self.diagnoser = diagnoser
        self.commands = catalogue({key: framework.name for key, framework in diagnoser.frameworks.items()})
        self._engine = Engine(settings, Shelf(diagnoser), clock, self._start_queued)
        self.database = self._engine.database
        self.metrics = self._engine.metrics
        self.sessions = Sessions(self.database, clock)
        self._replica = Replica(settings.data_dir)
        self._downloads = Downloads(settings.paste_hosts)
        self._intake = Intake(self._engine)
        self._worker = Worker(self._engine, self._downloads, self._replica.name)
        self._sender = Sender(self._engine, self._replica.name)
        self._tasks = Tasks()
        # Paging through the queue takes more presses than reporting does, and autocomplete one call a keystroke.
        self._interaction_rate, self._suggestion_rate = Rate(settings.user_rate * 2), Rate(settings.user_rate * 10)
        self._next_tidying = 0.0
        self._is_closed = False

    @property
    def address(self) -> str | None:
        """Where the web pages are, for sign-in links."""
        return self._engine.address

    @address.setter
    def address(self, value: str | None) -> None:
        self._engine.address = value

    def attach(self, platform: Platform) -> None:
        self._engine.platforms[platform.name] = platform

    def detach(self, name: str) -> None:
        """Its messages and replies stay stored, for another replica or the next start."""
        self._engine.platforms.pop(name, None)

    async def receive(self, event: Message | Deletion) -> Receipt:
        receipt = await self._intake.receive(event)
        self.metrics.events.labels(event.place.platform, receipt).inc()
        return receipt

    async def interact(self, interaction: Interaction) -> Response:
        return await interactions.interact(self._engine, self._downloads, self._interaction_rate, interaction)

    async def suggest(self, place: Place, person: Person, text: str) -> list[Suggestion]:
        def search(work: Work) -> list[Suggestion]:
            space = work.session.get(SpaceRow, (place.platform, place.space))
            language = person.language or work.channel(place).language or "en"
            found = work.knowledge(space.community if space else None).search(storable(text), 10)
            return [
                Suggestion(one.id, shorten(one.card(language).title, 100), compose_card(one, language)) for one in found
            ]

        if self._suggestion_rate.take((place.platform, person.id), self._engine.clock()):
            with contextlib.suppress(Unavailable):
                return await self._engine.transact(search, writes=False)
        return []

    async def name_space(self, platform: str, space: str, name: str) -> None:
        def rename(work: Work) -> None:
            communities.space_of(work.session, platform, space).name = storable(name)[:100]

        with contextlib.suppress(Unavailable):
            await self._engine.transact(rename)

    async def move_space(self, platform: str, old: str, new: str) -> None:
        await self.database.write(lambda session: communities.move(session, platform, old, new))

    async def review(
        self, who: Moderator, query: Callable[Concatenate[Desk, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._at_desk(who, lambda desk: query(desk, *args, **kwargs), writes=False)

    async def moderate(
        self, who: Moderator, action: Callable[Concatenate[Desk, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._at_desk(who, lambda desk: action(desk, *args, **kwargs), writes=True)

    async def _at_desk(self, who: Moderator, action: Callable[[Desk], T], writes: bool) -> T:
        try:
            return await self._engine.transact(lambda work: action(open_desk(work, who)), writes=writes)
        except TryLater:
            raise NotAllowed("triage.rights_unknown") from None

    async def sweep(self) -> None:
        """Starts whatever is due and that nobody is doing. `idle` waits for it."""
        now = self._engine.clock()
        try:
            await self._intake.retry_unstored()
            lanes, places = await self.database.read(
                lambda session: (inbox.due_lanes(session, now), outbox.due_places(session, now))
            )
            self._start(set(lanes), set(places))
            if now >= self._next_tidying:
                has_more = [await self._engine.transact(chore) for chore in (erasure.expire, reminders.follow_up)]
                self._next_tidying = now if any(has_more) else now + HOUR
        except Unavailable as error:
            log.warning("%s", error)

    async def run(self) -> None:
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
        self.database.close()
        self._replica.release()

    def _start_queued(self, work: Work) -> None:
        self._start(work.lanes_to_run, work.places_to_send)

    def _start(self, lanes: set[tuple[Place, str]], places: set[Place]) -> None:
        # Another platform's work is left to a replica that has that platform.
        served = {} if self._is_closed else self._engine.platforms
        for place, lane in lanes:
            if place.platform in served:
                self._tasks.start((place, lane), partial(self._worker.run, place.platform, lane))
        for place in places:
            if place.platform in served:
                self._tasks.start((place, ""), partial(self._sender.run, place))
