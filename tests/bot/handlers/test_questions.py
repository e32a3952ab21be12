import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.conversation.case import Status
from bot.dialogue.answers import read_reply
from knowledge.parser import parse_writeup
from tests.bot.community import ANN, BOB, KNOWN, MOD, labels, unknown_error, words

BARE = "MegEngine stops with\nRuntimeError: zorblax ledger refused the shard"


@pytest.mark.parametrize(
    ("asked", "text", "values", "unknown"),
    [
        (["framework_version", "python"], "3.10", {"python": "3.10"}, []),
        (["framework_version", "python"], "2.1.0, 3.10", {"framework_version": "2.1.0", "python": "3.10"}, []),
        (["framework_version", "cuda"], "python 3.8", {}, []),
        (["os", "python"], "win10，不知道", {"os": "windows"}, ["python"]),
        (["os", "cuda"], "2) 11.8", {"cuda": "11.8"}, []),
        (["gpu", "os"], "don't know", {}, ["gpu", "os"]),
        (["confirm:x", "log"], "是的", {"confirm:x": "true"}, []),
        (["os", "confirm:x"], "Q2: no", {"confirm:x": "false"}, []),
        (["os", "confirm:x"], "第2问：是", {"confirm:x": "true"}, []),
        (["os", "confirm:x"], "2.是", {"confirm:x": "true"}, []),
        (["confirm:x"], "no", {"confirm:x": "false"}, []),
        (["python", "os"], "let me check", {}, []),
    ],
)
def test_reading_a_reply(diagnoser, asked, text, values, unknown):
    read = read_reply(asked, text, diagnoser.reader.environment)
    assert (read.values, sorted(read.unknown)) == (values, unknown)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=60))
def test_a_reply_answers_only_what_was_asked(diagnoser, text):
    asked = ["gpu", "confirm:x", "packages.numpy"]
    read = read_reply(asked, text, diagnoser.reader.environment)
    assert {*read.values, *read.unknown} <= set(asked)


async def test_three_things_at_once_and_two_rounds_then_moderators(community):
    await community.say(ANN, BARE)
    rounds = []
    while "Don't know" in labels(community.last()):
        rounds.append((await community.case()).questions.asked)
        await community.press(ANN, community.last(), "Don't know")
    assert [len(one) for one in rounds] == [3, 1]
    assert not set(rounds[0]) & set(rounds[1])
    assert (await community.case()).status is Status.UNANSWERED


async def test_a_bare_answer_a_button_and_a_form(community):
    await community.say(ANN, BARE)
    await community.say(ANN, "3060")
    await community.press(ANN, community.last(), "Windows")
    form = (await community.press(ANN, community.last(), "Answer…")).form
    await community.restart()
    await community.submit(ANN, form, {"Version": "1.8.2"})
    case = await community.case()
    assert "3060" in case.diagnosis.environment["gpu"]
    assert (
        case.diagnosis.environment["os"],
        case.diagnosis.environment["framework_version"],
        case.questions.asked,
    ) == (
        "windows",
        "1.8.2",
        ("python",),
    )


async def test_a_later_statement_corrects_an_answer(community):
    await community.say(ANN, unknown_error())
    await community.say(ANN, "3.10")
    await community.say(ANN, "sorry, it is python 3.9")
    assert (await community.case()).diagnosis.environment["python"] == "3.9"


async def test_a_sure_answer_does_not_wait_for_the_template(community):
    await community.say(ANN, KNOWN)
    assert labels(community.last()) == ["Solved", "Didn't help", "Ask a human"]


async def test_a_community_replaces_the_template(community):
    shown = await community.command(MOD, "settemplate", framework="pytorch")
    form = (await community.press(MOD, shown.reply, "Edit…")).form
    label = form.fields[0].label
    refused = await community.submit(MOD, form, {label: "gpuu*: Card"})
    assert "gpuu" in refused.notice
    await community.submit(MOD, form, {label: "driver*: Driver\nCluster name"})

    assert "Cluster name" in words((await community.command(BOB, "template", framework="pytorch")).reply)
    await community.say(ANN, unknown_error())
    assert (await community.case()).questions.asked == ("driver",)
    await community.press(MOD, shown.reply, "Restore the default")
    assert "Cluster name" not in words((await community.command(BOB, "template", framework="pytorch")).reply)


CANDIDATE = """---
id: zorblax-stale-index
kind: cause
frameworks: [pytorch]
hints: [zorblax ledger refused]
ask: {en: Was the ledger copied from another machine?, zh: 账本是从别的机器复制来的吗？}
confirmed: inferred
sources: [forum-post]
examples: [zorblax ledger refused]
---
# The ledger's index is stale

## Cause
It was built elsewhere.

## Fix
Rebuild it.
"""


@pytest.mark.parametrize(("label", "verdict"), [("Yes", "known"), ("No", "unknown")])
async def test_a_yes_or_no_question_settles_a_candidate(community, diagnoser, label, verdict):
    community.diagnoser = diagnoser.with_writeups([parse_writeup(CANDIDATE)])
    await community.restart()
    await community.say(ANN, unknown_error())
    assert "another machine?" in words(community.last())
    await community.press(ANN, community.last(), label)
    assert (await community.case()).diagnosis.verdict == verdict
    assert "another machine?" not in words(community.last())


async def test_yes_and_no_name_their_question_when_there_are_several(community, diagnoser):
    community.diagnoser = diagnoser.with_writeups([parse_writeup(CANDIDATE)])
    await community.restart()
    await community.say(ANN, "my pytorch job fails, it says zorblax ledger refused")
    assert "Q1: Was the ledger copied" in words(community.last())
    assert "Q2: Can you paste" in words(community.last())
    await community.press(ANN, community.last(), "Q1: Yes")
    assert (await community.case()).diagnosis.verdict == "known"
