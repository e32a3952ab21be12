from dataclasses import replace

import pytest

from bot.clock import HOUR, MINUTE
from bot.conversation.case import Status
from bot.conversation.events import Person, Place
from bot.conversation.problems import NotAllowed, NotFound
from bot.dialogue.fingerprint import fingerprint, skeleton
from bot.triage import actions, casefile, queue, stats
from bot.triage.access import Moderator
from knowledge.phrases import Text
from knowledge.rules import parse_rule
from tests.bot.community import ANN, BOB, CAI, GROUP, HELP, KNOWN, MOD, labels, post_in, unknown_error, words

OTHER = "import torch\nValueError: the quokka manifest lists no burrows"


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("OSError: cannot map 'C:\\My Files\\a.bin' at 0x7f3a11", "OSError: cannot map '/srv/b.bin' at 0x55e0", True),
        ("RuntimeError: needs 2.50 GiB for shape [3, 224]", "RuntimeError: needs 20 MiB for shape [16, 3, 8]", True),
        ("RuntimeError: worker stopped with error code 98", "RuntimeError: worker stopped with error code 35", False),
        ("ImportError: zorblax needs version 1.2.3", "ImportError: zorblax needs version 1.4.0", False),
        ("ModuleNotFoundError: No module named 'a'", "ModuleNotFoundError: No module named 'b'", False),
    ],
)
def test_what_counts_as_the_same_error(diagnoser, first, second, same):
    assert (
        len({fingerprint(diagnoser.reader.read(text), None, number) for number, text in enumerate((first, second))})
        == 1
    ) is same
    assert parse_rule(skeleton(first)).find(Text(first))


async def test_groups_are_ordered_by_people_then_waiting(community):
    await community.say(ANN, OTHER)
    community.clock.advance(HOUR)
    await community.say(BOB, unknown_error("bob"))
    await community.say(CAI, unknown_error("cai", 9))
    await community.say(ANN, "import torch\nRuntimeError: zorblax ledger refused every shard", post_in(1))
    await community.say(MOD, KNOWN)
    who = await community.moderator()
    groups = (await community.service.review(who, queue.groups)).items
    assert [(group.people, group.first_case) for group in groups] == [(2, 2), (1, 1), (1, 4)]
    assert (await community.service.review(who, queue.similar_groups, groups[0].fingerprint))[0][0] == groups[2]


async def test_paging_in_chat(community):
    for letter in "abcdefg":
        await community.say(Person(letter), f"{OTHER} in wing {letter}")
    second = await community.press(MOD, (await community.command(MOD, "triage")).reply, "Next")
    assert labels(second.reply)[:3] == ["6", "7", "Previous"]
    assert "wing g" in words((await community.press(MOD, second.reply, "7")).reply)


async def test_a_moderators_actions_in_chat_are_done_and_logged(community):
    await community.say(ANN, unknown_error())
    await community.say(BOB, OTHER)
    screen = (await community.command(MOD, "triage", case="#1")).reply
    assert "claimed by `Mod`" in words((await community.press(MOD, screen, "Claim")).reply)
    await community.press(MOD, screen, "Ask for env")
    assert community.last().mention == ANN
    community.clock.advance(10 * MINUTE)
    await community.press(MOD, (await community.press(MOD, screen, "Writeups")).reply, "Send 2")
    assert "A moderator chose" in words(community.last())
    await community.submit(
        MOD, (await community.press(MOD, screen, "Reply…")).form, {"Your answer": "Mind the **cache**."}
    )
    assert "Mind the **cache**." in words(community.last())
    report = (await community.press(MOD, screen, "Bug report")).reply.file.text
    assert "zorblax" in report
    assert "/home/ann" not in report
    form = (await community.press(MOD, screen, "Duplicate…")).form
    await community.submit(MOD, form, {form.fields[0].label: "2"})

    who = await community.moderator()
    file = await community.service.review(who, casefile.open_file, 1)
    assert file.case.status is Status.DUPLICATE
    assert [one.action for one in reversed(file.actions)] == [
        "claim",
        "request_environment",
        "send_writeup",
        "answer",
        "escalate",
        "close",
    ]
    assert (await community.service.review(who, stats.summary)).total.time_to_human == 10 * MINUTE


