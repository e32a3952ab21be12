from contextlib import closing
from functools import partial

import pytest

from bot.learning import managing
from bot.learning.learner import Learner
from bot.learning.startup import with_learned
from bot.storage import sources
from bot.storage.database import Database


class CountingEncoder:
    def __init__(self, encoder, name=None):
        self.encoder, self.name, self.seen = encoder, name or encoder.name, []

    def encode(self, texts):
        self.seen += texts
        return self.encoder.encode(texts)


@pytest.fixture
def database(stored_settings):
    with closing(Database(stored_settings)) as database:
        yield database


@pytest.fixture
def encoder(diagnoser):
    return CountingEncoder(diagnoser.encoder)


@pytest.fixture
def learner(stored_settings, database, encoder):
    return Learner(stored_settings, database, encoder)


@pytest.fixture
def learn(learner, database):
    """Reads a complete source, and returns the tally."""

    def run(items, name="forum", community=None):
        source = database.run(partial(sources.register, kind="threads", name=name, community=community))
        run = learner.start(source.id)
        run.add(items)
        run.drop_unseen()
        return run.finish()

    return run


@pytest.fixture
def forget(stored_settings, database):
    def run(source):
        removed = database.run(partial(managing.remove, scope=managing.Scope(None, True), number=source))
        managing.delete_files(stored_settings, database, *removed)

    return run


@pytest.fixture
def opened(diagnoser, stored_settings, database):
    """A running bot, which started before anything was learned."""
    return with_learned(diagnoser, stored_settings, database)


@pytest.fixture
def bot(opened):
    return opened[0]


@pytest.fixture
def learned(opened):
    return opened[1]
