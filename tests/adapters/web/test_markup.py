from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.web.markdown import to_html
from bot.conversation.events import Person
from tests.adapters.web.site import CASE, LESSONS, QUEUE, Page
from tests.bot.community import BOB, KNOWN, MOD, post_in

MARKUP = "</textarea></pre>\"'><marquee onstart=go()>x</marquee> ``` [go](https://planted.example) {{7*7}}"
REPORT = f"torch 2.1 {MARKUP}\nTraceback (most recent call last):\nRuntimeError: zorblax ledger refused {MARKUP}"


def check(page):
    assert "marquee" in page.text or any("marquee" in str(attrs) for _, attrs in page.tags), page.path
    assert not [tag for tag, attrs in page.tags if tag == "marquee" or "onstart" in attrs], page.path
    assert not [one for one in page.links("planted") if not one.startswith(("?", f"{QUEUE}?"))], page.path
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


async def test_markup_stays_text_in_the_console(site):
    community, named = site.community, Person(MOD.id, MARKUP)
    await community.say(Person("ann", MARKUP), REPORT, post_in(1))
    await community.say(BOB, f"me too {MARKUP}", post_in(1))
    await community.say(BOB, REPORT, post_in(2))
    await community.service.name_space("discord", "server", MARKUP)
    mod = await site.moderator(named)
    await mod.click(CASE, "Claim")
    queue = await mod.get(QUEUE)
    editor = await mod.click(CASE, "Teach the fix", text="Rebuild it. <marquee>now</marquee>")
    pages = [
        queue,
        editor,
        await mod.get(queue.links("/groups/")[0]),
        await mod.get(f"{QUEUE}/to-teach"),
        await mod.get(QUEUE, params={"q": MARKUP, "framework": MARKUP, "done": MARKUP}),
        await mod.click(CASE, "Bug report", text=MARKUP),
        await mod.click(CASE, "Search", words=MARKUP, original=MARKUP),
        await mod.post(f"{LESSONS}/test", editor.fields),
        await mod.submit(await mod.submit(editor, do="as_file"), do="save", text=f"---\n{MARKUP}: 1\n---\n# {MARKUP}"),
        await mod.click(LESSONS, "Mute", writeup=MARKUP),
        *[await mod.get(path) for path in (CASE, LESSONS, "/console/1/stats", "/console/1/log")],
        await (await site.operator()).get("/console"),
    ]
    for page in pages:
        assert page.status in (200, 422)
        check(page)


async def test_markup_stays_text_on_the_public_pages(site):
    visitor = await site.visitor()
    await visitor.say(f"{KNOWN} {MARKUP}")
    for page in (
        await visitor.say(REPORT),
        await visitor.upload("<marquee onstart=go()>.zip", b"PK\x03\x04"),
        await visitor.get("/transcript"),
        await visitor.get("/kb", params={"q": MARKUP, "framework": MARKUP}),
        await visitor.get("/kb/<marquee onstart=go()>"),
        await visitor.get("/console/sign-in", params={"token": MARKUP}),
        await visitor.post("/", {"text": MARKUP}),
    ):
        check(page)


PIECES = [
    *"<>[]()\"'`*!\n &",
    "```",
    "script",
    "img src=x",
    "javascript:go()",
    "data:image/png;",
    "https://a.test/",
    "](",
]
SAFE_TAGS = {"p", "br", "a", "em", "strong", "code", "pre", "ul", "li", "blockquote", "hr"}


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_markdown_gives_only_harmless_html(text):
    for tag, attrs in Page(200, "", {}, str(to_html(text))).tags:
        assert tag in SAFE_TAGS and attrs.keys() <= {"href", "rel", "class"}
        assert attrs.get("href", "https://").startswith("https://")


def test_only_web_addresses_become_links():
    text = "见 https://a.test/x?y=1&z=2。 [b](https://b.test) [c](javascript:go()) [d](/console) `https://e.test`"
    assert Page(200, "", {}, str(to_html(text))).links("") == ["https://a.test/x?y=1&z=2", "https://b.test"]
