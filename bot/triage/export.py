"""A community's lessons as ordinary writeup files."""

from collections.abc import Mapping
from pathlib import Path

from sqlalchemy.orm import Session

from bot.storage import lessons
from bot.triage.lesson_text import with_near_misses
from knowledge.files import read_text
from knowledge.writeup import Writeup


def files(session: Session, community: int, shipped: Mapping[str, Writeup]) -> dict[str, str]:
    """Texts by file name: the live lessons, and the shipped writeups that a retraction added a near miss to."""
    texts = {lesson.writeup: lesson.text for lesson in lessons.live(session, community)}
    near_misses: dict[str, list[str]] = {}
    for row in lessons.corrections(session, community):
        if row.text:
            near_misses.setdefault(row.writeup, []).append(row.text)
    for name in (near_misses.keys() & shipped.keys()) - texts.keys():
        texts[name] = read_text(Path(shipped[name].file))
    return {f"{name}.md": with_near_misses(text, near_misses.get(name, [])) for name, text in sorted(texts.items())}
