"""The jobs that learn from a community's own chat: one solved case, or a channel's history."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from bot.casework import rights
from bot.casework.runtime import Commit, Runtime
from bot.clock import DAY, MINUTE
from bot.conversation.case import NO_MESSAGE, Case, Status
from bot.conversation.events import Message, Place, digest
from bot.conversation.platform import Audience, KeepsHistory, Refused
from bot.conversation.replies import Reply
from bot.delivery.audiences import audience_of
from bot.dialogue import wording
from bot.learning import chat_threads, documents
from bot.learning.preparing import Preparer
from bot.markup import code
from bot.storage import cases, chat_learning, communities, entries, outbox, sources
from bot.storage.communities import person_key
from bot.storage.inbox import LearnHistory
from bot.storage.transaction import Conflict, Transaction
from knowledge.threads.answers import find_answer
from knowledge.threads.thread import Thread
from knowledge.threads.trust import with_maintainers

_RUN_SECONDS = 20 * MINUTE
"""The longest that a run of messages which became one post can have taken."""


class ChatLearner:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._preparer = Preparer(runtime.diagnosers.shared.reader, runtime.diagnosers.shared.encoder)

    def prepare_case(self, transaction: Transaction, case_id: int, audience: Audience) -> Commit[None]:
        """Encodes a solved case, and returns the write that stores it."""
        case = cases.get(transaction.session, case_id)
        if case is None or case.status is not Status.SOLVED or audience is Audience.PRIVATE:
            return lambda _: None
        people = self._people_of(case)
        left_out = {people[key] for key in chat_learning.opted_out(transaction.session, people)}
        link = partial(self._runtime.platforms[case.place.platform].link, case.place)
        thread = chat_threads.thread_of_case(case, link, left_out)
        if thread is None:
            return lambda _: None
        entry, quoted = self._preparer.prepare(thread), [key for key, id_ in people.items() if id_ not in left_out]

        def commit(writing: Transaction) -> None:
            current = cases.get(writing.session, case_id)
            if current is None or current.parts != case.parts or chat_learning.opted_out(writing.session, quoted):
                raise Conflict
            if current.status is Status.SOLVED and self._runtime.channel(writing.session, case.place).learns:
                message_ids = [post.id for post in thread.posts]
                chat_learning.store(writing.session, case.place, audience, entry, quoted, message_ids, case.id)

        return commit

    def _people_of(self, case: Case) -> dict[str, str]:
        """Their ids by their keys. A moderator who answered through the bot may be from any platform."""
        return {
            person_key(platform, part.person.id): part.person.id
            for part in case.parts
            for platform in {case.place.platform, *(self._runtime.platforms if part.id.startswith(NO_MESSAGE) else ())}
        }

    async def learn_history(self, job: LearnHistory) -> Commit[None]:
        """Reads and stores a channel's past threads one by one. Returns the write that posts the summary."""
        runtime, place = self._runtime, job.channel
        platform, tally = runtime.platforms[place.platform], Counter[str]()
        moderators: dict[str, bool] = {}
        assert isinstance(platform, KeepsHistory)  # the command checked it
        try:
            audience = await audience_of(runtime, place)
            async for messages in platform.history(place, runtime.clock() - runtime.settings.chat_learning_days * DAY):
                where = messages[-1].place
                for thread in chat_threads.threads_of_messages(messages, partial(platform.link, where)):
                    thread = await self._with_moderator(thread, place, moderators)
                    prepare = partial(
                        self._prepare_thread, thread=thread, place=where, audience=audience, held=messages
                    )
                    tally[await runtime.compute_and_write(prepare, is_slow=True)] += 1
                if not await runtime.read(lambda transaction: runtime.channel(transaction.session, place).learns):
                    break
            counts = {name: tally[name] for name in ("learned", "unchanged", "unanswered", "opted_out")}
            answer = wording.plain("learning.history_read", job.language, **counts)
        except Refused as error:
            answer = wording.plain("learning.history_refused", job.language, reason=code(str(error), 200))
        key = digest("history", place.key, runtime.clock())
        return lambda transaction: outbox.put(transaction, key, job.asked_in, Reply(answer), job.moderator)

    async def _with_moderator(self, thread: Thread, place: Place, known: dict[str, bool]) -> Thread:
        """Looks up only the answer's author, since each look-up is a request to the platform."""
        answer = find_answer(thread)
        if not (answer and answer.post):
            return thread
        author = answer.post.author_id
        if author not in known:
            community = await self._runtime.database.read(lambda session: communities.community_of(session, place))
            known[author] = bool(
                await rights.moderated(self._runtime, place.platform, author, [community], may_retry=False)
            )
        return with_maintainers(thread, [author]) if known[author] else thread

    def _prepare_thread(
        self, transaction: Transaction, thread: Thread, place: Place, audience: Audience, held: Sequence[Message]
    ) -> Commit[str]:
        people = {person_key(place.platform, post.author_id): post.author_id for post in thread.posts}
        left_out = {people.pop(key) for key in chat_learning.opted_out(transaction.session, list(people))}
        kept = chat_threads.without_people(thread, left_out)
        if kept is None or not find_answer(kept):
            return lambda _: "opted_out" if left_out else "unanswered"
        source = sources.find_chat(transaction.session, place.platform, place.space)
        key = documents.key_of(kept)
        if source and entries.digests(transaction.session, source, [key]).get(key) == documents.digest_of(kept):
            return lambda _: "unchanged"
        entry = self._preparer.prepare(kept)
        # A post can be several messages sent in a row, and deleting any of them must erase it.
        start, end, writers = (
            kept.question.at.timestamp(),
            kept.posts[-1].at.timestamp() + _RUN_SECONDS,
            {*people.values()},
        )
        message_ids = [sent.id for sent in held if start <= (sent.sent_at or 0) <= end and sent.author.id in writers]

        def commit(writing: Transaction) -> str:
            if chat_learning.opted_out(writing.session, people):
                raise Conflict
            if self._runtime.channel(writing.session, place).learns:
                chat_learning.store(writing.session, place, audience, entry, people, message_ids)
            return "learned"

        return commit
