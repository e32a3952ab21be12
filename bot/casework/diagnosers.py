"""Each community's diagnoser: the shipped writeups, with its own lessons and corrections on top."""

import logging
import threading
from dataclasses import replace

from cachetools import LRUCache
from sqlalchemy.orm import Session

from bot.diagnosis.candidate import TAUGHT_FILE
from bot.diagnosis.diagnoser import Diagnoser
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
        self._built: LRUCache[tuple[int, str], Diagnoser] = LRUCache(_CACHED)
        self._lock = threading.Lock()

    def of(self, session: Session, community: int | None) -> Diagnoser:
        """The community's diagnoser. After a change to its lessons, the first call encodes them."""
        if community is None or not (edition := communities.edition(session, community)):
            return self.shared.in_community(community)
        with self._lock:
            diagnoser = self._built.get((community, edition))
        if diagnoser is None:
            diagnoser = self._build(session, community)
            with self._lock:
                self._built[community, edition] = diagnoser
        return diagnoser.in_community(community)

    def with_draft(self, session: Session, community: int, draft: Writeup) -> Diagnoser:
        """The community's diagnoser as it would be with `draft` published. Only the draft is encoded."""
        retracted = (row.text for row in lessons.corrections(session, community) if row.writeup == draft.id)
        draft = replace(draft, near_misses=(*draft.near_misses, *filter(None, retracted)))
        return self.of(session, community).with_writeups([draft])

    def _build(self, session: Session, community: int) -> Diagnoser:
        writeups = {}
        for lesson in lessons.live(session, community):
            try:
                writeups[lesson.writeup] = parse_writeup(lesson.text, TAUGHT_FILE)
            except WriteupError as error:
                log.error("Lesson %d is left out: %s", lesson.id, error)
        muted = set()
        for correction in lessons.corrections(session, community):
            if correction.text is None:
                muted.add(correction.writeup)
            elif writeup := writeups.get(correction.writeup) or self.shared.writeups.get(correction.writeup):
                writeups[writeup.id] = replace(writeup, near_misses=(*writeup.near_misses, correction.text))
        return self.shared.with_writeups(writeups.values(), frozenset(muted))
