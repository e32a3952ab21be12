"""A lesson that is limited to versions of a package which the bot did not know."""

import pytest

from bot.triage.lesson_trials import Fit
from tests.bot.community import ANN, BOB, CAI, post_in, words
from tests.bot.triage.lessons import FIX, Teacher, fits, report

LIMITS = {"package": "zorb-lax", "first": "2.3", "last": "2.4", "fix": FIX}


@pytest.fixture
async def teacher(community):
    await community.say(ANN, f"zorb-lax 2.3.1. {report()}", post_in(1))
    return Teacher(community)


@pytest.mark.parametrize(
    "sentence", ["I use zorb-lax {}.", "On Zorb_Lax v{} I get this.", "zorb-lax版本是{}，报错：", "zorb-lax=={}"]
)
async def test_its_version_is_read_however_it_is_written(community, teacher, sentence):
    await teacher.publish(await teacher.draft(**LIMITS))
    await community.say(BOB, f"{sentence.format('2.4.2')}\n{report()}", post_in(2))
    await community.say(CAI, f"{sentence.format('2.5.0')}\n{report()}", post_in(3))
    assert [FIX in words(community.last(post_in(number))) for number in (2, 3)] == [True, False]


async def test_cases_from_before_the_lesson_are_told_apart_by_its_version(community, teacher):
    await community.say(BOB, f"zorb-lax 2.5.0. {report()}", post_in(2))
    draft = await teacher.draft(**LIMITS)
    assert fits(await teacher.replay(draft)) == {1: Fit.MATCH, 2: Fit.MISS}
    await teacher.publish(draft)
    assert [FIX in words(community.last(post_in(number))) for number in (1, 2)] == [True, False]


async def test_a_version_that_is_given_later_counts(community, teacher):
    lesson = await teacher.publish(await teacher.draft(**LIMITS))
    await community.say(BOB, report(), post_in(2))
    assert lesson.writeup_id in (await community.case(2)).diagnosis.offered
    await community.say(BOB, "I have zorb-lax 2.6.0", post_in(2))
    assert lesson.writeup_id not in (await community.case(2)).diagnosis.offered
