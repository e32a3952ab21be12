import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from bot.conversation.events import RemoteFile
from bot.conversation.platform import Redirect, TryLater
from bot.delivery.pastes import is_allowed, links_in
from tests.bot.community import ANN, KNOWN, words

HOSTS = ["pastebin.com", "gist.github.com", "http://127.0.0.1:8123"]


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("see https://pastebin.com/Ab12?token=x.", ("https://pastebin.com/raw/Ab12",)),
        ("日志https://gist.github.com/ann/0a1b，谢谢", ("https://gist.github.com/ann/0a1b/raw",)),
        ("(http://127.0.0.1:8123/log)", ("http://127.0.0.1:8123/log",)),
        ("https://pastebin.com.other.example/a https://pastebin.com@other.example/a", ()),
        ("http://pastebin.com/a https://pastebin.com:8/a https://pastebin.com/ http://127.0.0.1:81234/a", ()),
    ],
)
def test_which_links_are_read(text, links):
    assert links_in(text, HOSTS) == links


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text("/:@.?#%\\[]ab1 ", max_size=20))
def test_a_link_that_is_found_is_allowed(rest):
    assert all(is_allowed(link, HOSTS) for link in links_in(f"https://pastebin.com{rest}", HOSTS))


@pytest.mark.parametrize(
    ("location", "said"), [("/raw/b", "torch._six"), ("https://other.example/b", "could not download")]
)
async def test_a_redirect_is_followed_only_on_the_list(community, location, said):
    community.discord.pages = {
        "https://pastebin.com/raw/a": Redirect(location),
        "https://pastebin.com/raw/b": KNOWN.encode(),
    }
    await community.say(ANN, "https://pastebin.com/a")
    assert said in words(community.last())
    assert set(community.discord.fetched) <= community.discord.pages.keys()


async def test_a_screenshot_alone_is_read_and_quoted(community):
    image, data = Image.new("RGB", (900, 80), "black"), io.BytesIO()
    ImageDraw.Draw(image).text((10, 20), KNOWN.splitlines()[1], "white", ImageFont.load_default(28))
    image.save(data, "PNG")
    await community.say(ANN, "", files=(community.file("image.png", data.getvalue()),))
    assert (await community.case()).diagnosis.offered == ("pytorch-six-removed",)
    assert "screenshot**\n```\nModuleNotFoundError" in words(community.last())


async def test_the_error_in_the_middle_of_a_long_log(community):
    noise = "".join(f"第 {step} 步 loss {step % 97}\n" for step in range(30_000))
    await community.say(ANN, "", files=(community.file("message.txt", f"{noise}{KNOWN}\n{noise}".encode("gb18030")),))
    case = await community.case()
    assert case.diagnosis.offered == ("pytorch-six-removed",)
    assert len(case.text) < 100_000


async def test_files_that_cannot_be_read_are_named(community):
    files = (RemoteFile("huge.log", "never fetched", 11 * 2**20), community.file("a.zip", b"PK\x03\x04"))
    await community.say(ANN, KNOWN, files=files)
    assert all(name in words(community.last()) for name in ("`huge.log` is over", "a.zip", "torch._six"))


async def test_a_download_is_tried_again(community):
    results = [TryLater("503"), KNOWN.encode()]

    async def flaky():
        if isinstance(result := results.pop(0), Exception):
            raise result
        return result

    await community.say(ANN, "", files=(community.file("log.txt", flaky),))
    await community.wait(2)
    assert "torch._six" in words(community.last())
