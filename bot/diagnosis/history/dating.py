"""Works out which releases of each package fit a report's frames."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.diagnosis.history.frames import LocatedFrame, locate, releases_of
from bot.reading.excerpts import Excerpt, read_excerpts
from bot.reading.report import ErrorLine, Report
from knowledge.history.catalog import Catalog
from knowledge.history.hashes import phrase_hashes
from knowledge.history.history import History
from knowledge.history.lines import LineAt

_MOST_FRAMES = 60
_LEAST_BARE_FRAMES = 2
_MESSAGE_CHARACTERS = 400


@dataclass(frozen=True)
class Dated:
    history: History
    releases: int
    """The releases that fit every frame. None do when the frames disagree."""
    near: int
    """The releases that have the frames' code, at any line. Code installed between releases lies near some."""
    is_installed: bool
    """It runs from site-packages, and not from a checkout."""
    has_code: bool
    """Some frame was compared by more than its line number and function."""


@dataclass(frozen=True)
class Dating:
    packages: Mapping[str, Dated]
    stack: tuple[tuple[Excerpt, LocatedFrame | None], ...]
    """The frames of the root error, outermost first."""
    raised_at: LocatedFrame | None = None
    """The innermost frame, if it is a statement that raises the root error's message."""


def date_report(report: Report, catalog: Catalog) -> Dating:
    """Date the packages in a report's tracebacks. Asking again for the same report is free."""
    return _date(report.text, report.errors, report.root, catalog)


@lru_cache(maxsize=8)
def _date(text: str, errors: tuple[ErrorLine, ...], root: ErrorLine | None, catalog: Catalog) -> Dating:
    excerpts = read_excerpts(text)
    distinct = list(dict.fromkeys(replace(excerpt, offset=0) for excerpt in excerpts))[-_MOST_FRAMES:]
    located = {excerpt: locate(excerpt, catalog) for excerpt in distinct}
    stack = [replace(excerpt, offset=0) for excerpt in _stack(excerpts, errors, root)]
    raised_at = None
    if root and stack and (innermost := located.get(stack[-1])):
        located[stack[-1]], is_raise = _by_message(innermost, f"{root.text} {root.detail}"[:_MESSAGE_CHARACTERS])
        raised_at = located[stack[-1]] if is_raise else None
    by_package: dict[str, list[LocatedFrame]] = {}
    for frame in filter(None, located.values()):
        by_package.setdefault(frame.history.package.name, []).append(frame)
    packages = {name: _agree(frames) for name, frames in by_package.items()}
    return Dating(packages, tuple((excerpt, located.get(excerpt)) for excerpt in stack), raised_at)


def _stack(excerpts: list[Excerpt], errors: tuple[ErrorLine, ...], root: ErrorLine | None) -> list[Excerpt]:
    if not root:
        return []
    start = max((error.offset for error in errors if error.frames and error.offset < root.offset), default=0)
    # pytest prints the innermost place after the error, and people put the error above its traceback.
    above = [excerpt for excerpt in excerpts if start <= excerpt.offset <= root.offset + 1]
    end = min(
        (error.offset for error in errors if error.offset > root.offset and error.text != root.text), default=None
    )
    below = [excerpt for excerpt in excerpts if root.offset + 1 < excerpt.offset < (end or excerpt.offset + 1)]
    return above + [excerpt for excerpt in below[:1] if excerpt.is_below_error] if above else below


def _by_message(frame: LocatedFrame, message: str) -> tuple[LocatedFrame, bool]:
    """Many lines read `raise ValueError(`. The message tells which of them it was."""
    phrases = {hashed: index for index, hashed in reversed(list(enumerate(phrase_hashes(message))))}
    raising: dict[int, list[LineAt]] = {}
    possible = []
    for place in frame.places:
        messages = frame.lines.messages(place.chunk)
        own = [hashed for offset, hashed in messages if offset == place.offset]
        # After an upgrade without a restart, the old code runs and the new file's lines are printed.
        is_stale = not _may_raise(frame.excerpt.source) and any(hashed in phrases for _, hashed in messages)
        if own and own[0] in phrases:
            raising.setdefault(phrases[own[0]], []).append(place)
        elif not own and not is_stale:
            possible.append(place)
    if raising:
        # Another message may start with words from the middle of this one.
        return replace(frame, places=tuple(raising[min(raising)]), is_weak=False), True
    return replace(frame, places=tuple(possible)), False


def _may_raise(source: str) -> bool:
    return "(" in source or source.startswith("raise") or not source


def _agree(frames: list[LocatedFrame]) -> Dated:
    history = frames[0].history
    releases = near = history.every
    has_code = any(not frame.is_weak for frame in frames)
    for frame in frames:
        # A line that no release has was damaged, or comes from a release that was not read.
        if frame.is_weak and (frame.excerpt.source or not frame.excerpt.function) and not has_code:
            releases = 0
        elif frame.places or not frame.is_weak or frame.excerpt.function:
            releases &= frame.releases
        if not frame.is_weak:
            near &= frame.releases | releases_of(frame.elsewhere)
    # Many releases, and many forks, have some function of that name around that line.
    if not has_code and len({(frame.path, frame.excerpt.line) for frame in frames}) < _LEAST_BARE_FRAMES:
        releases = 0
    is_installed = any(frame.is_installed for frame in frames)
    return Dated(history, releases, releases or (near if has_code else 0), is_installed, has_code)
