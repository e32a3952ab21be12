from sqlalchemy import select
from typer.testing import CliRunner

from adapters.cli.main import app
from bot.reading import redaction
from bot.storage.remasking import mask_stored
from bot.storage.tables import Row
from bot.triage import actions, teaching
from tests.bot.community import ANN, BOB, MOD, post_in, words
from tests.bot.learning.forum import thread

SECRET = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6"
ERROR = f"torch 2.1.0\nRuntimeError: zorblax ledger refused wandb_key='{SECRET}'"


async def holding(community):
    def read(session):
        tables = Row.metadata.tables.values()
        return {table.name for table in tables if SECRET in repr(list(map(tuple, session.execute(select(table)))))}

    return await community.service.database.read(read)


async def test_what_an_earlier_release_missed_is_masked_everywhere_and_the_reply_is_edited(community, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(redaction, "find_assignments", lambda *_: ())
        await community.say(ANN, ERROR, post_in(1))
        await community.say(MOD, "Rebuild the ledger once", post_in(1))
        await community.service.moderate(await community.moderator(), teaching.draft, 1)
        community.learn(
            [thread(1, "Quokka mixer is silent", "Why is the quokka mixer silent?", f"Set api_key={SECRET} first.")]
        )
    assert await holding(community) == {"cases", "outbox", "lessons", "entries"}

    assert sum(mask_stored(community.service.database).values()) == 4
    assert not any(mask_stored(community.service.database).values())
    await community.wait(1)
    assert await holding(community) == set()
    assert "wandb_key='[redacted]'" in words(community.last(post_in(1)))
    await community.say(BOB, "Why is my quokka mixer silent?", post_in(2), title="Quokka mixer is silent")
    assert "redacted" in words(community.last(post_in(2)))


async def test_a_moderators_answer_keeps_a_support_address(community):
    await community.say(ANN, ERROR)
    await community.service.moderate(
        await community.moderator(), actions.answer, 1, f"Mail help@example.org, token={SECRET}"
    )
    await community.service.idle()
    assert "help@example.org, token=[redacted]" in words(community.last())


def test_the_command_reports_each_kind(settings):
    result = CliRunner().invoke(app, ["mask"], env={"TRACEMEDIC_DATA_DIR": str(settings.data_dir)})
    assert (result.exit_code, result.output.splitlines()[0]) == (0, "cases: 0 changed")
