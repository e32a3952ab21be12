"""The Sources pages in headless Chromium, at desktop and phone width."""

import asyncio

import pytest
from playwright.async_api import expect

from adapters.web.console import sources as source_pages
from tests.adapters.web.sources import ANSWER, DOCS_URL, MANUAL, QUESTION, export, refresher, stored
from tests.adapters.web.test_browser import page, press, pytestmark  # noqa: F401

WIDTHS = pytest.mark.parametrize("width", [1280, 375])


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


async def fits(page):  # noqa: F811
    return await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@WIDTHS
async def test_a_new_operator_is_led_to_a_first_answer(site, page, width):  # noqa: F811
    await page.set_viewport_size({"width": width, "height": 800})
    await page.goto(f"/console/sign-in?token={await site.community.service.sessions.operator_link()}")
    await press(page, "Sign in")
    step = page.locator("[aria-current=step]")
    await expect(step).to_contain_text("Add a source")
    await page.get_by_role("link", name="Documentation").click()
    await page.get_by_label("Where the docs are published").fill(DOCS_URL)
    await page.get_by_label("guide/data.md is at").select_option(".html")
    await page.get_by_label("Upload files").set_input_files(file("loom-main.zip", MANUAL))
    await page.get_by_label("Folder in the ZIP file").fill("docs")
    assert await fits(page)
    await press(page, "Learn it")
    await expect(page.get_by_role("progressbar")).to_be_visible()

    # The page follows the job by itself, and keeps what is being typed.
    await page.get_by_label("Try a question").fill(QUESTION)
    await refresher(site).read_waiting()
    await expect(page.locator(".source")).to_contain_text("Ready")
    await expect(step).to_contain_text("Ask a question")
    await press(page, "Ask")
    await expect(page.locator("#try .answer")).to_contain_text(ANSWER)
    await expect(step).to_contain_text("Connect your chat")
    assert await fits(page)


@WIDTHS
async def test_a_moderator_uploads_and_removes_in_chinese(site, page, width, monkeypatch):  # noqa: F811
    monkeypatch.setattr(source_pages, "MAX_UPLOAD_BYTES", 1_000_000)
    await page.set_viewport_size({"width": width, "height": 800})
    await page.goto(await site.link())
    await press(page, "Sign in")
    await page.get_by_role("link", name="中文").click()
    await page.get_by_role("link", name="资料来源").click()
    await expect(page.get_by_role("link", name="版本历史")).to_have_count(0)
    await page.get_by_role("link", name="导出的帖子").click()
    picker = page.get_by_label("上传文件")
    await picker.set_input_files(file("big.json", b" " * 1_000_001))
    assert "1 MB" in await picker.evaluate("picker => picker.validationMessage")
    await picker.set_input_files([file("帖子.jsonl", export(1, 2)), file("more.jsonl", export(3) + b"\n{broken")])
    await press(page, "开始学习")
    await expect(page.locator(".source")).to_contain_text("帖子.jsonl +1")
    await refresher(site).read_waiting()
    await page.get_by_text("1 条无法读取").click()
    await expect(page.locator(".source pre")).to_contain_text("more.jsonl:2")
    assert await fits(page)

    page.once("dialog", lambda dialog: asyncio.ensure_future(dialog.dismiss()))
    await press(page, "移除")
    assert stored(site)[0].entries == 3
    page.once("dialog", lambda dialog: asyncio.ensure_future(dialog.accept()))
    await press(page, "移除")
    await expect(page.get_by_role("status")).to_contain_text("已移除")
    assert not stored(site)
