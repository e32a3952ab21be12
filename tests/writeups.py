"""Small writeups for tests that must not depend on what the shipped ones say."""

import yaml

from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.writeups.index import WriteupIndex
from knowledge.parser import parse_writeup

CARDS = """# Title of {id}

## Cause
{cause}

## Fix
{fix}

# {id} 的标题

## 原因
原因说明。

## 解决方法
解决步骤。
"""


def writeup_text(id="acme-broken", cause="The cause.", fix="The fix.", **fields):
    defaults = {
        "kind": "cause",
        "frameworks": ["any"],
        "confirmed": "docs",
        "sources": ["https://example.org/faq"],
        "examples": ["RuntimeError: the widget is broken"],
    }
    front = yaml.safe_dump({"id": id, **defaults, **fields}, allow_unicode=True, sort_keys=False)
    return f"---\n{front}---\n" + CARDS.format(id=id, cause=cause, fix=fix)


def writeup(id="acme-broken", **fields):
    return parse_writeup(writeup_text(id, **fields), f"{id}.md")


def knowing_only(diagnoser, *writeups):
    index = WriteupIndex(writeups, diagnoser.encoder, projection=diagnoser._indexes[0].projection)
    return Diagnoser(index, diagnoser.encoder, diagnoser.frameworks, diagnoser.reader)
