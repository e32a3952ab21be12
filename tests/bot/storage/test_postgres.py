import threading
from contextlib import closing

import pytest
from pydantic import SecretStr
from sqlalchemy import text

from bot.storage import database
from bot.storage.database import Database, Unavailable
from tests.adapters.host.conftest import new_postgres  # noqa: F401
from tests.bot.community import ANN, KNOWN, Community, words

pytestmark = pytest.mark.postgres


@pytest.fixture
def settings_with(settings, new_postgres):  # noqa: F811
    def make(options=""):
        return settings.model_copy(update={"database_url": SecretStr(new_postgres(options)), "default_mode": "help"})

    return make


async def test_a_database_in_sql_ascii_keeps_chinese(settings_with, diagnoser):
    community = Community(settings_with("ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0"), diagnoser)
    await community.say(ANN, f"导入的时候报错了，怎么办\n{KNOWN}")
    case = await community.case()
    await community.service.close()
    assert "解决方法" in words(community.last())
    assert case.parts[0].text.startswith("导入的时候报错了")


def test_a_replica_that_vanishes_in_a_transaction_loses_its_locks(settings_with, monkeypatch):
    settings, lock = settings_with(), text("UPDATE alembic_version SET version_num = version_num")
    locked, overtaken = threading.Event(), []

    def overtake():
        locked.wait()
        overtaken.append(other.run(lambda session: session.execute(lock).rowcount))

    def vanish(session):
        session.execute(lock)
        locked.set()
        thread.join()

    with closing(Database(settings)) as frozen, closing(Database(settings)) as other:
        monkeypatch.setattr(database, "IDLE_WRITE_SECONDS", 1)
        (thread := threading.Thread(target=overtake)).start()
        with pytest.raises(Unavailable):
            frozen.run(vanish)
        assert overtaken == [1]
