"""The pages behind nginx with deploy/nginx.conf: over HTTPS, under a path, and with the public Host not passed on."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.adapters.web import test_browser
from tests.adapters.web.sources import export, refresher, stored
from tests.adapters.web.test_browser import FIX, page, press  # noqa: F401
from tests.bot.community import ANN, KNOWN, post_in, unknown_error, words

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
SHIPPED = Path(__file__).parents[3] / "deploy" / "nginx.conf"
pytestmark = [*test_browser.pytestmark, pytest.mark.skipif(not NGINX, reason="nginx is not installed")]


@pytest.fixture
async def site(open_site, tmp_path):
    certificate = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out certificate.pem"
    subprocess.run(certificate.split(), cwd=tmp_path, check=True, capture_output=True)  # noqa: ASYNC221
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        site = await open_site(public_url=f"https://{address}/bot", behind_proxy=True, http_rate=1)
        with start_nginx(tmp_path, listener, address, site.server.port) as nginx:
            yield site
            nginx.terminate()


def start_nginx(folder, listener, address, upstream):
    server = SHIPPED.read_text()
    for shipped, own in {
        "listen 443": f"listen {address}",
        ":8080": f":{upstream}",
        "location / ": "location /bot/ ",
        "/etc/ssl/tracemedic": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        server = server.replace(shipped, own)
    temporary = "".join(f"{name}_temp_path {name};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = f"daemon off; user root; pid nginx.pid; events {{}} http {{ access_log off; {temporary}\n{server} }}"
    (folder / "nginx.conf").write_text(main)
    # nginx takes over the sockets named in this variable, so the port is open before it starts.
    inherited = {"NGINX": f"{listener.fileno()};"}
    listener.setblocking(False)
    command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    return subprocess.Popen(command, env=inherited, pass_fds=[listener.fileno()])


@pytest.fixture
async def tab(page):  # noqa: F811
    """A page that accepts the test's certificate."""
    return await page.context.browser.new_page(ignore_https_errors=True, locale="en-US")


async def test_a_moderator_works_through_the_proxy(site, tab, tmp_path):
    public, failures = site.community.settings.public_url, []
    tab.on("response", lambda response: response.status >= 400 and failures.append(response.url))
    await site.community.say(ANN, unknown_error(), post_in(1))
    await tab.goto(public + await site.link())
    await press(tab, "Sign in")
    await tab.wait_for_url(f"{public}/console/1/queue")
    session = next(cookie for cookie in await tab.context.cookies() if cookie["name"].endswith("_session"))
    assert session["secure"] and session["name"].startswith("__Host-")

    await tab.goto(f"{public}/console/1/cases/1")
    await tab.locator("textarea[name=text]").first.fill(FIX)
    async with tab.expect_navigation():
        await press(tab, "Send reply")
    await site.community.service.idle()
    assert FIX in words(site.community.last(post_in(1)))

    await tab.goto(f"{public}/console/1/sources/edit?kind=threads")
    over_nginxs_default = export(1) + b" " * 2_000_000
    upload = {"name": "a.jsonl", "mimeType": "text/plain", "buffer": over_nginxs_default}
    await tab.get_by_label("Upload files").set_input_files(upload)
    await press(tab, "Learn it")
    await expect(tab.locator(".source")).to_contain_text("Waiting")
    await refresher(site).read_waiting()
    await expect(tab.locator(".source")).to_contain_text("Ready")
    assert stored(site)[0].entries == 1

    pages = await tab.locator("header nav a").evaluate_all("links => links.map(link => link.href)")
    assert f"{public}/console/1/lessons" in pages
    for address in [*pages, f"{public}/console/1/cases/1", f"{public}/console/1/lessons/new", f"{public}/kb", public]:
        await tab.goto(address)
        targets = await tab.locator("[href^='/'], [src^='/'], [action^='/'], [formaction^='/']").evaluate_all(
            "all => all.flatMap(one => ['href', 'src', 'action', 'formaction'].map(name => one.getAttribute(name)))"
        )
        assert not [target for target in targets if target and target[0] == "/" and not target.startswith("/bot/")]
    assert not failures
    log = (tmp_path / "tracemedic.log").read_text()
    assert "/bot/console/sign-in" in log and "token" not in log


async def test_a_client_cannot_choose_its_address_for_the_rate_limit(site, tab):
    async def ask(claimed):
        address = f"{site.community.settings.public_url}/v1/diagnose"
        return (await tab.request.post(address, data={"text": KNOWN}, headers={"X-Forwarded-For": claimed})).status

    assert [await ask("192.0.2.1"), await ask("192.0.2.2")] == [200, 429]
