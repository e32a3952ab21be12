import pytest

from bot.conversation.events import Person, Place
from bot.triage import actions, stats, teaching
from bot.triage.sessions import LINK_SECONDS, SESSION_SECONDS
from tests.adapters.web.site import CASE, LESSONS, QUEUE
from tests.bot.community import ANN, MOD, unknown_error

OTHER_MOD, ELSEWHERE = Person("other", "Other"), Place("discord", "elsewhere", "help")
DEEDS = ("close:stale", "answer", "claim", "teach", "teach:1", "escalate", "search", "save", "publish", "mute_writeup")


@pytest.fixture
async def routes(site):
    """Every route of a community, taken from the router, so that a new one is covered too."""
    await site.community.say(ANN, unknown_error())
    who, service = await site.community.moderator(), site.community.service
    await service.moderate(who, actions.answer, 1, "Rebuild the zorblax ledger.")
    await service.moderate(who, teaching.draft, 1)
    values = {"community": "{}", "number": 1, "fingerprint": (await site.community.case()).diagnosis.fingerprint}
    found = [(one.method, one.resource.canonical) for one in site.app.router.routes() if one.method != "HEAD"]
    found = [(method, path.format(**values)) for method, path in found if "{community}" in path]
    assert len(found) >= 14
    return found


async def stored(site):
    who, service = await site.community.moderator(), site.community.service
    log = await service.review(who, stats.action_log)
    return await site.community.case(), await service.review(who, teaching.lessons), log


async def try_everything(reader, routes, csrf, community=1, **more):
    statuses = set()
    for method, path in routes:
        for deed in DEEDS if method == "POST" else [""]:
            form = {"csrf": csrf, "do": deed, "text": "mine now", "chosen": "1"} if deed else None
            page = await reader.request(method, path.format(community), data=form, **more)
            assert "zorblax" not in page.html
            statuses.add(page.status)
    return statuses


async def test_a_moderator_can_open_every_page(site, routes):
    mod = await site.moderator()
    assert {(await mod.get(path.format(1))).status for method, path in routes if method == "GET"} == {200}
    assert "zorblax" in (await mod.get(CASE)).text


async def test_a_member_gets_no_link_and_no_page(site, routes):
    before = await stored(site)
    response = await site.community.command(ANN, "console")
    assert response.reply is None and "Only this community's moderators" in response.notice
    member = await site.visitor()
    csrf = (await member.get("/")).fields["csrf"]
    assert await try_everything(member, routes, csrf) == {401}
    assert await try_everything(member, routes, csrf, cookies={"tracemedic_session": "guess"}) == {401}
    assert await stored(site) == before


async def test_a_demoted_moderator_is_shut_out_at_once(site, routes):
    mod = await site.moderator()
    csrf, before = (await mod.get(QUEUE)).fields["csrf"], await stored(site)
    site.community.discord.moderators.remove(("server", MOD.id))
    assert await try_everything(mod, routes, csrf) <= {400, 403}
    assert (await mod.get(QUEUE)).status == 403
    site.community.discord.moderators.add(("server", MOD.id))
    assert await stored(site) == before


async def test_another_communitys_moderator_reaches_nothing_by_either_address(site, routes):
    site.community.discord.moderators.add(("elsewhere", OTHER_MOD.id))
    other = await site.moderator(OTHER_MOD, ELSEWHERE)
    csrf, before = (await other.get("/console")).fields["csrf"], await stored(site)
    assert await try_everything(other, routes, csrf) == {403}
    assert (await other.get("/console/2/lessons/1")).status == 404
    await try_everything(other, routes, csrf, community=2)
    assert (await other.get("/console/2/cases/1")).status == 404
    assert await stored(site) == before


async def test_the_operator_chooses_among_all_communities(site):
    await site.community.say(ANN, unknown_error())
    await site.community.say(ANN, unknown_error(), ELSEWHERE)
    operator = await site.operator()
    queues = (await operator.get("/console")).links("/queue")
    assert ["zorblax" in (await operator.get(one)).text for one in queues] == [True, True]
    assert (await operator.get("/console/9/queue")).status == 403


async def test_a_link_outlives_a_preview_and_works_once(site):
    link = await site.link()
    preview, first, second = await site.visitor(), await site.visitor(), await site.visitor()
    await preview.get(link)
    assert (await preview.get(QUEUE)).status == 401
    assert (await first.follow(link)).path == QUEUE
    refused = await second.follow(link)
    assert refused.status == 403 and "used or has expired" in refused.text
    assert (await second.get(QUEUE)).status == 401


async def test_a_link_expires(site):
    link, late = await site.link(), await site.visitor()
    site.community.clock.advance(LINK_SECONDS)
    assert (await late.follow(link)).status == 403
    assert (await late.get(QUEUE)).status == 401


async def test_an_expired_session_hands_back_what_was_typed(site):
    mod = await site.moderator()
    editor = await mod.get(f"{LESSONS}/new")
    site.community.clock.advance(SESSION_SECONDS)
    page = await mod.submit(editor, "Save draft", text="an hour of work")
    assert page.status == 401 and "an hour of work" in page.text


async def test_signing_out_ends_the_session_on_the_server(site):
    mod, copier = await site.moderator(), await site.visitor()
    cookies = {one.key: one.value for one in mod.http.cookie_jar}
    assert (await mod.post("/console/sign-out", {"csrf": "wrong"})).status == 403
    assert (await copier.get(QUEUE, cookies=cookies)).status == 200
    await mod.post("/console/sign-out", (await mod.get(QUEUE)).fields)
    assert (await copier.get(QUEUE, cookies=cookies)).status == 401


@pytest.mark.parametrize(
    ("has_token", "headers"),
    [
        (False, {}),
        (True, {"Origin": "https://other.example"}),
        (True, {"Origin": "null"}),
        (True, {"Sec-Fetch-Site": "cross-site"}),
        (True, {"Sec-Fetch-Site": "same-site"}),
    ],
)
async def test_a_cross_site_post_fails_on_every_form(site, routes, has_token, headers):
    mod, link = await site.moderator(), await site.link()
    csrf, before = (await mod.get(QUEUE)).fields["csrf"] if has_token else "é", await stored(site)
    forms = [one for one in routes if one[0] == "POST"] + [("POST", "/console/sign-out")]
    assert await try_everything(mod, forms, csrf, headers=headers) == {403}
    for page in (await mod.get("/"), await mod.get(link)):
        fields = page.fields | {"text": unknown_error()} | ({} if has_token else {"csrf": ""})
        assert (await mod.post(page.path, fields, headers=headers)).status == 403
    assert await stored(site) == before


@pytest.mark.parametrize(("public_url", "is_secure"), [(None, False), ("https://bot.example", True)])
async def test_the_session_cookie_is_safe(open_site, public_url, is_secure):
    site = await open_site(public_url=public_url)
    reader = await site.visitor()
    offer = await reader.get(await site.link())
    # The test's client keeps a Secure cookie to itself, so it is passed on by name.
    headers = {"Cookie": offer.headers["Set-Cookie"].split(";")[0]}
    cookie = (await reader.post(offer.path, offer.fields, headers=headers, allow_redirects=False)).headers["Set-Cookie"]
    assert "tracemedic_session=" in cookie and "HttpOnly" in cookie and "SameSite=Lax" in cookie
    assert ("; Secure" in cookie, cookie.startswith("__Host-")) == (is_secure, is_secure)
