"""What the bot does about a member's next message."""

from dataclasses import replace

import pytest

from bot.clock import HOUR
from bot.conversation.case import Status
from bot.conversation.events import Place
from bot.conversation.replies import Tag
from tests.bot.community import ANN, BOB, HELP, KNOWN, MOD, labels, post_in, unknown_error, words
from tests.bot.learning.forum import MERGE_QUESTION, SECTIONS, THREADS

POST = post_in(1)
OOM = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.50 GiB. GPU 0 has a total capacity of 7.79 GiB"
OOM_TITLE = "The GPU ran out of memory"


@pytest.fixture
async def answered(community):
    await community.say(ANN, OOM, POST, title="Training stops")
    assert community.discord.tags[POST] is Tag.ANSWERED
    community.clock.advance(HOUR)
    return community


@pytest.mark.parametrize("text", ["that didn't work, batch size is already 1", "试了，还是不行"])
async def test_a_failure_in_words_is_the_button_and_the_fix_stays_readable(answered, text):
    await answered.say(ANN, text, POST)
    first, second = (post.reply for post in answered.posts(POST))
    assert OOM_TITLE in words(first) and not first.buttons
    assert OOM_TITLE not in words(second) and second.buttons
    assert "pytorch-cuda-oom" in (await answered.case()).feedback.rejected


@pytest.mark.parametrize("text", ["can a human look at this please?", "where do I put that line?", "will that work?"])
async def test_what_the_bot_cannot_answer_goes_to_a_moderator(answered, text):
    asked = await answered.say(ANN, text, POST)
    assert answered.discord.tags[POST] is Tag.NEEDS_HUMAN
    assert "moderators' queue" in words(answered.last(POST)) and answered.posts(POST)[-1].reply_to == asked.id


async def test_a_question_is_answered_from_the_writeup_once_and_then_passed_on(answered):
    await answered.say(ANN, "how do I use mixed precision?", POST)
    assert "torch.autocast" in words(answered.last(POST)) and "nvidia-smi" not in words(answered.last(POST))
    assert (await answered.case()).status is Status.ANSWERED
    await answered.say(ANN, "but how do I use mixed precision?", POST)
    assert (await answered.case()).status is Status.WANTS_HUMAN


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("oops, I actually have torch 2.1", "framework_version", "2.1"),
        ("sorry, it's 2.1, not 1.13", "framework_version", "2.1"),
        ("my bad, it's a 3090, not a 3060", "gpu", "3090"),
        ("说错了，不是 Windows，是 Linux", "os", "linux"),
        ("should I install torch 2.1?", "framework_version", "1.13"),
    ],
)
async def test_the_later_fact_wins_unless_it_is_only_asked_about(community, text, name, value):
    await community.say(ANN, f"torch 1.13 on Windows with an RTX 3060\n{OOM}", POST, title="Training stops")
    await community.say(ANN, text, POST)
    assert value in (await community.case()).diagnosis.environment[name]
    assert len(community.posts(POST)) == 2


async def test_a_question_is_answered_with_a_learned_quotation(answered):
    answered.learn([*THREADS, *SECTIONS])
    await answered.say(ANN, f"Before I try that step: {MERGE_QUESTION}", POST)
    assert "example.org" in words(answered.last(POST))
    assert "If that does not answer your question" in words(answered.last(POST))


async def test_one_message_closes_a_case_and_opens_the_next(answered):
    await answered.say(ANN, "好了，谢谢！另外 loss 一直是 nan 怎么办", POST)
    first, second = await answered.case(1), await answered.case(2)
    assert (first.status, second.is_closed, second.framework) == (Status.SOLVED, False, "pytorch")
    assert len(answered.posts(POST)) == 2 and answered.discord.tags[POST] is not Tag.SOLVED


@pytest.mark.parametrize("text", ["it crashed again with the same error", OOM])
async def test_a_solved_case_reopens_when_the_error_is_back(answered, text):
    await answered.say(ANN, "it runs fine now, thanks", POST)
    assert answered.discord.tags[POST] is Tag.SOLVED
    await answered.say(ANN, "thanks!", POST)
    assert (await answered.case()).status is Status.SOLVED
    await answered.say(ANN, text, POST)
    case = await answered.case()
    assert (case.is_closed, case.feedback.failed_fixes) == (False, 1)


async def test_a_new_error_after_every_fix_failed_is_a_new_case(answered):
    while "Didn't help" in labels(answered.last(POST)):
        await answered.press(ANN, answered.last(POST), "Didn't help", POST)
    await answered.say(ANN, KNOWN, POST)
    assert "torch._six" in words(answered.last(POST))


