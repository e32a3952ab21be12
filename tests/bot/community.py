"""A community on in-memory platforms, around the real service, diagnoser and database."""

import itertools

from bot.clock import ManualClock
from bot.conversation.events import Command, Message, Person, Place, Press, RemoteFile, Submission
from bot.conversation.platform import Gone, Traits
from bot.conversation.replies import MAX_REPLY
from bot.learning.learner import Learner
from bot.service import Service
from bot.storage import sources
from bot.triage.access import Moderator

ANN, BOB, CAI, DEE = (Person(name.lower(), name) for name in ("Ann", "Bob", "Cai", "Dee"))
MOD = Person("mod", "Mod", "en")
HELP = Place("discord", "server", "help")
GROUP = Place("telegram", "-100", "")

KNOWN = "import torch fails\nModuleNotFoundError: No module named 'torch._six'"


def unknown_error(home="ann", shard=3):
    return (
        "Traceback (most recent call last):\n"
        f'  File "/home/{home}/train.py", line {shard}, in <module>\n'
        '  File "/opt/env/site-packages/torch/nn/modules/module.py", line 1511, in _run_ledger\n'
        f"RuntimeError: zorblax ledger refused shard {shard} at /home/{home}/data/part.bin"
    )


def post_in(number):
    return Place("discord", "server", "forum", str(number))


def check_limits(reply):
    assert 0 < len(reply.answer.markdown()) <= MAX_REPLY
    assert len(reply.buttons) <= 5
    assert all(0 < len(row) <= 5 for row in reply.buttons)
    data = [button.data for row in reply.buttons for button in row if not button.url]
    assert len(set(data)) == len(data)
    assert all(0 < len(one) <= 64 and one.isascii() for one in data)


def labels(reply):
    return [button.label for row in reply.buttons for button in row]


def words(reply):
    return reply.answer.markdown()


class MemoryPlatform:
    def __init__(self, name, traits):
        self.name, self.traits = name, traits
        self.messages, self.tags, self.files, self.pages = {}, {}, {}, {}
        self.calls, self.failures, self.fetched = [], [], []
        self.send_failures = []
        self.moderators = {("server", MOD.id), ("-100", MOD.id)}
        self._ids = itertools.count(1)

    def _called(self, name, post=None):
        if self.failures:
            raise self.failures.pop(0)
        if post:
            check_limits(post.reply)
        self.calls.append(name)

    async def send(self, post):
        if self.send_failures:
            raise self.send_failures.pop(0)
        self._called("send", post)
        message_id = f"bot{next(self._ids)}"
        self.messages[message_id] = post
        return message_id

    async def edit(self, post, message_id):
        self._called("edit", post)
        if message_id not in self.messages:
            raise Gone
        self.messages[message_id] = post

    async def delete(self, place, message_id):
        self._called("delete")
        del self.messages[message_id]

    async def tag(self, place, tag):
        self.tags[place] = tag

    async def fetch_file(self, file, max_bytes):
        data = self.files[file.ref]
        return await data() if callable(data) else data

    async def fetch_link(self, url, max_bytes):
        self.fetched.append(url)
        return self.pages[url]

    async def is_moderator(self, space, person_id):
        return (space, person_id) in self.moderators

    def link(self, place, message_id):
        return None


class Community:
    def __init__(self, settings, diagnoser):
        self.settings, self.diagnoser, self.clock = settings, diagnoser, ManualClock()
        self.discord = MemoryPlatform("discord", Traits())
        self.telegram = MemoryPlatform("telegram", Traits(False, 20, True, False))
        self._ids = itertools.count(1)
        self.service = self.new_replica()

    def new_replica(self):
        service = Service(self.settings, self.diagnoser, self.clock)
        service.attach(self.discord)
        service.attach(self.telegram)
        return service

    async def restart(self, **changes):
        await self.service.close()
        self.settings = self.settings.model_copy(update=changes)
        self.service = self.new_replica()

    async def wait(self, seconds):
        self.clock.advance(seconds)
        await self.service.sweep()
        await self.service.idle()

    def file(self, name, data):
        self.discord.files[name] = self.telegram.files[name] = data
        return RemoteFile(name, name)

    def message(self, person, text, place=HELP, **more):
        return Message(place, person, str(next(self._ids)), text, **more)

    async def deliver(self, event):
        receipt = await self.service.receive(event)
        await self.service.idle()
        return receipt

    async def say(self, person, text, place=HELP, **more):
        message = self.message(person, text, place, **more)
        await self.deliver(message)
        return message

    async def interact(self, interaction):
        response = await self.service.interact(interaction)
        await self.service.idle()
        if response.reply:
            check_limits(response.reply)
        assert len(response.notice) <= 200
        return response

    async def command(self, person, name, place=HELP, *, target=None, member=None, can_post=True, **options):
        number = str(next(self._ids))
        return await self.interact(Command(place, person, number, name, options, (), target, member, can_post=can_post))

    async def press(self, person, reply, label, place=HELP):
        (data,) = [button.data for row in reply.buttons for button in row if button.label == label]
        return await self.press_data(person, data, place)

    async def press_data(self, person, data, place=HELP):
        return await self.interact(Press(place, person, str(next(self._ids)), data))

    async def submit(self, person, form, values, place=HELP):
        """`values` are by label."""
        by_name = {field.name: values[field.label] for field in form.fields if field.label in values}
        assert len(by_name) == len(values)
        return await self.interact(Submission(place, person, str(next(self._ids)), form.id, by_name))

    def posts(self, place=HELP):
        return [post for post in getattr(self, place.platform).messages.values() if post.place == place]

    def last(self, place=HELP):
        return self.posts(place)[-1].reply

    def learn(self, items, community=None):
        """As `tracemedic learn` does from another process."""
        database = self.service.database
        source = database.run(lambda session: sources.register(session, "threads", f"forum {community}", community))
        run = Learner(self.settings, database, self.diagnoser.encoder).start(source.id)
        run.add(items)
        run.finish()

    async def moderator(self, place=HELP):
        listed = await self.service.sessions.communities()
        (community,) = [one.id for one in listed if (place.platform, place.space) in one.spaces]
        return Moderator(place.platform, MOD, community)

    async def case(self, number=1, place=HELP):
        return await self.service.review(await self.moderator(place), lambda moderation: moderation.case(number))
