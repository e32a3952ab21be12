from dataclasses import replace

import pytest

from knowledge.threads.answers import AnswerBasis, find_answer
from tests.knowledge.threads.samples import REPO, post, thread

FIX = ("bob", "Set `drop_last=True` on the loader.")
OTHER_FIX = ("eve", "You could pad the final batch with a collate function.")


def answer_of(*replies, **fields):
    answer = find_answer(thread(*replies, **fields))
    return answer and (answer.basis, answer.post and answer.post.author)


@pytest.mark.parametrize(
    "text",
    [
        "Same here",
        "+1",
        "I'm having the same issue. I tried reinstalling torch but it still fails.",
        "Any updates on this?",
        "Did you ever solve it? I need to use this for work.",
        "Could you share the full traceback and your config?",
        "Please provide a minimal reproducible example.",
        "Which version are you on? It looks odd.",
        "This issue has been automatically marked as stale because it has not had recent activity.",
        "Thanks!",
        "Thanks for reporting, we will look into it.",
        "cc @mod",
        "RTFM, use the search.",
        "Which version is that",
        "I have seen stranger things happen on a Friday afternoon.",
        "Yes",
        "yes! https://files.example.net/fix.zip",
        "同问",
        "我也遇到了同样的问题，请问解决了吗",
        "请提供一下完整的报错日志",
        "您好，来信已收到，我会尽快回复。",
        "可以",
    ],
)
def test_what_is_no_answer(text):
    assert answer_of(("bob", text)) is None


@pytest.mark.parametrize(
    "text",
    [
        FIX[1],
        "Sounds like maybe you didn't shuffle the data?",
        "No, you need to send the images one by one.",
        "Have you tried a smaller batch size?",
        "Please use the latest release and let us know if it still happens.",
        "Try 2.4, and post the full log if it fails.",
        "I had the same problem. Downgrading numpy to 1.26 fixed it for me.",
        "The last batch is smaller because the dataset does not divide evenly.",
        "把 drop_last 设置为 True 即可",
        "我也遇到了，把 transformers 降到 4.45 就好了",
    ],
)
def test_what_is_one(text):
    assert answer_of(("joe", "Same here"), ("bob", text)) == (AnswerBasis.REPLY, "bob")


@pytest.mark.parametrize(
    "text",
    [
        "That worked, thanks!",
        "Thank you, it works now.",
        "Solved.",
        "Ok, that works. I had tried padding, but that didn't help.",
        "可以了，谢谢",
        "改完之后 loss 正常了，感谢",
    ],
)
def test_the_asker_confirms(text):
    assert answer_of(FIX, ("ann", text)) == (AnswerBasis.CONFIRMED_BY_ASKER, "bob")


@pytest.mark.parametrize(
    "text",
    [
        "Thanks!",
        "Thanks, I'll try it and see if it works.",
        "Hopefully that fixed it.",
        "It worked before I upgraded.",
        "You're right, I will do some digging.",
        "好的，我试试",
        "你太好了",
    ],
)
def test_the_asker_confirms_nothing(text):
    assert answer_of(FIX, ("ann", text)) == (AnswerBasis.REPLY, "bob")


@pytest.mark.parametrize(
    "text", ["Thanks, but it still fails.", "That didn't help.", "Same error.", "谢谢，但是还是报错", "试过了，不行"]
)
def test_advice_that_failed_is_dropped(text):
    assert answer_of(FIX, ("ann", text)) is None
    assert answer_of(FIX, ("ann", text), OTHER_FIX, ("ann", "That worked!")) == (AnswerBasis.CONFIRMED_BY_ASKER, "eve")


def test_a_success_can_be_taken_back():
    assert answer_of(FIX, ("ann", "That worked!"), ("ann", "Spoke too soon, it still crashes.")) is None


@pytest.mark.parametrize(
    "thanks",
    [
        ("ann", "@eve that worked"),
        ("ann", "> You could pad the final batch\n\nThat worked."),
        ("ann", "Thanks, the collate function for the final batch worked."),
        post("ann", "That worked.", reply_to="2"),
    ],
)
def test_which_reply_is_confirmed(thanks):
    assert answer_of(FIX, post(*OTHER_FIX, id="2"), thanks) == (AnswerBasis.CONFIRMED_BY_ASKER, "eve")


