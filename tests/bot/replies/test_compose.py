import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.markup import code, fence
from bot.replies.answer import REPLY_LIMIT
from bot.replies.card_text import filled, opening
from bot.replies.compose import compose
from bot.replies.contract import as_json
from knowledge.parser import parse_writeup
from tests.writeups import knowing_only, writeup, writeup_text

JAM = "RuntimeError: the sprocket is jammed"
BY_OS = "Common step.\n\n## Fix on Windows {os: windows}\nUse cmd.\n\n## Fix on Linux {os: linux}\nUse bash."


def test_a_known_reply_quotes_the_line_and_speaks_of_the_users_version(diagnoser):
    jam = writeup("jam", frameworks=["pytorch"], messages=["sprocket is jammed"], fixed_in="2.6", fix=BY_OS)
    reply = compose(knowing_only(diagnoser, jam).diagnose(f"torch 2.5.0 on Windows 11\n{JAM}")).markdown()
    for part in (JAM, "The cause.", "`2.5.0`; fixed in 2.6", "Use cmd.", "https://example.org/faq", "documentation"):
        assert part in reply
    assert "Use bash." not in reply


def test_the_json_object_follows_the_users_language(diagnoser):
    bot = knowing_only(diagnoser, writeup("jam", messages=["sprocket is jammed"]))
    answer = as_json(bot.diagnose(f"飞桨2.6.1 报错了\n{JAM}"))
    assert answer["matches"] == [{"id": "jam", "confidence": pytest.approx(0.95, abs=0.05), "evidence": [JAM]}]
    assert (answer["language"], answer["env"]) == ("zh", {"framework": "paddle", "framework_version": "2.6.1"})
    assert "原因说明" in answer["reply"]


def test_a_guide_shows_the_users_numbers_and_frame(diagnoser):
    guide = writeup(kind="guide", messages=["size {{a}} is not {{b}}"], cause="Odd.\n\nYours are {{a}} and {{b}}.")
    text = '  File "/srv/net.py", line 12, in forward\n    x + y\nValueError: size (2, 3) is not (4,)'
    reply = compose(knowing_only(diagnoser, guide).diagnose(text)).markdown()
    assert "Yours are `(2, 3)` and `(4,)`." in reply
    assert "`net.py:12`" in reply


@pytest.mark.parametrize("field", ["messages", "hints"])
def test_long_cards_are_cut_to_the_limit_between_commands(diagnoser, field):
    long_fix = "Run this:\n```sh\nmake everything again\n```\n" * 200
    texts = [writeup_text(f"jam-{n}", fix=long_fix, **{field: ["sprocket is jammed"[n:]]}) for n in (0, 9, 12)]
    reply = compose(knowing_only(diagnoser, *map(parse_writeup, texts)).diagnose(JAM)).markdown()
    assert len(reply) <= REPLY_LIMIT
    assert reply.count("```sh") == reply.count("make everything again\n```") > 0


def test_a_paragraph_without_its_value_is_left_out():
    assert filled("One\nline.\n\nYou have {{x}}.\n\n中文\n换行", {}) == "One line.\n\n中文换行"


def test_an_opening_does_not_end_on_a_promise():
    assert opening("Pin it. Like this:\n```sh\npip install acme==1\n```", 30) == "Pin it."


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from(["`", "```", "\n", "@everyone", "<@1>", "[a](b)", "**", "<b>", "\\", "x"])).map("".join)
)
def test_users_text_stays_one_piece_of_code(text):
    parser = MarkdownIt()
    assert [token.type for token in parser.parse(fence(text))] == ["fence"]
    assert [token.type for token in parser.parseInline(code(text))[0].children] == ["code_inline"]
    assert "@everyone" not in fence(text) + code(text)
