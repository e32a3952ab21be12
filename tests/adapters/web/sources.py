"""Material for the Sources pages, and ways to send it."""

import json

import aiohttp

from bot.learning.learner import Learner
from bot.learning.refresh import Refresher
from bot.storage import sources
from tests.knowledge.test_archives import zipped
from tests.knowledge.threads.samples import plain_record

ALL, OWN = "/console/sources", "/console/1/sources"
DOCS_URL = "https://docs.example.org"
QUESTION = "How do I resume training from a checkpoint?"
ANSWER = "with the folder of the last checkpoint"
GUIDE = f"""# Training

## Resume training from a checkpoint

To resume training, pass `--resume` {ANSWER}. The optimizer and the scheduler are restored too.

## Choose a batch size

Start with the largest batch that fits in memory, and scale the learning rate with it.
"""
MANUAL = zipped({"loom-main/docs/guide/train.md": GUIDE, "loom-main/NOTES.md": "# Notes\n\n" + "Not published. " * 9})


def export(*numbers):
    return "\n".join(json.dumps(plain_record(number)) for number in numbers).encode()


def refresher(site):
    community = site.community
    return Refresher(
        community.settings, Learner(community.settings, community.service.database, community.diagnoser.encoder)
    )


def stored(site):
    return site.community.service.database.run(sources.listed, writes=False)


async def send(reader, path, files=None, *, headers=None, **fields):
    """Sends a source's form as a browser does, with the token first."""
    form = aiohttp.FormData({"csrf": (await reader.get("/console")).fields["csrf"]} | fields, quote_fields=False)
    for name, data in (files or {"": b""}).items():
        form.add_field("files", data, filename=name)
    return await reader.post(path, form, headers=headers)
