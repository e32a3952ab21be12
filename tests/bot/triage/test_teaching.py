from dataclasses import replace

import pytest

from bot.conversation.case import Status
from bot.conversation.events import Person, Place
from bot.conversation.problems import Rejected
from bot.storage import communities
from bot.triage import actions, export, lesson_text, queue, replay, teaching
from knowledge.parser import parse_writeup
from tests.bot.community import ANN, BOB, CAI, DEE, GROUP, HELP, KNOWN, MOD, labels, post_in, unknown_error, words

FIX = "Run `zorblax reindex` once."


async def drafted(community, signature=None):
    await community.say(ANN, unknown_error(), post_in(1), title="Ledger")
    await community.say(MOD, FIX, post_in(1))
    who = await community.moderator()
    lesson = await community.service.moderate(who, teaching.draft, 1)
    if signature:
        text = lesson_text.with_fields(lesson.text, messages=signature.splitlines())
        lesson = await community.service.moderate(who, teaching.save, lesson.id, text)
    return who, lesson


async def test_the_whole_story(community):
    await community.service.database.write(
        lambda session: communities.link(session, [("discord", "server"), ("telegram", "-100")])
    )
    await community.command(MOD, "alerts", post_in(9))
    await community.say(ANN, f"Training dies at once:\n{unknown_error('ann', 3)}", post_in(1), title="Crash on start")
    await community.say(BOB, f"训练一开始就报错，求助\n{unknown_error('bob', 17)}", GROUP)
    await community.say(CAI, f"{unknown_error('cai', 250)}\nany ideas? it worked yesterday")
    who = await community.moderator()
    (group,) = (await community.service.review(who, queue.groups)).items
    assert group.people == 3

    await community.say(MOD, FIX, post_in(1))
    draft = await community.command(MOD, "teach", post_in(1))
    assert "It would answer 3" in words(draft.reply)
    live = await community.press(MOD, draft.reply, "Publish")
    for person, place in ((ANN, post_in(1)), (BOB, GROUP), (CAI, HELP)):
        assert FIX in words(community.last(place))
        assert [post.reply.mention for post in community.posts(place) if post.reply.buttons] == [person]

    await community.say(DEE, unknown_error("dee", 8), GROUP)
    assert FIX in words(community.last(GROUP))
    assert sum("4 people" in words(post.reply) for post in community.posts(post_in(9))) == 1

    await community.press(MOD, live.reply, "Roll back")
    await community.say(Person("eve"), unknown_error("eve", 9))
    assert not any(FIX in words(post.reply) for place in (post_in(1), GROUP, HELP) for post in community.posts(place))
    assert (await community.service.review(who, queue.groups)).items[0].people == 5


async def test_teaching_without_forms_in_a_private_chat(community):
    alone = Place("telegram", "", MOD.id, is_direct=True)
    report = await community.say(ANN, unknown_error(), GROUP)
    draft = await community.command(MOD, "teach", GROUP, target=report)
    assert draft.is_confidential
    assert "Publish" not in labels(draft.reply)
    assert (await community.press(MOD, draft.reply, "Fix", alone)).reply.wants_text
    await community.say(MOD, f"# Steps\n{FIX}\n```sh\n# left open", alone)
    await community.press(MOD, community.last(alone), "Publish", alone)
    assert FIX in words(community.last(GROUP))


async def test_a_lesson_reaches_another_replica_and_no_other_community(community):
    other = community.new_replica()
    who, lesson = await drafted(community)
    await other.receive(community.message(BOB, KNOWN, post_in(3)))
    await community.service.moderate(who, teaching.publish, lesson.id)
    for place in (HELP, GROUP):
        await other.receive(community.message(BOB, unknown_error(), place))
    await other.idle()
    suggested = [[one.id for one in await other.suggest(place, BOB, "zorblax ledger")] for place in (HELP, GROUP)]
    await other.close()
    assert [FIX in words(community.last(place)) for place in (HELP, GROUP)] == [True, False]
    assert [lesson.writeup_id in ids for ids in suggested] == [True, False]


@pytest.mark.parametrize(
    "signature",
    [
        "RuntimeError",
        "refused",
        "Traceback (most recent call last)",
        "zorblax ledger refused\nNo module named",
        "(zorblax ledger refused|at)",
    ],
)
async def test_a_broad_signature_is_refused(community, signature):
    who, lesson = await drafted(community, signature)
    assert any(
        "Too broad" in str(one) for one in (await community.service.review(who, replay.replay, lesson.text)).problems
    )
    with pytest.raises(Rejected):
        await community.service.moderate(who, teaching.publish, lesson.id)


async def test_a_signature_that_spans_different_stored_errors_is_refused(community):
    who, lesson = await drafted(community, "zorblax ledger")
    for person, detail in ((BOB, "is missing its signing certificate"), (CAI, "cannot reach the coordinator node")):
        await community.say(person, f"import torch\nRuntimeError: zorblax ledger {detail}")
    with pytest.raises(Rejected, match="3 different errors"):
        await community.service.moderate(who, teaching.publish, lesson.id)


async def test_rolling_back_an_edit_restores_the_earlier_version(community):
    who, first = await drafted(community)
    await community.service.moderate(who, teaching.publish, first.id)
    second = await community.service.moderate(
        who, teaching.save, first.id, lesson_text.put(first.text, "fix", "Reboot.")
    )
    await community.service.moderate(who, teaching.publish, second.id)
    await community.service.idle()
    assert "Reboot." in words(community.last(post_in(1)))
    await community.service.moderate(who, teaching.roll_back, second.id)
    await community.service.idle()
    assert FIX in words(community.last(post_in(1)))


async def test_a_broken_draft_is_kept_and_explained(community):
    who, lesson = await drafted(community)
    saved = await community.service.moderate(
        who, teaching.save, lesson.id, lesson.text.replace("kind: cause", "kind: oops")
    )
    with pytest.raises(Rejected, match="Line 3"):
        await community.service.moderate(who, teaching.publish, saved.id)


async def test_a_retraction_becomes_a_near_miss_that_can_be_exported_and_undone(community):
    report = f"Only on our cluster's login node:\n{KNOWN}"
    await community.say(ANN, report)
    who = await community.moderator()
    await community.service.moderate(who, actions.retract, 1)
    await community.say(BOB, report)
    await community.say(CAI, KNOWN)
    assert "withdrew" in words(community.posts()[0].reply)
    assert (await community.case(1)).status is Status.UNANSWERED
    assert ["pytorch-six-removed" in (await community.case(number)).diagnosis.offered for number in (2, 3)] == [
        False,
        True,
    ]

    shipped = community.diagnoser.writeups
    files = await community.service.database.read(lambda session: export.files(session, who.community, shipped))
    assert "login node" in parse_writeup(files["pytorch-six-removed.md"]).near_misses[-1]
    await community.press(MOD, (await community.command(MOD, "lessons")).reply, "Undo 1")
    await community.say(replace(BOB, id="other"), report)
    assert (await community.case(4)).diagnosis.offered == ("pytorch-six-removed",)


async def test_rolling_back_takes_the_lesson_out_of_a_held_reply(community):
    who, lesson = await drafted(community)
    await community.service.moderate(who, teaching.publish, lesson.id)
    await community.command(MOD, "channel", mode="draft")
    await community.say(BOB, unknown_error("bob"))
    assert FIX in (await community.case(2)).reply.held.markdown()
    await community.service.moderate(who, teaching.roll_back, lesson.id)
    await community.service.idle()
    assert FIX not in (await community.case(2)).reply.held.markdown()
