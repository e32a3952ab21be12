from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.diagnosis.quotation import EntryKind, Quotation
from bot.diagnosis.result import Related
from bot.replies.answer import REPLY_LIMIT
from bot.replies.compose import compose
from bot.replies.quotations import compose_quotation
from knowledge.threads.answers import AnswerBasis
from knowledge.threads.quoting import COMMAND_LEFT_OUT

URL = "https://forum.example.org/t/1"
QUOTATION = Quotation("id", EntryKind.THREAD, URL, "A title", "Oil it.", "mia", date(2024, 3, 1), AnswerBasis.ACCEPTED)
PIECES = [
    *("@everyone", "<@123>", "@ann", "[a](https://evil.example)", "<https://evil.example>", "evil.example/x", "/ban"),
    *("**", "_", "~~", "||", "`", "``", "\n```\n", "\n", "\n\n", " ", "    ", "# ", "- ", "1. ", "> ", "===", "\\"),
    *("<b>", "&#64;", "![", "]", "word", "中文", "\u202e"),
]
hostile = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(hostile, hostile, hostile)
def test_other_peoples_words_stay_text(title, quote, author):
    quotation = replace(QUOTATION, title=title, quote=quote, author=author)
    (section,) = compose_quotation(quotation, "en").sections
    blocks = MarkdownIt().enable("strikethrough").parse(section.body)
    tokens = [token for block in blocks for token in block.children or [block]]
    kinds = {token.type.removesuffix("_open").removesuffix("_close") for token in tokens}
    assert kinds <= {"paragraph", "blockquote", "text", "softbreak", "code_inline", "fence", "link"}
    assert [token.attrGet("href") for token in tokens if token.type == "link_open"] == [URL]
    prose = " ".join(token.content for token in tokens if token.type == "text")
    assert "evil.example" not in prose
    assert "@ann" not in prose
    assert "@everyone" not in section.body
    assert "<@1" not in section.body


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("basis", [None, *AnswerBasis])
def test_each_basis_has_words(basis, language):
    markdown = compose_quotation(replace(QUOTATION, basis=basis), language).markdown()
    assert ("Oil it." in markdown) == (basis is not None)
    assert URL in markdown


def test_what_was_left_out_is_said_in_the_readers_language():
    assert "安装命令已省略" in compose_quotation(replace(QUOTATION, quote=f"Run {COMMAND_LEFT_OUT}"), "zh").markdown()


@pytest.mark.parametrize("url", ["javascript:alert(1)", "chat:1/2", f"{URL}> [x](https://evil.example)"])
def test_only_a_web_address_is_linked(url):
    markdown = compose_quotation(replace(QUOTATION, url=url), "en").markdown()
    assert markdown.count("<") == markdown.count(">") - 1 == url.startswith("https")


@pytest.mark.parametrize("confidence", [0.3, 0.99])
@pytest.mark.parametrize(
    "text",
    [
        "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB",
        "RuntimeError: CUDA error: device-side assert triggered",
        "WidgetError: 出错了，请问怎么办",
    ],
)
def test_a_reply_holds_every_shown_link_within_the_limit(diagnoser, text, confidence):
    quote = "Set *this* first. " * 12 + "\n```\n" + "run --flag\n" * 20 + "```"
    quotations = [replace(QUOTATION, url=f"{URL}{'0' * 60}{n}", title="_" * 200, quote=quote) for n in range(3)]
    related = tuple(Related(quotation, confidence, shown=True) for quotation in quotations)
    reply = compose(replace(diagnoser.diagnose(text), related=related)).markdown()
    assert len(reply) <= REPLY_LIMIT
    assert all(f"<{quotation.url}>" in reply for quotation in quotations)
    assert reply.count("run --flag") % 20 == 0
