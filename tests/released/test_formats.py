"""What a release stored opens whole in every later one. Never edit a folder here: add one for each new format."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pydantic_core import to_jsonable_python

from bot.conversation.events import Place
from bot.lint import lint
from bot.replies.compose import compose
from bot.storage import cases
from bot.storage.database import FILE_NAME, Database
from bot.triage import queue
from knowledge.loader import load_writeup
from tests.bot.community import CAI, Community, post_in, unknown_error, words

FOLDER = Path(__file__).parent
RELEASES = sorted(FOLDER.glob("v*"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_writeup_with_every_field_still_answers(release, diagnoser):
    writeup = load_writeup(release / "acme-gearbox.md")
    bot = diagnoser.with_writeups([writeup])
    assert lint(writeup, bot) == []
    reply = compose(bot.diagnose(writeup.examples[0])).markdown()
    assert "Yours reached `9000`." in reply
    assert "Shift down." in reply


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
async def test_a_database_keeps_its_lesson_and_its_open_case(release, settings, diagnoser):
    settings.data_dir.mkdir()
    with closing(sqlite3.connect(settings.data_dir / FILE_NAME)) as database:
        database.executescript((release / "database.sql").read_text(encoding="utf-8"))
    community = Community(settings.model_copy(update={"default_mode": "help"}), diagnoser)
    try:
        await community.say(CAI, unknown_error("cai", 9), post_in(3))
        assert "zorblax reindex" in words(community.last(post_in(3)))
        groups = await community.service.review(await community.moderator(), queue.groups)
        assert any("quux table is sealed" in group.headline for group in groups.items)
    finally:
        await community.service.close()


def _holds(value, stored):
    """Whether a loaded value holds what was stored, which leaves out defaults and lists a set in any order."""
    if isinstance(stored, dict):
        return all(_holds(value[name], part) for name, part in stored.items())
    if isinstance(stored, list):
        return len(value) == len(stored) and all(any(_holds(item, part) for item in value) for part in stored)
    return value == stored


def test_cases_of_every_status_keep_each_field_under_its_old_name(settings):
    """The states were written by release 1, in model-written conversations."""
    states = json.loads((FOLDER / "case_states_v1.json").read_text(encoding="utf-8"))
    settings.data_dir.mkdir()
    with closing(sqlite3.connect(settings.data_dir / FILE_NAME)) as old:
        old.executescript((FOLDER / "v1" / "database.sql").read_text(encoding="utf-8"))
        for number, (status, state) in enumerate(states.items(), 10):
            state["id"] = number
            old.execute(
                "INSERT INTO cases VALUES (?, 1, ?, '', ?, '', 0, 0, NULL, NULL, NULL, 0, 0, NULL, '', ?)",
                (number, Place(**state["place"]).key, status, json.dumps(state)),
            )
        old.commit()
    with closing(Database(settings)) as database:
        loaded = database.run(lambda session: {status: cases.get(session, states[status]["id"]) for status in states})
    assert len(loaded) == 12
    for status, case in loaded.items():
        assert case.status == status
        for name, stored in states[status].items():
            assert _holds(to_jsonable_python(getattr(case, name)), stored), (status, name)
