import asyncio
from functools import partial

import pytest
from pydantic import SecretStr
from sqlalchemy import update

from bot.learning.refresh import Refresher
from bot.storage import sources
from bot.storage.learned_tables import SourceRow
from tests.knowledge.threads.remote.sites import TOKEN, GitHub
from tests.knowledge.threads.samples import github_issue

pytestmark = pytest.mark.model


@pytest.fixture
def github():
    with GitHub([github_issue(1)]) as site:
        yield site


@pytest.fixture
def replica(stored_settings, database, learner, github):
    database.run(partial(sources.register, kind="github", name="acme/loom"))
    settings = stored_settings.model_copy(update={"github_api_url": github.url, "github_token": SecretStr(TOKEN)})
    return partial(Refresher, settings, learner)


def source_of(database):
    return database.run(sources.listed)[0]


def make_due(database):
    database.run(lambda session: session.execute(update(SourceRow).values(refresh_after=1)))


async def test_a_due_source_is_read_by_one_replica(replica, database, github):
    await asyncio.gather(*(asyncio.to_thread(replica().refresh_due) for _ in range(3)))
    assert (source_of(database).entries, len(github.requests)) == (1, 2)
    github.lists["issues"].append(github_issue(2))
    replica().refresh_due()
    assert source_of(database).entries == 1
    make_due(database)
    replica().refresh_due()
    assert source_of(database).entries == 2


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((401, {}, {"message": "Bad credentials"}), "Bad credentials"),
        ((200, {}, {"data": {"repository": {"list": {"nodes": [{}]}}}}), "does not document"),
    ],
)
def test_a_failure_is_recorded_until_a_refresh_succeeds(replica, database, github, fault, message):
    github.faults[1] = fault
    replica().refresh_due()
    assert message in source_of(database).error
    make_due(database)
    replica().refresh_due()
    assert (source_of(database).error, source_of(database).entries) == ("", 1)


async def test_stopping_ends_a_wait_and_gives_up_the_claim(replica, database, github):
    github.faults[1] = (429, {"Retry-After": "3000"}, {})
    task = asyncio.create_task(replica().run())
    async with asyncio.timeout(30):
        while not github.requests:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        task.cancel()
        while source_of(database).refresh_after is not None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert len(github.requests) == 1
