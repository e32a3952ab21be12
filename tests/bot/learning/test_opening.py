import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.learning import opening
from tests.bot.learning.forum import MERGE_QUESTION, THREADS, shown


@pytest.fixture(autouse=True)
def _shared_model(monkeypatch, diagnoser):
    monkeypatch.setattr(opening, "open_diagnoser", lambda _: diagnoser)


def test_with_nothing_learned_no_database_is_made(settings):
    assert opening.open_with_learned(settings)[1] is None
    assert not settings.data_dir.exists()


def test_sqlalchemy_is_not_imported_in_advance():
    program = "import sys, adapters.cli.diagnose; sys.exit('sqlalchemy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_it_answers_while_another_process_holds_the_write_lock(learn, stored_settings, database):
    learn(THREADS)
    shutil.rmtree(stored_settings.data_dir / "index")
    diagnosis = database.run(
        lambda session: (session.connection(), opening.open_with_learned(stored_settings)[0].diagnose(MERGE_QUESTION))[
            1
        ]
    )
    assert shown(diagnosis) == ["2"]


def test_an_older_database_is_left_as_it_is(settings):
    settings.data_dir.mkdir()
    with closing(sqlite3.connect(settings.database_file)) as connection:
        connection.execute("CREATE TABLE cases (id)")
    before = settings.database_file.read_bytes()
    assert opening.open_with_learned(settings)[1] is None
    assert settings.database_file.read_bytes() == before


def test_a_damaged_database_is_named_and_the_writeups_still_answer(settings, caplog):
    settings.data_dir.mkdir()
    settings.database_file.write_text("notes " * 100)
    assert opening.open_with_learned(settings)[0].writeups
    assert "not a database" in caplog.text
