import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.telegram.markup import as_html, as_plain, parse
from adapters.telegram.rendering import keyboard, runs_of
from bot.conversation.events import Person
from bot.conversation.replies import Button, Reply
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.replies.compose import compose, compose_card
from tests.adapters.telegram.wire import parse_text

quick = settings(derandomize=True, max_examples=200, deadline=None, database=None)
fragments = ["*", "**", "`", "```", "\n", "\n\n", "- ", "1. ", "> ", "# ", "<b>", "&", "[a](", ")", "http://a.b", "🔥"]
markdown = st.lists(st.sampled_from([*fragments, "@someone", "字", " ", '"', "![", "]", "~~", "    "])).map("".join)


def shown(body, **more):
    return parse_text(as_html(runs_of(Reply(Answer("", (Section("", body),)), **more))), "HTML")


def outside_code(html):
    return re.sub(r"<(pre|code)\b.*?</\1>", "", html, flags=re.DOTALL)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_shipped_writeup_is_sent_whole_with_its_commands_intact(diagnoser, language):
    for writeup in diagnoser.writeups.values():
        answers = [compose_card(writeup, language)]
        answers += [compose(diagnoser.diagnose(example), language) for example in writeup.examples[:1]]
        for answer in answers:
            html = as_html(runs_of(Reply(answer, mention=Person("1", "N" * 129))))
            text, _ = parse_text(html, "HTML")
            assert answer.title in text.replace("\u2060", ""), writeup.id
            assert not re.search(r"\*\*|```|\]\(http", outside_code(html.replace(answer.title, ""))), writeup.id
            for block in re.findall(r"```\w*\n(.*?)```", answer.markdown(), re.DOTALL):
                assert all(line.strip() in text for line in block.splitlines()), writeup.id


def test_markdown_becomes_telegrams_tags():
    source = "**Do** *this* in <module>:\n1. `a<b`\n2. [docs](https://example.org/?a=1&b=2)\n```sh\nx && y\n```"
    assert as_html(parse(source)) == (
        "<b>Do</b> <i>this</i> in &lt;module&gt;:\n1. <code>a&lt;b</code>\n"
        '2. <a href="https://example.org/?a=1&amp;b=2">docs</a>\n'
        '<pre><code class="language-sh">x &amp;&amp; y</code></pre>'
    )
    assert "docs (https://example.org/?a=1&b=2)" in as_plain(parse(source))


@quick
@given(markdown)
def test_any_markdown_is_accepted_and_pings_nobody(source):
    runs = runs_of(Reply(Answer(source, (Section(source, source),))))
    parse_text(as_html(runs), "HTML")
    assert "@someone" not in re.sub("<[^>]*>", "", outside_code(as_html(runs))) + as_plain(runs)


@quick
@given(markdown)
def test_users_text_stays_code(text):
    _, entities = shown(f"a {code(text)}\n{fence(text)}")
    assert {one["type"] for one in entities} <= {"code", "pre"}


@pytest.mark.parametrize("filler", ["🔥", "<", "字"])
def test_too_long_a_text_is_cut_inside_its_block(filler):
    text, (block,) = shown(f"```\n{filler * 5000}\n```")
    assert (text[-2:], block["type"]) == (f"{filler}…", "pre")


def test_past_a_hundred_entities_emphasis_gives_way_to_code():
    assert [one["type"] for one in shown("**a** `b` " * 80)[1]] == ["code"] * 80
    text, entities = shown("`@someone` " * 120)
    assert text.count("@someone") == len(entities) == 100


def test_a_link_that_telegram_would_drop_is_written_out():
    assert shown("[Sign in](http://localhost:8080/x?token=1)")[0] == "Sign in http://localhost:8080/x?token=1"


def test_a_name_stays_text_and_a_channel_is_not_mentioned():
    text, (link,) = shown("hi", mention=Person("7", "<b>@admin"))
    assert (text, link["url"]) == ("<b>@\u2060admin\nhi", "tg://user?id=7")
    assert shown("hi", mention=Person("-100", "News"))[1][0]["type"] == "code"


def test_buttons_that_telegram_would_reject_are_left_out_and_long_rows_wrap():
    bad = (Button("local", url="http://localhost/kb"), Button("big", "字" * 22))
    long = tuple(Button(f"A long enough label {number}", str(number)) for number in range(2))
    rows = keyboard(Reply(Answer("t"), ((Button("1", "a" * 64), Button("2", "b"), *bad), long))).inline_keyboard
    assert [[button.callback_data for button in row] for row in rows] == [["a" * 64, "b"], ["0"], ["1"]]
