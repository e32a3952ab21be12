from sqlalchemy import select

from bot.clock import DAY
from bot.conversation.events import Deletion
from bot.storage.tables import Row
from bot.triage import actions, stats
from tests.bot.community import ANN, BOB, KNOWN, MOD, post_in, unknown_error, words

TOKEN = "ghp_" + "a1B2c3D4e5F6" * 3


def everything(community):
    tables = Row.metadata.sorted_tables
    return community.service.database.run(
        lambda session: repr([tuple(row) for one in tables for row in session.execute(select(one))])
    )


async def test_secrets_are_masked_before_they_are_stored_or_echoed(community):
    text = f"RuntimeError: login with {TOKEN} failed for ann@example.org in /home/annika/x with cuDNN 8.9.2.26"
    await community.service.receive(community.message(ANN, text))
    in_the_inbox = everything(community)
    await community.service.idle()
    await community.say(BOB, "", files=(community.file("log.txt", text.encode("utf-16")),))
    seen = in_the_inbox + everything(community) + "".join(words(post.reply) for post in community.posts())
    assert "8.9.2.26" in in_the_inbox
    assert not [secret for secret in (TOKEN, "ann@example.org", "annika") if secret in seen]
    assert [post.reply.mention for post in community.posts() if "revoke" in words(post.reply)] == [ANN, BOB]


async def test_a_secret_in_a_command_is_warned_of(community):
    response = await community.command(ANN, "diagnose", text=f"{KNOWN}\n{TOKEN}")
    assert "revoke" in words(response.reply)
    assert TOKEN not in everything(community)


async def test_chat_is_not_kept(community):
    await community.say(ANN, "anyone up for badminton on saturday")
    assert "badminton" not in everything(community)


async def test_echoed_text_stays_text(community):
    await community.say(ANN, "import torch\nRuntimeError: zorblax ``` @everyone <@123> \x00 \ud800 **bold**")
    reply = words(community.last())
    assert reply.count("```") == 2
    assert "@everyone" not in reply
    assert "<@123>" not in reply


async def test_forget_leaves_nothing_of_the_person(community):
    await community.command(MOD, "alerts", post_in(9))
    await community.say(ANN, unknown_error())
    await community.press(ANN, community.last(), "Ask a human")
    await community.command(ANN, "env", output="python 3.7.17")
    await community.say(BOB, KNOWN, post_in(1), title="Import fails")
    await community.say(ANN, "try the quokka workaround", post_in(1))
    await community.say(ANN, KNOWN, post_in(2), title="Wombat")
    await community.service.moderate(await community.moderator(), actions.retract, 3)

    sure = await community.command(ANN, "forget")
    assert "someone else's" in (await community.press(BOB, sure.reply, "Delete it all")).notice
    await community.press(ANN, sure.reply, "Delete it all")
    stored = everything(community)
    assert not [word for word in ("zorblax", "3.7.17", "quokka", "Wombat", "discord:ann", "Ann") if word in stored]
    assert "Import fails" in stored
    assert not community.posts()
    assert not community.posts(post_in(9))


async def test_text_expires_and_the_counts_remain(community):
    await community.say(ANN, unknown_error())
    await community.command(ANN, "env", output="python 3.7.17")
    buttons = community.last()
    await community.wait(29 * DAY)
    assert "zorblax" in everything(community)
    await community.wait(2 * DAY)
    assert not [word for word in ("zorblax", "3.7.17", "discord:ann") if word in everything(community)]
    assert "expired" in (await community.press(ANN, buttons, "Solved")).notice
    assert (await community.service.review(await community.moderator(), stats.summary, 60)).total.reports == 1


async def test_a_claim_does_not_outlast_the_log(community):
    await community.say(ANN, unknown_error())
    await community.press_data(MOD, "claim:1")
    assert "discord:mod" in everything(community)
    await community.wait(366 * DAY)
    assert "discord:mod" not in everything(community)


async def test_a_deleted_thread_takes_its_cases(community):
    await community.say(ANN, unknown_error(), post_in(1), title="Help")
    await community.deliver(Deletion(post_in(1)))
    assert "zorblax" not in everything(community)