@pytest.mark.parametrize(("answer", "is_solved"), [("yes", True), ("no", False)])
async def test_when_unsure_it_asks_with_two_buttons(answered, monkeypatch, answer, is_solved):
    with monkeypatch.context() as patch:
        patch.setattr("bot.followups.classifier.SURE_TO_CLOSE", 1.1)
        await answered.say(ANN, "that worked", POST)
    assert labels(answered.last(POST)) == ["Solved", "Didn't help"]
    assert (await answered.case()).status is Status.ANSWERED
    await answered.say(ANN, answer, POST)
    case = await answered.case()
    assert (case.is_closed, case.feedback.failed_fixes) == (is_solved, 0 if is_solved else 1)
    assert not answered.posts(POST)[1].reply.buttons


async def test_members_who_talk_to_each_other_are_left_alone(answered):
    tip = await answered.say(BOB, "Have you tried a smaller model?", POST)
    answered.discord.calls.clear()
    await answered.say(ANN, "which one do you mean?", POST)
    await answered.say(ANN, "no, that didn't work", POST, reply_to=tip.id)
    await answered.say(ANN, "thanks, I'll try tonight", POST)
    assert (answered.discord.calls, (await answered.case()).status) == ([], Status.ANSWERED)


async def test_the_bot_does_not_talk_over_a_moderator(answered):
    await answered.say(MOD, "Use the smaller checkpoint.", POST)
    await answered.say(ANN, "thanks, will try", POST)
    assert (await answered.case()).status is Status.HELPED
    await answered.say(ANN, "still the same error", POST)
    assert (await answered.case()).status is Status.UNANSWERED
    assert [OOM_TITLE in words(post.reply) for post in answered.posts(POST)] == [True]


async def test_a_failure_hours_later_in_a_channel_finds_its_case(community):
    await community.say(ANN, OOM)
    community.clock.advance(3 * HOUR)
    await community.say(ANN, "tried it, still the same error")
    assert (await community.case()).feedback.failed_fixes == 1


async def test_a_remark_goes_to_the_thread_in_which_the_member_wrote(community):
    thread = replace(HELP, thread=(await community.say(ANN, OOM)).id)
    await community.say(ANN, "can a moderator take a look?", thread)
    assert "moderators' queue" in words(community.last(thread))


async def test_in_a_private_chat_every_message_is_answered(community):
    alone = Place("telegram", "", "42", is_direct=True)
    for count, text in enumerate([OOM, "I'll try tomorrow", "python 3.10", "it works now", "thanks"], 1):
        await community.say(ANN, text, alone)
        assert len(community.posts(alone)) == count


async def test_the_report_to_post_elsewhere_says_that_it_ran_on_a_cpu(community):
    alone = Place("telegram", "", "42", is_direct=True)
    await community.say(ANN, f"I have no GPU, this is CPU only\n{unknown_error()}", alone)
    response = await community.press(ANN, community.last(alone), "Ask a human", alone)
    assert "### GPU model\nNone: it ran on a CPU" in response.reply.file.text


async def test_a_question_about_a_version_gets_the_command(answered):
    await answered.say(ANN, "how do I check which cuda version I have?", POST)
    assert "nvcc -V" in words(answered.last(POST))
    assert (await answered.case()).status is Status.ANSWERED


async def test_in_a_private_chat_the_answer_to_a_question_keeps_the_buttons_in_reach(community):
    alone = Place("telegram", "", "42", is_direct=True)
    await community.say(ANN, OOM, alone)
    for question in ("how do I use mixed precision?", "will that work?"):
        await community.say(ANN, question, alone)
        assert labels(community.last(alone)) == ["Solved", "Didn't help", "Ask a human"]
    await community.press(ANN, community.last(alone), "Didn't help", alone)
    assert words(community.last(alone)).count("Sorry") == 1


async def test_with_no_fix_left_it_points_to_a_person_and_still_takes_a_new_symptom(community):
    alone = Place("telegram", "", "42", is_direct=True)
    await community.say(ANN, OOM, alone)
    while "Didn't help" in labels(community.last(alone)):
        await community.press(ANN, community.last(alone), "Didn't help", alone)
    await community.say(ANN, "tried it, same error", alone)
    assert words(community.last(alone)).startswith("Noted. No moderator reads this chat")
    await community.say(ANN, "the loss becomes nan after a few steps", alone)
    assert "NaN" in words(community.last(alone))
