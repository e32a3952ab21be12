"""Each community's diagnoser: the shipped writeups, with its own lessons and corrections on top."""

import logging
import threading
from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from functools import lru_cache

from cachetools import LRUCache
from sqlalchemy.orm import Session

from bot.diagnosis.candidate import TAUGHT_FILE
from bot.diagnosis.diagnoser import Diagnoser
from bot.reading.reader import Reader
from bot.storage import communities, lessons
from knowledge.errors import WriteupError
from knowledge.parser import parse_writeup
from knowledge.writeup import Writeup

log = logging.getLogger(__name__)
_CACHED = 64


class Diagnosers:
    """A cache by community. The edition in the database says when an entry is out of date."""

    def __init__(self, shared: Diagnoser) -> None:
        self.shared = shared
        """It knows what all communities share, and no community's lessons."""
        self._built: LRUCache[tuple[int, str], tuple[Diagnoser, frozenset[str]]] = LRUCache(_CACHED)
        self._lock = threading.Lock()

    def of(self, session: Session, community: int | None) -> Diagnoser:
        """The community's diagnoser. After a change to its lessons, the first call encodes them."""
        if community is None or not (edition := communities.edition(session, community)):
            return self.shared.in_community(community)
        with self._lock:
            built = self._built.get((community, edition))
        if built is None:
            built = self._build(session, community)
            with self._lock:
                self._built[community, edition] = built
        diagnoser, packages = built
        return _reading(diagnoser.in_community(community), packages)

    def with_draft(self, session: Session, community: int, draft: Writeup) -> Diagnoser:
        """The community's diagnoser as it would be with `draft` published. Only the draft is encoded."""
        retracted = (row.text for row in lessons.corrections(session, community) if row.writeup == draft.id)
        draft = replace(draft, near_misses=(*draft.near_misses, *filter(None, retracted)))
        return _reading(self.of(session, community).with_writeups([draft]), limiting_packages([draft]))

    def _build(self, session: Session, community: int) -> tuple[Diagnoser, frozenset[str]]:
        writeups = {}
        for lesson in lessons.live(session, community):
            try:
                writeups[lesson.writeup] = parse_writeup(lesson.text, TAUGHT_FILE)
            except WriteupError as error:
                log.error("Lesson %d is left out: %s", lesson.id, error)
        muted, packages = set(), limiting_packages(writeups.values())
        for correction in lessons.corrections(session, community):
            if correction.text is None:
                muted.add(correction.writeup)
            elif writeup := writeups.get(correction.writeup) or self.shared.writeups.get(correction.writeup):
                writeups[writeup.id] = replace(writeup, near_misses=(*writeup.near_misses, correction.text))
        return self.shared.with_writeups(writeups.values(), frozenset(muted)), packages


def limiting_packages(writeups: Iterable[Writeup]) -> frozenset[str]:
    """The packages to whose versions these writeups are limited."""
    fields = (condition.field for writeup in writeups for condition in writeup.applies)
    return frozenset(field.removeprefix("packages.") for field in fields if field.startswith("packages."))


def _reading(diagnoser: Diagnoser, packages: frozenset[str]) -> Diagnoser:
    """A lesson's limit holds only if its package's version is read, also from a sentence."""
    if not packages:
        return diagnoser
    extended = copy(diagnoser)
    extended.reader = _reader_with(diagnoser.reader, packages)
    return extended


@lru_cache(_CACHED)
def _reader_with(reader: Reader, packages: frozenset[str]) -> Reader:
    return reader.with_packages(packages)
