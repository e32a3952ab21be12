"""The real application on a loopback port, and a client that sends forms as a browser would."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

import aiohttp
from aiohttp.test_utils import TestServer

from adapters.web.app import create_app
from tests.bot.community import HELP, MOD, words

QUEUE, CASE, LESSONS = "/console/1/queue", "/console/1/cases/1", "/console/1/lessons"


@dataclass
class Page(HTMLParser):
    status: int
    path: str
    headers: dict
    html: str
    tags: list = field(default_factory=list)
    fields: dict = field(default_factory=dict)
    buttons: dict = field(default_factory=dict)
    text: str = ""

    def __post_init__(self):
        HTMLParser.__init__(self)
        self._open = None
        self.feed(self.html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.append((tag, attrs))
        self._open = (tag, attrs)
        if tag == "input" and attrs.get("type") == "hidden":
            self.fields[attrs["name"]] = attrs["value"]

    def handle_endtag(self, tag):
        self._open = None

    def handle_data(self, data):
        self.text += data
        tag, attrs = self._open or ("", {})
        if tag == "textarea" and "name" in attrs:
            self.fields[attrs["name"]] = data.removeprefix("\n")
        if tag == "button" and "name" in attrs and "disabled" not in attrs:
            self.buttons.setdefault(data, {attrs["name"]: attrs["value"]})

    def links(self, part):
        return [attrs["href"] for tag, attrs in self.tags if tag == "a" and part in attrs["href"]]


class Reader:
    def __init__(self, site, http):
        self.site, self.http = site, http

    async def request(self, method, path, **more):
        async with self.http.request(method, self.site.url(path), **more) as response:
            page = Page(response.status, response.url.path, response.headers, await response.text())
        await self.site.community.service.idle()
        return page

    async def get(self, path, **more):
        return await self.request("GET", path, **more)

    async def post(self, path, data, **more):
        return await self.request("POST", path, data=data, **more)

    async def submit(self, page, label=None, **values):
        self.site.community.clock.advance(1)
        return await self.post(page.path, page.fields | (page.buttons[label] if label else {}) | values)

    async def click(self, path, label, **values):
        return await self.submit(await self.get(path), label, **values)

    async def follow(self, link):
        return await self.submit(await self.get(link))

    async def say(self, text):
        return await self.click("/", None, text=text)

    async def upload(self, name, data):
        form = aiohttp.FormData((await self.get("/")).fields)
        form.add_field("files", data, filename=name)
        return await self.post("/", form)


class Site:
    def __init__(self, community, stack):
        self.community, self._stack = community, stack
        self.app = create_app(community.settings, community.service)
        self.server = TestServer(self.app)
        community.service.address = "http://console.test"

    async def restart(self):
        """A new service and application on the same database and port."""
        port = self.server.port
        await self.server.close()
        await self.community.restart()
        self.app = create_app(self.community.settings, self.community.service)
        self.server = await self._stack.enter_async_context(TestServer(self.app, port=port))
        self._stack.push_async_callback(self.community.service.close)

    def url(self, path):
        return f"http://127.0.0.1:{self.server.port}{path}"

    async def visitor(self):
        http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
        return Reader(self, await self._stack.enter_async_context(http))

    async def link(self, person=MOD, place=HELP):
        response = await self.community.command(person, "console", place)
        return re.search(r"/console/sign-in\?token=[\w-]+", words(response.reply))[0]

    async def moderator(self, person=MOD, place=HELP):
        reader = await self.visitor()
        assert (await reader.follow(await self.link(person, place))).path.endswith("/queue")
        return reader

    async def operator(self):
        reader = await self.visitor()
        await reader.follow(f"/console/sign-in?token={await self.community.service.sessions.operator_link()}")
        return reader
