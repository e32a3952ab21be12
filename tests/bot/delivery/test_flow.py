"""Load, compute, commit, send: nothing slow happens while a write transaction is open."""

import threading
from dataclasses import replace

import pytest
from sqlalchemy import event

from bot.conversation.case import Status
from bot.conversation.events import Deletion
from bot.diagnosis.diagnoser import Diagnoser
from bot.storage import cases
from bot.storage.database import Database
from bot.triage import actions, teaching
from tests.bot.community import ANN, BOB, HELP, KNOWN, MOD, post_in, unknown_error, words


class Recorder:
    """Notes each diagnosis, download and look-up of rights, and fails if one runs in a write transaction."""

    def __init__(self, community, monkeypatch):
        self.diagnosed, self.under_lock, self.commits = [], [], 0
        self._writing, self._writers = threading.local(), 0
        run, diagnose = Database.run, Diagnoser.diagnose

        def run_noted(database, work, *, writes=True):
            self._writing.now = writes
            self._writers += writes
            try:
                return run(database, work, writes=writes)
            finally:
                self._writing.now = False
                self._writers -= writes

        def diagnose_noted(diagnoser, text, *context):
            self.diagnosed.append(text)
            if getattr(self._writing, "now", False):
                self.under_lock.append("diagnose")
            return diagnose(diagnoser, text, *context)

        monkeypatch.setattr(Database, "run", run_noted)
        monkeypatch.setattr(Diagnoser, "diagnose", diagnose_noted)
        for name in ("is_moderator", "fetch_file"):
            monkeypatch.setattr(community.discord, name, self._noted(name, getattr(community.discord, name)))
        event.listen(community.service.database.engine, "commit", self._count)

    def _noted(self, name, call):
        def noted(*arguments):
            if self._writers:
                self.under_lock.append(name)
            return call(*arguments)

        return noted

    def _count(self, _connection):
        self.commits += 1


@pytest.fixture
def recorder(community, monkeypatch):
    recorder = Recorder(community, monkeypatch)
    yield recorder
    assert recorder.under_lock == []


@pytest.mark.parametrize("text", [KNOWN, unknown_error("user"), "good morning everyone, nice weather today"])
@pytest.mark.parametrize("title", ["", "Help"])
async def test_a_message_is_diagnosed_once(community, recorder, text, title):
    await community.say(ANN, text, post_in(1), title=title)
    assert recorder.diagnosed == [f"{title}\n{text}".strip()]


async def test_a_file_is_fetched_and_diagnosed_once_before_the_commit(community, recorder):
    await community.say(ANN, "", files=(community.file("run.log", KNOWN.encode()),))
    assert recorder.diagnosed == [KNOWN]
    assert "torch._six" in words(community.last())


async def test_an_answered_report_takes_five_commits(community, recorder):
    await community.say(ANN, KNOWN)
    assert recorder.commits == 5  # store it, lease it, the case with its reply, lease that, record the send


@pytest.mark.parametrize(("follow_up", "diagnoses"), [("python 3.10", 1), ("3.10", 1), ("solved", 0)])
async def test_a_follow_up_is_diagnosed_only_with_its_case(community, recorder, follow_up, diagnoses):
    await community.say(ANN, unknown_error())
    recorder.diagnosed.clear()
    await community.say(ANN, follow_up)
    assert [text.endswith(f"\n{follow_up}") for text in recorder.diagnosed] == [True] * diagnoses


async def test_a_second_problem_is_diagnosed_once(community, recorder):
    await community.say(ANN, KNOWN)
    recorder.diagnosed.clear()
    await community.say(ANN, unknown_error())
    assert (len(recorder.diagnosed), len(community.posts())) == (1, 2)


async def test_commands_buttons_and_moderators_diagnose_before_they_write(community, recorder):
    place = post_in(1)
    await community.command(BOB, "diagnose", text=KNOWN)
    await community.press(BOB, community.last(), "Didn't help")
    await community.say(ANN, unknown_error(), place, title="Ledger")
    extra = await community.say(ANN, "python 3.10", place)
    await community.deliver(Deletion(place, (extra.id,)))
    await community.command(ANN, "env", place, output="torch 2.1.0 python 3.11.7")
    await community.say(MOD, "Rebuild the ledger once", place)
    await community.command(MOD, "teach", place)
    who = await community.moderator()
    await community.service.moderate(who, actions.escalate, 2)
    await community.service.moderate(who, teaching.publish, 1)
    await community.service.idle()
    assert "Rebuild the ledger" in words(community.last(place))


async def test_a_change_during_the_diagnosis_is_not_overwritten(community, monkeypatch):
    await community.say(ANN, unknown_error())
    diagnose, claims = Diagnoser.diagnose, []

    def claim(session):
        case = cases.get(session, 1)
        cases.save(session, replace(case, handling=replace(case.handling, owner="Mod")))

    def diagnose_while_claimed(*arguments):
        if not claims:
            claims.append(community.service.database.run(claim))
        return diagnose(*arguments)

    monkeypatch.setattr(Diagnoser, "diagnose", diagnose_while_claimed)
    await community.say(ANN, "python 3.10")
    case = await community.case(1, HELP)
    assert (case.handling.owner, case.diagnosis.environment["python"], case.status) == ("Mod", "3.10", Status.WAITING)
    assert len(case.parts) == 2
