import pytest

from bot.context import Context
from bot.diagnosis.diagnoser import Projects
from bot.replies.contract import as_json
from tests.repositories import Repo, catalog_of
from tests.writeups import knowing_only, writeup


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path)


@pytest.fixture(scope="session")
def knowing(diagnoser):
    """Builds a function from a report to its JSON, for a bot that has these repositories and next to no writeups."""
    plain = knowing_only(diagnoser, writeup(messages=["the widget is broken"]))

    def build(*repos, writeups=(), **options):
        projects = Projects(catalog_of(*repos, **options), plain.frameworks, plain.reader)
        bot = plain.with_writeups(writeups).with_projects(lambda community: projects)
        return lambda text, **context: as_json(bot.diagnose(text, Context(addressed=True, **context)))

    return build
