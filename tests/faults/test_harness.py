import sys

import pytest

from bot.delivery.limits import MAX_IN_FLIGHT
from tests.adapters.host.conftest import new_postgres  # noqa: F401

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and prlimit")


@pytest.mark.usefixtures("diagnoser")  # it exports the model
@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
async def test_faults_lose_nothing_and_double_only_what_was_in_flight(database, request, tmp_path):
    from tests.faults import harness

    url = request.getfixturevalue("new_postgres")() if database == "postgres" else None
    counts = await harness.run(tmp_path, kills=4, seed=7, database_url=url)
    assert counts.kills_with_work_stored, "no kill met any work"
    assert (counts.lost, counts.extra_cases, counts.doubled_without_a_kill, counts.threads_lost_or_doubled) == (0,) * 4
    assert counts.most_doubled_by_a_kill <= MAX_IN_FLIGHT
