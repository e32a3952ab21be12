import io
import re

from PIL import Image, ImageDraw, ImageFont

from adapters.web.pages import FOLDER
from adapters.web.platform import PLATFORM
from bot.locales import catalogue
from tests.adapters.web.site import CASE
from tests.bot.community import KNOWN, unknown_error

ANSWER = "torch._six was removed"


async def test_a_visitor_gets_an_answer_that_no_other_can_see_or_touch(site):
    ann, bob = await site.visitor(), await site.visitor()
    page = await ann.say(KNOWN)
    assert ANSWER in page.text and ANSWER not in (await bob.get("/")).text
    assert "someone else's" in (await bob.click("/", None, **page.buttons["Solved"])).text
    assert "Marked as solved" in (await ann.submit(page, "Solved")).text


async def test_questions_are_answered_in_the_form(site):
    ann = await site.visitor()
    form = await ann.submit(await ann.say(unknown_error()), "Answer…")
    assert "The form was empty" in (await ann.submit(form)).text
    page = await ann.submit(form, text="torch 2.3.1 and Python 3.11.4")
    assert "Which version of PyTorch" in form.text
    assert "Which version of PyTorch" not in page.text.rpartition("Python 3.11.4")[2]


async def test_the_conversation_reads_in_order(site):
    ann = await site.visitor()
    await ann.say(unknown_error())
    page = await ann.say("torch 2.3.1 and Python 3.11.4")
    assert [attrs["class"].split()[1] for tag, attrs in page.tags if tag == "article"] == ["mine", "bot"] * 2
    assert page.text.index("Which version of PyTorch") < page.text.index("torch 2.3.1 and")


async def test_a_moderators_answer_reaches_the_visitor(site):
    ann, operator = await site.visitor(), await site.operator()
    await ann.submit(await ann.say(unknown_error()), "Ask a human")
    await operator.click(CASE, "Send reply", text="Rebuild the ledger.")
    assert "Rebuild the ledger." in (await ann.get("/transcript")).text


async def test_a_log_and_a_screenshot_are_read_and_not_kept(site):
    picture, png = Image.new("RGB", (900, 80), "white"), io.BytesIO()
    ImageDraw.Draw(picture).text((15, 20), KNOWN.splitlines()[1], "black", ImageFont.load_default(28))
    picture.save(png, "PNG")
    for name, data in (("train.log", KNOWN.encode("utf-16")), ("shot.png", png.getvalue())):
        assert ANSWER in (await (await site.visitor()).upload(name, data)).text
    assert not site.app[PLATFORM]._uploads


async def test_bad_messages_get_a_reason(site):
    ann = await site.visitor()
    assert "no text or file" in (await ann.say("  ")).text
    assert "10 MB" in (await ann.upload("huge.log", io.BytesIO(b"x" * 11_000_000))).text
    broken = await ann.post("/", b"junk", headers={"Content-Type": "multipart/form-data; boundary=x"})
    assert broken.status == 400


async def test_a_form_sent_twice_counts_once_and_secrets_are_masked(site):
    ann, secret = await site.visitor(), "hf_" + "aB3dE5fG7h" * 3 + "Zq19"
    home = await ann.get("/")
    for _ in range(2):
        page = await ann.submit(home, text=f"{KNOWN}\nmy token is {secret}")
    assert page.text.count("my token is") == 1 and secret not in page.html and "holds a secret" in page.text


async def test_dropping_the_cookie_does_not_escape_the_rate(open_site):
    site = await open_site(chat_rate=1)
    await (await site.visitor()).say(KNOWN)
    refused = await (await site.visitor()).say(KNOWN)
    assert refused.status == 429


async def test_a_visitor_can_delete_the_conversation(site):
    ann = await site.visitor()
    asked = await ann.submit(await ann.say(KNOWN), "Delete this conversation")
    await ann.submit(asked, "Delete it all")
    assert "_six" not in (await ann.get("/")).text


async def test_the_knowledge_base_is_searched_and_browsed(site, diagnoser):
    reader = await site.visitor()
    found = await reader.get("/kb", params={"q": "No module named torch._six"})
    assert ANSWER in (await reader.get(found.links("/kb/")[0])).text
    last = await reader.get("/kb?framework=tvm&page=999")
    listed = [diagnoser.writeups[one.removeprefix("/kb/")] for one in last.links("/kb/")]
    assert listed and all("tvm" in one.frameworks for one in listed)
    assert (await reader.get("/kb/no-such-thing")).status == 404


async def test_the_language_follows_the_browser_until_one_is_chosen(site):
    reader, chinese = await site.visitor(), {"Accept-Language": "fr, zh-CN;q=0.9, en;q=0.8"}
    assert "解决方法" in (await reader.get("/kb/megengine-gpu-arch-not-built", headers=chinese)).text
    await reader.get("/?lang=en")
    assert "Knowledge base" in (await reader.get("/kb", headers=chinese)).text
    await reader.get("/?lang=zh")
    assert "解决方法" in (await reader.say(KNOWN.splitlines()[1])).text


async def test_addresses_keep_the_path_of_the_public_url(open_site):
    page = await (await (await open_site(public_url="http://example.test/bot/")).visitor()).get("/kb")
    addresses = [attrs[name] for _, attrs in page.tags for name in ("href", "src", "action") if name in attrs]
    assert addresses and all(one.startswith(("/bot/", "?")) for one in addresses)


def test_every_word_that_a_template_names_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in FOLDER.rglob("*.html"))
    keys = re.findall(r"\bt\('(?:(\w+)\.)?(\w+)'(?! ~)", source)
    assert len(keys) > 100
    assert [name for area, name in keys if name not in catalogue(area or "web")] == []
