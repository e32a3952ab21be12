import asyncio
import os
import time
from functools import partial

import pytest
from pydantic import SecretStr
from sqlalchemy import update

from bot.clock import DAY
from bot.learning import jobs
from bot.learning.refresh import MAX_ATTEMPTS, Refresher
from bot.learning.uploads import Upload
from bot.storage import source_jobs, sources
from bot.storage.learned_tables import SourceJobRow, SourceRow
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


async def refresh(refresher):
    await refresher.queue_due()
    await refresher.read_waiting()


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def job_of(database):
    return database.run(source_jobs.listed)[source_of(database).id]


def set_job(database, **values):
    database.run(lambda session: session.execute(update(SourceJobRow).values(values)))


async def test_a_due_source_is_read_by_one_replica(replica, database, github):
    await asyncio.gather(*(refresh(replica()) for _ in range(3)))
    assert (source_of(database).entries, len(github.requests)) == (1, 2)
    github.lists["issues"].append(github_issue(2))
    await refresh(replica())
    assert source_of(database).entries == 1
    make_due(database)
    await refresh(replica())
    assert source_of(database).entries == 2


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((401, {}, {"message": "Bad credentials"}), "Bad credentials"),
        ((200, {}, {"data": {"repository": {"list": {"nodes": [{}]}}}}), "does not document"),
    ],
)
async def test_a_failure_is_recorded_until_a_refresh_succeeds(replica, database, github, fault, message):
    github.faults[1] = fault
    await refresh(replica())
    assert message in source_of(database).error
    make_due(database)
    await refresh(replica())
    assert (source_of(database).error, source_of(database).entries) == ("", 1)


async def test_stopping_ends_a_wait_and_the_next_start_goes_on(replica, database, github):
    github.faults[1] = (429, {"Retry-After": "3000"}, {})
    task = asyncio.create_task(replica().run())
    await until(lambda: github.requests and "rate limit" in job_of(database).progress.get("pause_reason", ""))
    task.cancel()
    await asyncio.wait([task])
    assert (len(github.requests), job_of(database).attempts) == (1, 0)
    await replica().read_waiting()
    assert source_of(database).entries == 1


async def test_removing_a_source_ends_its_reading(replica, database, github, forget):
    github.faults[1] = (429, {"Retry-After": "3000"}, {})
    task = asyncio.create_task(refresh(replica()))
    await until(lambda: github.requests)
    forget(source_of(database).id)
    await asyncio.wait_for(task, 30)
    assert (database.run(sources.listed), database.run(source_jobs.listed), len(github.requests)) == ([], {}, 1)


async def test_a_dead_replicas_job_is_taken_over_but_not_for_ever(replica, database, github):
    await replica().queue_due()
    set_job(database, attempts=1, lease="dead", leased_until=time.time() + 1000)
    await replica().read_waiting()
    assert not github.requests
    set_job(database, leased_until=1)
    await replica().read_waiting()
    assert (source_of(database).entries, source_of(database).error) == (1, "")
    set_job(database, attempts=MAX_ATTEMPTS, finished_at=None)
    await replica().read_waiting()
    assert "stopped 3 times" in source_of(database).error and len(github.requests) == 2


async def test_an_upload_waits_for_the_replica_that_has_it(stored_settings, learner, database):
    source = database.run(partial(sources.register, kind="docs", name="a.md", options={"is_upload": True}))
    database.run(partial(source_jobs.request, source=source.id, now=time.time(), upload="elsewhere"))
    await refresh(Refresher(stored_settings, learner))
    assert job_of(database).attempts == 0
    set_job(database, requested_at=time.time() - DAY)
    await refresh(Refresher(stored_settings, learner))
    assert "Upload them again" in source_of(database).error


async def test_only_old_uploads_that_no_job_needs_are_deleted(replica, database, stored_settings):
    arriving, abandoned, needed = uploads = [Upload(stored_settings) for _ in range(3)]
    for upload in uploads:
        upload.received.mkdir(parents=True)
    for upload in (abandoned, needed):
        os.utime(upload.folder, (1, 1))
    database.run(partial(source_jobs.request, source=source_of(database).id, now=1, upload=needed.name))
    await replica().queue_due()
    assert [upload.folder.exists() for upload in (arriving, abandoned, needed)] == [True, False, True]


async def test_a_moderators_source_leaves_the_operators_turn_free_and_has_a_size(
    replica, database, github, monkeypatch
):
    monkeypatch.setattr(jobs, "MODERATOR_ENTRIES", 1)
    github.lists["issues"] += [github_issue(number) for number in range(2, 6)]
    database.run(lambda session: session.execute(update(SourceRow).values(options={"is_moderators": True})))
    await replica().queue_due()
    await replica().read_waiting(operator_only=True)
    assert not github.requests
    await replica().read_waiting()
    assert "up to 1 entries" in source_of(database).error and source_of(database).entries == 2
