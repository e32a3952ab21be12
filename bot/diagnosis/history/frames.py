"""Finds a frame in a package's history: the releases that have its code at its line, in its function."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.reading.excerpts import Excerpt
from knowledge.history import rows
from knowledge.history.catalog import Catalog
from knowledge.history.hashes import HEAD_LENGTH, letters, line_hash, raise_line_hash, scope_hash
from knowledge.history.history import History
from knowledge.history.lines import FileLines, LineAt

_INSTALLED = re.compile(r".*(?:site|dist)-packages/(?:[^/]+\.egg/)?")
_VENDORED = re.compile(r"_?vendor(?:ed)?|third_?party\w*|3rdparty|extern(?:als?)?")
_UNNAMED = ("", "<lambda>", "<listcomp>", "<dictcomp>", "<setcomp>", "<genexpr>")


@dataclass(frozen=True)
class LocatedFrame:
    excerpt: Excerpt
    history: History
    path: str
    """As the history knows the file."""
    lines: FileLines
    places: tuple[LineAt, ...]
    """The versions that have this code at this line."""
    elsewhere: tuple[LineAt, ...]
    """When there are none, those that have it at another line."""
    is_installed: bool
    is_weak: bool = False
    """Only the line number and the function were compared."""

    @property
    def releases(self) -> int:
        """The releases that fit the frame."""
        return releases_of(self.places)


def releases_of(places: tuple[LineAt, ...] | list[LineAt]) -> int:
    """The releases of any of the places."""
    releases = 0
    for place in places:
        releases |= place.releases
    return releases


def locate(excerpt: Excerpt, catalog: Catalog) -> LocatedFrame | None:
    """Find a frame's file and line. None for a file that no history has."""
    is_installed = bool(_INSTALLED.match(excerpt.path))
    found = [
        _compare(excerpt, history, path, lines, is_installed)
        for history, path in _files(excerpt, catalog)
        if (lines := history.lines(path))
    ]
    # Outside site-packages, only the code shows that a file is the package's and not the user's own.
    found = [frame for frame in found if is_installed or frame.elsewhere or (frame.places and not frame.is_weak)]
    return max(found, key=lambda frame: (not frame.is_weak, frame.releases, bool(frame.elsewhere)), default=None)


def _files(excerpt: Excerpt, catalog: Catalog) -> Iterator[tuple[History, str]]:
    if not excerpt.path:
        key = rows.raises_key(raise_line_hash(excerpt.source.encode(errors="replace")))
        for learned in catalog.learned_histories() if excerpt.source.startswith("raise ") else ():
            yield from ((learned, path) for path in learned.store.row(key))
        return
    installed = _INSTALLED.match(excerpt.path)
    parts = excerpt.path[installed.end() if installed else 0 :].replace("tensorflow_core/", "tensorflow/").split("/")
    # In site-packages, a known name further down is another package's copy or a namesake.
    for start, part in enumerate(parts[:1] if installed else parts):
        if _VENDORED.fullmatch(part):
            return
        if history := catalog.by_module(".".join(parts[start : start + 2]).removesuffix(".py")):
            path = "/".join(parts[start:])
            # Some projects move their code into `src` as they build the wheel.
            yield from ((history, known) for known in dict.fromkeys([path, path.replace("/src/", "/", 1)]))


def _compare(excerpt: Excerpt, history: History, path: str, lines: FileLines, is_installed: bool) -> LocatedFrame:
    scope = None if excerpt.function in _UNNAMED else scope_hash(excerpt.function)
    in_function = [place for place in lines.at(excerpt.line) if place.head and (not scope or place.scope in (0, scope))]
    source = excerpt.source.encode(errors="replace")
    head, whole = line_hash(source)
    if not head:
        places = tuple(in_function) if scope else ()
        return LocatedFrame(excerpt, history, path, lines, places, (), is_installed, is_weak=True)
    same = [place for place in in_function if (place.head, place.whole) == (head, whole)]
    elsewhere = [] if same else lines.find(head, whole, scope)
    if not same and not elsewhere and len(letters(source)) >= HEAD_LENGTH:
        # The end of the line was cut off, masked or run into other text.
        same = [place for place in in_function if place.head == head]
    if not same and not elsewhere:
        places = tuple(in_function) if scope else ()
        return LocatedFrame(excerpt, history, path, lines, places, (), is_installed, is_weak=True)
    best = _by_neighbours(same, excerpt, lines)
    return LocatedFrame(excerpt, history, path, lines, tuple(best), tuple(elsewhere), is_installed)


def _by_neighbours(places: list[LineAt], excerpt: Excerpt, lines: FileLines) -> list[LineAt]:
    """Keeps the versions that agree with most of the lines printed around the frame."""
    if len(places) < 2:
        return places
    scores = dict.fromkeys((place.releases for place in places), 0)
    for number, text in excerpt.neighbours:
        head, whole = line_hash(text.encode(errors="replace"))
        for other in lines.at(number) if head else ():
            if other.releases in scores and other.head == head:
                scores[other.releases] += 2 + (other.whole == whole)
    best = max(scores.values())
    return [place for place in places if scores[place.releases] == best]
