"""Small threads and exports, written in the shapes that each real source has."""

import json
from datetime import UTC, datetime, timedelta

from knowledge.skipped import Skipped
from knowledge.text import find_urls
from knowledge.threads.files import read_threads
from knowledge.threads.thread import Thread, ThreadPost

START = datetime(2024, 3, 1, 9, 30, tzinfo=UTC)
REPO = "https://github.com/acme/loom"


def at(minutes):
    return (START + timedelta(minutes=minutes)).isoformat().replace("+00:00", "Z")


def post(author, text, minutes=0, **fields):
    return ThreadPost(author, START + timedelta(minutes=minutes), text, **{"links": find_urls(text), **fields})


def thread(*replies, url=f"{REPO}/issues/1", title="Training stops", **fields):
    """Replies are posts or (author, text). The asker is ann."""
    posts = [reply if isinstance(reply, ThreadPost) else post(*reply) for reply in replies]
    return Thread(
        url, title, (post("ann", "Training stops with a shape error after the first epoch."), *posts), **fields
    )


def read(folder, *values, site_url=""):
    """Writes each value to a file of its own, and returns the threads and the skipped."""
    for number, value in enumerate(values):
        text = value if isinstance(value, str) else json.dumps(value, indent=2, ensure_ascii=False)
        (folder / f"{number}.json").write_text(text, encoding="utf-8")
    items = list(read_threads(folder, site_url))
    return [item for item in items if isinstance(item, Thread)], [item for item in items if isinstance(item, Skipped)]


def plain_record(number, answer="Set `drop_last=True` on the loader."):
    return {
        "url": f"https://forum.example.org/t/{number}",
        "title": f"最后一个 batch 形状不对 {number}",
        "posts": [
            {"author": "ann", "at": at(0), "text": f"Shape mismatch in the last batch of loader {number}."},
            {"author": "bob", "at": at(5), "text": answer, "links": ["https://forum.example.org/t/7"]},
        ],
    }


def github_comment(number, login="bob", body="Set `drop_last=True` on the loader.", **fields):
    return {
        "id": f"C{number}",
        "url": f"{REPO}/issues/1#issuecomment-{number}",
        "body": body,
        "createdAt": at(number),
        "authorAssociation": "NONE",
        "author": {"__typename": "User", "login": login},
        "reactionGroups": [],
        "isMinimized": False,
        **fields,
    }


def github_issue(number, comments=(), kind="issues", **fields):
    return {
        "id": f"{kind}{number}",
        "url": f"{REPO}/{kind}/{number}",
        "title": f"Shape mismatch {number}",
        "body": "The last batch has another shape.",
        "createdAt": at(0),
        "updatedAt": at(number),
        "authorAssociation": "NONE",
        "author": {"__typename": "User", "login": "ann"},
        "comments": list(comments),
        **fields,
    }


def discourse_post(number, username="bob", cooked="<p>Set <code>drop_last=True</code>.</p>", **fields):
    return {
        "id": 1000 + number,
        "post_number": number,
        "post_type": 1,
        "username": username,
        "user_id": 5,
        "created_at": at(number),
        "cooked": cooked,
        "reply_to_post_number": None,
        "deleted_at": None,
        **fields,
    }


def discourse_topic(number, replies=(), **fields):
    posts = [discourse_post(1, "ann", "<p>The last batch has another shape.</p>"), *replies]
    stream = {"posts": posts, "stream": [post["id"] for post in posts]}
    return {"id": number, "title": f"Shape mismatch {number}", "archetype": "regular", "post_stream": stream, **fields}
