"""What those who got a lesson hear when it is corrected, narrowed or rolled back."""

import pytest

from bot.conversation.case import Status
from bot.triage import actions, lesson_trials, teaching
from tests.bot.community import ANN, BOB, CAI, KNOWN, MOD, post_in, words
from tests.bot.triage.lessons import FIX, Teacher, report

BETTER = "Run `zorblax reindex --all`."
PEOPLE = {1: ANN, 2: BOB, 3: CAI}


@pytest.fixture
def teacher(community):
    return Teacher(community)


@pytest.fixture
async def live(community, teacher):
    """Ann has the lesson, Bob said that it did not help, and Cai that it solved the problem."""
    for number, person in PEOPLE.items():
        await community.say(person, report(f"2.{number}.0"), post_in(number))
    lesson = await teacher.publish(await teacher.draft(fix=FIX))
    await community.press(BOB, community.last(post_in(2)), "Didn't help", post_in(2))
    await community.press(CAI, community.last(post_in(3)), "Solved", post_in(3))
    return lesson


async def news(community, change):
    """By case, the one message that the change sends there. Each must mention its reader."""
    before = set(community.discord.messages)
    await change
    sent = [post for key, post in community.discord.messages.items() if key not in before]
    assert all(post.reply.mention == PEOPLE[int(post.place.thread)] for post in sent)
    assert len({post.place for post in sent}) == len(sent)
    return {int(post.place.thread): words(post.reply) for post in sent}


def shown(community, number):
    return "\n".join(words(post.reply) for post in community.posts(post_in(number)))


async def test_a_correction_reaches_open_rejected_and_solved_cases(community, teacher, live):
    draft = await teacher.edit(live, fix=BETTER)
    listed = {one.case_id: (one.news, one.did_not_help) for one in (await teacher.replay(draft)).recipients}
    assert listed == {1: ("changed", False), 2: ("changed", True), 3: ("changed", False)}
    told = await news(community, teacher.publish(draft))
    assert told.keys() == {1, 2, 3}
    assert all(BETTER in text and "has corrected the answer" in text for text in told.values())
    assert FIX not in shown(community, 1)
    assert [(await community.case(n)).status for n in PEOPLE] == [Status.ANSWERED, Status.ANSWERED, Status.SOLVED]


async def test_a_quiet_correction_tells_nobody(community, teacher, live):
    assert await news(community, teacher.publish(await teacher.edit(live, fix=BETTER), tell=False)) == {}


async def test_a_new_title_is_news_to_nobody(community, teacher, live):
    assert await news(community, teacher.publish(await teacher.edit(live, title="A stale index"))) == {}


async def test_narrowing_tells_only_those_it_leaves_out(community, teacher, live):
    told = await news(community, teacher.publish(await teacher.edit(live, first="2.2", last="2.2")))
    assert told.keys() == {1, 3} and all("has withdrawn the answer" in text for text in told.values())
    assert FIX not in shown(community, 1)


async def test_nobody_is_told_of_a_withdrawal_for_want_of_a_trial(community, teacher, live, monkeypatch):
    monkeypatch.setattr(lesson_trials.Trials.on_case, "__defaults__", (1,))
    assert (await teacher.replay(await teacher.edit(live, first="2.0"))).recipients == ()


@pytest.mark.parametrize(("tell", "told"), [(True, {1, 2, 3}), (False, set())])
async def test_rolling_back_corrects_the_reply_whether_or_not_it_tells(community, teacher, live, tell, told):
    assert (await news(community, teacher.do(teaching.roll_back, live.id, tell))).keys() == told
    assert FIX not in shown(community, 1)


async def test_rolling_back_a_correction_gives_the_earlier_text_again(community, teacher, live):
    second = await teacher.publish(await teacher.edit(live, fix=BETTER))
    told = await news(community, teacher.do(teaching.roll_back, second.id))
    assert FIX in told[1] and BETTER not in shown(community, 1)


async def test_one_who_was_sent_the_lesson_by_hand_gets_the_correction(community, teacher):
    await community.say(ANN, report(), post_in(1))
    await community.say(BOB, KNOWN, post_in(2))
    live = await teacher.publish(await teacher.draft(fix=FIX))
    await teacher.do(actions.send_writeup, 2, live.writeup_id)
    assert BETTER in (await news(community, teacher.publish(await teacher.edit(live, fix=BETTER))))[2]


async def test_a_muted_thread_hears_nothing(community, teacher, live):
    await community.command(MOD, "mute", post_in(1))
    assert (await news(community, teacher.publish(await teacher.edit(live, fix=BETTER)))).keys() == {2, 3}


async def test_the_preview_names_a_retraction_that_keeps_a_correction_from_a_case(community, teacher):
    await community.say(ANN, report(), post_in(1))
    await community.say(BOB, report(name="val"), post_in(2))
    lesson = await teacher.publish(await teacher.draft(fix=FIX))
    await teacher.do(actions.retract, 2)
    draft = await teacher.edit(lesson, fix=BETTER)
    notes = {case.id: trial.note and trial.note.key for case, trial in (await teacher.replay(draft)).cases}
    assert notes == {1: None, 2: "teaching.miss_retracted"}
    (retraction,) = await teacher.see(teaching.corrections)
    await teacher.do(teaching.drop_correction, retraction.id)
    assert BETTER in (await news(community, teacher.publish(draft)))[2]
