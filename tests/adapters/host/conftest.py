import os
import secrets

import pytest
from pydantic import SecretStr
from sqlalchemy import create_engine, text

from bot.storage.database import database_url
from tests.adapters.host.process import Process
from tests.adapters.telegram.bot_api import TOKEN, BotApi
from tests.adapters.telegram.group import People


@pytest.fixture
async def api():
    async with BotApi() as server:
        yield server


@pytest.fixture
def people(api):
    return People(api)


@pytest.fixture
async def bot(api, tmp_path, diagnoser):
    """Makes processes that talk to `api`. `diagnoser` has exported the model for them."""
    made = []

    def make(folder="data", **settings):
        made.append(Process(tmp_path / folder, **{"telegram_token": TOKEN, "telegram_api_url": api.url, **settings}))
        return made[-1]

    yield make
    for process in made:
        await process.kill()
        assert TOKEN.split(":")[1] not in "".join(process.log)


@pytest.fixture
def new_postgres(settings):
    """Makes empty databases, and returns their URLs."""
    if not (server := os.environ.get("TRACEMEDIC_TEST_POSTGRES")):
        pytest.skip("TRACEMEDIC_TEST_POSTGRES names no PostgreSQL server")
    url = database_url(settings.model_copy(update={"database_url": SecretStr(server)}))
    engine, names = create_engine(url, isolation_level="AUTOCOMMIT"), []
    with engine.connect() as connection:

        def make(options=""):
            names.append(f"test_{secrets.token_hex(6)}")
            connection.execute(text(f"CREATE DATABASE {names[-1]} {options}"))
            return url.set(drivername="postgresql", database=names[-1]).render_as_string(hide_password=False)

        yield make
        for name in names:
            connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    engine.dispose()
