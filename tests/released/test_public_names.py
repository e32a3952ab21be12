"""The Python interface of docs/adapters.md. Only ever add to public_names.txt, which holds what was released."""

import asyncio
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

from bot.conversation.case import Status
from bot.conversation.events import Message, Person, Place, Press
from bot.conversation.platform import Traits
from bot.conversation.problems import NotAllowed, NotFound
from bot.delivery import outbox
from bot.delivery.clock import ManualClock
from bot.service import Receipt, Service
from bot.triage import actions, queue, stats
from bot.triage.access import Desk, Moderation, TwoStepAction

FOLDER = Path(__file__).parent
RELEASED = [line.split() for line in (FOLDER / "public_names.txt").read_text(encoding="utf-8").splitlines()]
DOCUMENTED = {
    f"{module}:{name}"
    for module, names in re.findall(
        r"^\| `(bot\.[\w.]+)` \| (.*?) \|", (FOLDER.parents[1] / "docs/adapters.md").read_text(encoding="utf-8"), re.M
    )
    for name in re.findall(r"`(\w+)`", names)
}


def test_every_documented_name_imports_and_every_released_one_is_documented():
    assert all(pkgutil.resolve_name(name) for name in DOCUMENTED)
    assert {name for name, *_ in RELEASED if "." not in name.split(":")[1]} <= DOCUMENTED
    assert Desk is Moderation


@pytest.mark.parametrize("line", [line for line in RELEASED if line[1:]], ids=lambda line: line[0])
def test_released_parameters_keep_their_names_and_order(line):
    name, *released = line
    value = pkgutil.resolve_name(name)
    signature = inspect.signature(value.prepare if isinstance(value, TwoStepAction) else value)
    parameters = [item for item in signature.parameters.values() if item.name not in ("self", "moderation")]
    assert [item.name for item in parameters[: len(released)]] == released
    added = parameters[len(released) :]
    assert all(item.default is not item.empty or item.name in ("args", "kwargs") for item in added)


class Page:
    """A web page as a chat, as the manual describes it."""

    name, traits = "page", Traits()

    async def send(self, post):
        return post.id

    async def edit(self, post, message_id):
        pass

    async def delete(self, place, message_id):
        pass

    def link(self, place, message_id):
        return None


async def test_an_adapter_and_a_console_written_from_the_manual(settings, diagnoser):
    service = Service(settings.model_copy(update={"default_mode": "help"}), diagnoser, clock=ManualClock())
    service.attach(Page())
    sweeper = asyncio.create_task(service.run())
    place, person = Place("page", "site", "visitor", is_direct=True), Person("visitor")
    message = Message(place, person, "1", "ModuleNotFoundError: No module named 'torch._six'")
    assert [await service.receive(message) for _ in range(2)] == [Receipt.STORED, Receipt.DUPLICATE]
    await service.idle(place)
    ((_, post),) = await service.database.read(lambda session: outbox.posts(session, place))
    assert "torch._six was removed" in post.reply.answer.markdown()
    assert (await service.suggest(place, person, "torch._six"))[0].id == "pytorch-six-removed"

    token = await service.sessions.operator_link()
    session = await service.sessions.find(await service.sessions.sign_in(token))
    with pytest.raises(NotAllowed):
        await service.sessions.sign_in(token)
    (community,) = await service.sessions.communities()
    who = session.in_community(community.id)
    assert (await service.review(who, queue.groups, page=0)).total == 0
    assert "torch._six" in await service.moderate(who, actions.escalate, 1)
    case = await service.moderate(who, actions.close, 1, Status.STALE)
    assert (case.status, case.closed, case.offered) == (Status.STALE, Status.STALE, ("pytorch-six-removed",))
    with pytest.raises(NotFound):
        await service.moderate(who, actions.close, 12, Status.STALE)
    assert [entry.action for entry in await service.review(who, stats.action_log)] == ["close", "escalate"]

    await service.idle()
    ((_, post),) = await service.database.read(lambda session: outbox.posts(session, place))
    assert (await service.interact(Press(place, person, "2", post.reply.buttons[0][0].data))).is_receipt
    sweeper.cancel()
    await service.close()
