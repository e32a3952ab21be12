"""A simulated Discord server around the real client, service and database."""

import discord
import simcord
from simcord.backend import serializers
from simcord.builders import ChannelHandle

from adapters.discord.client import DiscordClient
from adapters.discord.setup import PERMISSIONS
from bot.clock import ManualClock
from bot.service import Service
from tests.adapters.conversations import ASKER, MODERATOR, STRANGER, Seen


def words(message):
    parts = [message.content, *(text for embed in message.embeds for text in (embed.title, embed.description))]
    return "\n".join(filter(None, parts)).replace("\\_", "_")


def told(result):
    """The one private message that an interaction got."""
    (message,) = [one for one in (result.response, *result.followups) if one and one.ephemeral]
    return message


class Server:
    """Also the `Chat` of the shared conversations."""

    platform = "discord"

    def __init__(self, settings, diagnoser):
        self.settings, self.diagnoser, self.clock = settings, diagnoser, ManualClock()
        self.env = simcord.Env(self._new_client(), settle_timeout=120)
        self.backend = self.env.backend

    def _new_client(self):
        self.service = Service(self.settings, self.diagnoser, self.clock)
        self.client = DiscordClient(self.settings, self.service)
        return self.client

    async def open(self):
        await self.env.start()
        self.guild = self.env.create_guild("Deep learning")
        self.grant()
        self.channel = self.guild.create_text_channel("help")
        self.staff = self.guild.create_role("staff", permissions=discord.Permissions(manage_messages=True))
        self.people = {
            who: self.guild.add_member(self.env.create_user(who), roles=[self.staff] if who == MODERATOR else [])
            for who in (ASKER, STRANGER, MODERATOR)
        }
        self.asker, self.stranger, self.moderator = self.people.values()
        await self.env.settle()

    async def close(self):
        await self.service.close()
        await self.env.shutdown()

    def grant(self, **more):
        """Gives the bot's role what the invite link asks for. simcord would give it everything."""
        (role,) = self.backend.get_member(self.guild.id, self.backend.bot_user.id).role_ids
        permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True) | more)
        self.backend.edit_role(self.guild.id, role, {"permissions": permissions.value})

    async def deny(self, *names, channel=None):
        denied = discord.Permissions(**dict.fromkeys(names, True)).value
        overwrite = simcord.backend.models.Overwrite(
            self.backend.bot_user.id, simcord.enums.OverwriteType.MEMBER, 0, denied
        )
        self.backend.set_overwrite((channel or self.channel).id, overwrite)
        await self.env.settle()

    async def restart(self, **changes):
        await self.service.close()
        self.settings = self.settings.model_copy(update=changes)
        await self.env.restart_bot(self._new_client())
        # simcord gives discord.py no time to collect a new session's servers, so none is announced as available.
        guild = serializers.guild_create_payload(self.backend, self.backend.get_guild(self.guild.id))
        self.backend.emit("GUILD_CREATE", guild)
        await self.env.settle()

    async def wait(self, seconds):
        self.clock.advance(seconds)
        with self.env.time_context():
            await self.service.sweep()
            await self.service.idle()
        await self.env.settle()

    async def forum(self, *tags):
        forum = self.guild.create_forum_channel("questions")
        self.tag_ids = {name: self.backend.snowflake() for name in tags}
        plain = {"moderated": False, "emoji_id": None, "emoji_name": None}
        listed = [{"id": str(id_), "name": name, **plain} for name, id_ in self.tag_ids.items()]
        self.backend.edit_channel(forum.id, {"available_tags": listed})
        # simcord checks Manage Channels for a thread's edit, where Discord checks Manage Threads.
        self.grant(manage_channels=True)
        await self.env.settle()
        return forum

    async def post(self, forum, title, text, tags=(), *, is_heard=True):
        """simcord has no action for this: the thread is announced, and then a message with the thread's id."""
        ids = [self.tag_ids[name] for name in tags]
        thread = self.backend.create_thread(forum.id, title, self.asker.id, applied_tags=ids, broadcast=False)
        self.backend.announce_thread_create(thread)
        await self.env.settle()
        opening = self.backend.prepare_message(thread.id, self.asker.id, text)
        opening.id = thread.id
        self.backend.commit_message(opening, broadcast=is_heard)
        await self.env.settle()
        return ChannelHandle(self.env, self.guild, thread)

    def tags_of(self, post):
        applied = self.backend.get_channel(post.id).applied_tags
        return {name for name, id_ in self.tag_ids.items() if id_ in applied}

    def posted(self, channel=None):
        history = (channel or self.channel).history()
        return [one for one in history if one.author.id == self.backend.bot_user.id and not one.flags.ephemeral]

    def requests(self, method, ending):
        return [one for one in self.env.http_requests if one.method == method and one.path.endswith(ending)]

    def id_of(self, who):
        return str(self.people[who].id)

    def replies(self):
        return [
            Seen(
                str(one.id),
                words(one),
                tuple(button.label for row in one.components for button in row.children),
                tuple(map(str, self.backend.get_message(self.channel.id, one.id).ping_user_ids)),
            )
            for one in self.posted()
        ]

    async def say(self, who, text):
        if len(text) > 2000:
            return await self.people[who].send(self.channel, attachments=[("message.txt", text.encode())])
        return await self.people[who].send(self.channel, text)

    async def say_twice(self, who, text):
        message = await self.say(who, text)
        self.backend.announce_message_create(self.backend.get_message(self.channel.id, message.id))
        await self.env.settle()

    async def send_picture(self, who, png):
        await self.people[who].send(self.channel, attachments=[("image.png", png)])

    async def press(self, who, message, label):
        (pressed,) = [one for one in self.posted() if str(one.id) == message.id]
        return words(told(await self.people[who].click(pressed, label=label)))

    async def ask_for_environment(self, who, member):
        await self.people[who].slash(self.channel, "env", member=self.people[member])

    async def forbid_posting(self):
        await self.deny("send_messages")