@pytest.mark.parametrize(
    "text",
    [
        "Never mind, it turns out that one label file had an extra column.",
        "I upgraded the driver to 550 and it works now.",
        "已解决，原来是 cutoff_len 设得太小",
    ],
)
def test_the_asker_solves_it(text):
    assert answer_of(("ann", text)) == answer_of(FIX, ("ann", text)) == (AnswerBasis.SELF_SOLVED, "ann")


def test_solved_without_saying_how_is_no_answer():
    assert answer_of(("ann", "Never mind, solved it.")) is answer_of(("ann", "解决了")) is None


def test_others_confirm_by_words_or_likes():
    confirmed = (AnswerBasis.CONFIRMED_BY_OTHERS, "eve")
    assert answer_of(FIX, OTHER_FIX, ("joe", "This worked for me, thanks")) == confirmed
    assert answer_of(FIX, post(*OTHER_FIX, likes=5)) == confirmed
    assert answer_of(FIX, post("joe", "Same here", likes=50)) == (AnswerBasis.REPLY, "bob")


def test_the_accepted_post_wins_unless_it_is_the_askers_thanks():
    assert answer_of(FIX, ("ann", "That worked."), post(*OTHER_FIX, is_accepted=True)) == (AnswerBasis.ACCEPTED, "eve")
    assert answer_of(FIX, post("ann", "Thank you!", is_accepted=True)) == (AnswerBasis.CONFIRMED_BY_ASKER, "bob")


def test_a_maintainer_comes_before_a_stranger_and_a_bot_is_nobody():
    bots = [post(*FIX, is_bot=True), ("helper[bot]", FIX[1])]
    assert answer_of(*bots) is None
    assert answer_of(FIX, post("mod", "--drop_last", is_maintainer=True)) == (AnswerBasis.MAINTAINER, "mod")


@pytest.mark.parametrize("asker", ["ann", "joe"])
def test_an_answer_to_a_later_question_is_not_the_threads(asker):
    later = [(asker, "How do I plot the loss?"), post("mod", "Set `plot_loss: true`.", is_maintainer=True)]
    assert answer_of(FIX, *later, (asker, "That worked, thanks!")) == (AnswerBasis.REPLY, "bob")


@pytest.mark.parametrize(
    ("replies", "fields", "basis", "pointer"),
    [
        ([FIX], {"closed_by": f"{REPO}/pull/5"}, AnswerBasis.PULL_REQUEST, "/pull/5"),
        ([("bob", f"Fixed in {REPO}/pull/5")], {}, AnswerBasis.PULL_REQUEST, "/pull/5"),
        ([], {"duplicate_of": f"{REPO}/issues/9"}, AnswerBasis.DUPLICATE, "/issues/9"),
        ([("bob", f"Duplicate of {REPO}/issues/9")], {}, AnswerBasis.DUPLICATE, "/issues/9"),
        ([("bob", f"参考 {REPO}/issues/9")], {}, AnswerBasis.DUPLICATE, "/issues/9"),
        ([("bob", "Fixed in https://github.com/eve/loom/pull/5")], {}, AnswerBasis.REPLY, ""),
    ],
)
def test_pointers_stay_within_the_project(replies, fields, basis, pointer):
    answer = find_answer(thread(*replies, **fields))
    assert (answer.basis, answer.pointer.removeprefix(REPO)) == (basis, pointer)


def test_an_announcement_answers_by_itself():
    opening = post("mod", "We have added export to ONNX. Call `loom.export`.")
    announcement = replace(thread(title="ONNX export"), posts=(opening, post(*FIX)))
    assert find_answer(announcement).post is opening
    question = replace(opening, text="We have added a layer. Why does export fail?")
    assert find_answer(replace(announcement, posts=(question, post(*FIX)))).post.author == "bob"
