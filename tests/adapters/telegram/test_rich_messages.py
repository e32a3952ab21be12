"""Bot API 10.1's `rich_message`. The test server checks each one against aiogram's models."""

import pytest

from tests.adapters.conversations import ALLOCATOR, ASKER, MODERATOR, STRANGER, VAGUE, only, stored_case
from tests.adapters.telegram.group import user
from tests.adapters.telegram.test_messages import is_answered


def rich(*blocks):
    return {"rich_message": {"blocks": list(blocks)}}


def paragraph(*parts):
    return {"type": "paragraph", "text": list(parts)}


def cells(*texts):
    return [{"text": text, "align": "left", "valign": "top"} for text in texts]


PRE = {"type": "pre", "text": ALLOCATOR, "language": "python"}


async def test_every_block_and_span_keeps_its_words_in_order(chat):
    emoji = {"type": "custom_emoji", "custom_emoji_id": "1", "alternative_text": "🔥"}
    link = {"type": "url", "text": "notes", "url": "https://example.org/a"}
    blocks = [
        {"type": "heading", "text": {"type": "bold", "text": "Training stops"}, "size": 1},
        paragraph(emoji, " in pkg/", {"type": "italic", "text": "init"}, ".py, see ", link),
        {"type": "divider"},
        {"type": "list", "items": [{"label": "1.", "blocks": [paragraph({"type": "code", "text": "fit()"})]}]},
        {"type": "table", "cells": [cells("python", "3.10.4"), cells("os", None)], "caption": "Versions"},
        {"type": "mathematical_expression", "expression": "x^2"},
        {"type": "details", "summary": "The log", "blocks": [{"type": "blockquote", "blocks": [PRE], "credit": "me"}]},
    ]
    await chat.say(ASKER, **rich(*blocks))
    assert is_answered(chat)
    assert (await stored_case(chat)).parts[0].text.splitlines() == [
        "Training stops",
        "🔥 in pkg/__init__.py, see [notes](https://example.org/a)",
        "1. `fit()`",
        "python 3.10.4",
        "os",
        "Versions",
        "x^2",
        "The log",
        "```",
        ALLOCATOR,
        "```",
        "me",
    ]


async def test_its_files_and_captions_are_read(chat):
    first = {"type": "document", "document": chat.document("a.log", b"Epoch 1"), "caption": {"text": "My logs"}}
    second = {"type": "document", "document": chat.document("b.log", ALLOCATOR.encode())}
    await chat.say(ASKER, **rich(first, second))
    assert is_answered(chat)
    assert (await stored_case(chat)).parts[0].text == "My logs"


async def test_the_largest_size_of_a_nested_photo_is_fetched(chat):
    sizes = chat.photo(b"not a picture")
    await chat.say(ASKER, **rich({"type": "collage", "blocks": [{"type": "photo", "photo": sizes}]}))
    assert only(chat.api.called("getFile"))["file_id"] == sizes[-1]["file_id"]


@pytest.mark.parametrize("is_reply", [False, True])
async def test_it_can_be_a_command_or_the_target_of_one(chat, is_reply):
    await chat.restart(default_mode="off")
    if is_reply:
        await chat.say(ASKER, "/diagnose", reply=chat.write(ASKER, **rich(PRE)))
    else:
        await chat.say(ASKER, **rich(paragraph("/diagnose"), PRE))
    assert is_answered(chat)


@pytest.mark.parametrize(
    "mention",
    [
        {"type": "mention", "text": f"@{ASKER}", "username": ASKER},
        {"type": "text_mention", "text": "you", "user": user(ASKER)},
    ],
)
async def test_its_mentions_count(chat, mention):
    await chat.say(ASKER, VAGUE)
    await chat.say(MODERATOR, **rich(paragraph("🔥 ", mention, " 换一个版本试试")))
    assert (await stored_case(chat)).handling.is_bot_silent


async def test_a_kind_of_block_that_is_newer_than_the_bot_is_read_too(chat, monkeypatch):
    monkeypatch.setattr("tests.adapters.telegram.bot_api.checked", lambda model, data: data)
    await chat.say(STRANGER, **rich({"type": "novelty"}, {"type": "terminal", "text": ALLOCATOR}))
    assert is_answered(chat)
