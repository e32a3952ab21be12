from contextlib import AsyncExitStack

import pytest

from tests.adapters.web.site import Site
from tests.bot.community import Community
from tests.bot.conftest import stored_settings  # noqa: F401

ON_EACH_DATABASE = {"test_access", "test_console", "test_lesson_editor", "test_moderating", "test_sources"}


def pytest_collection_modifyitems(items):
    """Only the console's tests are repeated on PostgreSQL. The others need a slow browser, or SQLite's file."""

    def is_spared(item):
        is_repeat = "open_site" in item.fixturenames and item.get_closest_marker("postgres")
        return is_repeat and item.path.stem not in ON_EACH_DATABASE

    items[:] = [item for item in items if not is_spared(item)]


@pytest.fixture
async def open_site(stored_settings, diagnoser):  # noqa: F811
    async with AsyncExitStack() as stack:

        async def start(**changes):
            community = Community(stored_settings.model_copy(update={"default_mode": "help", **changes}), diagnoser)
            stack.push_async_callback(community.service.close)
            site = Site(community, stack)
            await stack.enter_async_context(site.server)
            return site

        yield start


@pytest.fixture
async def site(open_site):
    return await open_site()