async def test_draft_mode_sends_only_what_was_read_and_approved(community):
    await community.command(MOD, "channel", mode="draft")
    message = await community.say(ANN, unknown_error())
    stale = (await community.command(MOD, "triage", case="1")).reply
    await community.deliver(replace(message, text=KNOWN, revision="1"))
    assert "changed" in (await community.press(MOD, stale, "Approve")).notice
    await community.say(BOB, KNOWN)
    await community.press(MOD, (await community.command(MOD, "triage", case="2")).reply, "Discard")
    assert not community.posts()
    await community.press(MOD, (await community.command(MOD, "triage", case="1")).reply, "Approve")
    assert [post.reply_to for post in community.posts()] == [message.id]
    assert (await community.case(2)).status is Status.UNANSWERED


async def test_muting_a_thread_and_a_writeup(community):
    await community.command(MOD, "mute", post_in(1))
    await community.say(ANN, KNOWN, post_in(1))
    assert not community.posts(post_in(1))
    for person, is_offered in ((BOB, False), (CAI, True)):
        await community.command(MOD, "mute", writeup="pytorch-six-removed")
        await community.say(person, KNOWN)
        assert ("pytorch-six-removed" in (await community.case(1 + is_offered)).diagnosis.offered) is is_offered


async def test_a_reply_alone_is_not_a_confirmed_fix(community):
    for person, label in ((ANN, None), (BOB, "Solved"), (CAI, "Didn't help")):
        await community.say(person, KNOWN)
        if label:
            await community.press(person, community.last(), label)
    summary = await community.service.review(await community.moderator(), stats.summary, 7)
    assert (summary.total.reports, summary.total.confirmed, summary.total.wrong) == (3, 1, 1)
    assert [day.reports for day in summary.days.values()] == [0] * 6 + [3]


@pytest.mark.parametrize("outsider", ["member", "demoted", "another community's"])
async def test_only_this_communitys_moderators_see_or_change_the_queue(community, outsider):
    await community.say(ANN, KNOWN)
    await community.say(CAI, unknown_error())
    screens = [
        (await community.command(MOD, name, **options)).reply
        for name, options in (
            ("triage", {}),
            ("triage", {"case": "1"}),
            ("teach", {"case": "2"}),
            ("settemplate", {"framework": "tvm"}),
        )
    ]
    who = await community.moderator()
    before = await community.service.review(who, stats.action_log)
    person, place = (MOD, HELP) if outsider == "demoted" else (BOB, HELP)
    if outsider == "demoted":
        community.discord.moderators.clear()
    elif outsider != "member":
        place = Place("discord", "elsewhere", "general")
        community.discord.moderators.add(("elsewhere", BOB.id))
        assert "Nothing here" in words((await community.command(BOB, "triage", place)).reply)
        assert "no such case" in (await community.command(BOB, "triage", place, case="1")).notice
        with pytest.raises(NotFound):
            await community.service.moderate(replace(await community.moderator(place), person=BOB), actions.claim, 1)

    for screen in screens:
        for label in labels(screen):
            assert "Only this community's" in (await community.press(person, screen, label, place)).notice
    for spec in community.service.commands:
        if spec.is_for_moderators:
            assert "Only this community's" in (await community.command(person, spec.name)).notice
    with pytest.raises(NotAllowed):
        await community.service.review(Moderator("discord", person, who.community), queue.groups)
    community.discord.moderators.add(("server", MOD.id))
    assert await community.service.review(who, stats.action_log) == before


async def test_the_same_id_on_another_platform_is_another_person(community):
    await community.say(ANN, KNOWN)
    assert "someone else's" in (await community.press(ANN, community.last(), "Solved", GROUP)).notice


