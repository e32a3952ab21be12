import pytest

from bot.learning.addresses import page_address
from bot.learning.gist import gist


def test_greetings_and_template_fields_are_left_out(diagnoser):
    text = "Slow start\n\nHi all,\nOperating system: Windows 10\nIt takes me a minute to open the tool.\nThanks a lot!"
    assert gist(diagnoser.reader.read(text)) == "Slow start\nIt takes me a minute to open the tool."


def test_a_chinese_sentence_after_a_colon_is_kept(diagnoser):
    assert "保存检查点" in gist(diagnoser.reader.read("训练问题\n\n现象：每次保存检查点都会卡住"))


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("https://forum.example.org/t/a-slug/12/3?u=ann", "http://forum.example.org/t/12", True),
        ("https://forum.example.org/t/12/3", "https://forum.example.org/t/3", False),
        ("https://github.com/A/B/issues/7#issuecomment-1", "https://github.com/a/b/discussions/7", True),
        ("https://docs.example.org/en/v1.2/guide/index.html#x", "https://docs.example.org/en/latest/guide/", True),
        ("https://example.org/viewtopic.php?t=1", "https://example.org/viewtopic.php?t=2", False),
    ],
)
def test_links_to_one_page_share_an_address(first, second, same):
    assert (page_address(first) == page_address(second)) == same
