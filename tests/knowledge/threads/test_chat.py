from knowledge.threads.chat import group_by_replies
from tests.knowledge.threads.samples import post


def grouped(*rows):
    """Rows are (minute, author, text, minute replied to). A message's id is its minute."""
    messages = [
        post(author, text, minute, id=str(minute), url=f"https://t.me/c/1/{minute}", reply_to=str(parent or ""))
        for minute, author, text, parent in rows
    ]
    return [[post.text for post in thread.posts] for thread in group_by_replies(reversed(messages))]


def test_interleaved_chains_are_told_apart_and_small_talk_is_left():
    assert grouped(
        (10, "ann", "Why is the loss NaN?", None),
        (20, "eve", "怎么导出模型", None),
        (25, "joe", "good morning", None),
        (26, "kim", "morning!", 25),
        (30, "bob", "Use bf16.", 10),
        (40, "mod", "用 export 命令", 20),
        (50, "ann", "Where?", 30),
        (60, "zoe", "How do I install it?", None),
    ) == [["Why is the loss NaN?", "Use bf16.", "Where?"], ["怎么导出模型", "用 export 命令"]]


def test_messages_in_a_row_are_one_post_whichever_is_replied_to():
    rows = [(10, "ann", "hi all", None), (11, "ann", "training crashes", None), (20, "bob", "Upgrade.", 11)]
    assert grouped(*rows, (21, "bob", "To 2.4.", None)) == [["hi all\ntraining crashes", "Upgrade.\nTo 2.4."]]


def test_the_askers_verdict_needs_no_reply_but_must_come_soon():
    rows = [(10, "ann", "Why is the loss NaN?", None), (20, "bob", "Use bf16.", 10)]
    assert grouped(*rows, (25, "ann", "that worked, thanks", None))[0][-1] == "that worked, thanks"
    assert len(grouped(*rows, (25, "ann", "off to lunch", None))[0]) == 2
    assert len(grouped(*rows, (500, "ann", "thanks for the pizza", None))[0]) == 2


def test_replies_in_a_loop_or_to_nothing_end():
    assert grouped((10, "ann", "Why is the loss NaN?", 20), (20, "bob", "Use bf16.", 10), (30, "eve", "ok", 999)) == [
        ["Why is the loss NaN?", "Use bf16."]
    ]