async def test_a_sign_in_link_works_once_and_briefly(community):
    sessions = community.service.sessions
    community.service.address = "http://127.0.0.1:1"

    async def token():
        response = await community.command(MOD, "console")
        assert response.is_confidential
        return words(response.reply).split("token=")[1].split(")")[0]

    used, late = await token(), await token()
    assert await sessions.find(used) is None
    cookie = await sessions.sign_in(used)
    signed_in = await sessions.find(cookie)
    assert signed_in.moderator.person.id == MOD.id
    with pytest.raises(NotAllowed):
        signed_in.in_community(99)
    with pytest.raises(NotAllowed):
        await sessions.sign_in(used)
    community.clock.advance(11 * MINUTE)
    with pytest.raises(NotAllowed):
        await sessions.sign_in(late)
    community.clock.advance(12 * HOUR)
    assert await sessions.find(cookie) is None


async def test_the_operator_sees_every_community_but_no_private_chat(community):
    await community.say(ANN, unknown_error(), Place("discord", "", "7", is_direct=True))
    await community.say(BOB, unknown_error())
    sessions = community.service.sessions
    operator = await sessions.find(await sessions.sign_in(await sessions.operator_link()))
    assert (await community.service.review(operator.in_community(2), queue.groups)).total == 1
    with pytest.raises(NotAllowed):
        await community.service.review(operator.in_community(1), queue.groups)


async def test_a_call_for_a_human_comes_before_those_waiting_for_the_user(community):
    await community.say(BOB, unknown_error("bob"))
    await community.say(CAI, unknown_error("cai"))
    await community.say(ANN, KNOWN)
    await community.press(ANN, community.last(), "Ask a human")
    groups = (await community.service.review(await community.moderator(), queue.groups)).items
    assert [group.statuses for group in groups] == [{Status.WANTS_HUMAN: 1}, {Status.WAITING: 2}]


async def test_a_guide_leaves_its_case_in_the_queue(community):
    error = "RuntimeError: The size of tensor a (3) must match the size of tensor b (4) at non-singleton dimension 1"
    await community.say(ANN, f"import torch\n{error}")
    assert "guide or quotation 1" in words((await community.command(MOD, "triage")).reply)
    assert "size of tensor" in words((await community.command(MOD, "stats")).reply)
    await community.press(ANN, community.last(), "Ask a human")
    assert (await community.case()).status is Status.WANTS_HUMAN


async def test_a_second_call_for_a_human_is_announced_too(community):
    alerts = Place("discord", "server", "staff")
    await community.command(MOD, "alerts", alerts)
    await community.say(ANN, KNOWN, post_in(1))
    for count in (1, 2):
        await community.press(ANN, community.last(post_in(1)), "Ask a human", post_in(1))
        assert len(community.posts(alerts)) == count
        await community.say(MOD, "Try a new environment.", post_in(1))


async def test_leaving_a_reply_prompt_by_a_button_posts_nothing(community):
    private = Place("telegram", "", MOD.id, is_direct=True)
    await community.say(ANN, unknown_error(), GROUP)
    screen = (await community.command(MOD, "triage", GROUP, case="1")).reply
    await community.press(MOD, screen, "Reply…", private)
    await community.press(MOD, screen, "Queue", private)
    await community.say(MOD, "a note to myself", private)
    assert len(community.posts(GROUP)) == 1


async def test_similar_groups_embeds_only_the_likeliest(community, monkeypatch):
    for letter in "abcdefghijklmnop":
        await community.say(Person(letter), f"{OTHER} in wing {letter}")
    await community.say(ANN, "import torch\nRuntimeError: zorblax ledger refused every shard")
    await community.say(BOB, unknown_error())
    embed, counts = community.diagnoser.embed, []
    monkeypatch.setattr(community.service.diagnoser, "embed", lambda texts: counts.append(len(texts)) or embed(texts))
    own = (await community.case(18)).diagnosis.fingerprint
    similar = await community.service.review(await community.moderator(), queue.similar_groups, own)
    assert (similar[0][0].first_case, counts) == (17, [13])


async def test_a_case_in_chat_shows_both_ends_of_its_report(community):
    await community.say(ANN, "It began after the upgrade.\n" + "step done\n" * 500 + unknown_error())
    await community.say(ANN, "python 3.10, on the cluster")
    shown = words((await community.command(MOD, "triage", case="1")).reply)
    assert "after the upgrade" in shown and "on the cluster" in shown
